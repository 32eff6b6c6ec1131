"""The one pipeline for everything that changes a roll: match, stack, explain."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules import dice
from rules.actors import effects
from rules.base import names
from rules.base.text import signed
from rules.content import amounts
from rules.content.parts import Form, Kind, Modify
from rules.content.vocabulary.topics import words
from rules.dice.detail import minus
from rules.state.actors import Actor
from rules.state.effects import Effect
from rules.state.rolls import Modifier, ModifierKind

TYPED = "situational"
APART = ", "  # between typed bonuses, each of which is stacked by itself
_BETWEEN_BONUSES = re.compile(rf"{APART}|(?<=[0-9\])]) (?=[-+−][0-9d])")
EDGES = {"advantage": 1, "disadvantage": -1, "2 extra rolls": 2, "3 extra rolls": 3}


@dataclass(frozen=True)
class Situation:
    kinds: tuple[Kind, ...]
    topics: tuple[str, ...] = ()
    forms: tuple[Form, ...] = ()
    opponent: Actor | None = None
    senses: tuple[str, ...] = ()  # topics that the roll relies on, without being about them
    resisted: tuple[str, ...] = ()  # those of a check's topics that it withstands; a defense withstands all
    what: str = ""  # as typed

    @property
    def is_of_arms(self) -> bool:
        """A blow with a weapon is about nothing but itself, so an effect on "rolls about stealth" is never in doubt."""
        return not {"melee", "ranged"}.isdisjoint(self.forms)


@dataclass(frozen=True)
class Stacking:
    """A system's rules for modifiers that meet. One source never counts twice in any of them."""

    highest_bonus_only: bool = False
    armor_stacks: bool = False
    worst_penalty_only: bool = False
    extra_rolls_add: bool = False  # otherwise there are two dice at most, and high cancels low


def amount(source: str, formula: str, values: dict[str, int] | None = None, kind: ModifierKind = "effect") -> Modifier:
    """A modifier worth a formula. Its dice, if any, wait for the roll."""
    value, rolled = _worked_out(formula, *(values or {}).items())
    return Modifier(source=source, kind=kind, value=value, formula=rolled)


@lru_cache(maxsize=1024)
def _worked_out(formula: str, *named: tuple[str, int]) -> tuple[int, str]:
    """Its value or, if it has dice, what to roll."""
    values = dict(named)
    parsed = amounts.parsed(formula) if values else dice.formula(formula)
    if parsed.has_dice:
        return 0, amounts.settled(formula, values) if values else formula
    return dice.evaluate(parsed, None, values).total, ""


def typed(bonus: str, edge: str = "") -> list[Modifier]:
    found = [amount(TYPED, each, kind="typed") for each in _bonuses(bonus)] if bonus else []
    for number, modifier in enumerate(found[1:], 2):
        modifier.id += str(number)
    return [*found, Modifier(source=edge, kind="typed", dice=EDGES[edge])] if edge else found


def _bonuses(typed: str) -> list[str]:
    """`+2, 1d4` and `+2 -3` are two each. `1d4 -1`, `+2-3` and `max(1, 1d4-2)` are one."""
    found, start = [], 0
    for gap in _BETWEEN_BONUSES.finditer(typed):
        one = typed[start : gap.start()]
        is_closed = sum(map(one.count, "([{")) == sum(map(one.count, ")]}"))
        if is_closed and (gap[0] == APART or one.startswith(("+", "-", "−"))):
            found.append(one)
            start = gap.end()
    return [*found, typed[start:]]


def fits_opponent(part: Modify, opponent: Actor | None) -> bool:
    """An opponent that the bot does not track is taken on trust."""
    return opponent is None or (
        (not part.traits or effects.has_trait(opponent, part.traits))
        and (not part.conditions or effects.has_condition(opponent, part.conditions))
    )


def _shares(some: Iterable[str], others: Iterable[str]) -> bool:
    return not set(map(names.fold, some)).isdisjoint(map(names.fold, others))


