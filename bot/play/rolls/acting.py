"""A roll or an ability, from the request to the card: access, the turn, the deed, and the buttons that follow."""

from functools import partial

from bot.play.core.context import BY_GM, BY_HAND, EDITED, Context, Instead
from bot.play.core.registry import button
from bot.play.core.results import USUAL, Result
from bot.play.rolls import answering, like_targets, offers, pending
from rules.actors import riders
from rules.base import names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold, code, listed
from rules.dice.cup import Tape
from rules.fights import turns
from rules.rolls.language import wording
from rules.rolls.protocol import Rolls
from rules.rolls.together import asks
from rules.rolls.together.asks import Ask
from rules.state.actors import Actor
from rules.state.requests import UNTRACKED, Cost, Doubt, Request, Undecided
from rules.state.trace import Deed
from rules.state.world import World


def act(context: Context, request: Request, as_: str = "", rolled: str = "") -> Result:
    return act_as(context, context.roller(as_), request, rolled)


def act_as(context: Context, actor: Actor, request: Request, rolled: str) -> Result:
    request, rolled = wording.read(context.world, actor, request, wording.options_of(request), rolled)
    context.card.apart = context.world.hides(actor) and bool(context.caller.options.keys() - {"as", "target"})
    return attempt(context, actor, request, context.entered(rolled))


def resume(context: Context, request: Request, tape: Tape | None = None, *remarks: str) -> Result:
    """A request that names its actor."""
    with pending.keeping(remarks):
        result = attempt(context, context.control(context.world.present(request.actor)), request, tape)
    for remark in remarks:
        context.card.note(remark)
    return result


def attempt(context: Context, actor: Actor, request: Request, tape: Tape | None = None) -> Result:
    """Carry it out, or ask first: for a choice, for a confirmation, or for another player's consent."""
    world = context.world
    request.actor, request.by_gm = actor.id, context.is_gm
    request.targets = context.with_self(request.targets, actor)
    meant = answering.meant(context, actor, request)
    deed = world.deed(meant)
    deed.typed_answer = meant is not request
    asked = deed.request.model_copy()
    try:
        return _carry_out(context, actor, deed, asked, tape)
    except names.Ambiguous as several:  # a game may look for its target at any step
        if which := like_targets.question(context, actor, asked, several):
            raise Instead(str(several), partial(pending.ask, request=asked, tape=tape, question=which)) from None
        raise


def _carry_out(context: Context, actor: Actor, deed: Deed, asked: Request, tape: Tape | None) -> Result:
    """`asked` is the request before any rule has written to it."""
    world, request = context.world, deed.request
    try:
        cost = Rolls.of(world).cost(world, actor, request)
    except (Doubt, Undecided) as question:
        choices = [choice.label for choice in question.choices] if isinstance(question, Undecided) else []
        why = f"{question} Name one: {listed(choices, 'or')}." if choices else str(question)
        raise Instead(why, partial(pending.ask, request=asked, tape=tape, question=question)) from None
    _check_rider(world, request)
    if unwilling := [victim for victim in others_among(context, cost) if victim.id not in request.agreed]:
        why = f"That needs the consent of {listed(victim.name for victim in unwilling)}."
        why += " Undo it and ask afresh." * bool(request.agreed or request.edited)
        raise Instead(why, partial(pending.seek_consent, actor=actor, request=request, tape=tape, unwilling=unwilling))
    return take_turn(context, actor, deed, cost, tape)


def _check_rider(world: World, request: Request) -> None:
    request.inflicts = riders.checked(world, request.inflicts, request.duration)
    if request.inflicts and not request.targets:
        option = "target" if request.kind == "attack" else "against"
        raise Refusal(f"Say with {option} who is to be {request.inflicts}.")
    if request.inflicts and not request.by_gm and (request.secret or not world.game.gms):
        why = "so the roll cannot be secret" if request.secret else "and this game has none yet"
        raise Refusal(f"A player's condition waits for the GM's Confirm, {why}.")


