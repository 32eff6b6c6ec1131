"""An ability's `option`: its mode, and the thing that the mode works on (a condition to cure, a weapon to enchant)."""

from rules import amounts, gear, names
from rules.card import Choice
from rules.errors import Refusal
from rules.packs import Ability, Mode
from rules.parts import Craft, Cure, Damage, Recharge, RollTable, Summon
from rules.requests import Undecided
from rules.state.actors import Actor
from rules.state.effects import Effect, Known, Spell
from rules.systems.intrigue import sheet as sheets
from rules.text import listed, shortened
from rules.world import World

_ALIASES = {"single": "one", "many": "group", "several": "group", "heal": "one", "hp": "one"}
_CURSES = ("Cursed", "Hexed")


def modes_of(ability: Ability) -> dict[str, Mode]:
    return ability.modes or {"": ability}


def needs_no_target(mode: Mode) -> bool:
    """A story-only use may name whom it concerns, and a table may call for the nearest ally."""
    return bool(mode.effects) and not any(isinstance(part, RollTable) for part in mode.effects)


def curable(user: Actor, target: Actor, cure: Cure) -> list[Effect]:
    if cure.magic:
        # An effect that someone typed in may be magic for all that the bot knows.
        magical = (e for e in target.effects.values() if e.magic or e.name in _CURSES or not (e.condition or e.ability))
        return [effect for effect in magical if effect.source != user.id]
    wanted = set(map(names.fold, cure.conditions))
    return [e for e in target.effects.values() if e.condition and (not wanted or names.fold(e.name) in wanted)]


def things(world: World, user: Actor, known: Known, mode: Mode, targets: list[Actor]) -> list[str]:
    """What the mode could work on just now."""
    target = targets[0] if targets else user
    for part in mode.effects:
        if isinstance(part, Damage) and part.types:
            return part.types
        if isinstance(part, Cure):
            return [effect.name for effect in curable(user, target, part)]
        if isinstance(part, Recharge):
            return [item.name for item in target.gear.values() if (item.charges or 0) < (item.most_charges or 0)]
        if isinstance(part, Craft) and part.makes in ("potion", "item"):
            held = [other for other in sheets.sheet_of(user).abilities if other.role == known.role]
            return [k.name for k in held if not any(m.work for m in modes_of(sheets.ability_of(world, k)).values())]
        if isinstance(part, Craft) and part.makes != "dose":
            pieces = (
                gear.weapons(target)
                if part.makes == "weapon"
                else [i for i in target.gear.values() if i.armor is not None]
            )
            return [item.name for item in pieces if item.plus < part.plus]
    return []


def offered(
    world: World, user: Actor, known: Known, ability: Ability, targets: list[Actor], level: int
) -> list[Choice]:
    """For autocomplete."""
    choices = []
    for name, mode in modes_of(ability).items():
        label = amounts.fill(mode.label, {"LVL": level})
        if name:
            choices.append(Choice(f"{name}: {label}" if label else name, name))
        for thing in things(world, user, known, mode, targets):
            choices.append(Choice(*[f"{name}: {thing}" if name else thing] * 2))
    return choices


def choose(
    world: World, user: Actor, known: Known, ability: Ability, targets: list[Actor], option: str
) -> tuple[Mode, str]:
    """The mode, and whatever else the option names."""
    modes = modes_of(ability)
    by_fit = sorted(modes.values(), key=lambda mode: not _takes(mode, user, targets))
    if not option:
        if ability.choose:
            level = known.level or sheets.level_of(sheets.sheet_of(user), known)
            choices = [Choice(name, name, amounts.fill(mode.label, {"LVL": level})) for name, mode in modes.items()]
            raise Undecided(f"How does {user.name} use {known.name}?", "option", choices)
        return by_fit[0], ""
    titles = [(name, mode) for name, mode in modes.items() if name]
    titles += [(alias, modes[name]) for alias, name in _ALIASES.items() if name in modes]
    titles += [(name.lstrip("+"), mode) for name, mode in modes.items() if name.startswith("+")]
    for head, _, rest in ((option, "", ""), option.partition(":"), option.partition(" ")):
        if mode := names.exactly(head, titles):
            return mode, rest.strip()
    for mode in by_fit:
        curing = any(isinstance(part, Cure) for part in mode.effects) and world.content.conditions.get(option)
        if curing or names.matches(option, ((thing, thing) for thing in things(world, user, known, mode, targets))):
            return mode, option
    if not names.matches(option, titles) and any(isinstance(part, Summon) for part in by_fit[0].effects):
        return by_fit[0], option  # a name for the creature
    known_options = [
        *titles,
        *((thing, mode) for mode in by_fit for thing in things(world, user, known, mode, targets)),
    ]
    if not known_options:
        raise Refusal(f"{known.name} has no option “{shortened(option, 40)}” just now. Leave option out.")
    return names.find(option, known_options, f"option of {known.name}"), ""


def _takes(mode: Mode, user: Actor, targets: list[Actor]) -> bool:
    others = [target for target in targets if target is not user]
    if mode.target == "self":
        return not others
    return len(targets if mode.target == "anyone" else others) <= 1 or mode.most != "1"


def settle(world: World, user: Actor, spell: Spell, targets: list[Actor], option: str) -> str:
    """The thing that the spell works on: the one named, the only one, or a question."""
    parts = spell.mode.effects
    if any(isinstance(part, Summon) for part in parts):
        return spell.choice
    available = list(dict.fromkeys(things(world, user, spell.known, spell.mode, targets)))
    if spell.choice:
        if not names.matches(spell.choice, ((thing, thing) for thing in available)):
            could = (
                f"It could work on {listed(available, 'or')}." if available else "There is nothing for it to work on."
            )
            raise Refusal(f"{spell.known.name} cannot be used on “{shortened(spell.choice, 40)}” here. {could}")
        return names.pick(spell.choice, available, "option")
    if len(available) > 1 and not any(isinstance(part, Damage) for part in parts):
        choices = [Choice(thing, f"{option.rstrip(': ')}: {thing}" if option else thing) for thing in available[:25]]
        raise Undecided(f"What does {spell.known.name} work on?", "option", choices)
    return available[0] if available else ""
