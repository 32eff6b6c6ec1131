"""What each channel of the demo holds when it opens. Each has a game of its own."""

from bot.demo.portraits import link
from bot.demo.stage import Stage
from bot.simulator.page.touring import Stop
from rules.systems.registry import READY_GAMES


async def _gather_the_party(stage: Stage, channel: str, game: str) -> None:
    robin, wren, odo = stage.players
    await stage.open(channel)
    await stage.run(stage.gm, "game start", name=game)
    await stage.run(robin, "character example")
    await stage.run(wren, "character new", name="Wren", quick="Rogue", level=3)
    await stage.run(odo, "character new", name="Odo", quick="Cleric", level=3)
    for player, portrait in zip(stage.players, ("robin", "wren", "odo"), strict=True):
        await stage.run(player, "character edit", field="portrait", value=link(portrait))


async def fight(stage: Stage) -> Stop:
    gm, (robin, wren, odo) = stage.gm, stage.players
    await _gather_the_party(stage, "fight", "The Toll Bridge")
    await stage.run(gm, "npc add", name="Ogre", diff=4, portrait=link("ogre"))
    await stage.run(gm, "hp", change="-9", who="Robin Hood")
    await stage.run(gm, "hp", change="-5", who="Wren")
    await stage.run(gm, "init start", foes="2 goblin 1, Ogre", faces=(19, 18, 17))
    await stage.run(odo, "use", ability="Blessing", targets="Robin Hood")
    await stage.clear()
    await stage.say(gm, "The ogre plants itself on the bridge and grins. “Toll,” it says.")
    await stage.run(wren, "attack", target="Ogre", faces=(16, 4))
    gist = "A fight on a live board. Attack, then view as the GM."
    return Stop(stage.channel, robin, gist, ["/attack Ogre with:Strike to Kill", "/sheet", "/help", "/odds attack"])


async def prepared(stage: Stage) -> Stop:
    gm = stage.gm
    await _gather_the_party(stage, "prep", "The Drowned Bell")
    await stage.run(gm, "npc add", name="Ringer", diff=4, hp=18, traits="undead", portrait=link("ringer"))
    await stage.run(gm, "npc move", name="Ringer", move="Flood Peal", kind="hazard", damage="3", condition="Prone")
    await stage.run(gm, "encounter save", name="Towpath", foes="3 silt crab 1", notes="They scatter when two are down.")
    await stage.run(gm, "encounter save", name="Belfry", foes="Ringer, 2 eel 2", notes="It stops if it is named.")
    await stage.clear()
    await stage.say(gm, "Every dusk a bell rings under the weir, and every night the river stands higher.")
    await stage.run(gm, "clock add", name="Floodwater", size=6)
    await stage.run(gm, "encounter list")
    gist = "The GM has prepared two fights in private. Start one."
    return Stop(stage.channel, gm, gist, ["/encounter odds Belfry", "/sheet Ringer", "/ask spot the eel diff:2"])


async def by_post(stage: Stage) -> Stop:
    gm, (robin, wren, _) = stage.gm, stage.players
    await _gather_the_party(stage, "by-post", "Sallow Weir")
    await stage.run(gm, "npc add", name="Odile", diff=1, portrait=link("odile"))
    await stage.clear()
    await stage.run(gm, "say", text="The gate stays shut until dawn. *She turns back to her ledger.*", as_="Odile")
    sneaking = "I wait for the lamp to gutter, and slip along the wall [[sneak past the guard diff 2]]."
    await stage.run(wren, "say", text=sneaking, faces=[14])
    await stage.say(robin, "I put an ear to the postern [[listen at the door diff 1]].")
    gist = "Post with /say, and put each roll in [[brackets]]."
    lines = ["/say I scale the gate [[climb diff 2]]", "/say", "@Rolepoint 4d6kh3", "/todo"]
    return Stop(stage.channel, robin, gist, lines)


async def from_a_file(stage: Stage) -> Stop:
    gm, (first, second, _) = stage.gm, stage.players
    await stage.open("from-file")
    await stage.run(gm, "game start", name="Night Shift", file=("night-shift.toml", READY_GAMES["bands"].file))
    await stage.run(first, "character example")
    await stage.run(first, "character edit", field="portrait", value=link("vex"))
    await stage.run(second, "character example")
    await stage.run(second, "character edit", name="Moth", field="portrait", value=link("wren"))
    await stage.clear()
    await stage.say(gm, "These rules are one TOML file: 2d6 plus a stat, with weak and strong hits.")
    await stage.run(second, "check", what="keep your head", faces=(4, 2))
    await stage.run(gm, "ask", what="size things up")
    gist = "Any game, declared in one file, with no code."
    return Stop(stage.channel, first, gist, ["/sheet", "/odds nerve", "/homebrew copy bands", "/check charm"])


async def new_game(stage: Stage) -> Stop:
    await stage.open("new-game")
    await stage.run(stage.gm, "game start", name="Your own game")
    gist = "The first minute: a roll from a sheet in two presses."
    return Stop(stage.channel, stage.players[0], gist, ["/help", "/character new", "/roll 4d6kh3"])


ALL = (fight, prepared, by_post, from_a_file, new_game)
