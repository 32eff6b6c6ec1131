"""`/contest`: at once against a bonus or an NPC, and at the other player's press against a character."""

from bot.play.core.context import BY_GM, BY_HAND, Context
from bot.play.core.journal import Body, may_see
from bot.play.core.registry import button, reads
from bot.play.history import undo
from bot.play.rolls import acting
from bot.store import Entry
from rules.actors.protocol import Sheets
from rules.base.card import Card, Form, Menu
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.rolls import checks, contests, modifiers
from rules.rolls.contests import Challenge, Contest, Side
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor, Character
from rules.state.requests import Request
from rules.state.rolls import Roll

OPEN = "contest"
SETTLED = "aside:contest"  # by the number of its entry, for Fix
MOST_KEPT = 10
MOST_TOPIC_BUTTONS = 3  # for each side
_FIXABLE = ("using", "what", "bonus")


def contest(context: Context, against: str, request: Request, versus: str, as_: str, rolled: str) -> None:
    world, actor, tape = context.world, context.roller(as_), context.entered(rolled)
    request.actor, request.by_gm = actor.id, context.is_gm
    opponent = None if contests.is_flat_bonus(against) else world.find(against)
    if opponent is actor:
        raise Refusal(f"{actor.name} cannot oppose themselves. Name someone else, or a bonus such as +3.")
    answer = contests.answering(world, opponent, request, versus) if opponent else Request(kind="check", bonus=against)
    answer.by_gm = context.is_gm
    if isinstance(opponent, Character) and not (request.secret and context.controls(opponent)):
        _challenge(context, actor, opponent, Challenge(request=request, answer=answer, tape=tape))
    else:
        _settle(context, Contest(sides=(Side(request=request), Side(request=answer)), entered=tape.spare))


def _settle(context: Context, contest: Contest) -> None:
    world, request = context.world, contest.sides[0].request
    throw = contests.settle(world, contest)
    world.records.put_newest(SETTLED, str(context.number), contest, MOST_KEPT)
    if any(roll.entered for roll in world.rolls):
        context.card.footer.append(BY_HAND)
    if request.secret:
        acting.seal(context, request, world.present(request.actor).name)
    # A bonus has nothing to fix, and a hidden foe's buttons would name its modifiers.
    shown = {place: made for place, made in enumerate(throw) if contest.sides[place].request.actor and not made.veiled}
    for place, made in shown.items():
        context.card.offer(f"Fix {made.character}" if len(shown) > 1 else "Fix", "contest_fix", context.number, place)
    for place, made in shown.items():
        _offer_topics(context, made, place, f"{made.character}: " if len(shown) > 1 else "")


def _offer_topics(context: Context, made: Roll, place: int, whose: str) -> None:
    """The winner has no use for a bonus."""
    waiting = {modifier.source: modifier for modifier in made.modifiers if modifier.verdict == "waiting"}
    telling = [modifier for modifier in waiting.values() if not (made.succeeded and modifier.value > 0)]
    for modifier in telling[:MOST_TOPIC_BUTTONS]:
        label = f"{whose}{modifier.source} {modifiers.size(modifier)}?"
        context.card.offer(label, "contest_topic", context.number, place, modifier.why)


def _challenge(context: Context, actor: Actor, opponent: Character, challenge: Challenge) -> None:
    world, request = context.world, challenge.request
    if request.secret and (request.secret != "blind" or not world.game.gms):
        raise Refusal(f"{opponent.name}'s player rolls too, so only secret:blind, in a game with a GM, can hide it.")
    _rehearse(context, challenge)
    id = world.new_id()
    world.records.put_newest(OPEN, id, challenge, MOST_KEPT)
    about = " ".join(filter(None, [request.using, "" if request.secret else request.what]))
    context.summary = f"{bold(actor.name)} challenges {bold(opponent.name)}{f' ({about})' if about else ''}"
    card = context.card
    if request.secret or world.hides(actor):  # a public reply's header would show the options
        card.private = True
        card.say(f"Waiting for {opponent.name} to roll.")
        card = Card()
        context.reply.posts.append(card)
    card.say(context.summary, f"Both roll when {opponent.name}'s player, or the GM, presses Roll.")
    card.pings |= dict.fromkeys(opponent.players, "roll")
    card.offer("Roll", "contest", id, style="main")
    if others := Sheets.of(world).words(world, opponent, "using", "contest"):
        card.menus.append(Menu("Or roll with…", "contest_with", (id,), others))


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
def answer(context: Context, id: str, using: str = "") -> None:
    world = context.world
    challenge = world.records.get(f"{OPEN}:{id}", Challenge)
    if challenge is None:
        raise Refusal("That contest has been settled, or was taken back. /contest starts another.")
    opponent = context.control(world.present(challenge.answer.actor))
    world.records.drop(f"{OPEN}:{id}")
    challenge.answer.using = using or challenge.answer.using
    challenge.request.by_gm = context.is_gm  # what a secret card shows of a foe depends on who gets it
    sides = Side(request=challenge.request), Side(request=challenge.answer)
    _settle(context, Contest(sides=sides, entered=challenge.tape.spare, answered=True))
    if opponent.players and context.caller.user not in opponent.players:
        context.card.footer.append(BY_GM)
    context.reply.replaces = not challenge.request.secret


async def _fixable(context: Context, number: str, place: str) -> tuple[Entry, Contest, Request]:
    """Each side is its own player's to fix, whoever pressed Roll."""
    entry = await context.earlier(number)
    contest = context.world.records.get(f"{SETTLED}:{number}", Contest)
    if contest is None or entry.undone:
        raise Refusal("That contest was changed or undone, or is too old to fix.")
    if not may_see(entry, Body.of(entry), context.caller.user, gm=context.is_gm):
        raise Refusal("That roll is not yours to change.")
    request = contest.sides[int(place)].request
    context.control(context.world.present(request.actor))
    return entry, contest, request


@button("contest_fix")
@reads
async def fix_form(context: Context, number: str, place: str) -> None:
    _, _, request = await _fixable(context, number, place)
    blanks = [blank for blank in Rolls.of(context.world).fixable(request) if blank.key in _FIXABLE]
    context.reply.form = Form("Fix it, with the same dice", "contest_fixed", (number, place), blanks)


@button("contest_fixed")
async def fix(context: Context, number: str, place: str, **fields: str) -> None:
    entry, contest, request = await _fixable(context, number, place)
    if fields.get("what", request.what) != request.what:
        request.topics = []
    contest.sides[int(place)].request = Request.model_validate(request.model_dump() | fields)
    await _replay(context, entry, contest)


@button("contest_topic")
async def add_topic(context: Context, number: str, place: str, topic: str) -> None:
    entry, contest, request = await _fixable(context, number, place)
    request.topics.append(topic)
    await _replay(context, entry, contest)


async def _replay(context: Context, entry: Entry, contest: Contest) -> None:
    """The new entry takes over the old one's steps, so one Undo takes back both."""
    records, earlier, old = context.world.records, undo.rewind_of(entry), Body.of(entry)
    records.drop(f"{SETTLED}:{entry.number}")
    still_open = set(records.keys(OPEN))
    await undo.revert(context, entry, [earlier.steps[earlier.deed]])
    context.rewind.steps[:0] = earlier.steps
    context.rewind.deed = len(context.rewind.steps)
    for answered in set(records.keys(OPEN)) - still_open:
        records.drop(answered)
    context.reply.replaces, context.author = True, entry.user
    _settle(context, contest)
    context.card.footer.append("Edited, with the same dice")
    old.replaced_by, entry.undone = context.number, True
    entry.body = old.text()
    await context.transaction.amend(entry)
