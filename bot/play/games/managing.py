"""Starting, running and ending a game."""

from typing import get_args

from bot.play.core.authority import make_gm, require_authority
from bot.play.core.context import Context
from bot.play.core.results import Result
from bot.play.games import archives, welcome
from rules.actors import trackers
from rules.base import names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, listed, mention
from rules.content import amounts, real_time
from rules.state.actors import Character
from rules.state.game import MOST_GMS, TIMERS, Game, Settings
from rules.state.world import World
from rules.systems import starting
from rules.systems.registry import DECLARED_SYSTEM, READY_GAMES

_YES_AND_NO = {"true": "on", "yes": "on", "false": "off", "no": "off"}


async def start_from_file(context: Context, file: bytes, system: str | None, name: str) -> Result:
    if system:
        raise Refusal("Give system or file, and not both. To add a pack to a game, start it and use /homebrew add.")
    return await start(context, DECLARED_SYSTEM, name, file)


async def start(context: Context, system: str | None, name: str, file: bytes | None = None) -> Result:
    """Claim a game that has no GM, or begin another in this channel."""
    require_authority(context, "start another")
    if system in READY_GAMES:
        system, file = DECLARED_SYSTEM, READY_GAMES[system].file
    pack = None if file is None else starting.read_pack(file)
    game, stored, here = context.world.game, context.transaction.game, context.caller.channel
    assert stored
    same_rules = system in (None, game.system) and not pack
    empty = archives.is_unused(context.world)
    asks_for_another = bool(name) or not same_rules
    claims = not game.gms and (empty or same_rules)
    changes_unused = empty and context.is_gm and game.home == here and asks_for_another
    if not (claims or changes_unused):
        if stored.covers == here or (game.home == here and not asks_for_another):
            raise Refusal(
                f"{game.name} is already running here. Start another in a different channel, or /game end first."
                + (" /homebrew add changes its rules." if pack and context.world.content.declaring else "")
            )
        context.enter(await context.transaction.create_game(here))
        context.card.note(f"{game.name} is untouched, and /game link can bring it back to this channel.")
    world = context.world
    remarks = []
    if system and (pack or system != world.game.system):
        remarks = starting.change_rules(world, system, pack)
    world.game.name = checked_name(name or world.system.title)
    world.game.home = here
    make_gm(context, context.caller.user)
    context.card.summary = f"{world.game.name} begins"
    welcome.open_game(context)
    for_the_gm = [Card(remarks, "quiet", private=True)] if remarks else []
    return Result(undo="never", final="/game end ends a game, and /game gm hands it over.", follow_ups=for_the_gm)


def setting_names(world: World) -> tuple[str, ...]:
    return (*world.system.settings, *TIMERS)


def setting_values(name: str) -> list[str]:
    """All that it takes or, for a length of time, some."""
    return list(real_time.USUAL if name in TIMERS else get_args(Settings.model_fields[name].annotation))


def _read_setting(name: str, value: str) -> str | int:
    if name in TIMERS:
        return real_time.spoken(real_time.seconds(value))
    if allowed := setting_values(name):
        return names.pick(_YES_AND_NO.get(value.lower(), value), allowed, f"value of {name}")
    return amounts.whole(value)


def settings(context: Context, name: str, value: str) -> None:
    world, card = context.world, context.card
    name = name and names.pick(name, setting_names(world), f"setting of {world.system.title}")
    if not (name and value):
        if value:
            raise Refusal("Give the setting's name as well as its value.")
        card.title = f"Settings of {world.game.name}"
        for key in [name] if name else setting_names(world):
            others = real_time.RANGE if key in TIMERS else listed(setting_values(key), "or") or "a number"
            meaning = Settings.model_fields[key].description
            card.say(f"{key}: {bold(getattr(world.game.settings, key))}. {meaning} ({others}).")
        return
    context.require_gm("change settings")
    chosen = _read_setting(name, value)
    before = world.game.settings
    world.game.settings = Settings.model_validate(before.model_dump() | {name: chosen})
    if before.heat != world.game.settings.heat:
        trackers.regroup(world)
    card.say(f"Setting {name} is now {bold(chosen)}")
    nudge, limit = (real_time.seconds(getattr(world.game.settings, timer)) for timer in TIMERS)
    if name in TIMERS and 0 < limit <= nudge:
        card.note("Time runs out before a nudge is due, so only waits with no time limit are nudged.")
    if name in TIMERS and (nudge or limit) and context.caller.commands_only:
        card.note("I am no member of this server, so nudges cannot be posted, and time limits show only in the log.")


