"""Autocomplete. A source lists what the caller may know of; `suggest` narrows it to what has been typed."""

from collections.abc import Awaitable, Callable, Iterable
from inspect import isawaitable

from bot.play import characters, games, macros, roles
from bot.play.marks import anywhere, reads
from bot.play.sitting import Sitting
from rules import ad_hoc, gear, health, names
from rules.card import MENU_SIZE, Choice
from rules.errors import Refusal
from rules.fights.order import seated
from rules.state.actors import Actor, Character, Npc
from rules.systems.intrigue import sheet as sheets
from rules.systems.intrigue.abilities import casting, options, use

Found = Iterable[Choice | str]
Source = Callable[[Sitting], Found | Awaitable[Found]]


@anywhere
@reads
async def suggest(sitting: Sitting, source: Source, typed: str, *, several: bool = False, free: bool = False) -> None:
    """`several`: a comma-separated list, whose last name is completed. `free`: the typed text itself comes first."""
    found = source(sitting)
    offered = await found if isawaitable(found) else found
    choices = {
        choice.value: choice for choice in reversed([c if isinstance(c, Choice) else Choice(c, c) for c in offered])
    }
    earlier, _, last = typed.rpartition(",") if several else ("", "", typed)
    done, lead = set(map(names.fold, names.split(earlier))), f"{earlier}, " if earlier else ""
    fitting = names.suggest(last, (value for value in reversed(choices) if names.fold(value) not in done), MENU_SIZE)
    picked = [Choice(lead + choices[value].label, lead + value) for value in fitting]
    if free and typed and all(names.fold(choice.value) != names.fold(typed) for choice in picked):
        picked.insert(0, Choice(typed, typed))
    sitting.reply.choices = picked[:MENU_SIZE]


def subject(sitting: Sitting) -> Actor | None:
    """Whom the command is about, going by the options filled in so far."""
    typed = sitting.caller.options.get("as") or sitting.caller.options.get("who")
    try:
        return sitting.subjects(typed)[0] if typed else sitting.active
    except Refusal:
        return None


def system_words(option: str) -> Source:
    return lambda sitting: sitting.world.system.words(sitting.world, subject(sitting), option, sitting.caller.command)


def _labelled(sitting: Sitting, actors: Iterable[Actor]) -> list[Choice]:
    states = ((actor, health.state(sitting.world, actor, openly=sitting.is_gm)) for actor in actors)
    return [Choice(f"{actor.name} ({state})" if state else actor.name, actor.name) for actor, state in states]


def controlled(sitting: Sitting) -> Found:
    return _labelled(sitting, filter(sitting.controls, sitting.world.actors))


def controlled_or_party(sitting: Sitting) -> Found:
    return [*(["party"] if sitting.is_gm else []), *controlled(sitting)]


def anyone(sitting: Sitting) -> Found:
    return _labelled(sitting, sitting.world.actors)


def targets(sitting: Sitting) -> Found:
    """Those in this channel's fight first, and foes before friends."""
    world = sitting.world
    here = {
        actor.id for fight in world.fights if fight.channel == sitting.caller.channel for actor in seated(world, fight)
    }
    standing = [actor for actor in world.actors if not (actor.foe and actor.down)]
    return _labelled(sitting, sorted(standing, key=lambda actor: (actor.id not in here, not actor.foe)))


def combatants(sitting: Sitting) -> Found:
    fights = [fight for fight in sitting.world.fights if fight.channel == sitting.caller.channel]
    return _labelled(
        sitting, (actor for fight in fights for actor in seated(sitting.world, fight) if sitting.controls(actor))
    )


def npcs(sitting: Sitting) -> Found:
    return _labelled(sitting, sitting.world.npcs)


def creatures(sitting: Sitting) -> Found:
    return [Choice(f"{entry.name} (Diff {entry.diff})", entry.name) for entry in sitting.world.content.creatures]


def foes(sitting: Sitting) -> Found:
    if not sitting.is_gm:
        return []
    free = [npc for npc in sitting.world.npcs if not npc.down and not sitting.world.fight_of(npc)]
    return [*_labelled(sitting, free), *creatures(sitting)]


