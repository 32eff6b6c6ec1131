"""Every way in which a secret gets into a game. To add one, write a function here and mark it with `@route`.

It gets a `Plot`, which is a player and a room drawn at random. `plot.word(...)` and `plot.number(...)` give a mark
that occurs nowhere else, and say who may read it. A mark that is `local` is also for those who can see the room.
"""

import json

from tests.play.waiting.conftest import Clock

ROUTES = []


def route(*systems):
    def register(plant):
        ROUTES.append((plant, systems))
        return plant

    return register


def entitled_to(plot, roller, secret):
    return {"me": [roller], "gm": [roller, plot.gm], "blind": [plot.gm]}[secret]


@route()
async def open_roll(plot):
    roller = plot.draw([plot.gm, plot.player])
    number, word = plot.number(roller, plot.gm, local=True), plot.word(roller, plot.gm, local=True)
    await plot.do(roller, "/roll", dice=f"1d6+{number} # {word}")


@route()
async def roll_in_every_private_room(plot):
    for room in plot.watch.rooms[2:]:
        await plot.do(plot.gm, "/roll", dice=f"1d6 # {plot.word(*plot.watch.inside(room))}", channel=room)


@route()
async def open_check_that_is_fixed(plot):
    word = plot.word(plot.player, plot.gm, local=True)
    plot.table.dice.script(2)
    check = await plot.do(plot.player, "/check", what=word, tn="30")
    await plot.fix(plot.player, check, bonus="+40")


@route()
async def actions_that_depend_on_each_other(plot):
    """The refusal of the Undo names the later one."""
    given = await plot.do(plot.player, "/effect add", name="Lucky", bonus="+2", channel=plot.table.channel)
    await plot.do(plot.gm, "/check", what=plot.word(plot.gm), as_=plot.character, channel=plot.watch.study)
    assert "depend" in await plot.press(plot.player, "Undo", given)
    await plot.do(plot.player, "/effect end", name="Lucky")


@route()
async def secret_roll(plot):
    roller, secret = plot.draw([plot.gm, plot.player]), plot.draw(["me", "gm", "blind"])
    entitled = entitled_to(plot, roller, secret)
    await plot.do(roller, "/roll", dice=f"1d6+{plot.number(*entitled)} # {plot.word(*entitled)}", secret=secret)


@route()
async def secret_bracket_in_a_post(plot):
    writer = plot.draw([plot.gm, plot.player])
    number, word = plot.number(writer, plot.gm), plot.word(writer, plot.gm)
    await plot.do(
        writer,
        "/say",
        text=f"I wait [[1d4]] and watch [[check {word} +{number}, secret]] [[1d6+{number} # {word} secret]]",
    )


@route()
async def secret_check(plot):
    secret = plot.draw(["gm", "blind"])
    word = plot.word(*entitled_to(plot, plot.player, secret))
    check = await plot.do(plot.player, "/check", what=word, tn="30", secret=secret)
    if secret == "gm":
        await plot.fix(plot.player, check, bonus="+40")


@route()
async def secret_in_words(plot):
    secret = plot.draw(["gm", "blind"])
    word = plot.word(*entitled_to(plot, plot.player, secret))
    await plot.do(plot.player, "/roll", dice=f"check {word} vs 30 secret:{secret}")


@route()
async def open_ask(plot):
    await plot.do(plot.gm, "/ask", what=plot.word(plot.gm, plot.player, local=True), who=plot.character)


@route()
async def secret_ask(plot):
    secret = plot.draw(["gm", "blind"])
    number = plot.number(*entitled_to(plot, plot.player, secret))
    ask = await plot.do(plot.gm, "/ask", what="notice", who=plot.character, tn=str(number), secret=secret)
    await plot.press(plot.player, "Roll", ask.posts[0])


@route()
async def secret_ask_answered_in_words(plot):
    secret = plot.draw(["gm", "blind"])
    number = plot.number(*entitled_to(plot, plot.player, secret))
    await plot.do(plot.gm, "/ask", what="overhear", who=plot.character, tn=str(number), secret=secret)
    await plot.do(plot.player, "/roll", dice="overhear")


@route()
async def note_on_a_sheet(plot):
    await plot.do(plot.player, "/character edit", field="note", value=plot.word(plot.player, plot.gm))


