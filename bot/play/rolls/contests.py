"""`/contest`: at once against a bonus or an NPC, and at the other player's press against a character."""

from bot.play.core import live_cards, meeting
from bot.play.core.context import BY_GM, BY_HAND, Context
from bot.play.core.messages import Edit
from bot.play.core.registry import button
from bot.play.core.results import USUAL, Result
from bot.play.rolls import acting, offers
from rules.actors.protocol import Sheets
from rules.base.card import Card, Menu
from rules.base.errors import Refusal
from rules.base.text import bold, shortened
from rules.dice.cup import not_needed
from rules.rolls import checks
from rules.rolls.language import wording
from rules.rolls.language.said_options import Reader
from rules.rolls.protocol import Rolls
from rules.rolls.together import contests
from rules.rolls.together.contests import Challenge, Contest, Side
from rules.state.actors import Actor, Character
from rules.state.requests import Request
from rules.state.world import World

OPEN = "contest"
MOST_KEPT = 10
CALLED_OFF = "This contest is off: one side has left the game. /contest starts another."


def contest(context: Context, against: str, request: Request, versus: str, as_: str, rolled: str) -> Result:
    world, actor = context.world, context.roller(as_)
    opponent = None if contests.is_flat_bonus(against) else world.find(against)
    if opponent is actor:
        raise Refusal(f"{actor.name} cannot oppose themselves. Name someone else, or a bonus such as +3.")
    if opponent and not versus:
        request.what, versus = Reader(world, opponent).sides(request.what)
    request, rolled = wording.read(world, actor, request, wording.OF_ANY_ROLL, rolled)
    request.actor, request.by_gm = actor.id, context.is_gm
    tape = context.entered(rolled)
    answer = Request(kind="check", what=request.what, using=request.using, bonus=against)
    if versus and not opponent:
        if Rolls.of(world).reads_as_check(world, None, versus):
            answer.what, answer.using = versus, ""
        else:
            world.card.note(f"Not counted: {shortened(versus, 50)}. The opponent rolls with {against} alone.")
    if opponent:
        answer = wording.read(world, opponent, contests.answering(world, opponent, request, versus), ()).request
    answer.by_gm = context.is_gm
    if isinstance(opponent, Character) and not (request.secret and context.controls(opponent)):
        return _challenge(context, actor, opponent, Challenge(request=request, answer=answer, tape=tape))
    settle(context, Contest(sides=(Side(request=request), Side(request=answer)), entered=tape.spare))
    return USUAL


def settle(context: Context, contest: Contest, challenge: str = "") -> None:
    world, request = context.world, contest.sides[0].request
    if challenge:
        world.records.drop(f"{OPEN}:{challenge}")
    for made in contests.settle(world, contest):
        if made.succeeded:  # the winner has no use for a bonus
            made.modifiers = [m for m in made.modifiers if m.verdict != "waiting" or m.value < 0]
    for deed in world.deeds:
        wording.name_unread(world, deed.request)
    if any(roll.entered for roll in world.rolls):
        context.card.footer.append(BY_HAND)
    context.card.footer += not_needed(contest.entered)
    if request.secret:
        acting.seal(context, request, world.present(request.actor).name)
    context.card.offers += offers.for_every_deed(world)


def _challenge(context: Context, actor: Actor, opponent: Character, challenge: Challenge) -> Result:
    world, request = context.world, challenge.request
    if request.secret and (request.secret != "blind" or not world.game.gms):
        raise Refusal(f"{opponent.name}'s player rolls too, so only secret:blind, in a game with a GM, can hide it.")
    meeting.openly(world, actor)
    _rehearse(context, challenge)
    id, challenge.action = world.new_id(), context.number
    world.records.put_newest(OPEN, id, challenge, MOST_KEPT)
    card, key = _draw(world, id), f"{OPEN}:{id}"
    assert card
    card.summary, card.pings = card.lines[0], dict.fromkeys(opponent.players, "roll")
    if not (request.secret or world.hides(actor)):
        world.card = card
        return Result(live=key)
    world.card.private, world.card.summary = True, card.summary  # a public reply's header would show the options
    world.card.say(f"Waiting for {opponent.name} to roll.")
    return Result(posts=[card], live=key)


@live_cards.draws(OPEN)
def _draw(world: World, id: str) -> Card | None:
    challenge = world.records.get(f"{OPEN}:{id}", Challenge)
    if challenge is None:
        return None
    actor, opponent = world.in_play(challenge.request.actor), world.in_play(challenge.answer.actor)
    if not (actor and opponent):
        return Card([CALLED_OFF], "quiet")
    request = challenge.request
    about = " ".join(filter(None, [request.using, "" if request.secret else request.what]))
    card = Card([f"{bold(actor.name)} challenges {bold(opponent.name)}{f' ({about})' if about else ''}"])
    card.say(f"Both roll when {opponent.name}'s player, or the GM, presses Roll.")
    card.offer("Roll", "contest", id, style="main")
    if challenge.action:
        card.offer("Undo", "undo", challenge.action)
    if others := Sheets.of(world).words(world, opponent, "using", "contest"):
        card.menus.append(Menu("Or roll with…", "contest_with", (id,), others))
    return card


def _rehearse(context: Context, challenge: Challenge) -> None:
    """A slip in either request, or an impossible face, is the challenger's to see. Nothing is logged."""
    world = context.world
    contests.plan(world, challenge.answer)
    planned = contests.plan(world, challenge.request)
    if challenge.tape.spare:
        with world.rolling(challenge.tape):
            checks.roll(world, planned)
        world.rolls.pop()


@button("contest")
@button("contest_with")
def answer(context: Context, id: str, using: str = "") -> Result:
    world = context.world
    challenge = world.records.get(f"{OPEN}:{id}", Challenge)
    if challenge is None:
        raise Refusal("That contest has been settled, or was taken back. /contest starts another.")
    actor, opponent = world.in_play(challenge.request.actor), world.in_play(challenge.answer.actor)
    if not (actor and opponent):
        raise Refusal(CALLED_OFF)
    context.control(opponent)
    live_cards.pressed(context, f"{OPEN}:{id}")
    challenge.answer.using = using or challenge.answer.using
    challenge.request.by_gm = context.is_gm  # what a secret card shows of a foe depends on who gets it
    sides = Side(request=challenge.request), Side(request=challenge.answer)
    settle(context, Contest(sides=sides, entered=challenge.tape.spare, answered=True), id)
    if opponent.players and context.caller.user not in opponent.players:
        context.card.footer.append(BY_GM)
    # Where the result does not take the challenge's place, as when it is secret, redone or made from /todo.
    over = Card([f"{bold(actor.name)} and {bold(opponent.name)} have rolled."], "quiet")
    edits = [Edit(*known, over)] if (known := world.meta.cards.get(f"{OPEN}:{id}")) else []
    return Result(replaces=not challenge.request.secret, follows=challenge.action, edits=edits)