@button("rider")
def confirm_rider(context: Context, action: str) -> Result:
    context.require_gm("confirm that condition")
    riders.confirm(context.world, int(action))
    return Result(follows=int(action))


def take_turn(context: Context, actor: Actor, deed: Deed, cost: Cost, tape: Tape | None) -> Result:
    world, request = context.world, deed.request
    if request.kind == "attack" or cost.victims:
        world.reveal(actor)
    if world.hides(actor) and request.kind != "attack" and not (request.secret or request.ask):
        veil(world, actor, request)
    if not _spend_turn(world, actor, request, cost):
        world.card.say(f"{bold(actor.name)} loses the turn before acting")
        return USUAL
    Rolls.of(world).prepare(world, actor, request)
    return perform_deed(context, actor, deed, tape)


def veil(world: World, actor: Actor, request: Request) -> None:
    """The sum would show numbers that are hidden."""
    request.secret = "blind"
    if actor.concealed:
        world.card.note(f"Rolled in secret, since {actor.name} is hidden. /npc reveal ends that.")
    else:
        setting = code("/game settings name:foe_stats value:shown")
        world.card.note(f"Rolled in secret, since it shows a foe's numbers. For open rolls, use {setting}.")


def perform_deed(context: Context, actor: Actor, deed: Deed, tape: Tape | None) -> Result:
    world, card, request = context.world, context.card, deed.request
    if call := asks.find(world, request.ask):
        return _answer(context, actor, deed, call, tape)
    wording.name_unread(world, request)
    wording.name_open(world, request)
    with world.performing(deed, tape) as cup:
        Rolls.of(world).perform(world, actor, request)
    wording.name_unrolled(world, request, deed.rolls)
    if request.secret:
        # A reaction's card would give the result away.
        card.offers = [offer for offer in card.offers if offer.discreet]
        seal(context, request, actor.name)
    card.footer += _remarks(context, actor, request, by_hand=cup.by_hand)
    card.footer += cup.unused if tape else []  # with no tape, the next deed takes them
    card.offers += offers.topics(world, deed)
    if request.kind != "use" and not request.opponents and all(offer.verb != "again" for offer in card.offers):
        card.offer("Again", "again", context.number)
    if request.kind != "use" or request.targets:
        card.offers.append(offers.fix(world, deed))
    return USUAL


def _answer(context: Context, actor: Actor, deed: Deed, call: Ask, tape: Tape | None) -> Result:
    """It is said on a card of its own, which goes into the call."""
    world, said = context.world, context.card
    world.card = card = Card(notes=[] if deed.typed_answer else said.notes, news=said.news, pings=said.pings)
    in_its_words = names.fold(deed.request.what) == names.fold(call.request.what)
    if deed.request.what != call.request.what:  # the call's card names what is unread in the GM's words
        wording.name_unread(world, deed.request)
    with world.performing(deed, tape) as cup:
        Rolls.of(world).perform(world, actor, deed.request)
    card.notes += _remarks(context, actor, deed.request, by_hand=cup.by_hand)
    card.notes += cup.unused if tape else []
    card.offers += offers.topics(world, deed, f"{actor.name}: ")
    tested = [roll for roll in deed.rolls if roll.outcome]
    with world.rolling(scope=f"stakes {deed.slot}"):
        failed = bool(tested) and not tested[-1].succeeded
        asks.collect(world, call, actor, failed=failed, in_its_words=in_its_words)
    said.headlines += card.headlines or card.lines[:1]
    world.card = said
    if deed.typed_answer:
        return _answer_apart(context, actor, deed, call, card)
    if deed.request.secret:
        return _answer_in_secret(context, actor, deed, call, card)
    said.notes = []
    return Result(shows=f"{asks.KIND}:{call.id}", replaces=True, undo="command", follows=call.action)


