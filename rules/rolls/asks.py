"""A roll that the GM asks of several people, whose results collect on one card."""

from typing import Literal

from pydantic import Field

from rules import dice
from rules.actors import effects, health
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.card import Card, Offer
from rules.base.features import Feature
from rules.base.model import Model, Prose
from rules.base.text import bold, listed, signed
from rules.content import amounts
from rules.rolls.checks import READ_AS
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

AskKind = Literal["check", "save", "hazard"]
KIND = "ask"
HOPE = "Hope"  # the modifier that a Repeat button names
MOST_KEPT = 10
MOST_ASKED = 25
SHOWN_IN_FULL = 6  # results; past that, each gets its first line only


class Answer(Model):
    entry: int
    lines: list[str]
    failed: bool
    judged: bool = True  # with no target number, there is only a total
    fixable: bool = True
    offers: list[Offer] = Field(default_factory=list)


class Ask(Model):
    id: str
    request: Request
    asked: list[str]
    # What a failure brings, where the roll itself has no rule for that.
    damage: Prose = ""
    condition: Prose = ""
    dangerous: bool = False
    answers: dict[str, Answer] = Field(default_factory=dict)
    helpers: dict[str, bool] = Field(default_factory=dict)  # not a set, so that each can be undone alone


def find(world: World, id: str) -> Ask | None:
    return world.records.get(f"{KIND}:{id}", Ask)


def begin(world: World, kind: AskKind, request: Request, asked: list[Actor], *, dangerous: bool) -> Ask:
    if kind == "check" and _names_a_save(world, request):
        kind = "save"
    if request.damage:
        dice.formula(request.damage)
    if request.condition:
        request.condition = effects.named_condition(world, request.condition, rounds=1).name
    ask = Ask(id=world.new_id(), request=request, asked=[actor.id for actor in asked], dangerous=dangerous)
    # A system with defense rolls has its own rules for what a failed one, or a failed save, brings.
    defends = world.has(Feature.DEFENSE)
    if kind == "hazard" and defends:
        request.kind, request.form = "defense", "hazard"
    elif kind != "check":
        request.kind = "save"
    if kind == "check" or not defends:
        ask.damage, ask.condition = request.damage, request.condition
        request.damage = request.condition = ""
    for actor in asked:  # so that a slip is the GM's to see, not the first player's
        Rolls.of(world).plan(world, actor, request_for(world, ask, actor))
    world.records.put_newest(KIND, ask.id, ask, MOST_KEPT)
    return ask


def _names_a_save(world: World, request: Request) -> bool:
    """Such as Will, which a save can be made with and a check cannot."""

    def made_with(command: str) -> set[str]:
        return {names.fold(choice.value) for choice in Sheets.of(world).words(world, None, "using", command)}

    return names.fold(request.using or request.what) in made_with("save") - made_with("check")


def unanswered(world: World, ask: Ask) -> list[Actor]:
    return [actor for id in ask.asked if id not in ask.answers and (actor := world.actor(id))]


def may_repeat(world: World, ask: Ask) -> list[Actor]:
    failed = [id for id, answer in ask.answers.items() if answer.failed and ask.request.hope]
    return [actor for id in failed if (actor := world.actor(id))]


def request_for(world: World, ask: Ask, actor: Actor) -> Request:
    """Someone who lacks the role that was asked for rolls with none."""
    request = ask.request.model_copy(update={"actor": actor.id, "ask": ask.id}, deep=True)
    if role := world.content.roles.get(request.using):
        held = [choice.value for choice in Sheets.of(world).words(world, actor, "using", "ask")]
        request.using = role.name if role.name in held else "none"
    return request


