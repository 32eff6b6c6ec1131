"""The words on a roll's card."""

from collections.abc import Sequence
from itertools import islice

from rules.base.text import bold, code, counted, listed, shortened
from rules.dice.detail import cut, minus
from rules.dice.notation.words import advice_for
from rules.dice.reading import condition
from rules.dice.roller import Result
from rules.dice.syntax import Faced, Part, Script, walk

# Short of the card's room, because marks grow when they are shown.
_ROOM = 2600
_MOST_READING = 400
_MOST_TOTALS = 2200  # only dice with words reach it
_MOST_UNCOUNTED = 12
_LONGEST_UNCOUNTED = 24
_MOST_IN_HEADLINE = 200
_MOST_DETAIL_LINES = 20
_SHORTEST_DETAIL = 30
_TICKS = {"success": " ✓", "failure": " ✗", None: ""}


def describe(script: Script, results: list[Result]) -> tuple[str, list[str]]:
    """A headline and the lines under it, without the comment. However long the roll, every total is there."""
    reading = remarks(script)
    if len(results) > 1:
        return _several(script, results, reading)
    part, result = script.parts[0], results[0]
    lines = [result.detail, *reading]
    if result.passing is not None:
        lines.insert(1, f"Counted one by one: {_passing(part, result)}")
    headline = _verdict(part, result)
    return (headline, lines) if len(headline) <= _MOST_IN_HEADLINE else (bold("Faces counted"), [headline, *lines])


def remarks(script: Script) -> list[str]:
    """What was left out of the roll, and how the rest was read."""
    lines = [not_counted(script.uncounted)] if script.uncounted else []
    return [*lines, f"Read as: {cut(script.reading, _MOST_READING)}"] if script.reading else lines


def not_counted(pieces: Sequence[str], advice: str = "") -> str:
    shown = (code(shortened(piece, _LONGEST_UNCOUNTED)) for piece in pieces)
    return f"Not counted: {listed(shown, most=_MOST_UNCOUNTED)}. {advice or advice_for(pieces)}"


def _outcome(part: Part, result: Result) -> str:
    """The total, and any words that came up."""
    if result.words is None:
        return minus(result.total)
    alone = len(result.faces) == 1
    words = [word if alone else f"{count} × {word}" for word, count in result.words.items()]
    faces = (face for node in walk(part.expression) if isinstance(node, Faced) for face in node.faces)
    adds = result.total or not words or (not alone and any(isinstance(face, int) for face in faces))
    return listed([minus(result.total), *words] if adds else words, most=len(words) + 1)


def _verdict(part: Part, result: Result) -> str:
    total = bold(_outcome(part, result))
    if part.label:
        total += f" {part.label}"
    if part.test is None or result.tn is None:
        return total
    return f"{total}: {result.outcome} (needs {condition(part.test.comparison, minus(result.tn))})"


def _passing(part: Part, result: Result) -> str:
    assert part.test and result.passing is not None
    return f"{counted(result.passing, 'die', 'dice')} of {condition(part.test.comparison, result.tn)}"


def _several(script: Script, results: list[Result], reading: list[str]) -> tuple[str, list[str]]:
    totals = cut(_totals(script, results), _MOST_TOTALS)
    outcomes = [result.outcome for result in results if result.outcome]
    tally = ""
    if outcomes:
        successes = counted(outcomes.count("success"), "success", "successes")
        tally = f": {successes}, {counted(outcomes.count('failure'), 'failure')}"
    if len(totals) <= _MOST_IN_HEADLINE:
        headline, above = bold(totals) + tally, []
    else:
        headline, above = bold(f"{len(results)} rolls") + tally, [totals]
    room = _ROOM - len(totals) - sum(map(len, reading))
    below = []
    if len(script.parts) == 1 and results[0].words is None:
        ordered = sorted((result.total for result in results), reverse=True)
        below.append(cut(f"Sum {minus(sum(ordered))}. Sorted: {', '.join(map(minus, ordered))}", max(room, 60)))
        room -= len(below[0])
    return headline, [*above, *_details(script, results, room), *below, *reading]


def _totals(script: Script, results: list[Result]) -> str:
    """Each roll's label follows the last of its repeats."""
    left, shown = iter(results), []
    for part in script.parts:
        totals = ", ".join(_outcome(part, result) + _TICKS[result.outcome] for result in islice(left, part.repeats))
        shown.append(f"{totals} {part.label}".rstrip())
    return ", ".join(shown)


def _details(script: Script, results: list[Result], room: int) -> list[str]:
    """A line for each roll, or none at all if they would be too many or too short to tell anything."""
    if len(results) > _MOST_DETAIL_LINES:
        return []
    parts = [part for part in script.parts for _ in range(part.repeats)]
    lines = []
    for part, result in zip(parts, results, strict=True):
        passing = "" if result.passing is None else f", {_passing(part, result)}"
        verdict = f"{_verdict(part, result)}{passing} ← "
        share = room // len(results) - len(verdict)
        if share < _SHORTEST_DETAIL:
            return []
        lines.append(verdict + cut(result.detail, share))
    return lines