def _answer_apart(context: Context, actor: Actor, deed: Deed, call: Ask, result: Card) -> Result:
    """It was typed, and so has a card of its own, with the buttons. The call's card gets the result."""
    card, answer = context.card, call.answers[actor.id]
    card.notes = [*result.notes, f"That answers the GM's call{answering.about(call)}.", *card.notes]
    answer.fixable, answer.offers = False, []
    if deed.request.secret:
        return _answer_in_secret(context, actor, deed, call, result)
    card.say(*result.lines)
    card.tone, card.outcome = result.tone, result.outcome
    card.offers += [offer for offer in result.offers if offer.verb != "again"]
    card.offers.append(offers.fix(context.world, deed))
    return Result(follows=call.action)


def _answer_in_secret(context: Context, actor: Actor, deed: Deed, call: Ask, result: Card) -> Result:
    """A secret roll like any other. The call's card shows only that it has been made."""
    world, card = context.world, context.card
    card.say(*result.lines)
    card.tone = result.tone
    card.offers += [offer for offer in result.offers if offer.discreet or offer.verb == "topic"]
    card.offers.append(offers.fix(world, deed, f"Fix {actor.name}"))
    if actor in asks.may_repeat(world, call):
        card.offer(f"Repeat {actor.name}", "repeat", call.id, world.action, actor.id)
    rollers = [world.present(id).name for id, answer in call.answers.items() if answer.entry == world.action]
    seal(context, deed.request, listed(rollers))
    return Result(undo="command", follows=call.action)


def others_among(context: Context, cost: Cost) -> list[Actor]:
    return [victim for victim in cost.victims if victim.players and not context.controls(victim)]


def _spend_turn(world: World, actor: Actor, request: Request, cost: Cost) -> bool:
    fight = world.fight_of(actor)
    if not fight:
        return True
    if cost.ability:
        turns.check_ability(world, actor, by_gm=request.by_gm)
    if cost.action:
        if not turns.begin_turn(world, fight, actor):
            return False
        turns.take_action(world, fight, actor, cost)
    if cost.ability:
        turns.count_ability(world, actor)
        world.report_step("acted", fight, actor)
    return True


def _remarks(context: Context, actor: Actor, request: Request, *, by_hand: bool) -> list[str]:
    for_another = request.by_gm and bool(actor.players) and context.caller.user not in actor.players
    remarks = {
        BY_GM: for_another,
        BY_HAND: by_hand,
        EDITED: request.edited,
    }
    return [remark for remark, holds in remarks.items() if holds]


def seal(context: Context, request: Request, who: str) -> None:
    """Make the card a secret roll's."""
    if request.secret == "blind" and not context.world.game.gms:
        raise Refusal("A blind roll is for the GM's eyes, and there is no GM here. Use secret:me.")
    context.card.private = True
    if context.game_id:
        context.card.secret, context.card.sealed = request.secret, True
        if request.mode != "passive":  # the point of a passive check is that nobody knows of it
            context.card.cover = f"{bold(who)} made a secret roll"


@button("check")
def tagged_check(context: Context, actor_id: str, what: str, effect_id: str) -> Result:
    """The Roll button of an ability, while its effect lasts."""
    actor = context.control(context.world.present(actor_id))
    if effect_id not in actor.effects:
        raise Refusal(f"That has ended for {actor.name}. /check still rolls without it.")
    return attempt(context, actor, Request(kind="check", what=what))


@button("confirm")
def confirm(context: Context, id: str) -> Result:
    asked = pending.take(context, id)
    asked.request.confirmed = True
    return context.do(resume, asked.request, asked.tape, *asked.remarks)


@button("decide")
def decide(context: Context, id: str, field: str, *picked: str) -> Result:
    asked = pending.take(context, id)
    if field == "targets":
        asked.request.targets = ", ".join(name for name in picked if name != UNTRACKED) or UNTRACKED
    else:
        asked.request.option = picked[0]
    return context.do(resume, asked.request, asked.tape, *asked.remarks)


@button("consent")
def consent(context: Context, id: str) -> Result:
    asked = pending.agree(context, id)
    if asked is None:
        return USUAL
    context.go_on_as(asked.user)  # so that only they, or the GM, can undo or fix it
    return context.do(resume, asked.request, asked.tape, *asked.remarks)
