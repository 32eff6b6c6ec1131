"""The odds of dice, or of a character's roll as it would be made now. Nothing is rolled or spent."""

import re
from functools import partial

from bot.odds_worker import OddsWorker, Report
from bot.play import macros, rolling
from bot.play.marks import anywhere, reads
from bot.play.sitting import Sitting
from rules import checks, dice, modifiers, names
from rules.card import Card, Choice
from rules.checks import Plan
from rules.errors import Refusal
from rules.requests import Request
from rules.sheet_odds import Wager
from rules.state.actors import Actor
from rules.state.rolls import Roll
from rules.text import bold, code, listed
from rules.world import World

_COMMANDS = {"attack": "attack", "defense": "defend", "save": "save", "check": "check"}
_SHEET_ROLL = re.compile(
    r"(?:(?P<attack>attack)|(?P<defense>defend|defen[cs]e)|(?P<save>save|saving throw)|check|(?P<mode>take 10|passive))"
    r"(?::? (?:(?:with|against|vs\.?) )?(?P<rest>.+))?",
    re.IGNORECASE,
)
_FORMS = ("melee", "ranged", "psychic", "hazard")


@anywhere
@reads
async def odds(sitting: Sitting, worker: OddsWorker, text: str, given: Request, as_: str = "") -> None:
    """`given` holds the options. The sums are done after the game has been let go."""
    actor = sitting.roller(as_) if as_ else sitting.active
    if sitting.world.hides(actor) and not sitting.is_gm:
        raise Refusal("A foe's numbers are hidden in this game, and its odds would show them.")
    sitting.card.private = sitting.world.hides(actor)
    worded = _SHEET_ROLL.fullmatch(text)
    if worded and not actor and not names.exactly(text, (await macros.saved_rolls(sitting)).items()):
        actor = _someone(sitting)
    notation = None if worded and actor else await rolling.notation_for(sitting, actor, text)
    if notation:
        _of_dice(sitting, worker, actor, notation, given)
    else:
        request = _read(sitting, worded, given) if worded else given.model_copy(update={"what": text})
        _of_sheet(sitting, worker, actor or sitting.me(), request, text)


def _someone(sitting: Sitting) -> Actor:
    if not sitting.caller.place:
        raise Refusal(f"There are no character sheets here. Give dice, such as {code('1d20+5')}, and tn.")
    return sitting.me()


def _of_dice(sitting: Sitting, worker: OddsWorker, actor: Actor | None, notation: str, given: Request) -> None:
    if given.bonus or given.edge or given.using or given.targets:
        raise Refusal(
            f"against, using, bonus and edge are for rolls from a sheet. With dice, write {code('1d20+2 adv')}."
        )
    script = dice.parse(notation)
    values, tn = rolling.values_for(sitting, actor, script), _number_to_reach(sitting.world, given)
    about = " · ".join(filter(None, [actor.name if actor and values else "", code(script.text), script.comment]))

    async def work() -> None:
        _tell(sitting.card, await worker.dice(notation, values, tn), [about])

    sitting.afterwards = work


def _number_to_reach(world: World, given: Request) -> int | None:
    if given.diff is None and re.fullmatch(r"[+−-]?\d{1,15}", given.tn):  # dice reach further than any sheet's roll
        return int(given.tn.replace("−", "-"))
    return world.system.target_number(given) if given.tn or given.diff is not None else None


def _read(sitting: Sitting, worded: re.Match[str], given: Request) -> Request:
    """The request in `attack with longbow`, `defend ranged`, `save fear` or `take 10 climbing`."""
    kind = next((kind for kind in ("attack", "defense", "save") if worded[kind]), "check")
    sitting.needs(_COMMANDS[kind])
    fields, rest = {"kind": kind}, worded["rest"] or ""
    if worded["mode"]:
        fields["mode"] = worded["mode"].lower()
        sitting.needs("check mode")
    opponent = names.exactly(rest, ((actor.name, actor) for actor in sitting.world.actors))
    if opponent and kind != "check":
        fields["targets"] = opponent.name
    elif kind == "defense" and rest.lower() in _FORMS:
        fields["form"] = rest.lower()
    else:
        fields["weapon" if kind == "attack" else "what"] = rest
    return Request.model_validate(given.model_dump() | fields)


def _of_sheet(sitting: Sitting, worker: OddsWorker, actor: Actor, request: Request, text: str) -> None:
    world, card = sitting.world, sitting.card
    if request.using:
        sitting.needs(f"{_COMMANDS[request.kind]} using")
    request.actor, request.by_gm = actor.id, sitting.is_gm
    plan = world.system.plan(world, actor, request)
    opponent = world.find_all(request.targets)[0] if request.targets else None
    about = f"{bold(actor.name)}: {text}"
    if opponent and names.fold(opponent.name) not in names.fold(text):
        about += f" against {opponent.name}"
    if plan.doomed:
        card.say(f"{bold('0%')} to succeed", about, f"{plan.doomed}: it fails with no roll.")
        return
    if plan.sure:
        card.say(f"{bold('100%')} to hit", about, plan.sure)
        return
    if plan.hidden_tn and sitting.is_gm:
        card.private = True
    elif plan.hidden_tn:
        plan.tn = None
        card.note("The number to reach is hidden, so no chance is given. To try a guess, add diff or tn.")
    wager = Wager(
        modifiers=plan.modifiers, stacking=plan.stacking, tn=plan.tn, naturals=plan.naturals, fixed=plan.fixed
    )
    sitting.afterwards = partial(_work_out, card, worker, f"{actor.name}: {text}", wager, [about, *_working(plan)])


async def _work_out(card: Card, worker: OddsWorker, title: str, wager: Wager, working: list[str]) -> None:
    _tell(card, await worker.d20(title, wager), working)


def _working(plan: Plan) -> list[str]:
    """The sum as its card would give it, then the dice still to be added and what waits on a topic."""
    flat = [modifier.model_copy(update={"formula": ""} if modifier.unrolled else {}) for modifier in plan.modifiers]
    modifiers.stack(flat, plan.stacking)
    count = 1 + abs(modifiers.extra_dice(flat, plan.stacking)) if plan.fixed is None else 0
    detail = f"{count if count > 1 else ''}d20" if count else str(plan.fixed)
    lines = checks.explain(Roll(kind=plan.kind, dice=[20] * count, detail=detail, modifiers=flat, topics=plan.topics))
    if rolled := [f"{modifier.formula} {modifier.source}" for modifier in plan.modifiers if modifier.unrolled]:
        competing = ". Of the bonuses, only the highest counts each time" if plan.stacking.highest_bonus_only else ""
        lines.insert(1, f"Rolled with it: {listed(rolled)}{competing}")
    if waiting := [f"{m.source} {modifiers.size(m)} ({m.why})" for m in flat if m.verdict == "waiting"]:
        lines.append(f"Only on other topics: {listed(waiting)}")
    return lines


def _tell(card: Card, report: Report, working: list[str]) -> None:
    card.say(report.headline, *working, *report.lines)
    card.files["odds.png"] = report.png


async def suggestions(sitting: Sitting) -> list[Choice | str]:
    world, actor = sitting.world, sitting.active
    saved = await macros.rollable(sitting)
    if not (actor or sitting.is_gm):
        return [*saved, "1d20+5", "2d6", "1d20 adv", "4d6kh3"]
    rolls = [command for command in _COMMANDS.values() if command not in world.system.lacks]
    return [*rolls, *saved, "1d20+5", "2d6", *world.system.words(world, actor, "what", "check")]
