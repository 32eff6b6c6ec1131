"""The odds of dice, or of a character's roll as it would be made now. Nothing is rolled or spent."""

import asyncio
import re

from bot.play.core.context import Context
from bot.play.core.registry import anywhere, reads
from bot.play.core.results import Result
from bot.play.rolls import macros, phrases, throwing
from bot.play.rolls.phrases import Meaning
from bot.workers.odds_worker import OddsWorker, Report
from rules import dice
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.card import Card, Choice
from rules.base.card_parts import CELLS, SYMBOLS, bar
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import bold, code, listed
from rules.dice.chances.odds import percent
from rules.dice.text import not_counted
from rules.rolls import checks, modifiers
from rules.rolls.checks import Plan
from rules.rolls.language import reader, wording
from rules.rolls.mechanic import Prospects, Wager
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import World

_COMMANDS = {"attack": "attack", "defense": "defend", "save": "save", "check": "check"}


@anywhere
@reads
async def odds(context: Context, worker: OddsWorker, text: str, given: Request, as_: str = "") -> Result | None:
    """`given` holds the options. The sums are done after the game has been let go."""
    actor = context.roller(as_) if as_ else context.active
    if context.world.hides(actor) and not context.is_gm:
        raise Refusal("A foe's numbers are hidden in this game, and its odds would show them.")
    context.card.private = context.world.hides(actor)
    meant = await _meaning(context, actor, text, given)
    context.card.private |= bool(meant.secret)
    if meant.is_dice:
        return _of_dice(context, worker, actor, meant.text, given)
    actor = actor or phrases.someone(context)
    read = reader.read(context.world, actor, meant.text, given, supposing=True)
    if read.request.kind == "use" and isinstance(actor, Npc) and actor.moves:
        raise Refusal(f"A move is met by its targets' rolls. Ask for the odds of theirs, with {code('as')}.")
    if read.request.kind == "use":
        context.world.require(Feature.ABILITIES)
    context.card.private |= bool(read.request.secret)
    context.card.notes += read.remarks
    if read.rolled:
        context.card.note(not_counted([f"rolled {read.rolled}"], "Odds are for dice that are still to be rolled."))
    return _of_sheet(context, worker, actor, read.request, text)


async def _meaning(context: Context, actor: Actor | None, text: str, given: Request) -> Meaning:
    """A character can try any words. A verb or a weapon's name is no slip for a saved roll's."""
    words = Meaning(text, is_dice=False)
    has_verb = reader.verb_of(text) and reader.in_words(text)
    try:
        meant = await phrases.meaning(context, actor, text)
    except Refusal as refusal:
        if has_verb or (actor and isinstance(refusal, dice.NotDice)):
            return words
        if actor and reader.in_words(text):
            read = reader.read(context.world, actor, text, given, supposing=True)
            if read.request.kind != "check":
                return words
        raise
    return words if actor and has_verb and meant.is_dice else meant


def _of_dice(context: Context, worker: OddsWorker, actor: Actor | None, notation: str, given: Request) -> Result:
    if given.bonus or given.edge or given.using or given.targets:
        raise Refusal(
            f"against, using, bonus and edge are for rolls from a sheet. With dice, write {code('1d20+2 adv')}."
        )
    script = dice.parse(notation)
    values, tn = throwing.values_for(context, actor, script), _number_to_reach(context.world, given)
    about = " · ".join(filter(None, [actor.name if actor and values else "", code(script.text), script.comment]))

    async def work() -> None:
        _tell(context.card, await worker.dice(notation, values, tn), [about])

    return Result(afterwards=work)


def _number_to_reach(world: World, given: Request) -> int | None:
    if given.diff is None and re.fullmatch(r"[+−-]?\d{1,15}", given.tn):  # dice reach further than any sheet's roll
        return int(given.tn.replace("−", "-"))
    return Rolls.of(world).target_number(given) if given.tn or given.diff is not None else None


def _make_ready(world: World, actor: Actor, request: Request) -> None:
    """Arm the ability, or take up the attack that is owed, as the roll would. None of it is saved."""
    rolls, notes = Rolls.of(world), list(world.card.notes)
    if request.ability:
        request.confirmed = True
        rolls.cost(world, actor, request)
    if request.ability or request.kind == "defense":
        rolls.prepare(world, actor, request)
    world.card.notes = notes


