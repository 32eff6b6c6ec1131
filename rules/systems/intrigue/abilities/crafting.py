"""Potions, enchantments, poisons and charged items."""

from rules.actors import gear, stacks
from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import LONGEST_NAME
from rules.base.text import bold, shortened
from rules.content import amounts
from rules.content.parts import Craft
from rules.state.actors import Actor
from rules.state.effects import DOSE, Item, Known, Spell
from rules.state.world import World
from rules.systems.intrigue.abilities import options
from rules.systems.intrigue.sheets import sheet as sheets


def craft(world: World, maker: Actor, spell: Spell, part: Craft) -> None:
    item: Item | None
    if part.makes == "dose":
        item = gear.give(
            world, maker, Item(name=part.name or spell.known.name, gives=[*part.gives], level=spell.level, charges=1)
        )
    elif part.makes in ("potion", "item"):
        made = _bottle(world, maker, spell, part)
        item = made and gear.give(world, maker, made)
    else:
        item = next((i for i in maker.gear.values() if i.name == spell.choice and i.plus < part.plus), None)
        if item:
            item = stacks.single_out(world, maker, item)
            item.plus = part.plus
    if item:
        world.card.say_and_log(f"{maker.name} now has {bold(gear.describe(world, item))}.")
    else:
        world.card.say_and_log(f"The work comes to nothing: {maker.name} no longer has {spell.choice}.")


def _bottle(world: World, maker: Actor, spell: Spell, part: Craft) -> Item | None:
    held = (k for k in sheets.sheet_of(maker).abilities if (k.name, k.role) == (spell.choice, spell.known.role))
    if not (known := next(held, None)):
        return None
    charges = max(amounts.work_out(part.charges, world.dice, spell.values()), 1)
    return Item(
        name=shortened(
            f"{part.name or ('Potion' if part.makes == 'potion' else 'Talisman')} of {known.name}", LONGEST_NAME
        ),
        holds=known.model_copy(update={"level": spell.level}),
        charges=charges,
        most_charges=charges if part.makes == "item" else None,
    )


def recharge(world: World, holders: list[Actor], name: str) -> None:
    for holder in holders:
        spent = (i for i in holder.gear.values() if i.name == name and (i.charges or 0) < (i.most_charges or 0))
        if item := next(spent, None):
            item = stacks.single_out(world, holder, item)
            item.charges = (item.charges or 0) + 1
            world.card.say_and_log(f"{bold(gear.describe(world, item))} regains a charge.")


def spend_charge(world: World, holder: Actor, item: Item) -> None:
    if item.count > 1 and item.charges == 1 and not item.most_charges:
        item.count -= 1
        world.card.note(f"{item.name}: {item.count} left.")
        return
    item = stacks.single_out(world, holder, item)
    item.charges = (item.charges or 1) - 1
    if item.charges or item.most_charges:
        world.card.note(f"{item.name}: {item.charges} left.")
    else:
        del holder.gear[item.id]
        world.card.note(f"{item.name} is used up.")


def found(world: World, typed: str, level: int) -> Known:
    """What a found potion or scroll holds. Of namesakes, the one with the plain id, unless a role is named."""
    shelf = world.content.abilities
    by_role = [(f"{one.name} ({role.split('/')[-1]})", one) for one in shelf for role in one.roles]
    ability = names.exactly(typed, by_role) or shelf.get(typed)
    ability = ability or shelf.find(names.find(typed, ((name, one.name) for name, one in shelf.named), "ability"))
    if any(mode.work for mode in options.modes_of(ability).values()):
        raise Refusal(f"{ability.name} is long work, and does not fit in a potion or a scroll.")
    role = next(iter(ability.roles), DOSE).split("/")[0]
    return sheets.know(ability, role).model_copy(update={"level": level})