async def set_gm(context: Context, user: int, remove: bool) -> Result:
    game = context.world.game
    if not game.gms:
        context.require_gm("name a GM")
    require_authority(context, "change its GMs")
    if (user in game.gms) != remove:
        raise Refusal(f"{mention(user)} is {'not' if remove else 'already'} a GM of this game.")
    if remove and game.gms == [user]:
        raise Refusal("That is the only GM, and anyone could then claim the game and its secrets. Add another first.")
    if not remove and len(game.gms) >= MOST_GMS:
        raise Refusal(f"A game has at most {MOST_GMS} GMs. Remove one first.")
    game.gms = [gm for gm in game.gms if gm != user] if remove else [*game.gms, user]
    await context.transaction.note_people([user])
    context.card.pings |= {} if remove or user == context.caller.user else {user: "you are a GM"}
    context.card.say(
        f"{mention(context.caller.user)} made {mention(user)} {'no longer ' if remove else ''}a GM of {bold(game.name)}"
    )
    context.card.summary = f"{game.name} {'loses' if remove else 'gains'} a GM"
    return Result(undo="never", final="/game gm gives the role, and takes it away with remove:True.")


async def linkable(context: Context) -> list[tuple[str, int]]:
    """The caller's other games in this server."""
    stored = [game for game in await context.transaction.guild_games() if game.id != context.game_id and game.records]
    own = [
        (game, one.id)
        for one in stored
        if context.caller.user in (game := Game.model_validate_json(one.records["game"])).gms
    ]
    titles = [game.name for game, _ in own]
    return [(game.name if titles.count(game.name) == 1 else f"{game.name} #{id}", id) for game, id in own]


async def link(context: Context, name: str) -> Result:
    require_authority(context, "give this channel to another")
    games = await linkable(context)
    if not games:
        raise Refusal("You are GM of no other game in this server, so there is none to add this channel to.")
    if not name and games[1:]:
        raise Refusal(f"Name the game: {listed((title for title, _ in games), 'or')}.")
    if any(f.channel == context.caller.channel for f in context.world.fights):
        raise Refusal("A fight is running here. End it first with /init end.")
    chosen = names.find(name, games, "game of yours") if name else games[0][1]
    stored = context.transaction.game
    if stored and stored.covers == context.caller.channel and not context.world.game.gms:
        # With no GM and no channel, nobody could ever reach it again.
        if not archives.is_empty(context.world):
            raise Refusal("This channel has a game with no GM, which would be lost. Claim it with /game start first.")
        await context.transaction.delete_game()
    context.enter(await context.transaction.switch(chosen))
    await context.transaction.bind(context.caller.channel)
    context.card.say(f"This channel now belongs to {bold(context.world.game.name)}")
    context.card.summary = "A channel joined the game"
    return Result(undo="never", final="/game link gives this channel to another game.")


def grant_level(context: Context, who: str) -> None:
    context.require_gm("hand out levels")
    earners = [actor for actor in context.world.find_all(who or "party") if isinstance(actor, Character)]
    if not earners:
        raise Refusal("Only characters have levels.")
    for character in earners:
        character.levels_granted += 1
        context.card.pings |= dict.fromkeys(character.players, "level up")
    context.card.say(f"{listed(bold(character.name) for character in earners)} may go up a level")
    context.card.tone = "great"
    context.card.offer("Level up", "levelup", style="main")
