"""`/orders`: giving standing orders, and what it is to follow one."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.play.core.context import Context
from bot.play.core.messages import Caller
from bot.play.rolls import phrases
from bot.play.waiting import waits
from rules.base.audience import Audience, Fact
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import agreeing, bold, code, shortened
from rules.dice import NotDice, RandomSource
from rules.fights import moves, turns
from rules.rolls.language import implied, reader
from rules.state import standing_orders
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.state.requests import Request
from rules.state.standing_orders import Action, Orders
from rules.state.world import World

BY_ORDER = "By standing order"
_NOTHING = ("pass", "done", "skip", "nothing")
_EVERY_TURN = "(?:(?:on )?(?:every|each) (?:round|turn)|repeatedly)"
_AGAIN = re.compile(rf"^{_EVERY_TURN},? |,? {_EVERY_TURN}[.!]?(?= |$)|,? (?:on |and )?repeat$", re.IGNORECASE)


async def orders(
    context: Context, action: str, repeat: bool | None, defend: bool | None, clear: bool, who: str
) -> None:
    actors = context.subjects(who) if who or context.active or not context.is_gm else []
    if not (action or clear) and repeat is None and defend is None:
        _show(context, actors if who or not context.is_gm else _all_with_orders(context.world))
        return
    actors = actors or [context.me()]
    if foes := [actor.name for actor in actors if actor.foe]:
        raise Refusal(f"{agreeing(foes, 'is a foe', 'are foes')}, whose turn is the GM's. The board's Moves plans it.")
    if clear and (action or repeat or defend):
        raise Refusal("clear takes all orders away, so give it by itself. New orders replace the old without it.")
    given = {actor.id: await _read(context, actor, action) for actor in actors} if action else {}
    context.do(_give, Given(actors=[a.id for a in actors], actions=given, repeat=repeat, defend=defend, clear=clear))


class Given(Model):
    actors: list[str]
    actions: dict[str, Action]
    repeat: bool | None
    defend: bool | None
    clear: bool


async def _read(context: Context, actor: Actor, text: str) -> Action:
    if (once := _AGAIN.sub("", text)) != text:
        raise Refusal(f"That is what repeat is for: {code(f'/orders action:{shortened(once, 200)} repeat:True')}.")
    try:
        phrase = await phrases.resolve(context, actor, text)
    except NotDice:
        if text.lower().rstrip(".!") in _NOTHING:
            raise Refusal("An order is something to do. To let a turn go, press Done, or use /init done.") from None
        raise
    if phrase.request.kind == "defense":
        raise Refusal("A defense takes no turn, so that would waste one. Use /orders defend:True.")
    if phrase.request.kind == "check":
        _refuse_unused_ability(context.world, actor, text)
    _mind_the_room(context, actor, phrase.request)
    if phrase.rolled:
        raise Refusal("An order is rolled by the bot when it is due. Leave the faces out.")
    for remark in phrase.remarks if not phrase.request.secret else ():
        context.card.note(remark)
    return Action(text=text, request=phrase.request, by=context.caller.user, room=context.caller.room)


def _refuse_unused_ability(world: World, actor: Actor, text: str) -> None:
    """A note would come too late for an order that is made at once."""
    deed = implied.deed_in(actor, text)
    if reader.verb_of(text) == "check":
        return
    for name, whom in implied.unused(world, actor, deed).items():
        use, check = code(f"use {name}" + f" on {whom}" * bool(whom)), code(f"check {shortened(deed, 100)}")
        raise Refusal(f"That would spend the turn on a check, and not use {name}. Write {use}, or {check}.")


def _mind_the_room(context: Context, actor: Actor, request: Request) -> None:
    """An order is made where its fight is, and that may be more public than where it is given."""
    caller, fight = context.caller, context.world.fight_of(actor)
    there = Audience(caller.layout.room(fight.channel if fight else context.world.game.home), caller.layout)
    if request.secret or there.may_see(Fact(room=caller.room)):
        return
    shown = "An order is made in its fight's channel, and everyone there can read it."
    if fight and request.what:
        raise Refusal(f"{shown} End it with secret, or give it there.")
    if request.what:
        context.card.note("Unless everyone in its fight's channel can see this room, that will be a secret roll.")
    else:
        context.card.note(f"{shown} To keep it from them, give it again with secret at its end.")


def would_leak(caller: Caller, action: Action) -> bool:
    """Whether its words come from a room that is more private than the caller's, where it is now due."""
    return bool(action.request.what) and not Audience(caller.room, caller.layout).may_see(Fact(room=action.room))


