"""Autocomplete for abilities."""

from bot.play.core.context import Context
from bot.play.fights import moves
from bot.play.lookup.suggestions import Found, subject
from bot.play.systems.intrigue import abilities
from rules.base.card import Choice
from rules.base.features import Feature
from rules.state.actors import Character, Npc
from rules.systems.intrigue.abilities import casting, options, use
from rules.systems.intrigue.sheets import sheet as sheets


def usable(context: Context) -> Found:
    actor = subject(context)
    if isinstance(actor, Npc) and actor.moves:
        return moves.offered(context, actor)
    context.world.require(Feature.ABILITIES)
    return [Choice(f"{c.label}: {c.description}", c.value) for c in abilities.usable(context, actor)] if actor else []


def for_attacks(context: Context) -> Found:
    actor, world = subject(context), context.world
    if not actor:
        return []
    known = ((choice, casting.identify(world, actor, choice.value)[1]) for choice in abilities.usable(context, actor))
    return [
        Choice(f"{c.label}: {c.description}", c.value)
        for c, ability in known
        if use.helps_attacks(ability) and not ability.action
    ]


def learnable(context: Context) -> Found:
    world, actor = context.world, subject(context)
    held = list(sheets.sheet_of(actor).roles) if isinstance(actor, Character) else []
    role = world.content.roles.get(context.caller.options.get("role", ""))
    own = [ability.name for name in ([role.name] if role else held) for ability in sheets.offered(world, name)]
    return own if role else [*own, *world.content.abilities.names()]


def ability_options(context: Context) -> Found:
    world, actor, given = context.world, subject(context), context.caller.options
    if not actor or isinstance(actor, Npc) or not world.has(Feature.ABILITIES):
        return []
    known, ability, _ = casting.identify(world, actor, given.get("ability", ""))
    named = world.find_all(given["targets"]) if given.get("targets") else []
    return options.offered(world, actor, known, ability, named, sheets.level_of(sheets.sheet_of(actor), known))