def collect(world: World, ask: Ask, actor: Actor, *, failed: bool) -> None:
    """Move one result from the card into the ask."""
    card = world.card
    if failed and ask.damage:
        damage = max(amounts.work_out(ask.damage, world.dice, {}), 0)
        health.hurt(world, actor, damage)
        card.say(f"{bold(f'{damage} damage')}. {health.report(world, actor)}".rstrip())
    if failed and ask.condition:
        given = effects.add(world, actor, effects.named_condition(world, ask.condition, level=ask.request.diff))
        card.say(f"{actor.name} is {bold(effects.label(given))}.")
    offers = [offer for offer in card.offers if offer.verb != "again"]
    ask.answers[actor.id] = Answer(
        entry=world.meta.entries + 1,
        lines=card.lines + card.notes,
        failed=failed,
        judged=any(roll.outcome for roll in world.rolls if roll.character == actor.name),
        offers=offers,
    )
    card.lines, card.notes, card.offers = [], [], []


def withdraw_fixes(world: World, ask: Ask, actors: list[Actor]) -> None:
    """Their rolls were one action, and Fix and the topic buttons can replay only a single roll."""
    for actor in actors:
        if answer := ask.answers.get(actor.id):
            answer.fixable = False
            answer.offers = [offer for offer in answer.offers if offer.verb != "topic"]
    draw(world, ask)


def headline(ask: Ask) -> str:
    request = ask.request
    kind = "a hazard" if request.form == "hazard" else f"a {request.kind}"
    about = " ".join(filter(None, [request.using, request.what]))
    if request.hope:
        about += f", {request.hope}"
    target = f"against {request.tn}" if request.tn else ""
    if request.diff is not None:
        target = f"Diff {request.diff}"
    return f"The GM calls for {kind}: {bold(about)}{f' ({target})' if target else ''}"


def _stakes(ask: Ask) -> str:
    damage, condition = ask.damage or ask.request.damage, ask.condition or ask.request.condition
    return listed(filter(None, [damage and f"{damage} damage", condition]))


def _mark(answer: Answer) -> str:
    if not answer.judged:
        return "·"
    return "✗" if answer.failed else "✓"


def draw(world: World, ask: Ask) -> None:
    card, waiting = world.card, unanswered(world, ask)
    card.lines, card.footer = [headline(ask)], []
    if waiting and (stakes := _stakes(ask)):
        card.say(f"On a failure: {stakes}")
    readings = {line: None for answer in ask.answers.values() for line in answer.lines if line.startswith(READ_AS)}
    card.lines += readings
    about = ", ".join(filter(None, [ask.request.what, ask.request.hope]))  # said once, at the top
    for answer in ask.answers.values():
        first, *working = (line for line in answer.lines if line not in readings)
        card.lines += ["", f"{_mark(answer)} {first.replace(f' ({about})', '')}"]
        if len(ask.answers) <= SHOWN_IN_FULL:
            card.lines += working
    if waiting:
        card.lines += ["", f"Waiting on {listed(actor.name for actor in waiting)}."]
    card.tone = "plain" if waiting else "bad" if any(answer.failed for answer in ask.answers.values()) else "good"
    card.offers = []
    _offer(world, ask, card, waiting)
    for id, answer in ask.answers.items():
        if answer.fixable and (actor := world.actor(id)):
            card.offer(f"Fix {actor.name}", "fix", answer.entry)
    card.offers += [offer for answer in ask.answers.values() for offer in answer.offers]


def _offer(world: World, ask: Ask, card: Card, waiting: list[Actor]) -> None:
    kind = ask.request.kind
    if waiting:
        card.offer("Roll", "answer", ask.id, "", style="main")
        if kind == "check" and not ask.dangerous and world.has(Feature.TAKE_10):
            card.offer("Take 10", "answer", ask.id, "take 10")
        if kind == "save" and world.has(Feature.CHOOSING_TO_FAIL):
            card.offer("Choose to fail", "answer", ask.id, "choose to fail")
        if world.has(Feature.AID):
            for deed in ("aid", "accost"):
                card.offer(deed.title(), "weigh_in", ask.id, deed)
    if hopeful := may_repeat(world, ask):
        plans = (Rolls.of(world).plan(world, actor, request_for(world, ask, actor)) for actor in hopeful)
        hopes = {sum(m.value for m in plan.modifiers if m.source == HOPE) for plan in plans}
        label = f"Repeat {signed(hopes.pop())}" if len(hopes) == 1 else "Repeat"
        card.offer(label, "repeat", ask.id, world.meta.entries + 1, style="main")
