"""One-shots that were readied and never used."""

from rules.actors import effects
from rules.base.text import counted
from rules.content.packs import Ability
from rules.state.actors import Actor, Character
from rules.state.effects import Effect
from rules.state.world import World
from rules.systems.intrigue.abilities import options
from rules.systems.intrigue.sheets import sheet as sheets


def lapse(world: World, actors: list[Actor]) -> None:
    """End those that these actors bear or gave, and give the role points back."""
    ids = {actor.id for actor in actors}
    for bearer in world.actors:
        for effect in list(bearer.effects.values()):
            if (bearer.id in ids or effect.source in ids) and (ability := _one_shot(world, effect)):
                with world.in_passing(bearer):
                    effects.end(world, bearer, effect)
                    refund = _refund(world, bearer, effect, ability)
                    world.card.note(f"{effect.name} lapses unused on {bearer.name}{refund}.")


def _one_shot(world: World, effect: Effect) -> Ability | None:
    if effect.rounds is not None or effect.uses != 1 or not effect.ability:
        return None
    ability = world.content.abilities.get(effect.ability)
    return ability if ability and any(mode.one_shot for mode in options.modes_of(ability).values()) else None


def _refund(world: World, bearer: Actor, effect: Effect, ability: Ability) -> str:
    payer = world.actor(effect.source or bearer.id)  # a sheet from a file has forgotten its sources
    if effect.unpaid or not ability.cost or not isinstance(payer, Character):
        return ""
    sheet = sheets.sheet_of(payer)
    if all(known.id != ability.id for known in sheet.abilities):
        return ""
    sheet.rp = min(sheet.rp + ability.cost, sheet.level)
    return f", and {payer.name} has {counted(ability.cost, 'role point')} back"
