"""A roll that the GM asks of several people, whose results collect on one card."""

from typing import Literal

from pydantic import Field

from rules import dice
from rules.actors import effects, health
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.card import Card, Offer, Tone
from rules.base.card_parts import LONGEST_HEADING, SYMBOLS, WAITING, Outcome, Told, heading
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import Model, Prose, Sparse
from rules.base.text import bold, listed, signed
from rules.content import amounts
from rules.rolls import checks, outcomes
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor
from rules.state.effects import Effect
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import World

AskKind = Literal["check", "save", "hazard"]
KIND = "ask"
HOPE = "Hope"
MOST_KEPT = 10
MOST_ASKED = 25
SHOWN_IN_FULL = 6  # results; past that, each gets its first line only


class Answer(Model):
    entry: int
    lines: list[str]
    failed: bool
    judged: bool = True  # with no target number, there is only a total
    partly: Sparse[bool] = False  # it succeeded at a price
    fixable: bool = True
    offers: list[Offer] = Field(default_factory=list)
    readings: list[str] = Field(default_factory=list)  # of the GM's words, which the card gives once
    # What the call's own stakes took, in case a reaction turns the failure.
    lost: int = 0
    given: str = ""
    ended: list[Effect] = Field(default_factory=list)


class Ask(Model):
    id: str
    request: Request
    asked: list[str]
    # What a failure brings, where the roll itself has no rule for that.
    damage: Prose = ""
    condition: Prose = ""
    dangerous: bool = False
    action: int = 0  # the one that made it
    answers: dict[str, Answer] = Field(default_factory=dict)
    helpers: dict[str, bool] = Field(default_factory=dict)  # not a set, so that each can be undone alone


def find(world: World, id: str) -> Ask | None:
    return world.records.get(f"{KIND}:{id}", Ask)


def begin(world: World, kind: AskKind, request: Request, asked: list[Actor], *, dangerous: bool) -> Ask:
    if kind == "check" and _names_a_save(world, request):
        kind = "save"
    if request.damage.startswith("+"):
        raise Refusal("A call for rolls has no usual damage to add to. Give all of it, such as 1d6+2.")
    if request.damage:
        dice.formula(request.damage)
    if request.condition:
        request.condition = effects.named_condition(world, request.condition, rounds=1).name
    ask = Ask(id=world.new_id(), request=request, asked=[actor.id for actor in asked], dangerous=dangerous)
    ask.action = world.action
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
    return [actor for id in ask.asked if id not in ask.answers and (actor := world.in_play(id))]


def may_repeat(world: World, ask: Ask) -> list[Actor]:
    failed = [id for id, answer in ask.answers.items() if answer.failed and ask.request.hope]
    return [actor for id in failed if (actor := world.in_play(id))]


def request_for(world: World, ask: Ask, actor: Actor) -> Request:
    """Someone who lacks the role that was asked for rolls with none."""
    request = ask.request.model_copy(update={"actor": actor.id, "ask": ask.id}, deep=True)
    if role := world.content.roles.get(request.using):
        held = [choice.value for choice in Sheets.of(world).words(world, actor, "using", "ask")]
        request.using = role.name if role.name in held else "none"
    return request


def collect(world: World, ask: Ask, actor: Actor, *, failed: bool, in_its_words: bool = True) -> None:
    """Keep the one result that the card holds, with what its failure costs.

    `in_its_words`: what was rolled is what the call names.
    """
    card = world.card
    own = [roll for roll in world.rolls if roll.character == actor.name]
    answer = Answer(entry=world.action, lines=[], failed=failed, judged=any(roll.outcome for roll in own))
    answer.partly = any(roll.outcome == "partial" for roll in own)
    _take_stakes(world, ask, actor, answer)
    answer.offers = [offer for offer in card.offers if offer.verb not in ("again", outcomes.WHY)]
    _word(answer, card, card.told, in_its_words=in_its_words)
    answer.lines += card.notes
    ask.answers[actor.id] = answer


def judge(world: World, ask: Ask, actor: Actor, *, succeeded: bool) -> None:
    """The GM's verdict, as the card says it, on an answer that had none."""
    answer = ask.answers[actor.id]
    answer.failed = not succeeded
    answer.judged = True
    _take_stakes(world, ask, actor, answer)
    answer.lines += world.card.lines
    answer.offers = [offer for offer in answer.offers if offer.verb == "topic"]


def _take_stakes(world: World, ask: Ask, actor: Actor, answer: Answer) -> None:
    card, failed = world.card, answer.failed
    borne = dict(actor.effects)
    if failed and ask.damage:
        damage = max(amounts.work_out(ask.damage, world.dice, {}), 0)
        answer.lost = health.hurt(world, actor, damage)
        card.say(f"{bold(f'{damage} damage')}. {health.report(world, actor)}".rstrip())
    if failed and ask.condition:
        given = effects.add(world, actor, effects.named_condition(world, ask.condition, level=ask.request.diff))
        answer.given = "" if given.id in borne else given.id
        card.say(f"{actor.name} is {bold(effects.label(given))}.")
    answer.ended = [effect for id, effect in borne.items() if id not in actor.effects]


def _word(answer: Answer, card: Card, told: Told | None, *, in_its_words: bool = True) -> None:
    """The roll leads its row. What the call's card says once is left out."""
    if told is None:
        answer.lines = [*card.lines]
        return
    rest = card.lines[: told.start] + card.lines[told.stop :]
    answer.lines = [told.bare if in_its_words else told.headline, *told.working, *rest]
    answer.readings = [told.reading] if told.reading else []