def _give(context: Context, given: Given) -> None:
    world, card = context.world, context.card
    actors = [context.control(world.present(id)) for id in given.actors]
    for actor in actors:
        kept = Orders() if given.clear else standing_orders.of(world.records, actor)
        if action := given.actions.get(actor.id):
            _check(context, actor, action)
            kept.action = action.model_copy(update={"given": world.action})
            card.apart |= action.request.secret is not None
        if given.repeat and not kept.action:
            raise Refusal(f"{actor.name} has no action to repeat. Give one with the action option.")
        if kept.action and given.repeat is not None:
            kept.action.repeat = given.repeat
        kept.defend = kept.defend if given.defend is None else given.defend
        standing_orders.keep(world.records, actor, kept)
        card.say_and_log(_told(actor, kept, context.onlookers))
        if action and not world.fight_of(actor):
            card.note(f"{actor.name} is in no fight, so that waits for their first turn in one.")
    if given.defend and (owing := [actor for actor in actors if _owes(world, actor)]):
        waits.defend(context, owing)


def _owes(world: World, actor: Actor) -> bool:
    fight = world.fight_of(actor)
    return bool(moves.facing(world, actor) or (fight and actor.id in fight.owed))


def _all_with_orders(world: World) -> list[Actor]:
    return [actor for id in standing_orders.holders(world.records) if (actor := world.actor(id))]


def _show(context: Context, actors: list[Actor]) -> None:
    card = context.card
    card.private, card.tone = True, "quiet"
    card.say(*(_told(actor, standing_orders.of(context.world.records, actor), context.reader) for actor in actors))
    card.say("" if actors else "Nobody has orders.")
    card.footer.append("Give /orders an action, such as “attack the ogre”. It can also repeat it, and defend for you.")


def _told(actor: Actor, kept: Orders, audience: Audience) -> str:
    parts = []
    if action := kept.action:
        reading = " (a check)" if action.request.kind == "check" else ""
        what = f"“{text}”{reading}" if (text := action.text_for(audience)) else "a secret action"
        parts.append(f"{what} {'on every turn of the fight' if action.repeat else 'on the next turn'}")
    if kept.defend:
        parts.append("defend without a press")
    return f"Orders for {bold(actor.name)}: {', and '.join(parts) or 'none'}"


def player_of(world: World, actor: Actor, action: Action | None = None) -> int:
    """As whom the bot acts. An order from the GM is followed with a player's rights, like any other."""
    if action and action.by and action.by in actor.players:
        return action.by
    playing = [user for user in reversed(actor.players) if world.game.active.get(user) == actor.id]
    return next(iter([*playing, *actor.players, *world.game.gms]), 0)


def _trial(context: Context, actor: Actor, action: Action) -> tuple[Context, Actor]:
    """A copy of the game, with dice that nobody sees."""
    caller = replace(context.caller, user=player_of(context.world, actor, action))
    trial = context.next_action(caller, RandomSource(Random(0)))
    return trial, trial.world.present(actor.id)


