"""An ability's page: who has it, and its cost, range, targets and duration at the reader's level."""

from abc import abstractmethod

from rules.actors import effects
from rules.base.text import bold, counted, listed
from rules.content import amounts
from rules.content.packs import Ability, Mode
from rules.content.parts import Lasts, Modify, Outcome, Span
from rules.state.actors import Character
from rules.state.world import Part, World

USUAL_RANGE = "{LVL*3} m ({LVL*10} feet)"
_TARGETS = {"anyone": ("person", "people"), "ally": ("ally", "allies"), "foe": ("foe", "foes")}


class AbilityPages(Part):
    """For a game whose abilities are looked up with the reader's own numbers."""

    @abstractmethod
    def own_abilities(self, world: World, reader: Character | None) -> list[Ability]:
        """Those that a player wrote for their own sheet."""

    @abstractmethod
    def level_for(self, reader: Character | None, ability: Ability) -> tuple[int | None, str]:
        """The LVL at which the reader has it or could learn it, and a line that says so."""


def facts(world: World, ability: Ability) -> str:
    lists_it = [f"{role.replace('/', ' (')})" if "/" in role else role for role in ability.roles]
    cost = counted(ability.cost, "role point") if ability.cost else "no role point"
    found = [listed(lists_it) or "Every role", cost, "takes your action" if ability.action else "not an action"]
    roles = [world.content.roles.get(role.split("/")[0]) for role in ability.roles]
    magic_for = [role.name for role in roles if role and role.magic]
    if ability.magic or (ability.magic is None and magic_for):
        found.append(
            "magic" if ability.magic or len(magic_for) == len(roles) else f"magic for a {listed(magic_for, 'or')}"
        )
    return " · ".join(found)


def details(ability: Ability, level: int | None) -> list[str]:
    """With formulas in braces, still to be filled in."""
    modes: dict[str, Mode] = ability.modes or {"": ability}
    aimed = any(mode.target != "self" for mode in modes.values())
    lines = []
    if reach := ability.range or (USUAL_RANGE if aimed else ""):
        lines.append(f"{bold('Range')}: {reach}")
    terms = {name: _terms(mode) for name, mode in modes.items()}
    first = next(iter(terms.values()))
    common = {label: said for label, said in first.items() if all(own.get(label) == said for own in terms.values())}
    lines += [f"{bold(label)}: {said}" for label, said in common.items()]
    for name, mode in ability.modes.items():
        own = [f"{label}: {said}" for label, said in terms[name].items() if label not in common]
        lines.append(f"{bold(f'Option {name}')}: {'. '.join(filter(None, [mode.label, *own])) or name}")
    if not ability.text:
        lines += numbers(ability, level)
    if ability.gm:
        lines.append(f"{bold('Left to the GM')}: {ability.gm}")
    return lines


def numbers(outcome: Outcome, level: int | None, every_roll: str = "d20 roll") -> list[str]:
    """What homebrew with no text of its own does to rolls, as far as that can be worked out."""
    values = {"LVL": level} if level else {}
    missing = set(amounts.NAMES) - values.keys()
    changes = [part for part in outcome.effects if isinstance(part, Modify)]
    known = [part for part in changes if not any(name in part.value.upper() for name in missing)]
    return [effects.describe(part, dict.fromkeys(missing, 0) | values, every_roll) for part in known]


def _terms(mode: Mode) -> dict[str, str]:
    needs = mode.needs
    limits = [
        listed(needs.traits, "or"),
        f"not {listed(needs.not_traits, 'or')}" if needs.not_traits else "",
        listed(needs.conditions, "or"),
        f"Diff {{{needs.max_diff}}} or less" if needs.max_diff else "",
        f"Diffs adding up to {{{needs.total_diff}}} or less" if needs.total_diff else "",
        "defeated" if needs.defeated else "",
    ]
    terms = {
        "Targets": _targets(mode),
        "Only on": ", ".join(filter(None, limits)),
        "Work": span(mode.work) if mode.work else "",
        "Lasts": _lasts(mode.lasts),
        "Uses": f"{{{mode.uses}}}" if mode.uses else "",
        "Reaction": "offered on the card of a roll that it could change" if mode.reaction else "",
    }
    return {label: said for label, said in terms.items() if said}


def _targets(mode: Mode) -> str:
    if mode.target == "self":
        return ""
    one, many = _TARGETS[mode.target]
    said = {"1": f"one {one}", "all": f"all {many}"}.get(mode.most, f"up to {{{mode.most}}} {many}")
    if mode.target == "foe" and mode.resist:
        return f"{said}, on d20 + {{LVL}} against Diff + 10"
    return f"you and {said}" if mode.and_self else said


def _lasts(lasts: Lasts | None) -> str:
    if isinstance(lasts, Span):
        return span(lasts)
    return {"standard": "{LVL} − Diff minutes, and at least 1 round", "open": "until it is ended", None: ""}[lasts]


def span(length: Span) -> str:
    return " and ".join(f"{{{amount}}} {unit}" for unit, amount in reversed(list(length)) if amount != "0")
