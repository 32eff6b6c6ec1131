"""Making the effects of a table's row happen."""

from rules.base.text import bold
from rules.content.packs import Mode
from rules.content.parts import Damage
from rules.state.actors import Actor
from rules.state.effects import Known, Spell
from rules.state.scenes import Drawn
from rules.state.world import World
from rules.systems.intrigue.abilities.instant_effects import InstantEffects
from rules.systems.intrigue.sheets import sheet as sheets


def apply(world: World, drawn: Drawn, subject: Actor) -> None:
    """`LVL` is the subject's total level. Nobody deals the damage, so nobody's bonus adds to it."""
    parts = [
        part.model_copy(update={"to": "self"}) if isinstance(part, Damage) and part.to == "target" else part
        for part in drawn.row.effects
    ]
    spell = Spell(known=Known(name=drawn.table, role=drawn.table), level=sheets.diff_of(subject), mode=Mode())
    world.card.say(f"{drawn.table} takes effect on {bold(subject.name)}")
    InstantEffects(world, subject, spell, [], drawn.row.model_copy(update={"effects": parts})).happen()
    drawn.applied = True