def names_one(words: Iterable[str], typed: Iterable[str]) -> bool:
    """Whether one of a part's `words`, or its plural, was typed."""
    return _shares((form for word in words for form in (word, f"{word}s", f"{word}es")), typed)


def _on_topic(part: Modify, situation: Situation) -> bool:
    defending = "save" in situation.kinds or "defense" in situation.kinds
    freely = [topic for topic in part.topics if defending or topic not in part.against]
    return (
        _shares(freely, (*situation.topics, *situation.senses))
        or _shares(part.against, situation.resisted)
        or bool(part.words and names_one(part.words, words(situation.what)))
    )


def _parts_for(effect: Effect, situation: Situation) -> list[Modify]:
    """Where several parts give the same thing on different rolls, one of them speaks for the rest."""
    alike: dict[Hashable, Modify] = {}
    for part in effect.parts:
        if isinstance(part, Modify) and _fits(effect, part, situation):
            key = part.value, part.keep, part.armor
            if key not in alike or not part.topics or _on_topic(part, situation):
                alike[key] = part
    return list(alike.values())


def _fits(effect: Effect, part: Modify, situation: Situation) -> bool:
    return (
        not set(situation.kinds).isdisjoint(part.kinds)
        and not (part.unless and _shares(part.unless, situation.topics))
        and (not part.forms or not set(situation.forms).isdisjoint(part.forms))
        and (effect.bound is None or (situation.opponent is not None and situation.opponent.id == effect.bound))
        and fits_opponent(part, situation.opponent)
    )


def _kind_of(effect: Effect) -> ModifierKind:
    """A favor is what someone's roll has left for one roll of the bearer's."""
    if effect.condition or effect.ability:
        return "condition" if effect.condition else "ability"
    return "effect" if effect.uses is None else "favor"


def gather(bearer: Actor, situation: Situation, among: Iterable[Effect] | None = None) -> list[Modifier]:
    """Every modifier of the bearer's effects and worn gear that bears on this roll, or would with another topic."""
    sources = [(effect, _kind_of(effect)) for effect in (effects.active(bearer) if among is None else among)]
    for item in bearer.gear.values() if among is None else ():
        if item.worn and item.gives:
            sources.append((Effect(name=item.name, parts=item.gives, level=item.level), "gear"))
    found = []
    for effect, kind in sources:
        for part in _parts_for(effect, situation):
            if effect.for_one_roll and "initiative" in situation.kinds and not part.on:
                continue  # the bot rolls it unasked, and would waste the bonus
            modifier = amount(effect.name, part.value, effect.values, kind)
            modifier.dice = {"highest": 1, "lowest": -1, None: 0}[part.keep]
            modifier.group = "armor" if part.armor else "bonus"
            modifier.personal = bool(effect.bound or part.traits or part.conditions)
            modifier.spends = (bearer.id, effect.id) if effect.uses is not None or effect.for_one_roll else None
            if part.topics and not _on_topic(part, situation):
                if not part.on and situation.is_of_arms:
                    continue
                modifier.verdict, modifier.why = "waiting", part.topics[0]
                modifier.topics = list(part.topics)
            if modifier.value or modifier.formula or modifier.dice:
                found.append(modifier)
    return found


def mirrored(opponent: Actor, modifiers: Iterable[Modifier]) -> list[Modifier]:
    """An opponent who does not roll: its amounts move the target number, and its dice turn round."""
    return [
        modifier.model_copy(
            update={"source": f"{opponent.name}'s {modifier.source}", "on_tn": True, "dice": -modifier.dice}
        )
        for modifier in modifiers
    ]


def drop(modifiers: Iterable[Modifier], sources: Iterable[str]) -> None:
    """By the names that someone typed. An effect that shares its name with a number on the sheet goes alone."""
    candidates = list(modifiers)
    for source in set(map(names.fold, sources)):
        named = [modifier for modifier in candidates if names.fold(modifier.source) == source]
        for modifier in [modifier for modifier in named if modifier.kind != "sheet"] or named:
            modifier.verdict, modifier.why = "dropped", "left out"


