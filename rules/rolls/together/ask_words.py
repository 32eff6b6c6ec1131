"""Which of the GM's calls a typed roll answers: the one whose words it has."""

from rules.base import names
from rules.base.errors import Refusal
from rules.content.vocabulary import topics
from rules.content.vocabulary.spelling import stem
from rules.dice.text import not_counted
from rules.rolls.together import asks
from rules.rolls.together.asks import Ask
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

KINDS = ("check", "save", "defense")
_SAY_NOTHING = ("i", "try", "to", "roll", "check", "save", "saving", "throw", "against", "vs", "versus", "none")
_SKIPPED = frozenset(map(stem, (*topics.DETERMINERS, *_SAY_NOTHING)))


def waiting_on(world: World, actor: Actor) -> list[Ask]:
    """The newest first, and only to read."""
    calls = reversed(world.records.glance(asks.KIND, Ask))
    return [call for call in calls if actor.id in call.asked and actor.id not in call.answers]


def says(call: Ask, *typed: str) -> bool:
    """Whatever their order and endings. What the call is rolled with may be left out."""
    asked, said = call.request, _stems(*typed)
    ways = [[asked.what], [asked.hope], [asked.what, asked.hope]]
    return bool(said) and any(said in (_stems(*way), _stems(asked.using, *way)) for way in ways)


def is_answered_by(call: Ask, request: Request) -> bool:
    """A roll that does more than the call asks, or that the call's open card would give away, is another roll."""
    if request.option or request.opponents or request.project or request.inflicts or request.mode == "passive":
        return False
    if request.secret and not call.request.secret:
        return False
    words = (request.what, request.hope, request.targets)
    return says(call, *words) or says(call, request.using, *words)


def as_answer(world: World, call: Ask, actor: Actor, typed: Request) -> Request:
    """The call sets the number, the stakes and the secrecy. The roller brings a bonus, an edge and a mode."""
    request = asks.request_for(world, call, actor)
    if typed.mode == "take 10" and (call.dangerous or request.kind != "check"):
        raise Refusal("The GM's call for that allows no Take 10. Roll it.")
    if typed.mode == "choose to fail" and request.kind != "save":
        raise Refusal("The GM's call for that is no save, so you cannot choose to fail. Roll it.")
    if overruled := _overruled(call, request, typed):
        world.card.note(not_counted(overruled, "This answers the GM's call, which sets that."))
    own = typed.model_dump(include={"bonus", "edge", "mode", "topics", "by_gm"})
    return request.model_copy(update=own | {"using": request.using or typed.using * (typed.kind == request.kind)})


def _overruled(call: Ask, asked: Request, typed: Request) -> list[str]:
    """A right guess at a secret call's number is named like a wrong one."""
    pieces = []
    for field in ("diff", "tn", "damage", "condition", "source_level", "form", "range"):
        value = getattr(typed, field)
        if value not in (None, "") and (asked.secret or value != (getattr(asked, field) or getattr(call, field, 0))):
            pieces.append(f"{field} {value}")
    is_same = names.fold(asked.using).startswith(names.fold(typed.using))
    if not is_same and (asked.using or typed.kind != asked.kind):
        pieces.append(f"using {typed.using}")
    return pieces


def _stems(*texts: str) -> set[str]:
    return {token.stem for token in topics.tokens(" ".join(texts))} - _SKIPPED
