"""The words on a roll's card."""

from rules.base.text import bold, counted
from rules.dice.detail import cut, minus
from rules.dice.reading import condition
from rules.dice.roller import Result
from rules.dice.syntax import Part, Script

# Short of the card's room, because marks grow when they are shown.
_ROOM = 2600
_MOST_READING = 400
_MOST_IN_HEADLINE = 200
_MOST_DETAIL_LINES = 20
_SHORTEST_DETAIL = 30


def describe(script: Script, results: list[Result]) -> tuple[str, list[str]]:
    """A headline and the lines under it, without the comment. However long the roll, every total is there."""
    reading = [f"Read as: {cut(script.reading, _MOST_READING)}"] if script.reading else []
    if len(results) > 1:
        return _several(script, results, reading)
    part, result = script.parts[0], results[0]
    lines = [result.detail, *reading]
    if result.passing is not None:
        lines.insert(1, f"Counted one by one: {_passing(part, result)}")
    return _verdict(part, result), lines


def _verdict(part: Part, result: Result) -> str:
    total = bold(minus(result.total))
    if part.test is None or result.tn is None:
        return total
    return f"{total}: {result.outcome} (needs {condition(part.test.comparison, minus(result.tn))})"


def _passing(part: Part, result: Result) -> str:
    assert part.test and result.passing is not None
    return f"{counted(result.passing, 'die', 'dice')} of {condition(part.test.comparison, result.tn)}"


def _several(script: Script, results: list[Result], reading: list[str]) -> tuple[str, list[str]]:
    totals = ", ".join(_short_verdict(result) for result in results)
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
    if len(script.parts) == 1:
        ordered = sorted((result.total for result in results), reverse=True)
        below.append(cut(f"Sum {minus(sum(ordered))}. Sorted: {', '.join(map(minus, ordered))}", max(room, 60)))
        room -= len(below[0])
    return headline, [*above, *_details(script, results, room), *below, *reading]


def _short_verdict(result: Result) -> str:
    return minus(result.total) + {"success": " ✓", "failure": " ✗", None: ""}[result.outcome]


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