def stack(modifiers: list[Modifier], stacking: Stacking) -> None:
    """Give each candidate its verdict."""
    for modifier in modifiers:
        if modifier.verdict == "beaten":
            modifier.verdict, modifier.why = "applied", ""
    if len(modifiers) < 2:
        return
    sized = [modifier for modifier in modifiers if modifier.value]
    _compete(sized, _source_and_sign, "counts once")
    beyond_base = [modifier for modifier in sized if modifier.group != "base"]
    if stacking.highest_bonus_only:
        bonuses = [modifier for modifier in beyond_base if modifier.value > 0]
        _compete(bonuses, _group if stacking.armor_stacks else _all_together, "{winner} is {higher}")
    if stacking.worst_penalty_only:
        penalties = [modifier for modifier in beyond_base if modifier.value < 0]
        _compete(penalties, _all_together, "{winner} is the worst")


def _source_and_sign(modifier: Modifier) -> Hashable:
    return modifier.kind, modifier.id, modifier.value > 0, modifier.group == "base"


def _group(modifier: Modifier) -> Hashable:
    return modifier.group


def _all_together(_: Modifier) -> Hashable:
    return None


def _compete(modifiers: list[Modifier], rivalry: Callable[[Modifier], Hashable], why: str) -> None:
    """Of those with the same rivalry, only the largest counts. A tie goes to one that is not used up by counting."""
    if len(modifiers) < 2:
        return
    winners: dict[Hashable, Modifier] = {}
    for modifier in sorted(modifiers, key=lambda m: (-abs(m.value), m.spends is not None)):
        if modifier.applied:
            winner = winners.setdefault((rivalry(modifier), modifier.on_tn), modifier)
            if winner is not modifier:
                modifier.verdict = "beaten"
                higher = "higher" if winner.value > modifier.value else "as high"
                modifier.why = why.format(winner=winner.source, higher=higher)


def added(modifiers: Iterable[Modifier], *, on_tn: bool = False) -> int:
    return sum([m.value for m in modifiers if m.on_tn == on_tn and not m.toward and m.applied])


def extra_dice(modifiers: Iterable[Modifier], stacking: Stacking) -> int:
    """How many more d20s to roll; negative where the lowest is kept."""
    changes = [modifier.dice for modifier in modifiers if modifier.dice and modifier.verdict in ("applied", "beaten")]
    if stacking.extra_rolls_add or not changes:
        return sum(changes)
    return any(change > 0 for change in changes) - any(change < 0 for change in changes)


def size(modifier: Modifier) -> str:
    if modifier.value or not (modifier.formula or modifier.dice):
        return signed(modifier.value)
    return modifier.formula or ("roll twice, keep the lowest" if modifier.dice < 0 else "extra die")


def shaping(modifiers: list[Modifier]) -> list[str]:
    """`Pool 3: 2 Sneak + 1 Help`, for each number that modifiers go into in place of the total."""
    return [
        f"{number} {minus(sum(m.value for m in modifiers if m.applied and m.toward == number))}: "
        + terms(modifiers, number).removeprefix(" + ").strip()
        for number in dict.fromkeys(m.toward for m in modifiers if m.toward)
        if terms(modifiers, number)
    ]


def terms(modifiers: Iterable[Modifier], toward: str = "") -> str:
    """` + 5 Attack − 3 Hexed`."""
    gains, losses = "", ""
    for m in modifiers:
        if m.applied and not m.on_tn and m.toward == toward and (m.value or m.formula or m.group == "base"):
            term = f" {'−' if m.value < 0 else '+'} {abs(m.value)} {m.source}{f' ({m.formula})' if m.formula else ''}"
            if m.value < 0 and m.group != "base":
                losses += term
            else:
                gains += term
    return gains + losses


def lost(modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.verdict in ("beaten", "dropped")]


def left_out(modifiers: Iterable[Modifier], *, reasons: bool = True) -> str:
    named = [f"{m.source} {size(m)}{f' ({m.why})' if reasons else ''}" for m in lost(modifiers)]
    return f"Not counted: {', '.join(named)}" if named else ""
