"""One attack roll: its weapon, its target, its plan and its damage."""

from rules.actors import effects, endings, gear, item_names
from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import agreeing, bold, listed
from rules.fights.order import around
from rules.rolls import checks, modifiers
from rules.rolls.checks import Plan
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Item
from rules.state.requests import Request
from rules.state.rolls import Exchange, Modifier, Roll
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, plans, resisting, shares
from rules.systems.intrigue.sheets import sheet as sheets

PSYCHIC = Item(name="psychic attack", damage="1d6", form="psychic")


def weapon_for(world: World, attacker: Actor, typed: str) -> Item:
    """The one named, the one last used, the first carried, or bare hands."""
    if not typed:
        return _usual_weapon(world, attacker)
    carried = gear.weapons(attacker)
    if own := gear.chosen(world, attacker, carried, typed):
        if gear.title(own) != attacker.recent.weapon:
            gear.mention_better(world, attacker, own)
        return own
    name, plus = item_names.without_bonus(typed)
    if names.fold(name) in ("psychic", names.fold(PSYCHIC.name)) and not world.content.weapons.get(name):
        return PSYCHIC
    plain = names.exactly(typed, ((gear.title(item), item) for item in attacker.gear.values()))
    if plain and not world.content.weapons.get(name):
        raise Refusal(f"{plain.name} has no damage. {gear.how_to_arm(plain)}")
    book = [(name, gear.from_entry(weapon)) for name, weapon in world.content.weapons.named]
    if entry := world.content.weapons.get(name):
        weapon = gear.from_entry(entry)
    elif item_names.family(name) and not names.matches(name, book):
        unlisted = gear.named(world, checked_name(typed))
        raise Refusal(f"“{unlisted.name}” is not on the sheet or in the book. {gear.how_to_arm(unlisted)}")
    else:
        weapon = names.find(name, [*((item.name, item) for item in carried), *book], "weapon")
    return weapon.model_copy(update={"plus": plus}) if plus else weapon


def _usual_weapon(world: World, attacker: Actor) -> Item:
    if isinstance(attacker, Npc):
        return Item(name="attack", damage=sheets.damage_of(attacker), form=sheets.form_of(attacker))
    carried, last = gear.weapons(attacker), attacker.recent.weapon
    titled = [*((gear.title(item), item) for item in [*carried, PSYCHIC]), *((item.name, item) for item in carried)]
    if own := names.same(last, titled):
        return own
    if (entry := world.content.weapons.get(last)) and at_hand(innate := gear.from_entry(entry)):
        return innate
    return carried[0] if carried else gear.named(world, "punch")


def at_hand(weapon: Item) -> bool:
    """Whether it is carried, or needs no carrying."""
    return bool(weapon.id) or weapon.form in ("unarmed", "psychic")


def targets_for(world: World, attacker: Actor, request: Request) -> list[Actor]:
    """Those named or, with no number given either, the last target or the first foe standing."""
    if request.targets:
        targets = world.find_all(shares.without(request.targets))
        if attacker in targets:
            raise Refusal(f"{attacker.name} cannot be their own target.")
        if fallen := [target.name for target in targets if target.down]:
            raise Refusal(f"{agreeing(fallen, 'is', 'are')} already down. Nothing was spent: pick another.")
        if targets[1:] and any(isinstance(target, Character) for target in targets):
            raise Refusal("A character rolls their own defense, so attack them on their own.")
        return targets
    if request.diff is not None or request.tn:
        return []
    fight, last = world.fight_of(attacker), world.actor(attacker.recent.target)
    if fight:
        standing = [other for other in around(world, attacker) if other.foe != attacker.foe and not other.down]
        standing.sort(key=lambda other: (other is not last, bool(effects.flagged(other, "wakes"))))
    else:
        standing = [last] if isinstance(last, Npc) and last.known and not last.down and not world.fight_of(last) else []
    request.targets = standing[0].name if standing else ""
    return standing[:1]


def magic_of(weapon: Item) -> list[Modifier]:
    return [Modifier(source=gear.title(weapon), kind="gear", value=weapon.plus)] if weapon.plus else []


def plan(
    world: World, attacker: Actor, request: Request, weapon: Item, target: Actor | None, start: Modifier | None = None
) -> Plan:
    extra = magic_of(weapon)
    if request.range == "shooting":
        extra.append(
            Modifier(source="shooting range", kind="situation", value=plans.shooting_penalty(world, weapon.range))
        )
    forms = plans.forms_of(weapon.form)
    planned = plans.d20(world, attacker, "attack", request, opponent=target, forms=forms, start=start, extra=(*extra,))
    if target and (helpless := effects.flagged(target, "helpless")):
        planned.sure = f"{target.name} is {helpless.name}, so only a natural 1 misses."
    return planned


def break_vows(world: World, attacker: Actor, targets: list[Actor]) -> None:
    for effect in list(attacker.effects.values()):
        if effect.only and any(target.id != effect.bound for target in targets):
            effects.end(world, attacker, effect)
            world.card.note(f"{effect.name} ends: {attacker.name} turned on another.")


def blow_of(
    world: World, attacker: Actor, target: Actor | None, made: Roll, request: Request, weapon: Item
) -> Exchange:
    forms = plans.forms_of(weapon.form)
    blow = damage.aimed(world, attacker, target, forms, [weapon.type or ""])
    blow.roller, blow.roll, blow.damage = attacker.id, made, weapon.damage or ""
    blow.boosts = [*magic_of(weapon), *damage.boosts(attacker, target, forms)]
    modifiers.drop(blow.boosts, request.dropped)
    return blow


def follow_through(
    world: World, attacker: Actor, target: Actor | None, made: Roll, request: Request, weapon: Item
) -> Exchange:
    """The damage of one attack roll on one target, and its lines on the card."""
    blow = blow_of(world, attacker, target, made, request, weapon)
    blow.rider = request.rider
    # Every d20 is drawn before the damage, in the order in which players enter their dice.
    tried = resisting.try_riders(world, attacker, target, blow.forms, request) if made.succeeded else {}
    borne = set(target.effects if target else ())
    damage.land(world, blow)
    effects.use_up(world, [*made.modifiers, *(blow.harm.modifiers if blow.harm else ())])
    endings.after_roll(world, attacker, "attack")
    endings.after_roll(world, target, "defense", among=borne)
    tell(world, attacker, [target] if target else [], made, weapon, hit=made.succeeded)
    world.card.say(*damage.tell(world, blow))
    plans.remind(world, attacker, made.topics, blow.forms)
    if made.succeeded:
        resisting.on_hit(world, attacker, target, blow.forms, tried, request.diff or 0)
    return blow


def tell(world: World, attacker: Actor, targets: list[Actor], made: Roll, weapon: Item, *, hit: bool) -> None:
    whom = f" {listed(bold(target.name) for target in targets)}" if targets else ""
    article = "a" if weapon.form == "unarmed" else "the"
    means = "" if weapon.name == "attack" else f" with {article} {gear.title(weapon)}"
    caption = f"{bold(attacker.name)} {'hits' if hit else 'misses'}{whom}{means}"
    checks.announce(world, made, caption, "Hit" if hit else "Miss", "good" if hit and not made.succeeded else None)
    if made.outcome == "critical":
        world.card.note("Natural 20: the damage dice count as their highest.")
    elif made.outcome == "fumble":
        world.card.note("Natural 1: no damage, and the GM adds a complication.")
