"""What a mode works on: a condition to cure, a weapon to enchant, an ability to bottle, a kind of damage."""

from rules.actors import gear
from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.text import listed, shortened
from rules.content import amounts
from rules.content.packs import Ability, Mode
from rules.content.parts import Craft, Cure, Damage, Recharge
from rules.state.actors import Actor
from rules.state.effects import Effect, Known, Spell
from rules.state.requests import Undecided
from rules.state.world import World
from rules.systems.intrigue.sheets import sheet as sheets

FROM = "from "  # begins the note that a sheet shows beside a condition that an ability gave
_SAME_DAMAGE = {"flame": "fire", "frost": "cold", "ice": "cold", "aging": "entropy"}


def modes_of(ability: Ability) -> dict[str, Mode]:
    return ability.modes or {"": ability}


def curable(user: Actor, target: Actor, cure: Cure) -> dict[str, list[Effect]]:
    """What it could end, by name. All that one spell gave goes together."""
    wanted = set(map(names.fold, cure.conditions))
    found: dict[str, list[Effect]] = {}
    for effect in target.effects.values():
        is_listed = effect.condition and names.fold(effect.name) in wanted
        if not cure.magic:
            if is_listed or (effect.condition and not wanted):
                found[effect.name] = [effect]
        # An effect that someone typed in may be magic for all that the bot knows.
        elif effect.source != user.id and (effect.magic or is_listed or not (effect.condition or effect.ability)):
            found.setdefault(effect.cause or effect.name, []).append(effect)
    return found


def things(world: World, user: Actor, known: Known, mode: Mode, targets: list[Actor]) -> list[tuple[str, str]]:
    """Each way to name something that the mode could work on just now, with the thing's own name."""
    target = targets[0] if targets else user
    for part in mode.effects:
        if isinstance(part, Damage) and part.types:
            return _own_names(part.types) + [pair for pair in _SAME_DAMAGE.items() if pair[1] in part.types]
        if isinstance(part, Cure):
            ends = curable(user, target, part)
            return _own_names(list(ends)) + [
                (word, name) for name in ends for effect in ends[name] for word in condition_names(world, effect.name)
            ]
        if isinstance(part, Recharge):
            spent = [item for item in target.gear.values() if (item.charges or 0) < (item.most_charges or 0)]
            return _own_names([item.name for item in spent]) + [(i.holds.name, i.name) for i in spent if i.holds]
        if isinstance(part, Craft) and part.makes != "dose":
            return _own_names(_materials(world, user, known, part))
    return []


def _own_names(found: list[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in found]


def condition_names(world: World, name: str) -> list[str]:
    condition = world.content.conditions.get(name)
    return [condition.name, *condition.aliases] if condition else [name]


def _materials(world: World, maker: Actor, known: Known, craft: Craft) -> list[str]:
    if craft.makes in ("potion", "item"):
        held = [other for other in sheets.sheet_of(maker).abilities if other.role == known.role]
        return [k.name for k in held if not any(m.work for m in modes_of(sheets.ability_of(world, k)).values())]
    suits = [item for item in maker.gear.values() if item.armor is not None and not item.shield]
    return [item.name for item in (gear.weapons(maker) if craft.makes == "weapon" else suits) if item.plus < craft.plus]


def picks_a_thing(mode: Mode) -> bool:
    return any(
        isinstance(part, Cure | Recharge)
        or (isinstance(part, Craft) and part.makes != "dose")
        or (isinstance(part, Damage) and part.types)
        for part in mode.effects
    )


def offered(
    world: World, user: Actor, known: Known, ability: Ability, targets: list[Actor], level: int
) -> list[Choice]:
    """For autocomplete."""
    choices = []
    for name, mode in modes_of(ability).items():
        label = amounts.fill(mode.label, {"LVL": level})
        if name:
            choices.append(Choice(f"{name}: {label}" if label else name, name))
        for thing in dict.fromkeys(thing for _, thing in things(world, user, known, mode, targets)):
            both = f"{name}: {thing}" if name else thing
            choices.append(Choice(both, both))
    return choices


def settle(world: World, user: Actor, spell: Spell, targets: list[Actor], option: str) -> str:
    """The thing that the spell works on: the one named, the only one, or a question."""
    if not picks_a_thing(spell.mode):
        return spell.choice
    spellings = things(world, user, spell.known, spell.mode, targets)
    available = list(dict.fromkeys(thing for _, thing in spellings))
    if spell.choice:
        if not names.matches(spell.choice, spellings):
            could = f"It could work on {listed(available, 'or')}." if available else "It has nothing to work on."
            raise Refusal(f"{spell.known.name} cannot be used on “{shortened(spell.choice, 40)}” here. {could}")
        return names.find(spell.choice, spellings, "option")
    if len(available) > 1 and not any(isinstance(part, Damage) for part in spell.mode.effects):
        choices = [Choice(thing, f"{option.rstrip(': ')}: {thing}" if option else thing) for thing in available[:25]]
        raise Undecided(f"What does {spell.known.name} work on?", "option", choices)
    return available[0] if available else ""
