"""Someone at the table, who can do only what a Discord user can."""

import json
from dataclasses import dataclass

from tests.harness.messages import Message, bare_label
from tests.harness.typing_in import command_data, form_data, menu_values
from tests.harness.wire import Component, Interaction


@dataclass(frozen=True)
class Button:
    """A button as someone saw it. Calling it presses it, even after it has left its message."""

    person: "Person"
    message: Message
    custom_id: str

    def __call__(self):
        data = {"component_type": Component.BUTTON, "custom_id": self.custom_id}
        return self.person.act(Interaction.COMPONENT, self.message.channel, data, self.message)


class Person:
    def __init__(self, table, name, manages_channels=False):
        self.table = table
        self.name = name
        self.discord = table.discord
        self.id = self.discord.add_member(table.id, name, manages_channels=manages_channels)

    def __repr__(self):
        return f"<{self.name}>"

    @property
    def dm(self):
        """The channel of this person's direct messages with the bot."""
        return self.discord.dm_channel(self.id)

    async def __call__(self, command, /, channel=None, **options):
        channel = channel or self.table.channel
        return await self.act(Interaction.COMMAND, channel, command_data(self.discord, channel, command, options))

    async def act(self, kind, channel, data, message=None):
        self.table.interactions += 1
        source = message and self.discord.ledger.messages.get(message.id, message)
        return await self.discord.exchange(kind, self.id, channel, data, source)

    def sees(self, channel=None):
        """The messages that this person can read, oldest first."""
        return [message for message in self.table.messages(channel) if self.can_read(message)]

    def can_read(self, message):
        return message.caller == self.id if message.private else self.can_enter(message.channel)

    def can_enter(self, channel):
        return self.id in (self.table.audiences.get(channel) or [self.id])

    def button(self, label, on=None):
        messages = self._newest_first(on)
        for message in messages:
            buttons = message.enabled(Component.BUTTON)
            begun = [button for button in buttons if bare_label(button).casefold().startswith(label.casefold())]
            if begun:
                # The shortest, so that "Next" is not taken for "Next round".
                return Button(self, message, min(begun, key=lambda button: len(bare_label(button)))["custom_id"])
        raise AssertionError(f"{self.name} sees no {label!r} button on {messages[:3]}")

    async def press(self, button, on=None):
        """Press by label, or press a button kept earlier by anyone."""
        if isinstance(button, Button):
            return await Button(self, button.message, button.custom_id)()
        return await self.button(button, on)()

    async def choose(self, *wanted, on=None):
        messages = self._newest_first(on)
        for message in messages:
            for menu in message.enabled(Component.MENU):
                values = menu_values(menu, wanted)
                if values is not None and menu.get("min_values", 1) <= len(values) <= menu.get("max_values", 1):
                    data = {"component_type": Component.MENU, "custom_id": menu["custom_id"], "values": values}
                    return await self.act(Interaction.COMPONENT, message.channel, data, message)
        raise AssertionError(f"{self.name} sees no menu that takes {wanted} on {messages[:3]}")

    async def submit(self, reply, /, **fields):
        assert reply.form is not None, f"expected a form, not {reply!r}"
        return await self.act(Interaction.FORM, reply.channel, form_data(reply.form, fields), reply.source)

    async def choices(self, command, option, typed="", /, channel=None, **options):
        """What autocomplete offers, as values by the names shown."""
        channel, option = channel or self.table.channel, option.removesuffix("_")
        data = command_data(self.discord, channel, command, options | {option: typed}, focused=option)
        reply = await self.discord.exchange(Interaction.AUTOCOMPLETE, self.id, channel, data, None)
        return {choice["name"]: choice["value"] for choice in reply.suggestions}

    async def suggestions(self, command, option, typed="", /, **options):
        return list(await self.choices(command, option, typed, **options))

    async def chat(self, text, channel=None):
        message = self.discord.ledger.add(self.discord.chat(self.id, channel or self.table.channel, text))
        await self.discord.settle()
        return message

    async def mention(self, text, channel=None):
        """Write to the bot. Gives the message, and the bot's messages after it: on the loopback, wait for those."""
        message = await self.chat(f"<@{self.discord.bot_id}> {text}", channel)
        return message, [other for other in self.table.messages(message.channel) if other.id > message.id]

    async def on_message(self, name, message, edited_to=None):
        """Use a command from a message's Apps menu."""
        (command,) = (command for command in self.discord.commands if command["name"] == name)
        payload = message.payload | ({"content": edited_to} if edited_to else {})
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": payload["id"], "resolved": {"messages": {payload["id"]: payload}}}
        return await self.act(Interaction.COMMAND, message.channel, data)

    async def export(self, command, /, channel=None, **options):
        """The JSON file that a command returns. Looking leaves no message and is not counted as an interaction."""
        channel = channel or self.table.channel
        data = command_data(self.discord, channel, command, options)
        reply = await self.discord.exchange(Interaction.COMMAND, self.id, channel, data, None)
        for message in reply.messages:
            self.discord.ledger.forget(message)
        return json.loads(reply.file)

    async def sheet(self, who=None, channel=None):
        return await self.export("/character export", who=who, channel=channel)

    async def log(self, channel=None):
        return (await self.export("/log export", format="json", channel=channel))["entries"]

    async def rolls(self, command, /, channel=None, **options):
        """Run a command, and return the rolls that it logged."""
        earlier = {entry["id"] for entry in await self.log(channel)}
        reply = await self(command, channel=channel, **options)
        logged = [roll for entry in await self.log(channel) if entry["id"] not in earlier for roll in entry["rolls"]]
        assert logged, f"{command} rolled nothing: {reply!r}"
        return logged

    async def roll(self, command, /, **options):
        return (await self.rolls(command, **options))[0]

    async def upload(self, sheet, channel=None):
        """Import a character, which must succeed."""
        reply = await self("/character import", file=json.dumps({"format": 1, **sheet}).encode(), channel=channel)
        try:
            active = (await self.sheet(channel=channel))["name"]
        except AssertionError:
            active = None
        assert active == sheet["name"], f"the import failed: {reply!r}"
        return reply

    def _newest_first(self, on):
        if on is None:
            return self.sees()[::-1]
        ids = {message.id for message in on.messages}
        channel = on.messages[0].channel if ids else None
        return [message for message in reversed(self.sees(channel)) if message.id in ids]
