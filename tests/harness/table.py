"""One Discord server, with a GM and four players."""

from tests.harness.person import Person


class Table:
    def __init__(self, discord, **server_options):
        self.discord = discord
        self.id = discord.add_server("Test server", **server_options)
        self.channel = discord.add_channel(self.id, "table")
        self.channels = [self.channel]
        self.audiences = {}  # of private channels and threads
        self.gm = Person(self, "GM", manages_channels=True)
        self.players = [Person(self, f"Player {seat}") for seat in (1, 2, 3, 4)]
        self.player = self.players[0]
        self.interactions = 0

    @classmethod
    async def join(cls, discord):
        table = cls(discord)
        await discord.settle()
        return table

    @property
    def dice(self):
        return self.discord.dice

    def new_channel(self, thread_of=None, private_to=()):
        audience = [person.id for person in private_to]
        options = {"private_to": audience} if audience else {}
        channel = self.discord.add_channel(self.id, f"side-{len(self.channels)}", thread_of=thread_of, **options)
        self.channels.append(channel)
        self.audiences[channel] = audience or self.audiences.get(thread_of)
        return channel

    def new_person(self, name, manages_channels=False):
        return Person(self, name, manages_channels)

    async def other_server(self):
        """Another server of the same bot, with other people and nothing set up."""
        return await Table.join(self.discord)

    def messages(self, channel=None):
        """Messages as they now stand, private ones too, oldest first: of one channel, or of the whole server."""
        channels = [channel] if channel else self.channels
        return [message for message in self.discord.ledger.messages.values() if message.channel in channels]

    def latest(self, earlier):
        """A reply's first message, or a message, as it now stands. None once it is deleted."""
        return self.discord.ledger.messages.get(earlier.messages[0].id)

    def forbid_posting(self, channel=None):
        self.discord.forbid_posting(channel or self.channel, True)

    def allow_posting(self, channel=None):
        self.discord.forbid_posting(channel or self.channel, False)

    async def delete(self, unwanted):
        for message in unwanted.messages:
            self.discord.delete_message(message.channel, message.id)
            self.discord.ledger.forget(message)
        await self.discord.settle()

    async def restart(self):
        await self.discord.restart_bot()

    async def state(self, channel=None):
        return await self.gm.export("/game export", channel=channel)

    async def npc(self, name, channel=None):
        npcs = {npc["name"].casefold(): npc for npc in (await self.state(channel))["npcs"]}
        assert name.casefold() in npcs, f"{name} is not among {list(npcs)}"
        return npcs[name.casefold()]

    async def fight(self, channel=None):
        fights = (await self.state(channel))["fights"]
        assert len(fights) == 1, f"expected one fight, not {fights}"
        return fights[0]
