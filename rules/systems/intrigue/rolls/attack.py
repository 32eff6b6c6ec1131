"""An attack from start to finish, whoever makes it on whom."""

from rules import dice
from rules.actors import gear
from rules.base import names
from rules.base.errors import Refusal
from rules.content.parts import Form
from rules.rolls import checks, modifiers, typed_damage
from rules.rolls.checks import Plan
from rules.state.actors import Actor, Character
from rules.state.effects import Item
from rules.state.requests import Request
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, defense, hits, plans, reactions, resisting, shares, splitting
from rules.systems.intrigue.sheets import sheet as sheets


def _defends(target: Actor, attacker: Actor) -> bool:
    """Whether the target rolls in place of the attacker."""
    return isinstance(target, Character) or (attacker.foe and not target.foe)


def plan(world: World, attacker: Actor, request: Request) -> Plan:
    weapon, targets = hits.weapon_for(world, attacker, request.weapon), hits.targets_for(world, attacker, request)
    target = targets[0] if targets else None
    if target and _defends(target, attacker):
        raise Refusal(f"{target.name} would roll a defense against that. Ask for the odds of defend, as {target.name}.")
    return hits.plan(world, attacker, request, weapon, target)


def attack(world: World, attacker: Actor, request: Request) -> None:
    weapon, targets = hits.weapon_for(world, attacker, request.weapon), hits.targets_for(world, attacker, request)
    if request.damage:
        dice.formula(request.damage)
        weapon = weapon.model_copy(update={"damage": typed_damage.on_top(request.damage, weapon.damage or "")})
    if isinstance(attacker, Character):
        request.weapon = gear.title(weapon)
        if hits.at_hand(weapon):
            attacker.recent.weapon = request.weapon
        _warn(world, attacker, weapon, request)
    if targets:
        attacker.recent.target = targets[0].id
    hits.break_vows(world, attacker, targets)
    shared = shares.without(request.targets) != request.targets
    if targets and _defends(targets[0], attacker):
        if shared:
            raise Refusal(f"{targets[0].name} rolls a defense against all of it. Name them without a number.")
        strike_at_player(world, attacker, targets[0], request, weapon)
    elif targets[1:] or shared:
        splitting.split(world, attacker, targets, request, weapon)
    else:
        target = targets[0] if targets else None
        made = checks.roll(world, hits.plan(world, attacker, request, weapon, target))
        blow = hits.follow_through(world, attacker, target, made, request, weapon)
        reactions.offer(world, attacker, [blow])
        splitting.offer_spill(world, attacker, blow)


def _warn(world: World, attacker: Actor, weapon: Item, request: Request) -> None:
    if not hits.at_hand(weapon):
        plain = names.exactly(weapon.name, ((item.name, item) for item in gear.weapons(attacker)))
        own = f" It counts as typed, in place of their {gear.title(plain)}." if plain else ""
        world.card.note(f"The {gear.title(weapon)} is not on {attacker.name}'s sheet.{own}")
    reach = world.content.ranges.get(weapon.range or "")
    if request.range == "shooting" and reach and not reach.penalty:
        world.card.note(f"The {weapon.name} does not usually carry to shooting range.")


def strike_at_player(
    world: World, attacker: Actor, victim: Actor, request: Request, weapon: Item, bonus: int | None = None
) -> None:
    """Players make the rolls: the victim defends against 10 + the Attack Bonus, or against the NPC's number."""
    if bonus is None and isinstance(attacker, Character):
        bonus = sheets.sheet_of(attacker).attack
    parry = request.model_copy(update={"kind": "defense", "bonus": "", "edge": None})
    if bonus is not None and not (request.tn or request.diff is not None):
        parry.tn = str(sheets.tn_against(bonus))
    forms: list[Form] = ["ranged"] if weapon.form == "hazard" else plans.forms_of(weapon.form)
    magic = tuple(hits.magic_of(weapon))
    aim = (*magic, *modifiers.typed(request.bonus, request.edge or ""))
    threat = defense.Threat(attacker, forms, weapon.damage or "", (weapon.type or "",), aim, magic, rider=request.rider)
    if any(map(damage.connects, defense.defend(world, victim, parry, [threat]))):
        resisting.on_hit(world, attacker, victim, forms)
