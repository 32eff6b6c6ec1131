"""Found potions and scrolls."""

from bot.play.characters import equipment
from bot.play.core.context import Context
from rules.actors import gear
from rules.base.errors import Refusal
from rules.systems.intrigue.abilities import crafting


def add(
    context: Context,
    name: str,
    who: str,
    damage: str,
    bonus: str,
    kind: gear.Kind | None,
    reach: str,
    count: int | None,
    ability: str,
    level: int | None,
) -> None:
    if not ability:
        raise Refusal("A level is that of the ability in a potion or a scroll. Give ability too.")
    if damage or bonus or kind or reach:
        raise Refusal("A thing with an ability is used up by /use. Leave out damage, bonus, kind and range.")
    equipment.add(context, name, who, "", "", None, "", count, crafting.found(context.world, ability, level or 1))
