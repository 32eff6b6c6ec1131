"""`/contest`: at once against a bonus or an NPC, and at the other player's press against a character."""

from bot.play import acting
from bot.play.marks import button
from bot.play.sitting import Sitting
from rules import checks, contests
from rules.card import Card, Menu
from rules.contests import Challenge, Side
from rules.cup import Tape
from rules.errors import Refusal
from rules.requests import Request
from rules.state.actors import Actor, Character
from rules.text import bold

KIND = "contest"
MOST_KEPT = 10


def contest(sitting: Sitting, against: str, request: Request, versus: str, as_: str, rolled: str) -> None:
    world, actor, tape = sitting.world, sitting.roller(as_), sitting.entered(rolled)
    request.actor, request.by_gm = actor.id, sitting.is_gm
    opponent = None if contests.is_flat_bonus(against) else world.find(against)
    if opponent is actor:
        raise Refusal(f"{actor.name} cannot oppose themselves. Name someone else, or a bonus such as +3.")
    answer = contests.answering(world, opponent, request, versus) if opponent else Request(kind="check", bonus=against)
    answer.by_gm = sitting.is_gm
    if isinstance(opponent, Character) and not (request.secret and sitting.controls(opponent)):
        _challenge(sitting, actor, opponent, Challenge(request=request, answer=answer, tape=tape))
        return
    with world.rolling(tape):
        _settle(sitting, Side(actor, request), Side(opponent, answer))


def _settle(sitting: Sitting, first: Side, second: Side) -> None:
    assert first.actor
    contests.settle(sitting.world, first, second)
    if any(roll.entered for roll in sitting.world.rolls):
        sitting.card.footer.append("Dice entered by hand")
    if first.request.secret:
        acting.seal(sitting, first.request, first.actor.name)


def _challenge(sitting: Sitting, actor: Actor, opponent: Character, challenge: Challenge) -> None:
    world, request = sitting.world, challenge.request
    if request.secret and (request.secret != "blind" or not world.game.gms):
        raise Refusal(f"{opponent.name}'s player rolls too, so only secret:blind, in a game with a GM, can hide it.")
    _rehearse(sitting, Side(actor, request), challenge.tape)
    contests.plan(world, Side(opponent, challenge.answer))
    id = world.new_id()
    world.records.put(f"{KIND}:{id}", challenge)
    for key in world.records.keys(KIND)[:-MOST_KEPT]:
        world.records.drop(key)
    about = " ".join(filter(None, [request.using, "" if request.secret else request.what]))
    sitting.summary = f"{bold(actor.name)} challenges {bold(opponent.name)}{f' ({about})' if about else ''}"
    card = sitting.card
    if request.secret or world.hides(actor):  # a public reply's header would show the options
        card.private = True
        card.say(f"Waiting for {opponent.name} to roll.")
        sitting.reply.posts.append(card := Card())
    card.say(sitting.summary, f"Both roll when {opponent.name}'s player, or the GM, presses Roll.")
    card.pings |= dict.fromkeys(opponent.players, "roll")
    card.offer("Roll", "contest", id, style="main")
    if others := world.system.words(world, opponent, "using", "contest"):
        card.menus.append(Menu("Or roll with…", "contest_with", (id,), others[:25]))


def _rehearse(sitting: Sitting, side: Side, tape: Tape) -> None:
    """A slip in the request, or an impossible face, is the challenger's to see."""
    world = sitting.world
    planned = contests.plan(world, side)
    if tape.spare:
        with world.rolling(tape):
            checks.roll(world, planned)
        world.rolls.pop()


@button("contest")
@button("contest_with")
def answer(sitting: Sitting, id: str, using: str = "") -> None:
    world = sitting.world
    challenge = world.records.get(f"{KIND}:{id}", Challenge)
    if challenge is None:
        raise Refusal("That contest has been settled, or was taken back. /contest starts another.")
    opponent = sitting.control(world.present(challenge.answer.actor))
    world.records.drop(f"{KIND}:{id}")
    challenge.answer.using = using or challenge.answer.using
    challenge.request.by_gm = sitting.is_gm  # what a secret card shows of a foe depends on who gets it
    # The challenger's own dice never stand for the other player's.
    first = Side(world.present(challenge.request.actor), challenge.request, challenge.tape)
    _settle(sitting, first, Side(opponent, challenge.answer))
    if opponent.players and sitting.caller.user not in opponent.players:
        sitting.card.footer.append("Rolled by the GM")
    sitting.reply.replaces = not challenge.request.secret
