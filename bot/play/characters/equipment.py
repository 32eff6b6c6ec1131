"""Gear."""

from bot.play.core.context import Context
from rules.actors import gear
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content import amounts
from rules.state.actors import Actor
from rules.state.effects import Item


def add(context: Context, name: str, who: str, damage: str, bonus: str, kind: gear.Kind | None, reach: str) -> None:
    world = context.world
    for actor in context.subjects(who):
        item = gear.named(world, name)
        gear.customize(item, damage, amounts.whole(bonus) if bonus else 0, kind)
        if reach:
            item.range, item.form = world.content.ranges.find(reach).id, "melee" if kind == "melee" else "ranged"
        gear.make_way(actor, item)
        gear.give(world, actor, item)
        world.card.say(f"{bold(actor.name)} gets {bold(gear.describe(world, item))}")
    world.card.log_every_line()
    world.card.note(gear.advice(world, item))


def _carried(context: Context, holder: Actor, name: str) -> Item:
    return gear.chosen(context.world, holder, list(holder.gear.values()), name) or gear.carried(holder, name)


def remove(context: Context, name: str, who: str) -> None:
    for actor in context.subjects(who):
        item = _carried(context, actor, name)
        gear.take(actor, item)
        context.card.say(f"{bold(actor.name)} no longer has {bold(gear.title(item))}")
    context.card.log_every_line()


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


def hand_over(context: Context, name: str, to: str, who: str) -> None:
    giver, taker = context.roller(who), context.world.find(to)
    if giver is taker:
        raise Refusal(f"{giver.name} has it already.")
    item = _carried(context, giver, name)
    gear.take(giver, item)
    # What someone else wears is theirs to choose.
    gear.give(context.world, taker, item, wear=False)
    context.card.say(f"{bold(giver.name)} gives {bold(gear.title(item))} to {bold(taker.name)}")
