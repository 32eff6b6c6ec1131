"""What takes a bracket's place in the prose, such as `19, hit`."""

from rules import dice
from rules.base.text import plain
from rules.dice.syntax import Faced, walk
from rules.rolls.together import ask_words
from rules.state.requests import Request
from rules.state.rolls import Roll

_OUTCOMES = {
    "attack": ("hit", "miss"),
    "defense": ("defended", "failed to defend"),
    "save": ("saved", "failed"),
}


def short(request: Request, rolls: list[Roll]) -> str:
    if request.kind == "use":
        return request.ability
    own = [roll for roll in rolls if roll.kind == request.kind]
    if not own and request.kind in ask_words.KINDS:  # it answered a call for another kind
        own = [roll for roll in rolls if roll.kind in ask_words.KINDS]
    if request.kind == "dice" and _has_words(dice.parse(request.what)):  # whose total says nothing
        return "; ".join(plain(roll.detail) for roll in own)
    # Where foes do not roll, their attack is settled by its target's defense.
    met = (f"{roll.character}: {_result_of(roll)}" for roll in rolls if roll.kind == "defense")
    return "; ".join(map(_result_of, own) if own else met) or "no roll"


def _has_words(script: dice.Script) -> bool:
    faced = (node for part in script.parts for node in walk(part.expression) if isinstance(node, Faced))
    return any(isinstance(face, str) for node in faced for face in node.faces)


def _result_of(roll: Roll) -> str:
    good, bad = _OUTCOMES.get(roll.kind, ("success", "failure"))
    outcome = roll.band or ("" if not roll.outcome else good if roll.succeeded else bad)
    unthrown = "by hand" if roll.entered else "" if roll.dice else "no dice"
    return ", ".join(filter(None, ["" if roll.veiled else str(roll.total), outcome, unthrown]))
