"""Gear."""

from bot.play.characters import holders, stray_names
from bot.play.core.context import Context
from rules.actors import gear, stacks
from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold
from rules.campaign import money
from rules.content import amounts
from rules.state.actors import Holder
from rules.state.effects import Item, Known


def add(
    context: Context,
    name: str,
    who: str,
    damage: str,
    bonus: str,
    kind: gear.Kind | None,
    reach: str,
    count: int | None = None,
    holds: Known | None = None,
) -> None:
    _check_only_an_item(context, name, who)
    world, takers = context.world, holders.controlled(context, who)
    name, count = stacks.read(name, count)
    for holder in takers:
        item = Item(name=checked_name(name), holds=holds, charges=1) if holds else gear.named(world, name)
        item.count = count or 1
        gear.customize(item, damage, amounts.whole(bonus) if bonus else 0, kind)
        world.card.note(gear.overruled(name, damage, item.plus))
        if reach:
            item.range, item.form = world.content.ranges.find(reach).id, "melee" if kind == "melee" else "ranged"
        lines = len(holder.gear)
        gear.make_way(holder, item)
        if len(holder.gear) == lines and money.is_ours(holder):  # else it only gains its numbers
            money.report(world, "found", holder, item.count, gear.title(item))
        stack = stacks.put(world, holder, item)
        in_all = "" if stack is item else f", and now has {stack.count:,}"
        world.card.say(f"{bold(holder.name)} gets {bold(gear.describe(world, item))}{in_all}")
    world.card.log_every_line()
    world.card.note(f"/use ability:{item.name} spends one." if holds else gear.advice(world, item))
    world.card.note("" if count else stacks.uncounted(name))
    _keep_from_players(context, takers)


def _check_only_an_item(context: Context, typed: str, who: str) -> None:
    """`sword wren`. Giving `who` keeps the words as they are."""
    world = context.world
    if who or world.content.weapons.get(typed) or world.content.armor.get(typed):
        return
    stray = next(stray_names.found_in(context, typed, surely=True), None)
    if stray and (stray.link or context.is_gm or not _is_npc(context, stray.whom)):  # a player's `roast boar`
        mended = f"/gear add item:{stray.rest}{stray_names.other_options(context, 'item')}"
        raise stray.refusal(mended, otherwise=stray_names.ALL_ONE_NAME)


def _is_npc(context: Context, typed: str) -> bool:
    npcs = ((one.name, one.id) for one in context.world.listed_npcs)
    return bool(names.exactly(names.without_article(typed), npcs))


def _keep_from_players(context: Context, concerned: list[Holder]) -> None:
    if any(holders.hidden(context, holder) for holder in concerned):
        context.for_gm_only()


def _take(context: Context, holder: Holder, typed: str, count: int | None) -> Item:
    """One, unless a number is given."""
    if not names.exactly(typed, ((item.name, item) for item in holder.gear.values())):
        typed, count = stacks.read(typed, count)
    item = _carried(context, holder, typed)
    taken = stacks.take(holder, item, count or 1)
    if taken is not item and not holders.hidden(context, holder):
        context.card.note(f"{holder.name} has {item.count:,} left.{'' if count else ' The count option takes more.'}")
    return taken


def _carried(context: Context, holder: Holder, name: str) -> Item:
    return gear.chosen(context.world, holder, list(holder.gear.values()), name) or gear.carried(holder, name)


def _taken(item: Item) -> str:
    """Part of a stack has no id yet, and says its number even if that is 1."""
    return bold(f"{gear.title(item)} ×{item.count:,}" if item.count > 1 or not item.id else gear.title(item))


def remove(context: Context, name: str, who: str, count: int | None = None) -> None:
    losers = holders.controlled(context, who)
    for holder in losers:
        item = _take(context, holder, name, count)
        context.card.say(f"{bold(holder.name)} {'no longer has' if item.id else 'parts with'} {_taken(item)}")
    context.card.log_every_line()
    _keep_from_players(context, losers)


def equip(context: Context, name: str, who: str, off: bool) -> None:
    for actor in context.subjects(who):
        item = _carried(context, actor, name)
        if gear.wearable(item) and off:
            item.worn = False
        elif gear.wearable(item):
            gear.put_on(actor, item)
        elif not gear.can_attack_with(context.world, item):
            raise Refusal(f"{item.name} is neither a weapon nor something to wear. {gear.how_to_arm(item)}")
        elif not off:
            actor.recent.weapon = gear.title(item)
        elif gear.put_away(context.world, actor, item):
            context.card.note(f"{actor.name} attacks unarmed until a weapon is readied or named.")
        verb = "puts away" if off else "puts on" if gear.wearable(item) else "readies"
        context.card.say(f"{bold(actor.name)} {verb} {bold(gear.describe(context.world, item))}")
    context.card.log_every_line()


def hand_over(context: Context, name: str, to: str, who: str, count: int | None = None) -> None:
    world, giver = context.world, holders.one(context, who)
    taker, *others = holders.anyone(context, to)
    if others:
        raise Refusal("An item goes to one taker. Name one, or the stash.")
    if giver is taker:
        raise Refusal(f"{giver.name} has it already.")
    item = _take(context, giver, name, count)
    given = _taken(item)
    # What someone else wears is theirs to choose.
    stacks.put(world, taker, item, wear=False)
    if money.is_ours(taker) and not money.is_ours(giver):
        money.report(world, "found", taker, item.count, gear.title(item))
    context.card.say(f"{bold(giver.name)} gives {given} to {bold(holders.as_object(taker))}")
    if not money.is_ours(taker):
        _keep_from_players(context, [giver])
