"""Autocomplete. A source lists what the caller may know of; `suggest` narrows it to what has been typed."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from inspect import isawaitable

from bot.play.characters import lifecycle
from bot.play.characters.npcs import creature_choice
from bot.play.core.context import Context
from bot.play.core.registry import anywhere, long_text, reads
from bot.play.core.results import Result
from bot.play.fights import encounters
from bot.play.games import managing
from bot.play.lookup import labels
from bot.play.rolls import macros
from rules.actors import gear, health, typed_effects
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.card import MENU_SIZE, Choice
from rules.base.errors import Refusal
from rules.campaign import money
from rules.state.actors import Actor, Figure

_SUBJECTS = ("as", "who")
Found = Iterable[Choice | str]
Source = Callable[[Context], Found | Awaitable[Found]]


@anywhere
@reads
@long_text
async def suggest(context: Context, source: Source, typed: str, *, several: bool = False, free: bool = False) -> Result:
    """`several`: a comma-separated list, whose last name is completed. `free`: the typed text itself comes first."""
    choices = {choice.value: choice for choice in reversed(await _offered(context, source))}
    earlier, _, last = typed.rpartition(",") if several else ("", "", typed)
    done, lead = set(map(names.spelling, names.split(earlier))), f"{earlier}, " if earlier else ""
    fitting = names.suggest(
        last, (value for value in reversed(choices) if names.spelling(value) not in done), MENU_SIZE
    )
    picked = [Choice(lead + labels.shown(choices[value]), lead + value) for value in fitting]
    if free and typed and all(names.spelling(choice.value) != names.spelling(typed) for choice in picked):
        picked.insert(0, Choice(typed, typed))
    return Result(choices=picked[:MENU_SIZE])


async def _offered(context: Context, source: Source) -> list[Choice]:
    found = source(context)
    offered = await found if isawaitable(found) else found
    return [choice if isinstance(choice, Choice) else Choice(choice, choice) for choice in offered]


@anywhere
@reads
@long_text
async def read_labels(context: Context, sources: Mapping[str, tuple[Source, bool]]) -> Result:
    """`sources` holds each option's own, and whether it takes a list. Gives each option's name with its value."""
    # Whom a command is about decides what its other options offer.
    for name in sorted(sources, key=lambda name: name not in _SUBJECTS):
        (source, several), caller = sources[name], context.caller
        offered = []
        for options in (caller.options, {}):  # it may have been picked before the others were filled in
            context.caller = replace(caller, options=options)
            with suppress(Refusal):  # the command itself will say what is wrong
                offered += await _offered(context, source)
        value = labels.value_of(caller.options[name], offered, several=several)
        context.caller = replace(caller, options={**caller.options, name: value})
    return Result(choices=[Choice(name, context.caller.options[name]) for name in sources])


def subject(context: Context) -> Actor | None:
    """Whom the command is about, going by the options filled in so far."""
    typed = context.caller.options.get("as") or context.caller.options.get("who")
    try:
        return context.subjects(typed)[0] if typed else context.active
    except Refusal:
        return None


def system_words(option: str) -> Source:
    return lambda context: Sheets.of(context.world).words(
        context.world, subject(context), option, context.caller.command
    )


def _labelled(context: Context, actors: Iterable[Figure]) -> list[Choice]:
    known = filter(context.knows_of, actors)
    states = ((actor, health.state(context.world, actor, openly=context.is_gm)) for actor in known)
    return [Choice(f"{actor.name} ({state})" if state else actor.name, actor.name) for actor, state in states]


def controlled(context: Context) -> Found:
    return _labelled(context, filter(context.controls, context.world.listed))


def controlled_or_party(context: Context) -> Found:
    return [*(["party"] if context.is_gm else []), *controlled(context)]


def holders(context: Context) -> Found:
    return [*controlled_or_party(context), money.STASH_KIND]


def takers(context: Context) -> Found:
    return [money.STASH_KIND, *anyone(context)]


def sharers(context: Context) -> Found:
    return ["party", *takers(context)]


def abilities(context: Context) -> Found:
    return context.world.content.abilities.names()


def anyone(context: Context) -> Found:
    return _labelled(context, context.world.listed)


def targets(context: Context) -> Found:
    """Those in this channel's fight first, and foes before friends."""
    world = context.world
    here = {id for fight in world.fights if fight.channel == context.caller.channel for id in fight.seats}
    standing = [actor for actor in world.listed if not (actor.foe and actor.down)]
    return _labelled(context, sorted(standing, key=lambda actor: (actor.id not in here, not actor.foe)))