def traits(sitting: Sitting) -> Found:
    content = sitting.world.content
    needed = (trait for ability in content.abilities for trait in ability.needs.traits)
    return [*(trait for creature in content.creatures for trait in creature.traits), *needed, "ranged"]


def own_characters(sitting: Sitting) -> Found:
    return [c.name for c in sitting.world.characters if sitting.caller.user in c.players]


def retired(sitting: Sitting) -> Found:
    return [character.name for character in characters.retired(sitting)]


def fields(sitting: Sitting) -> Found:
    return [
        *characters.COMMON_FIELDS,
        *sitting.world.system.words(sitting.world, subject(sitting), "field", "character edit"),
    ]


def conditions(sitting: Sitting) -> Found:
    return sitting.world.content.conditions.names()


def held_conditions(sitting: Sitting) -> Found:
    return [effect.name for effect in actor.effects.values() if effect.condition] if (actor := subject(sitting)) else []


def held_effects(sitting: Sitting) -> Found:
    return [effect.name for effect in actor.effects.values()] if (actor := subject(sitting)) else []


def scopes(sitting: Sitting) -> Found:
    return [*ad_hoc.ROLL_KINDS, *sitting.world.content.topics.names()]


def trackers(sitting: Sitting) -> Found:
    return sitting.world.content.trackers.names()


def catalogue(sitting: Sitting) -> Found:
    world = sitting.world
    return [
        Choice(gear.describe(world, gear.from_entry(e)).replace(", not worn", ""), e.name)
        for e in (*world.content.armor, *world.content.weapons)
    ]


def ranges(sitting: Sitting) -> Found:
    return sitting.world.content.ranges.names()


def carried(sitting: Sitting) -> Found:
    actor = subject(sitting)
    return (
        [Choice(gear.describe(sitting.world, item), gear.title(item)) for item in actor.gear.values()] if actor else []
    )


def usable(sitting: Sitting) -> Found:
    actor = subject(sitting)
    return [Choice(f"{c.label}: {c.description}", c.value) for c in roles.usable(sitting, actor)] if actor else []


def for_attacks(sitting: Sitting) -> Found:
    actor, world = subject(sitting), sitting.world
    if not actor:
        return []
    abilities = ((choice, casting.identify(world, actor, choice.value)[1]) for choice in roles.usable(sitting, actor))
    return [
        Choice(f"{c.label}: {c.description}", c.value)
        for c, ability in abilities
        if use.helps_attacks(ability) and not ability.action
    ]


def learnable(sitting: Sitting) -> Found:
    world, actor = sitting.world, subject(sitting)
    held = list(sheets.sheet_of(actor).roles) if isinstance(actor, Character) else []
    role = world.content.roles.get(sitting.caller.options.get("role", ""))
    own = [ability.name for name in ([role.name] if role else held) for ability in sheets.offered(world, name)]
    return own if role else [*own, *world.content.abilities.names()]


def ability_options(sitting: Sitting) -> Found:
    world, actor, given = sitting.world, subject(sitting), sitting.caller.options
    if not actor or isinstance(actor, Npc):
        return []
    known, ability, _ = casting.identify(world, actor, given.get("ability", ""))
    named = world.find_all(given["targets"]) if given.get("targets") else []
    return options.offered(world, actor, known, ability, named, sheets.level_of(sheets.sheet_of(actor), known))


def setting_names(sitting: Sitting) -> Found:
    return sitting.world.system.settings


def setting_values(sitting: Sitting) -> Found:
    return games.setting_values(
        names.pick(sitting.caller.options.get("name", ""), sitting.world.system.settings, "setting")
    )


async def other_games(sitting: Sitting) -> Found:
    return [name for name, _ in await games.linkable(sitting)]


async def dice(sitting: Sitting) -> Found:
    saved = await macros.rollable(sitting)
    return [*saved, "1d20", "1d6", "2d6", "1d20 adv", "4d6kh3", "d%"]
