"""Making a declared roll, and all that its outcome brings."""

from collections.abc import Mapping

from rules.actors import riders, trackers
from rules.base import names
from rules.base.card import Offer
from rules.content.declared import Band, DeclaredMove
from rules.rolls import checks
from rules.state.actors import Actor, Character
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import World
from rules.systems.custom import sheet as sheets
from rules.systems.custom.rolls import attacks, choosing, plans
from rules.systems.custom.rolls.choosing import Chosen
from rules.systems.custom.rolls.mechanic import Banded
from rules.systems.scored import move_saves


def perform(world: World, actor: Actor, request: Request) -> None:
    card, planned = world.card, plans.plan(world, actor, request)
    chosen, target = plans.chosen_for(world, actor, request), attacks.opponent(world, actor, request)
    made, mechanic = checks.roll_and_spend(world, planned), planned.mechanic
    assert isinstance(mechanic, Banded)
    checks.tell(world, made, _about(world, actor, request, chosen, target), besides=_implied(request, chosen))
    if band := mechanic.band_of(made):
        card.say(words_for(band, chosen.move))
        _mark(world, actor, band.marks)
    elif chosen.roll.outcomes:
        card.note("With no target number there is no outcome. Give one with the tn option, or with Fix.")
    if request.kind == "check" and chosen.move and chosen.move in choosing.of_command(world.content, "attack"):
        card.note("As a check, it deals no damage. /attack makes this move against a target.")
    _push(world, actor, request, mechanic)
    _settle(world, actor, request, target, made)


def _about(world: World, actor: Actor, request: Request, chosen: Chosen, target: Actor | None) -> str:
    move = chosen.move.name if chosen.move else ""
    said = "" if names.fold(request.what) == names.fold(move) else request.what
    item = attacks.weapon(world, actor, request)
    subject = ", ".join(filter(None, [move, said, item.name if item else ""]))
    if request.kind == "attack":
        return ", ".join(filter(None, [f"attack on {target.name}" if target else "attack", subject]))
    subject = subject or (chosen.stat or chosen.roll).name
    return f"{subject}, against {target.name}" if target and not request.moves else subject


def _implied(request: Request, chosen: Chosen) -> str:
    """The move or the stat, where the request's own words do not name it."""
    if chosen.move:
        return "" if names.fold(request.what) == names.fold(chosen.move.name) else chosen.move.name
    return "" if request.what else (chosen.stat or chosen.roll).name


def words_for(band: Band, move: DeclaredMove | None) -> str:
    return names.same(band.name, move.results.items() if move else ()) or band.text


def _mark(world: World, actor: Actor, marks: Mapping[str, int], times: int = 1) -> None:
    content, card = world.content, world.card
    for name, amount in marks.items():
        if not amount * times:
            continue
        if not isinstance(actor, Character):
            card.note(f"{actor.name} is an NPC, so nothing is added to {name}.")
            continue
        if counter := content.counters.get(name):
            sheets.mark(world, actor, counter, sheets.points(content, actor, counter) + amount * times)
        else:
            tracker = content.trackers.find(name)
            trackers.mark(world, actor, tracker, trackers.points(world, actor, tracker) + amount * times)
        card.headlines.append(card.lines[-1])


def _push(world: World, actor: Actor, request: Request, mechanic: Banded) -> None:
    push = mechanic.roll.push
    if push and request.pushed:
        _mark(world, actor, push.marks, 1 if push.for_each is None else mechanic.showing.count(push.for_each))
    elif push and not set(mechanic.showing) <= set(push.keep):
        slot = next((deed.slot for deed in world.deeds if deed.request is request), actor.id)
        label = f"Push ({actor.name})" if request.ask or request.opponents else "Push"
        world.card.offers.append(Offer(label, "push", (world.action, slot), "main", discreet=True))


def _settle(world: World, actor: Actor, request: Request, target: Actor | None, made: Roll) -> None:
    if request.kind == "save":
        if made.outcome:
            move_saves.suffer(world, actor, request, made)
        elif request.moves:
            world.card.note("The move has done nothing yet, since the roll has no outcome.")
        return
    if request.kind == "attack":
        attacks.strike(world, actor, request, target, made)
    if made.succeeded:
        riders.land(world, request.moves[0].rider if request.moves else request.rider, target)
    elif request.inflicts and not made.outcome:
        world.card.note(f"{request.inflicts} is not given, since the roll has no outcome.")