def combatants(context: Context) -> Found:
    fights = [fight for fight in context.world.fights if fight.channel == context.caller.channel]
    controlled = {actor.id: actor for actor in context.world.listed if context.controls(actor)}
    return _labelled(context, (controlled[id] for fight in fights for id in fight.seats if id in controlled))


def npcs(context: Context) -> Found:
    return _labelled(context, context.world.listed_npcs)


def creatures(context: Context) -> Found:
    return [creature_choice(context, entry) for entry in context.world.content.creatures]


def foes(context: Context) -> Found:
    if not context.is_gm:
        return []
    free = [npc for npc in context.world.listed_npcs if not npc.down and not context.world.fight_of(npc)]
    return [*encounters.offered(context), *_labelled(context, free), *creatures(context)]


def traits(context: Context) -> Found:
    content = context.world.content
    needed = (trait for ability in content.abilities for trait in ability.needs.traits)
    return [*(trait for creature in content.creatures for trait in creature.traits), *needed, "ranged"]


def own_characters(context: Context) -> Found:
    return [c.name for c in context.world.listed_characters if context.caller.user in c.players]


def retired(context: Context) -> Found:
    return [character.name for character in lifecycle.retired(context)]


def fields(context: Context) -> Found:
    return [
        *lifecycle.COMMON_FIELDS,
        *Sheets.of(context.world).words(context.world, subject(context), "field", "character edit"),
    ]


def conditions(context: Context) -> Found:
    return context.world.content.conditions.names()


def held_conditions(context: Context) -> Found:
    return [effect.name for effect in actor.effects.values() if effect.condition] if (actor := subject(context)) else []


def held_effects(context: Context) -> Found:
    return [effect.name for effect in actor.effects.values()] if (actor := subject(context)) else []


def scopes(context: Context) -> Found:
    content = context.world.content
    return [*typed_effects.ROLL_KINDS, *content.stats.names(), *content.moves.names(), *content.topics.names()]


def trackers(context: Context) -> Found:
    return [*context.world.content.counters.names(), *context.world.content.trackers.names()]


def catalogue(context: Context) -> Found:
    world = context.world
    return [
        Choice(gear.describe(world, gear.from_entry(e)).replace(", not worn", ""), e.name)
        for e in (*world.content.armor, *world.content.weapons)
    ]


def ranges(context: Context) -> Found:
    return context.world.content.ranges.names()


def carried(context: Context) -> Found:
    stashed = money.means_stash(context.world, context.caller.options.get("who", ""))
    actor = money.stash(context.world) if stashed else subject(context)
    return (
        [Choice(gear.describe(context.world, item), gear.title(item)) for item in actor.gear.values()] if actor else []
    )


def setting_names(context: Context) -> Found:
    return managing.setting_names(context.world)


def setting_values(context: Context) -> Found:
    return managing.setting_values(
        names.pick(context.caller.options.get("name", ""), managing.setting_names(context.world), "setting")
    )


async def other_games(context: Context) -> Found:
    return [name for name, _ in await managing.linkable(context)]


async def dice(context: Context) -> Found:
    saved = await macros.rollable(context)
    return [*saved, "1d20", "1d6", "2d6", "1d20 adv", "4d6kh3", "d%"]
