"""Whom `who` and `to` name, where the stash will do as well as a person."""

from bot.play.core.context import Context
from rules.base import groups
from rules.base.errors import Refusal
from rules.campaign import money
from rules.state.actors import Actor, Holder


def _split(context: Context, typed: str) -> tuple[str, list[Holder]]:
    """The people, as typed, and the stash if it is named."""
    world = context.world
    entries = groups.entries(typed, (name for name, _ in world.ids_by_name))
    people = [entry for entry in entries if not money.means_stash(world, entry)]
    if people == entries:
        return typed, []
    if not (context.is_gm or context.active):
        raise Refusal("The stash is for the GM and for those with a character. Make one with /character new.")
    return ", ".join(people), [money.open_stash(world)]


def controlled(context: Context, who: str) -> list[Holder]:
    """The stash is every player's."""
    people, stash = _split(context, who)
    return [*(context.subjects(people) if people or not stash else []), *stash]


def one(context: Context, who: str) -> Holder:
    people, stash = _split(context, who)
    return stash[0] if stash and not people else context.roller(who)


def anyone(context: Context, to: str) -> list[Holder]:
    people, stash = _split(context, to)
    return [*(context.world.find_all(people) if people or not stash else []), *stash]


def hidden(context: Context, holder: Holder) -> bool:
    """Whether players may not see what it has."""
    return isinstance(holder, Actor) and context.world.hides(holder)


def as_object(holder: Holder) -> str:
    """Its name, within a sentence."""
    return holder.name if isinstance(holder, Actor) else holder.name.lower()
