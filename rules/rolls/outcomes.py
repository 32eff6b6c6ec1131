"""How one roll reads at a glance. Its sentence for the log is in `checks`."""

from rules.base.card import Offer
from rules.base.card_parts import Outcome, heading
from rules.base.text import listed, small
from rules.dice.detail import minus
from rules.rolls import modifiers
from rules.state.actors import Actor
from rules.state.rolls import Result, Roll
from rules.state.world import World

ONE_LINE = 70  # characters of what did not count, past which its reasons are a press away
READ_AS = "Read as: "
WHY = "why"
_WORDS: dict[Result | None, str] = {
    "success": "Success",
    "critical": "Success",
    "failure": "Failure",
    "fumble": "Failure",
    "major_failure": "Major Failure",
    "tie": "Tie",
}


def lead(world: World, made: Roll, caption: str, word: str = "", why_tn: str = "") -> None:
    """Head the card with a roll whose sentence and sum are all that it has said, in the tone that it now has."""
    card = world.card
    working, *remarks = card.lines[1:] or [""]
    if is_scored(made) and against(made):
        working += f" = {minus(made.total)}{against(made)}{why_tn and f' ({why_tn})'}"
    if _said_topics(made):
        remarks = [small(line) if line == reading(made) else line for line in remarks]
    lost = modifiers.lost(made.modifiers)
    if lost[1:] and len(reasons := modifiers.left_out(lost)) > ONE_LINE and reasons in remarks:
        remarks[remarks.index(reasons)] = modifiers.left_out(lost, reasons=False)
        card.offers.append(Offer("Why not counted?", WHY, (world.action,), discreet=True))
    shown = [heading(card.tone, _result(made, word)), *filter(None, [working, *remarks])]
    card.outcome = Outcome([*card.lines], caption, shown, portrait_of(world, made.character))


def _result(made: Roll, word: str) -> str:
    parts = [word or made.band or _WORDS.get(made.outcome, ""), minus(made.total) if is_scored(made) else ""]
    result = ": ".join(filter(None, parts)) or "Rolled"
    if made.veiled or made.natural not in (1, 20) or made.sides[:1] != [20]:
        return result
    if made.outcome in ("critical", "fumble"):
        return f"Nat {made.natural}! {result}"
    return f"{result} (nat {made.natural})"  # the rules make nothing of it


def is_scored(made: Roll) -> bool:
    """Whether it has a total that players may see."""
    return not made.veiled and (made.natural is not None or bool(made.base or made.dice or made.band))


def _said_topics(made: Roll) -> list[str]:
    return [topic for topic in made.topics if topic not in made.implied]


def reading(made: Roll) -> str:
    if said := _said_topics(made):
        return READ_AS + ", ".join(said)
    waiting = dict.fromkeys(modifier.source for modifier in made.modifiers if modifier.verdict == "waiting")
    return f"No topic was recognised, so {listed(waiting)} did not count" if made.unread and waiting else ""


def against(made: Roll) -> str:
    return "" if made.tn is None or made.hidden_tn else f" against {made.tn}"


def portrait_of(world: World, name: str | None) -> str:
    """Whoever has rolled is loaded already."""
    return next((actor.portrait for actor in world.records.touched(Actor) if actor.name == name), "")
