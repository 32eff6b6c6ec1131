"""Autocomplete for an option that takes dice, a saved roll, or an action in words."""

from bot.play.core.context import Context
from bot.play.lookup import suggestions
from bot.play.lookup.suggestions import Found
from bot.play.rolls import macros, odds
from rules.dice.notation.spellings import STARTS_AS_DICE, fold
from rules.rolls.language.completions import Completions


async def to_roll(context: Context) -> Found:
    return [*await suggestions.dice(context), *in_words(context, "dice")]


async def to_weigh(context: Context) -> Found:
    return [*await odds.suggestions(context), *in_words(context, "dice")]


async def to_order(context: Context) -> Found:
    return [*in_words(context, "action"), *await macros.rollable(context)]


def in_words(context: Context, option: str) -> list[str]:
    """What the text in that option could go on to be."""
    world, typed = context.world, context.caller.options.get(option, "")
    actor = None if STARTS_AS_DICE.match(fold(typed)) else suggestions.subject(context)
    if not actor:
        return []
    here = {id for fight in world.fights if fight.channel == context.caller.channel for id in fight.seats}
    known = [one for one in world.listed if context.knows_of(one) and not (one.foe and one.down)]
    return Completions(world, actor, sorted(known, key=lambda one: one.id not in here)).of(typed)