def _check(context: Context, actor: Actor, action: Action) -> None:
    """Try it on a fresh turn. What looks like a waste now may be none by then."""
    trial, double = _trial(context, actor, action)
    if fight := trial.world.fight_of(double):
        seat = fight.seats[double.id]
        seat.started, seat.done = fight.round, 0
        seat.acts, seat.abilities = (0, 0), []
    _make(trial, double, action.request.model_copy(update={"confirmed": True}))
    for id in trial.world.singled_out:  # the order names them
        context.world.single_out(context.world.present(id))


def _make(context: Context, actor: Actor, request: Request) -> None:
    world = context.world
    named: list[Actor] = []
    with suppress(Refusal):  # the game's own reading of its targets says what is wrong with them
        named = world.find_all(request.targets) if request.kind == "attack" and request.targets else []
    if fallen := [target.name for target in named if target.down]:
        raise Refusal(f"{agreeing(fallen, 'is', 'are')} already down.")
    phrases.make(context, actor, request)


def _due(world: World, actor_id: str, moment: str) -> tuple[Fight, Actor, Action]:
    actor = world.present(actor_id)
    fight, action = world.fight_of(actor), standing_orders.of(world.records, actor).action
    if not (fight and action and fight.moment == moment and actor in turns.to_act(world, fight)):
        raise Refusal(f"{actor.name} has no order for this turn.")
    return fight, actor, action


def obey(context: Context, actor_id: str, moment: str, hushed: bool = False) -> None:
    """An order is its character's turn, unless it is an ability that takes no action.

    `hushed`: what `would_leak` said, since a replay knows no rooms.
    """
    world, card = context.world, context.card
    fight, actor, action = _due(world, actor_id, moment)
    seat, open_blows = fight.seats[actor.id], actor.recent.exchanges
    card.footer.append(BY_ORDER)
    if not turns.begin_turn(world, fight, actor):
        world.report_step("acted", fight, actor)
        card.say(f"{bold(actor.name)} loses the turn before acting")
        return
    acts = seat.acts
    request = action.request
    _make(context, actor, request.model_copy(update={"secret": request.secret or "gm"}) if hushed else request)
    # Their player has had no time to react to these.
    recent = {id: blow for id, blow in open_blows.items() if blow.round >= fight.round - 1}
    actor.recent.exchanges = recent | actor.recent.exchanges
    took_action = seat.acts != acts
    if not took_action and action.request.kind != "use":
        world.report_step("acted", fight, actor)
        turns.end_turn(world, fight, actor)
    goes_on = seat.done != fight.round
    if not action.repeat:
        standing_orders.drop_action(world.records, actor)
    elif not (goes_on and took_action):
        action.made_in = fight.round
    if goes_on and not turns.has_order(world, fight, actor):
        card.pings |= dict.fromkeys(actor.players or world.game.gms, "it is still your turn")
    if action.repeat and not (turns.won(world, fight) or turns.stops_for_someone(world, fight)):
        card.note("No foe has a turn to take, so orders are not repeated until one has.")


def lapse(context: Context, actor_id: str, moment: str, hushed: bool = False) -> None:
    """Drop an order that no longer works, and say why."""
    world, card = context.world, context.card
    _, actor, action = _due(world, actor_id, moment)
    trial, _ = _trial(context, actor, action)
    try:
        obey(trial, actor_id, moment, hushed)
    except Refusal as refusal:
        why = str(refusal)
    else:
        raise Refusal(f"{actor.name}'s order works.")
    standing_orders.drop_action(world.records, actor)
    headline = f"{bold(actor.name)}'s order no longer works"
    card.say(f"{headline}: “{action.text}”", why, "The order is dropped, and the turn is still to take.")
    card.tone = "bad"
    card.pings |= dict.fromkeys(actor.players or world.game.gms, "your turn")
    # What a GM is refused with may name someone whom the table does not know.
    if hushed or action.request.secret or (context.is_gm and not all(npc.known for npc in world.listed_npcs)):
        card.private, card.secret, card.sealed, card.cover = True, "gm", True, headline
