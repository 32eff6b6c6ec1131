"""Starting, running and ending a game."""

from typing import get_args

from bot.play import archives
from bot.play.authority import make_gm, require_authority
from bot.play.marks import button, reads
from bot.play.messages import Board
from bot.play.sitting import Sitting
from bot.store import WHOLE_SERVER
from rules import amounts, durations, names, story_time, trackers
from rules.errors import Refusal
from rules.model import checked_name
from rules.state.actors import Character
from rules.state.game import MOST_GMS, Game, Settings
from rules.systems.registry import SYSTEMS
from rules.text import bold, listed, mention

_YES_AND_NO = {"true": "on", "yes": "on", "false": "off", "no": "off"}


async def start(sitting: Sitting, system: str | None, name: str) -> None:
    """Claim a game that has no GM, or begin another in this channel."""
    require_authority(sitting, "start another")
    game, stored, here = sitting.world.game, sitting.transaction.game, sitting.caller.channel
    assert stored
    same_rules, empty = system in (None, game.system), archives.is_empty(sitting.world)
    asks_for_another = bool(name) or not same_rules
    claims = not game.gms and (empty or same_rules)
    changes_unused = empty and sitting.is_gm and game.home == here and asks_for_another
    if not (claims or changes_unused):
        if stored.covers == here or (game.home == here and not asks_for_another):
            raise Refusal(
                f"{game.name} is already running here. Start another in a different channel, or /game end first."
            )
        sitting.enter(await sitting.transaction.create_game(here))
        sitting.card.note(f"{game.name} is untouched, and /game link can bring it back to this channel.")
    world = sitting.world
    rules = SYSTEMS[system or world.game.system]
    world.game.name, world.game.system = checked_name(name or rules.title), rules.key
    world.game.home = here
    make_gm(sitting, sitting.caller.user)
    sitting.undoable, sitting.summary = False, f"{world.game.name} begins"
    _welcome(sitting)


def _welcome(sitting: Sitting) -> None:
    world, card, stored = sitting.world, sitting.card, sitting.transaction.game
    where = (
        "every channel of this server" if stored and stored.covers == WHOLE_SERVER else "this channel and its threads"
    )
    card.title, card.tone = world.game.name, "good"
    card.say(f"{mention(sitting.caller.user)} is the GM of a game of {bold(world.system.title)}, in {where}.")
    card.say("Players: make a character, or borrow the example and roll at once. /help shows the rest.")
    if missing := sitting.caller.missing:
        card.note(f"I lack {listed(missing)} here, so boards will come as replies and the X-Card cannot work.")
    card.offer("Make a character", "build", style="main")
    card.offer(f"Play {world.system.example_name}", "example")
    card.offer("X-Card", "xcard", style="danger")


def setting_values(name: str) -> list[str]:
    return list(get_args(Settings.model_fields[name].annotation))


def settings(sitting: Sitting, name: str, value: str) -> None:
    world, card = sitting.world, sitting.card
    name = name and names.pick(name, world.system.settings, f"setting of {world.system.title}")
    if not (name and value):
        if value:
            raise Refusal("Give the setting's name as well as its value.")
        card.title = f"Settings of {world.game.name}"
        for key in [name] if name else world.system.settings:
            others = listed(setting_values(key), "or") or "a number"
            meaning = Settings.model_fields[key].description
            card.say(f"{key}: {bold(getattr(world.game.settings, key))}. {meaning} ({others}).")
        return
    sitting.require_gm("change settings")
    allowed = setting_values(name)
    chosen = (
        names.pick(_YES_AND_NO.get(value.lower(), value), allowed, f"value of {name}")
        if allowed
        else amounts.whole(value)
    )
    before = world.game.settings
    world.game.settings = Settings.model_validate(before.model_dump() | {name: chosen})
    if before.heat != world.game.settings.heat:
        trackers.regroup(world)
    card.say(f"Setting {name} is now {bold(chosen)}")