def _of_sheet(context: Context, worker: OddsWorker, actor: Actor, request: Request, text: str) -> Result | None:
    world, card = context.world, context.card
    if request.using and request.kind == "save":
        world.require(Feature.NAMED_SAVES)
    request.actor, request.by_gm = actor.id, context.is_gm
    request.targets = context.with_self(request.targets, actor)
    wording.name_unread(world, request)
    _make_ready(world, actor, request)
    plan = Rolls.of(world).plan(world, actor, request)
    opponents = world.find_all(request.targets) if request.targets else map(world.present, request.opponents)
    opponent = next(iter(opponents), None)
    about = f"{bold(actor.name)}: {text}"
    if opponent and names.fold(opponent.name) not in names.fold(text):
        about += f" against {opponent.name}"
    if plan.doomed:
        card.say(f"{bold('0%')} to succeed", about, f"{plan.doomed}: it fails with no roll.")
        return None
    if plan.sure:
        card.say(f"{bold(percent(checks.sure_chance(plan)))} to hit", about, plan.sure)
        return None
    if plan.hidden_tn and context.is_gm:
        card.private = True
    elif plan.hidden_tn:
        plan.tn = None
        options = f"{code('diff')} or {code('tn')}" if world.has(Feature.DIFF) else code("tn")
        card.note(f"The target number is hidden, so no chance is given. To try a guess, add the {options} option.")
    wager = Wager(
        modifiers=plan.modifiers, stacking=plan.stacking, tn=plan.tn, naturals=plan.naturals, fixed=plan.fixed
    )
    working = [about, *_working(plan)]

    async def work() -> None:
        if plan.mechanic.names_outcomes(wager):
            _tell_prospects(card, await asyncio.to_thread(plan.mechanic.prospects, wager), working)
        else:
            _tell(card, await worker.d20(f"{actor.name}: {text}", wager, plan.mechanic), working)

    return Result(afterwards=work)


def _working(plan: Plan) -> list[str]:
    """The sum as its card would give it, then the dice still to be added and what waits on a topic."""
    flat = [modifier.model_copy(update={"formula": ""} if modifier.unrolled else {}) for modifier in plan.modifiers]
    modifiers.stack(flat, plan.stacking)
    detail = plan.mechanic.notation(flat, plan.stacking) if plan.fixed is None else str(plan.fixed)
    unrolled = Roll(kind=plan.kind, detail=detail, modifiers=flat, topics=plan.topics, rethrown=plan.mechanic.rethrows)
    lines = checks.explain(unrolled, thrown=plan.fixed is None)
    if rolled := [f"{modifier.formula} {modifier.source}" for modifier in plan.modifiers if modifier.unrolled]:
        competing = ". Of the bonuses, only the highest counts each time" if plan.stacking.highest_bonus_only else ""
        lines.insert(1, f"Rolled with it: {listed(rolled)}{competing}")
    if waiting := [f"{m.source} {modifiers.size(m)} ({m.why})" for m in flat if m.verdict == "waiting"]:
        lines.append(f"Only on other topics: {listed(waiting)}")
    return lines


def _tell(card: Card, report: Report, working: list[str]) -> None:
    card.say(report.headline, *working, *report.lines)
    card.files["odds.png"] = report.png


def _tell_prospects(card: Card, prospects: Prospects, working: list[str]) -> None:
    about, *sums = working
    card.say(about)
    for name, outcome, chance in prospects.chances:
        filled = bar(chance.numerator * CELLS, chance.denominator * CELLS, "points")
        card.say(f"{filled} {bold(percent(chance))} {name} {SYMBOLS[checks.TONES[outcome]]}")
    card.say(*sums, *prospects.remarks)


async def suggestions(context: Context) -> list[Choice | str]:
    world, actor = context.world, context.active
    saved = await macros.rollable(context)
    if not (actor or context.is_gm):
        return [*saved, "1d20+5", "2d6", "1d20 adv", "4d6kh3"]
    needed = reader.NEEDED
    rolls = [command for kind, command in _COMMANDS.items() if kind not in needed or world.has(needed[kind])]
    return [*rolls, *saved, "1d20+5", "2d6", *Sheets.of(world).words(world, actor, "what", "check")]