def revise(world: World, action: int, actor: Actor, made: Roll) -> None:
    """A reaction has settled that action's roll again, as the card says. If it was an answer, the answer follows."""
    card = world.card
    for ask in world.records.each(KIND, Ask):
        answer = ask.answers.get(actor.id)
        if answer is None or answer.entry != action:
            continue
        answer.failed = not made.succeeded
        if made.succeeded and (answer.lost or answer.given):
            if answer.lost:
                world.report("taken_back", actor, answer.lost)
            health.heal(actor, answer.lost)
            actor.effects.pop(answer.given, None)
            actor.effects |= {effect.id: effect for effect in answer.ended}
            answer.lost, answer.given, answer.ended = 0, "", []
            card.say(f"The failure costs nothing after all. {health.report(world, actor)}")
        _word(answer, card, card.told or checks.as_told(made))
        answer.offers = [offer for offer in answer.offers if offer.verb == "topic"] + card.offers


def headline(ask: Ask, *, covered: bool = False) -> str:
    call, about, target = _call(ask, covered=covered)
    return f"{call}: {bold(about)}{target}" if about else call + target


def _head(card: Card, ask: Ask, *, covered: bool = False) -> None:
    call, about, target = _call(ask, covered=covered)
    card.lines = [headline(ask, covered=covered)]
    if 0 < len(about) <= LONGEST_HEADING:
        card.outcome = Outcome([*card.lines], call + target, [heading("plain", about[0].upper() + about[1:])])


def _call(ask: Ask, *, covered: bool) -> tuple[str, str, str]:
    request = ask.request
    kind = "a hazard" if request.form == "hazard" else f"a {request.kind}"
    using = request.using
    if names.fold(using) == "none":
        kind, using = f"{kind} with no role", ""
    about = " ".join(filter(None, [using, request.what]))
    if request.hope:
        about += f", {request.hope}"
    target = f"against {request.tn}" if request.tn else ""
    if request.diff is not None:
        target = f"Diff {request.diff}"
    if covered:
        target = "in secret"
    return f"The GM calls for {kind}", about, f" ({target})" if target else ""


def _stakes(ask: Ask) -> str:
    request = ask.request
    damage = ask.damage or request.damage
    if not damage and request.form == "hazard" and request.diff is not None:
        damage = str(1 + request.diff)
    return listed(filter(None, [damage and f"{damage} damage", ask.condition or request.condition]))


def _mercy(ask: Ask) -> str:
    request = ask.request
    harms = ask.damage or request.damage or request.diff is not None
    return ". A success takes half the damage" if harms and request.form == "hazard" else ""


def _rows(world: World, ask: Ask) -> list[str]:
    """One for each person, who keeps their place as the card fills in."""
    rows = []
    for id in ask.asked:
        if answer := ask.answers.get(id):
            first, *working = answer.lines
            rows += [f"{_mark(answer)} {first}", *(working if len(ask.answers) <= SHOWN_IN_FULL else [])]
        elif actor := world.in_play(id):
            rows.append(f"{WAITING} {actor.name}")
    return rows


def _waiting_on(waiting: list[Actor]) -> str:
    return f"Waiting on {listed(actor.name for actor in waiting)}" if waiting else ""


def _mark(answer: Answer) -> str:
    if not answer.judged:
        return SYMBOLS["plain"]
    return SYMBOLS["bad" if answer.failed else "mixed" if answer.partly else "good"]


def _tone(answers: list[Answer]) -> Tone:
    if answers and all(answer.failed for answer in answers):
        return "bad"
    return "mixed" if any(answer.failed or answer.partly for answer in answers) else "good"


def draw(world: World, ask: Ask) -> None:
    card, waiting = world.card, unanswered(world, ask)
    _head(card, ask)
    if stakes := _stakes(ask):
        card.say(f"On a failure: {bold(stakes)}{_mercy(ask)}")
    card.lines += _rows(world, ask)
    readings = {line: None for answer in ask.answers.values() for line in answer.readings}
    card.footer = [_waiting_on(waiting), *readings]
    if ask.answers and ask.request.diff is not None:
        card.footer.append(f"Target number: Diff {ask.request.diff} + 10")
    card.tone = "plain" if waiting else _tone(list(ask.answers.values()))
    card.offers = []
    _offer_rolls(world, ask, card, waiting)
    _offer_repeat(world, ask, card)
    for id, answer in ask.answers.items():
        if answer.fixable and (actor := world.actor(id)):
            card.offer(f"Fix {actor.name}", "fix", answer.entry, id)
    card.offers += [offer for answer in ask.answers.values() for offer in answer.offers]


def draw_covered(world: World, ask: Ask) -> None:
    """A secret call as the table sees it: who has rolled, and no number, stake or result."""
    card, waiting = world.card, unanswered(world, ask)
    _head(card, ask, covered=True)
    for actor in filter(None, map(world.in_play, ask.asked)):
        card.say(
            f"{SYMBOLS['plain']} {actor.name} has rolled" if actor.id in ask.answers else f"{WAITING} {actor.name}"
        )
    card.footer = [_waiting_on(waiting)]
    _offer_rolls(world, ask, card, waiting)
    card.offer("View", "view_answers", ask.id)


def _offer_rolls(world: World, ask: Ask, card: Card, waiting: list[Actor]) -> None:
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


def _offer_repeat(world: World, ask: Ask, card: Card) -> None:
    if hopeful := may_repeat(world, ask):
        plans = (Rolls.of(world).plan(world, actor, request_for(world, ask, actor)) for actor in hopeful)
        hopes = {sum(m.value for m in plan.modifiers if m.kind == "hope") for plan in plans}
        label = f"Repeat {signed(hopes.pop())}" if len(hopes) == 1 else "Repeat"
        card.offer(label, "repeat", ask.id, max(answer.entry for answer in ask.answers.values()), style="main")
