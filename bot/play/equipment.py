"""Gear."""

from bot.play.sitting import Sitting
from rules import amounts, gear
from rules.errors import Refusal
from rules.state.actors import Actor
from rules.state.effects import Item
from rules.text import bold, listed


def add(sitting: Sitting, name: str, who: str, damage: str, bonus: str, kind: gear.Kind | None, reach: str) -> None:
    world = sitting.world
    for actor in sitting.subjects(who):
        item = gear.named(world, name)
        gear.customize(item, damage, amounts.whole(bonus) if bonus else 0, kind)
        if reach:
            item.range, item.form = world.content.ranges.find(reach).id, "melee" if kind == "melee" else "ranged"
        gear.give(world, actor, item)
        world.card.say(f"{bold(actor.name)} gets {bold(gear.describe(world, item))}")
    if near := gear.lookalikes(world, item):
        world.card.note(f"It has no numbers. If you meant {listed(near, 'or')}, undo this and add that.")


def _carried(sitting: Sitting, holder: Actor, name: str) -> Item:
    return gear.carried(holder, gear.book_name(sitting.world, holder, name))


def remove(sitting: Sitting, name: str, who: str) -> None:
    for actor in sitting.subjects(who):
        item = _carried(sitting, actor, name)
        gear.take(actor, item)
        sitting.card.say(f"{bold(actor.name)} no longer has {bold(gear.title(item))}")


def equip(sitting: Sitting, name: str, who: str, off: bool) -> None:
    for actor in sitting.subjects(who):
        item = _carried(sitting, actor, name)
        if gear.wearable(item) and off:
            item.worn = False
        elif gear.wearable(item):
            gear.put_on(actor, item)
        elif item.damage:
            actor.recent.weapon = "" if off else gear.title(item)
        else:
            raise Refusal(f"{item.name} is neither a weapon nor something to wear.")
        verb = "puts away" if off else "puts on" if gear.wearable(item) else "readies"
        sitting.card.say(f"{bold(actor.name)} {verb} {bold(gear.describe(sitting.world, item))}")


def hand_over(sitting: Sitting, name: str, to: str, who: str) -> None:
    giver, taker = sitting.roller(who), sitting.world.find(to)
    if giver is taker:
        raise Refusal(f"{giver.name} has it already.")
    item = _carried(sitting, giver, name)
    gear.take(giver, item)
    # What someone else wears is theirs to choose.
    gear.give(sitting.world, taker, item, wear=False)
    sitting.card.say(f"{bold(giver.name)} gives {bold(gear.title(item))} to {bold(taker.name)}")
