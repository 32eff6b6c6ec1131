"""A roll or an ability, from the request to the card: access, the turn, the deed, and the buttons that follow."""

from bot.play.core.context import BY_GM, BY_HAND, Context
from bot.play.core.registry import button
from bot.play.rolls import pending
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.dice.cup import Tape
from rules.fights import turns
from rules.rolls import asks, modifiers
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor
from rules.state.requests import UNTRACKED, Cost, Doubt, Request, Undecided
from rules.state.rolls import Modifier, Roll
from rules.state.world import World

MOST_TOPIC_BUTTONS = 5


def act(context: Context, request: Request, as_: str = "", rolled: str = "") -> None:
    attempt(context, context.roller(as_), request, context.entered(rolled))


def attempt(context: Context, actor: Actor, request: Request, tape: Tape | None = None) -> None:
    """Carry it out, or ask first: for a choice, for a confirmation, or for another player's consent."""
    request.actor, request.by_gm = actor.id, context.is_gm
    asked = request.model_copy()
    try:
        cost = Rolls.of(context.world).cost(context.world, actor, request)
    except (Doubt, Undecided) as question:
        context.start_over()
        pending.ask(context, asked, tape, question)
        return
    if unwilling := others_among(context, cost):
        context.start_over()
        pending.seek_consent(context, actor, request, tape, unwilling)
    else:
        carry_out(context, actor, request, cost, tape)


def others_among(context: Context, cost: Cost) -> list[Actor]:
    return [victim for victim in cost.victims if victim.players and not context.controls(victim)]


def carry_out(context: Context, actor: Actor, request: Request, cost: Cost, tape: Tape | None = None) -> None:
    world = context.world
    if world.hides(actor) and request.kind != "attack" and not request.secret:
        request.secret = "blind"  # the sum would show the foe's numbers
    if not _spend_turn(world, actor, request, cost):
        world.card.say(f"{bold(actor.name)} loses the turn before acting")
        return
    Rolls.of(world).prepare(world, actor, request)
    context.mark()
    context.rewind.notes, context.rewind.news = list(world.card.notes), list(world.card.news)
    perform(context, actor, request, tape)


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
    return True


def perform(context: Context, actor: Actor, request: Request, tape: Tape | None) -> None:
    """The deed: the one step that Fix takes back and makes again."""
    world, card, rewind = context.world, context.card, context.rewind
    first, call = len(world.rolls), asks.find(world, request.ask)
    if call:
        card.lines, card.offers = [], []
    with world.rolling(tape) as cup:
        Rolls.of(world).perform(world, actor, request)
        remarks = _remarks(context, actor, request, by_hand=cup.by_hand)
        if request.secret:
            card.offers.clear()  # a reaction's card would give the result away
            seal(context, request, actor.name)
        _offer_topics(context, world.rolls[first:], f"{actor.name}: " if call else "")
        if call:
            context.summary, context.undo_button, context.reply.replaces = card.lines[0], False, True
            card.notes += remarks
            tested = [roll for roll in world.rolls[first:] if roll.outcome]
            asks.collect(world, call, actor, failed=bool(tested) and not tested[-1].succeeded)
    rewind.request, rewind.tape, rewind.deed = request, cup.tape, len(rewind.steps)
    context.mark()
    if call:
        asks.draw(world, call)
        return
    card.footer += remarks
    if request.kind != "use" and not request.opponents and all(offer.verb != "again" for offer in card.offers):
        card.offer("Again", "again", context.number)
    if Rolls.of(world).fixable(request) and (request.kind != "use" or request.targets):
        card.offer("Fix", "fix", context.number)


def _remarks(context: Context, actor: Actor, request: Request, *, by_hand: bool) -> list[str]:
    for_another = request.by_gm and bool(actor.players) and context.author not in actor.players
    remarks = {
        BY_GM: for_another,
        BY_HAND: by_hand,
        "Edited, with the same dice": request.edited,
    }
    return [remark for remark, holds in remarks.items() if holds]


def _offer_topics(context: Context, rolls: list[Roll], whose: str) -> None:
    """A button for each effect that would count if the roll were about its topic."""
    waiting: dict[str, Modifier] = {}
    for modifier in (modifier for roll in rolls if not roll.veiled for modifier in roll.modifiers):
        if modifier.verdict == "waiting":
            waiting.setdefault(modifier.source, modifier)
    for modifier in list(waiting.values())[:MOST_TOPIC_BUTTONS]:
        size = modifiers.size(modifier) if modifier.value or modifier.formula else f"({modifier.why})"
        context.card.offer(f"{whose}{modifier.source} {size}?", "topic", context.number, modifier.why)


def seal(context: Context, request: Request, who: str) -> None:
    """Make the card a secret roll's."""
    if request.secret == "blind" and not context.world.game.gms:
        raise Refusal("A blind roll is for the GM's eyes, and there is no GM here. Use secret:me.")
    context.card.private = True
    if context.game_id:
        context.secret, context.sealed = request.secret, True
        if request.mode != "passive":  # the point of a passive check is that nobody knows of it
            context.card.news.insert(0, f"{bold(who)} made a secret roll")


@button("confirm")
def confirm(context: Context, id: str) -> None:
    asked = pending.take(context, id)
    asked.request.confirmed = True
    attempt(context, context.control(context.world.present(asked.request.actor)), asked.request, asked.tape)


@button("decide")
def decide(context: Context, id: str, field: str, *picked: str) -> None:
    asked = pending.take(context, id)
    if field == "targets":
        asked.request.targets = ", ".join(name for name in picked if name != UNTRACKED) or UNTRACKED
    else:
        asked.request.option = picked[0]
    attempt(context, context.control(context.world.present(asked.request.actor)), asked.request, asked.tape)


@button("consent")
def consent(context: Context, id: str) -> None:
    if asked := pending.agree(context, id):
        world, request = context.world, asked.request
        actor = world.present(request.actor)
        context.author = asked.user  # so that only they, or the GM, can undo or fix it
        carry_out(context, actor, request, Rolls.of(world).cost(world, actor, request), asked.tape)


@button("check")
def tagged_check(context: Context, actor_id: str, what: str, effect_id: str) -> None:
    """The Roll button of an ability, while its effect lasts."""
    actor = context.control(context.world.present(actor_id))
    if effect_id not in actor.effects:
        raise Refusal(f"That has ended for {actor.name}. /check still rolls without it.")
    attempt(context, actor, Request(kind="check", what=what))