@route()
async def note_in_a_sheets_file(plot):
    sheet = await plot.player.sheet() | {"note": plot.word(plot.player, plot.gm)}
    await plot.do(plot.player, "/character import", file=json.dumps(sheet).encode())


@route()
async def foes_hit_points(plot):
    await plot.do(plot.gm, "/npc edit", name="Titan", hp=plot.number(plot.gm) + 900)
    await plot.do(plot.gm, "/hp", who="Titan", change="-3")


@route()
async def foes_roll(plot):
    await plot.do(plot.gm, "/check", as_="Titan", bonus=f"+{plot.number(plot.gm)}")


@route("protagonist")
async def foes_attack(plot):
    await plot.do(plot.gm, "/attack", as_="Titan", target=plot.character, bonus=f"-{plot.number(plot.gm) + 500}")


@route("protagonist")
async def unreached_threshold(plot):
    await plot.do(plot.gm, "/scene project", name=f"Tome {plot.serial}", thresholds=f"900: {plot.word(plot.gm)}")


@route("intrigue")
async def table_roll(plot):
    await plot.do(plot.gm, "/scene reaction", bonus=f"+{plot.number(plot.gm)}")


@route()
async def written_note(plot):
    secret = plot.draw([True, False])
    title, text = (plot.word(plot.player, plot.gm, local=not secret) for _ in range(2))
    await plot.do(plot.player, "/note add", title=title, text=text, secret=secret)


@route()
async def hidden_clock(plot):
    name = plot.word(plot.gm)
    await plot.do(plot.gm, "/clock add", name=name, size=2, hidden=True, every="1 hour")
    await plot.do(plot.gm, "/clock tick", name=name)
    await plot.do(plot.gm, "/time pass", duration="2h", channel=plot.table.channel)


@route()
async def unmet_npc(plot):
    name = plot.word(plot.gm)
    await plot.do(plot.gm, "/npc add", name=name, hp=5, ally=plot.draw([True, False]), notes=plot.word(plot.gm))
    await plot.do(plot.gm, "/sheet", who=name)
    await plot.do(plot.player, "/sheet", who="zqx")


@route()
async def notes_on_an_npc_who_is_met(plot):
    await plot.do(plot.gm, "/npc edit", name="Titan", notes=plot.word(plot.gm))


@route()
async def hidden_npc_in_a_fight(plot):
    """The fight is ended, since a press of Go would show it."""
    name = plot.word(plot.gm)
    await plot.do(plot.gm, "/npc add", name=name, hp=50, hidden=True)
    await plot.do(plot.gm, "/init start", foes=f"{name}, rat 1", who=plot.character)
    await plot.do(plot.gm, "/condition add", who=name, name="Poisoned", duration="1 round")
    await plot.do(plot.gm, "/check", as_=name)
    for _ in range(3):
        await plot.do(plot.gm, "/init next")
    await plot.do(plot.player, "/sheet")
    await plot.do(plot.gm, "/init end")
    await plot.do(plot.gm, "/condition add", who=name, name="Prone", duration="end of scene")
    await plot.do(plot.gm, "/time pass", duration="1 min")


@route()
async def saved_encounter(plot):
    name, foe, notes = (plot.word(plot.gm) for _ in range(3))
    await plot.do(plot.gm, "/encounter save", name=name, foes=f"2 {foe} 3", notes=notes)


@route()
async def secret_prep_file(plot):
    pack, creature, notes, encounter, note, text, clock, rule = (plot.word(plot.gm) for _ in range(8))
    file = f"""name = "{pack}"
        secret = true
        creature.{creature} = {{ diff = 3, notes = "{notes}" }}
        encounter.{encounter}.foes = "2 {creature}"
        note.{note}.text = "{text}"
        clock.{clock} = {{ size = 4, every = "1 round" }}
        rule.{rule}.text = "Unknown to the players"
    """
    await plot.do(plot.gm, "/homebrew add", file=file.encode())
    await plot.do(plot.gm, "/rules", topic=rule)


@route()
async def call_that_waits_in_a_private_room(plot):
    room = plot.draw(plot.watch.rooms[2:])
    await plot.do(plot.gm, "/ask", what=plot.word(*plot.watch.inside(room)), tn="10", channel=room)


