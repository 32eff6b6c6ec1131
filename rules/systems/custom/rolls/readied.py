"""What a sheet says of the weapon that `/attack` would use now."""

from rules.actors import gear
from rules.rolls import modifiers, readied
from rules.rolls.modifiers import Situation
from rules.state.actors import Character
from rules.state.requests import UNTRACKED, Request
from rules.state.world import World
from rules.systems.custom.rolls import attacks, bands, choosing, plans


def weapon_lines(world: World, character: Character) -> list[str]:
    request = Request(kind="attack", targets=UNTRACKED)
    if not (item := attacks.weapon(world, character, request)):
        return []
    chosen = choosing.choose(world.content, request)
    is_settled = chosen.stat or not bands.takes_stat(chosen.roll)
    plan = plans.plan(world, character, request) if is_settled else None
    hit = Situation(("damage",), (item.name,), attacks.forms(world, character, request))
    boosts = attacks.from_weapon(world, character, request) + modifiers.gather(character, hit)
    return readied.lines(gear.title(item), plan, item.damage or "", boosts)