async def set_gm(sitting: Sitting, user: int, remove: bool) -> None:
    game = sitting.world.game
    if not game.gms:
        sitting.require_gm("name a GM")
    require_authority(sitting, "change its GMs")
    if (user in game.gms) != remove:
        raise Refusal(f"{mention(user)} is {'not' if remove else 'already'} a GM of this game.")
    if remove and game.gms == [user]:
        raise Refusal("That is the only GM, and anyone could then claim the game and its secrets. Add another first.")
    if not remove and len(game.gms) >= MOST_GMS:
        raise Refusal(f"A game has at most {MOST_GMS} GMs. Remove one first.")
    game.gms = [gm for gm in game.gms if gm != user] if remove else [*game.gms, user]
    await sitting.transaction.note_people([user])
    sitting.undoable = False
    sitting.card.say(
        f"{mention(sitting.caller.user)} made {mention(user)} {'no longer ' if remove else ''}a GM of {bold(game.name)}"
    )


async def linkable(sitting: Sitting) -> list[tuple[str, int]]:
    """The caller's other games in this server."""
    stored = [game for game in await sitting.transaction.guild_games() if game.id != sitting.game_id and game.records]
    own = [
        (game, one.id)
        for one in stored
        if sitting.caller.user in (game := Game.model_validate_json(one.records["game"])).gms
    ]
    titles = [game.name for game, _ in own]
    return [(game.name if titles.count(game.name) == 1 else f"{game.name} #{id}", id) for game, id in own]


async def link(sitting: Sitting, name: str) -> None:
    require_authority(sitting, "give this channel to another")
    games = await linkable(sitting)
    if not games:
        raise Refusal("You are GM of no other game in this server, so there is none to add this channel to.")
    if not name and games[1:]:
        raise Refusal(f"Name the game: {listed((title for title, _ in games), 'or')}.")
    if any(f.channel == sitting.caller.channel for f in sitting.world.fights):
        raise Refusal("A fight is running here. End it first with /init end.")
    chosen = names.find(name, games, "game of yours") if name else games[0][1]
    stored = sitting.transaction.game
    if stored and stored.covers == sitting.caller.channel and not sitting.world.game.gms:
        # With no GM and no channel, nobody could ever reach it again.
        if not archives.is_empty(sitting.world):
            raise Refusal("This channel has a game with no GM, which would be lost. Claim it with /game start first.")
        await sitting.transaction.delete_game()
    sitting.enter(await sitting.transaction.switch(chosen))
    await sitting.transaction.bind(sitting.caller.channel)
    sitting.card.say(f"This channel now belongs to {bold(sitting.world.game.name)}")
    sitting.undoable, sitting.summary = False, "A channel joined the game"


def grant_level(sitting: Sitting, who: str) -> None:
    sitting.require_gm("hand out levels")
    sitting.needs("character levelup")
    earners = [actor for actor in sitting.world.find_all(who or "party") if isinstance(actor, Character)]
    if not earners:
        raise Refusal("Only characters have levels.")
    for character in earners:
        character.levels_granted += 1
        sitting.card.pings |= dict.fromkeys(character.players, "level up")
    sitting.card.say(f"{listed(bold(character.name) for character in earners)} may go up a level")
    sitting.card.tone = "great"
    sitting.card.offer("Level up", "levelup", style="main")


def pass_time(sitting: Sitting, duration: str) -> None:
    sitting.require_gm("move the story clock")
    world, rounds = sitting.world, durations.parse(duration)
    world.card.say(f"Time passes: {bold(durations.spoken(rounds))}")
    story_time.pass_for_all(world, rounds)
    world.card.footer.append(f"Story time so far: {durations.spoken(world.game.clock)}")


@reads
def ask_to_end(sitting: Sitting) -> None:
    sitting.require_gm("end the game")
    sitting.card.private, sitting.card.tone = True, "dire"
    sitting.card.say(
        f"End {bold(sitting.world.game.name)}? Its sheets and log are deleted, and you get an export to keep."
    )
    sitting.card.offer("Confirm", "end_game", style="danger")


@button("end_game")
async def end(sitting: Sitting) -> None:
    await archives.export(sitting, with_log=True)
    world = sitting.world
    sitting.card.news.append(f"{bold(world.game.name)} has ended.")
    sitting.reply.boards = [
        Board.over(channel, sitting.number, message) for channel, message in world.meta.boards.items()
    ]
    await sitting.transaction.delete_game()
    sitting.game_id = 0
