"""A roll or an ability, from the request to the card: access, the turn, the deed, and the buttons that follow."""

from bot.play import pending
from bot.play.marks import button
from bot.play.sitting import BY_GM, BY_HAND, Sitting
from rules import asks, modifiers
from rules.cup import Tape
from rules.errors import Refusal
from rules.fights import turns
from rules.requests import UNTRACKED, Cost, Doubt, Request, Undecided
from rules.state.actors import Actor
from rules.state.rolls import Modifier, Roll
from rules.text import bold
from rules.world import World

MOST_TOPIC_BUTTONS = 5


def act(sitting: Sitting, request: Request, as_: str = "", rolled: str = "") -> None:
    attempt(sitting, sitting.roller(as_), request, sitting.entered(rolled))


def attempt(sitting: Sitting, actor: Actor, request: Request, tape: Tape | None = None) -> None:
    """Carry it out, or ask first: for a choice, for a confirmation, or for another player's consent."""
    request.actor, request.by_gm = actor.id, sitting.is_gm
    asked = request.model_copy()
    try:
        cost = sitting.world.system.cost(sitting.world, actor, request)
    except (Doubt, Undecided) as question:
        sitting.start_over()
        pending.ask(sitting, asked, tape, question)
        return
    if unwilling := others_among(sitting, cost):
        sitting.start_over()
        pending.seek_consent(sitting, actor, request, tape, unwilling)
    else:
        carry_out(sitting, actor, request, cost, tape)


def others_among(sitting: Sitting, cost: Cost) -> list[Actor]:
    return [victim for victim in cost.victims if victim.players and not sitting.controls(victim)]


def carry_out(sitting: Sitting, actor: Actor, request: Request, cost: Cost, tape: Tape | None = None) -> None:
    world = sitting.world
    if world.hides(actor) and request.kind != "attack" and not request.secret:
        request.secret = "blind"  # the sum would show the foe's numbers
    if not _spend_turn(world, actor, request, cost):
        world.card.say(f"{bold(actor.name)} loses the turn before acting")
        return
    world.system.prepare(world, actor, request)
    sitting.mark()
    sitting.rewind.notes, sitting.rewind.news = list(world.card.notes), list(world.card.news)
    perform(sitting, actor, request, tape)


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


def perform(sitting: Sitting, actor: Actor, request: Request, tape: Tape | None) -> None:
    """The deed: the one step that Fix takes back and makes again."""
    world, card, rewind = sitting.world, sitting.card, sitting.rewind
    first, call = len(world.rolls), asks.find(world, request.ask)
    if call:
        card.lines, card.offers = [], []
    with world.rolling(tape) as cup:
        world.system.perform(world, actor, request)
        remarks = _remarks(sitting, actor, request, by_hand=cup.by_hand)
        if request.secret:
            card.offers.clear()  # a reaction's card would give the result away
            seal(sitting, request, actor.name)
        _offer_topics(sitting, world.rolls[first:], f"{actor.name}: " if call else "")
        if call:
            sitting.summary, sitting.undo_button, sitting.reply.replaces = card.lines[0], False, True
            card.notes += remarks
            tested = [roll for roll in world.rolls[first:] if roll.outcome]
            asks.collect(world, call, actor, failed=bool(tested) and not tested[-1].succeeded)
    rewind.request, rewind.tape, rewind.deed = request, cup.tape, len(rewind.steps)
    sitting.mark()
    if call:
        asks.draw(world, call)
        return
    card.footer += remarks
    if request.kind != "use" and not request.opponents and all(offer.verb != "again" for offer in card.offers):
        card.offer("Again", "again", sitting.number)
    if world.system.fixable(request) and (request.kind != "use" or request.targets):
        card.offer("Fix", "fix", sitting.number)


def _remarks(sitting: Sitting, actor: Actor, request: Request, *, by_hand: bool) -> list[str]:
    for_another = request.by_gm and bool(actor.players) and sitting.author not in actor.players
    remarks = {
        BY_GM: for_another,
        BY_HAND: by_hand,
        "Edited, with the same dice": request.edited,
    }
    return [remark for remark, holds in remarks.items() if holds]


def _offer_topics(sitting: Sitting, rolls: list[Roll], whose: str) -> None:
    """A button for each effect that would count if the roll were about its topic."""
    waiting: dict[str, Modifier] = {}
    for modifier in (modifier for roll in rolls if not roll.veiled for modifier in roll.modifiers):
        if modifier.verdict == "waiting":
            waiting.setdefault(modifier.source, modifier)
    for modifier in list(waiting.values())[:MOST_TOPIC_BUTTONS]:
        size = modifiers.size(modifier) if modifier.value or modifier.formula else f"({modifier.why})"
        sitting.card.offer(f"{whose}{modifier.source} {size}?", "topic", sitting.number, modifier.why)


def seal(sitting: Sitting, request: Request, who: str) -> None:
    """Make the card a secret roll's."""
    if request.secret == "blind" and not sitting.world.game.gms:
        raise Refusal("A blind roll is for the GM's eyes, and there is no GM here. Use secret:me.")
    sitting.card.private = True
    if sitting.game_id:
        sitting.secret, sitting.sealed = request.secret, True
        if request.mode != "passive":  # the point of a passive check is that nobody knows of it
            sitting.card.news.insert(0, f"{bold(who)} made a secret roll")


@button("confirm")
def confirm(sitting: Sitting, id: str) -> None:
    asked = pending.take(sitting, id)
    asked.request.confirmed = True
    attempt(sitting, sitting.control(sitting.world.present(asked.request.actor)), asked.request, asked.tape)


@button("decide")
def decide(sitting: Sitting, id: str, field: str, *picked: str) -> None:
    asked = pending.take(sitting, id)
    if field == "targets":
        asked.request.targets = ", ".join(name for name in picked if name != UNTRACKED) or UNTRACKED
    else:
        asked.request.option = picked[0]
    attempt(sitting, sitting.control(sitting.world.present(asked.request.actor)), asked.request, asked.tape)


@button("consent")
def consent(sitting: Sitting, id: str) -> None:
    if asked := pending.agree(sitting, id):
        world, request = sitting.world, asked.request
        actor = world.present(request.actor)
        sitting.author = asked.user  # so that only they, or the GM, can undo or fix it
        carry_out(sitting, actor, request, world.system.cost(world, actor, request), asked.tape)


@button("check")
def tagged_check(sitting: Sitting, actor_id: str, what: str, effect_id: str) -> None:
    """The Roll button of an ability, while its effect lasts."""
    actor = sitting.control(sitting.world.present(actor_id))
    if effect_id not in actor.effects:
        raise Refusal(f"That has ended for {actor.name}. /check still rolls without it.")
    attempt(sitting, actor, Request(kind="check", what=what))