@route()
async def secret_order(plot):
    await plot.do(plot.player, "/orders", action=f"check {plot.word(plot.player, plot.gm)} secret")


async def fight_titan(plot, room, turns):
    await plot.do(plot.gm, "/init start", foes="Titan", who=plot.character, channel=room)
    for _ in range(turns):
        await plot.do(plot.gm, "/init next", channel=room)
    await plot.do(plot.gm, "/init end", channel=room)


@route()
async def secret_order_that_is_made(plot):
    giver, secret = plot.draw([(plot.player, "gm"), (plot.gm, "blind")])
    action = f"check {plot.word(*entitled_to(plot, plot.player, secret))} secret:{secret}"
    await plot.do(giver, "/orders", action=action, who=plot.character)
    await fight_titan(plot, plot.table.channel, turns=2)


@route("intrigue")
async def secret_order_that_lapses(plot):
    await plot.do(plot.gm, "/npc add", name="Imp", hp=3, channel=plot.table.channel)
    await plot.do(plot.gm, "/npc reveal", name="Imp", channel=plot.table.channel)
    await plot.do(plot.player, "/orders", action=f"attack Imp +{plot.number(plot.player, plot.gm)} secret")
    await plot.do(plot.gm, "/hp", who="Imp", change="=0", channel=plot.table.channel)
    await fight_titan(plot, plot.table.channel, turns=2)
    await plot.do(plot.gm, "/npc remove", name="Imp")


@route()
async def order_in_a_private_room(plot):
    """It is taken away again, since a fight at the table would make it there."""
    room = plot.draw([room for room in plot.watch.rooms[2:] if plot.player.can_enter(room)])
    await plot.do(plot.player, "/orders", action=f"check {plot.word(*plot.watch.inside(room))}", channel=room)
    await plot.do(plot.player, "/orders", defend=True, channel=plot.table.channel)
    await plot.do(plot.watch.players[2], "/privacy export", channel=plot.table.channel)
    await plot.do(plot.player, "/orders", clear=True)
    await plot.do(plot.player, "/roll", dice="1d6")  # for the Undo that follows every route


@route()
async def post_in_a_room(plot):
    await plot.do(plot.player, "/say", text=f"Hush [[1d6 # {plot.word(plot.player, plot.gm, local=True)}]]")


@route()
async def secret_bracket_in_a_message(plot):
    """Everyone can read the bracket, so only its result is marked."""
    mentioned, handed_over = (f"[[1d6+{plot.number(plot.player, plot.gm) // 1000}*1000 secret]]" for _ in range(2))
    await plot.player.mention(mentioned)
    message = await plot.player.chat(handed_over)
    plot.watch.hear(plot.player, await plot.player.on_message("Roll this post", message))


@route()
async def calls_that_are_nudged_and_run_out(plot):
    clock, room = Clock(plot.table), plot.draw([room for room in plot.watch.rooms[2:] if plot.player.can_enter(room)])
    for name, value in (("nudge", "1h"), ("time_limit", "2h")):
        await plot.do(plot.gm, "/game settings", name=name, value=value)
    await plot.do(plot.gm, "/ask", what="notice", who=plot.character, tn=str(plot.number(plot.gm)), secret="blind")
    word = plot.word(*plot.watch.inside(room))
    await plot.do(plot.gm, "/ask", what=word, who=plot.character, tn="9", channel=room)
    await plot.do(plot.player, "/todo")
    for _ in range(2):
        await clock.passes(3601)
    for name in ("nudge", "time_limit"):
        await plot.do(plot.gm, "/game settings", name=name, value="off")


@route()
async def call_answered_from_afar(plot):
    room = plot.draw([room for room in plot.watch.rooms[2:] if plot.player.can_enter(room)])
    word = plot.word(*plot.watch.inside(room))
    await plot.do(plot.gm, "/ask", what=word, who=plot.character, tn="9", channel=room)
    todo = await plot.do(plot.player, "/todo", channel=plot.table.channel)
    for label in [label for label in todo.buttons if label.startswith("Roll")][-1:]:
        await plot.press(plot.player, label, todo)
