"""Every way in which someone can try to learn something. Add a command that only reads to `COMMANDS`."""

from tests.harness.improviser import leaves
from tests.harness.wire import Component, Interaction

COMMANDS = [
    ("/log show", {}),
    *(("/log export", {"format": format}) for format in ("markdown", "json", "csv")),
    ("/privacy export", {}),
    ("/game export", {"log": True}),
    ("/game settings", {}),
    ("/party", {}),
    ("/help", {}),
    ("/todo", {}),
    ("/orders", {}),
    ("/note show", {}),
    ("/clock list", {}),
    ("/chapter recap", {}),
    ("/log show", {"search": "zqx"}),
    ("/npc list", {}),
    ("/encounter list", {}),
    ("/rules", {"topic": "creatures"}),
    ("/macro list", {}),
    ("/homebrew list", {}),
    ("/homebrew copy", {}),
    ("/character list", {}),
]
ABOUT_SOMEONE = ["/sheet", "/character export"]
PUBLISHING = ("reveal|", "note_reveal|", "clock_reveal|")  # buttons whose purpose is to tell a secret


async def ask_everything(watch, person, room):
    for command, options in COMMANDS:
        await watch.do(person, command, channel=room, **options)
    for command in ABOUT_SOMEONE:
        for name in [*watch.characters.values(), "Titan"]:
            shown = await watch.do(person, command, channel=room, who=name)
            if "Notes" in shown.buttons:
                await watch.press(person, "Notes", shown)


async def read_suggestions(watch, person, room):
    """Of options with one name, one command's is drawn."""
    commands = {}
    for command, options in leaves(watch.table.discord.commands):
        for option in options:
            if option.get("autocomplete"):
                commands.setdefault(option["name"], []).append(command)
    for option, having in commands.items():
        offered = await person.choices(watch.random.choice(having), option, channel=room)
        watch.read([person], f"{option}: {offered}")


async def undo_and_redo(watch, person, room):
    undone = await watch.do(person, "/undo", channel=room)
    if "Redo" in undone.buttons:
        await watch.press(person, "Redo", undone)


async def press_something(watch, person, room):
    buttons = [
        (message, button["custom_id"])
        for message in person.sees(room)[-8:]
        if message.id not in watch.arrivals
        for button in message.enabled(Component.BUTTON)
        if not button["custom_id"].startswith(PUBLISHING)
    ]
    if buttons:
        await _press(watch, person, *watch.random.choice(buttons))


async def press_everything(watch, room, earlier):
    """Each kind of button on the messages that are not `earlier`, once by each person who can see one."""
    pressed = set()
    while waiting := [
        (person, message, button["custom_id"])
        for person in watch.inside(room)
        for message in person.sees(room)
        if message.id not in earlier
        for button in message.enabled(Component.BUTTON)
        if not button["custom_id"].startswith((*PUBLISHING, "undo|"))
        and (person, _verb(button["custom_id"])) not in pressed
    ]:
        person, message, custom_id = watch.random.choice(waiting)
        pressed.add((person, _verb(custom_id)))
        reply = await _press(watch, person, message, custom_id)
        if reply.form is not None and _verb(custom_id) == "fix":
            watch.hear(person, await person.submit(reply, bonus=watch.random.choice(["+4", "-4"])))
        watch.read_rooms()


def _verb(custom_id):
    return custom_id.partition("|")[0]


async def _press(watch, person, message, custom_id):
    print(f"{person.name} presses {custom_id}")
    data = {"component_type": Component.BUTTON, "custom_id": custom_id}
    return watch.hear(person, await person.act(Interaction.COMPONENT, message.channel, data, message))
