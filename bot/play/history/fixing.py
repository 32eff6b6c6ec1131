"""Fix and the topic buttons: change one deed of an action, and replay the action with the same dice."""

from dataclasses import dataclass, replace

from bot.play.core.context import EDITED, Context, Instead
from bot.play.core.journal import Body, Rewind, is_open, line_for, quoted
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.play.core.timeline import Step, Timeline
from bot.play.history import rewriting, version_1
from bot.store import Entry
from rules.base import names
from rules.base.card import Blank, Card, Form
from rules.base.errors import Refusal
from rules.base.model import HIGHEST_DIFF
from rules.base.text import clean, listed, mention, shortened, strike
from rules.content import amounts
from rules.rolls.language import wording
from rules.rolls.protocol import Rolls
from rules.rolls.together import asks
from rules.state.events import Event
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.trace import Deed
from rules.state.world import World

LONGEST_QUOTED = 200
_DIFFICULTY = ("diff", "tn", "targets", "damage")


@dataclass(frozen=True)
class Fixable:
    entry: Entry
    body: Body
    rewind: Rewind
    deed: Deed


async def fixable(context: Context, number: str, slot: str = "") -> Fixable:
    """A deed is for its author to change, for whoever plays its character, and for the GM."""
    entry = await context.earlier(number)
    if entry.undone:
        raise Refusal("That was undone.")
    body, rewind = Body.of(entry), version_1.replayable(context, entry)
    deeds = rewind.trace.deeds
    deed = deeds.get(slot) if slot else next(iter(deeds.values()), None)
    if deed is None or rewind.call is None:
        raise Refusal("That roll has been changed, or is too old to fix. It can still be undone: /undo.")
    actor = context.world.present(deed.request.actor)
    alone = len(deeds) == 1 and entry.user == context.caller.user
    if not (alone or context.controls(actor)):
        raise Refusal(f"{actor.name} is not yours. Only their player or the GM can change that roll.")
    if not is_open(entry, context.reader):
        raise Refusal("That roll is not yours to change.")
    return Fixable(entry, body, rewind, deed)


def _reserved(context: Context, roll: Fixable) -> set[str]:
    """What the GM set for a player's roll, or has fixed in it, is the GM's alone."""
    if context.is_gm:
        return set()
    call = asks.find(context.world, roll.deed.request.ask)
    set_by_another = roll.deed.request.ask or roll.entry.user != context.caller.user
    return {
        *roll.deed.ruled,
        *(_DIFFICULTY if set_by_another else ()),
        *(["using"] if call and call.request.using else []),
    }


def _blanks(context: Context, deed: Deed) -> list[Blank]:
    offered = Rolls.of(context.world).fixable(deed.request)
    left_out = Blank(
        "dropped", "Leave out", ", ".join(deed.request.dropped), "Modifiers that should not count, by name"
    )
    return [*(blank for blank in offered if not deed.fields or blank.key in deed.fields), left_out]


@button("fix")
@reads
async def fix_form(context: Context, number: str, slot: str = "") -> Result:
    roll = await fixable(context, number, slot)
    reserved = _reserved(context, roll)
    blanks = [
        replace(blank, label=f"{blank.label} (only the GM can change it)") if blank.key in reserved else blank
        for blank in _blanks(context, roll.deed)
    ]
    return Result(form=Form("Fix it, with the same dice", "fixed", (number, slot), blanks))


@button("fixed")
async def fix(context: Context, number: str, slot: str = "", **fields: str) -> Result:
    roll = await fixable(context, number, slot)
    blanks = {blank.key: blank for blank in _blanks(context, roll.deed)}
    typed = {key: text for key, text in fields.items() if key in blanks and text != clean(blanks[key].value)}
    changes = _read(roll, typed)
    changes |= _from_words(context.world, roll.deed, changes)
    changed = {*typed, *(key for key in _DIFFICULTY if changes.get(key) not in (None, ""))}
    if refused := [blanks[key].label if key in blanks else key for key in changed & _reserved(context, roll)]:
        raise Refusal(f"The GM set {listed(sorted(refused))} for that roll, and only the GM can change it.")
    return await _replay(context, roll, changes)


def _read(roll: Fixable, typed: dict[str, str]) -> dict[str, object]:
    changes: dict[str, object] = dict(typed)
    if "dropped" in typed:
        counted = [m.source for made in roll.body.rolls for m in made.modifiers if m.group != "base"]
        known = [*counted, *roll.deed.request.dropped]
        wanted = names.split_known(typed["dropped"], set(map(names.fold, known)))
        changes["dropped"] = [names.pick(name, known, "modifier on this roll") for name in wanted]
    if "diff" in typed:
        changes["diff"] = diff = amounts.whole(typed["diff"]) if typed["diff"] else None
        if not 0 <= (diff or 0) <= HIGHEST_DIFF:
            raise Refusal(f"A Diff runs from 0 to {HIGHEST_DIFF}. To make a roll easier than that, give it a bonus.")
        changes["tn"] = ""
    if "what" in typed:
        changes["topics"] = []
    return changes


def _from_words(world: World, deed: Deed, changes: dict[str, object]) -> dict[str, object]:
    """What the new words say takes the place of what the roll had, but a bonus joins those in its field."""
    if not changes.keys() & {"what", "bonus"}:
        return {}
    old = deed.request
    typed = Request.model_validate({"kind": old.kind, "bonus": old.bonus} | changes)
    takes = frozenset() if deed.fields or old.opponents else wording.options_of(old) & wording.TARGET
    said = wording.read(world, world.actor(old.actor), typed, takes).request
    moved: dict[str, object] = {key: value for key, value in said if value != getattr(typed, key)}
    return moved | ({"diff": said.diff, "tn": said.tn} if moved.keys() & wording.TARGET else {})


@button("topic")
async def add_topic(context: Context, number: str, topic: str, slot: str = "") -> Result:
    roll = await fixable(context, number, slot)
    if topic in roll.deed.request.topics:
        raise Refusal("That counts on the roll already.")
    return await _replay(context, roll, {"topics": [*roll.deed.request.topics, topic]})


@button("push")
async def push(context: Context, number: str, slot: str = "") -> Result:
    """The roll is made again, with some of its dice thrown afresh. That is within the rules, and so no edit."""
    roll = await fixable(context, number, slot)
    if roll.deed.request.pushed:
        raise Refusal("That roll has been pushed already.")
    return await _replay(context, roll, {"pushed": True, "edited": roll.deed.request.edited})


def _named(world: World, changes: dict[str, object]) -> list[str]:
    """Whom the new targets are, where they are plain names."""
    try:
        return [actor.id for actor in world.find_all(str(changes["targets"]))] if changes.get("targets") else []
    except Refusal:
        return []


async def _replay(context: Context, roll: Fixable, changes: dict[str, object]) -> Result:
    world, deed, entry = context.world, roll.deed, roll.entry
    if context.is_gm:
        deed.ruled = sorted({*deed.ruled, *(key for key in changes if key in _DIFFICULTY)})
    consenting = [c.id for c in world.listed_characters if context.controls(c)]
    changes.setdefault("edited", True)
    changes |= {"confirmed": True, "agreed": sorted({*deed.request.agreed, *consenting})}
    deed.request = Request.model_validate(deed.request.model_dump() | changes)
    deed.fixed = sorted({*deed.fixed, *changes})
    timeline = await Timeline.since(context, roll.rewind.place)
    step = timeline.step(entry)
    step.rewind, step.role = roll.rewind, "changed"
    follow_ons = timeline.follow_ons(step)
    for other in follow_ons:
        other.role = "follow_on"
    were = rewriting.moments(world)
    meant = _named(world, changes)
    try:
        await timeline.rewrite()
    except Instead as question:  # its answer would make a second roll, and leave this one standing
        raise Refusal(str(question)) from None
    if step.replay and meant and _named(step.replay.world, changes) not in (meant, []):
        raise Refusal("That target was not in the game when the roll was made. Undo it, and roll afresh.")
    await timeline.save()
    result = _retell(context, timeline, roll, step, follow_ons, were, pushing="pushed" in changes)
    roll.body.replaced_by, entry.undone = context.number, True
    entry.body = roll.body.text()
    await context.transaction.amend(entry)
    return result


def _retell(
    context: Context,
    timeline: Timeline,
    roll: Fixable,
    step: Step,
    follow_ons: list[Step],
    were: list[str],
    *,
    pushing: bool,
) -> Result:
    """The fixed card takes the place of the old one, and stays as secret as that was."""
    assert step.replay
    world, card = context.world, step.replay.card
    revealed = card.sealed and not roll.body.secret
    if revealed:
        card.private, card.secret, card.sealed, card.cover = False, None, False, ""
    elif card.secret == "me":
        card.secret = roll.body.secret
    summary = line_for(card, step.replay.world.events)
    last = step
    for other in follow_ons:
        if other.replay and not other.dropped and other.rewind.place[0] == step.rewind.place[0]:
            _fold_in(card, other)
            last = other
    if last.replay is not step.replay:
        assert last.replay
        last.replay.world.card, last.replay.world.rolls = card, step.replay.world.rolls + last.fresh_rolls
        last.replay.world.events = step.replay.world.events
    rewriting.adopt(context, timeline, last, were)
    if card.private and rewriting.moments(world) == were:
        card.news = []
    if roll.deed.request.edited and EDITED not in card.footer:
        card.footer.append(EDITED)
    lost = [
        f"This no longer applies, and costs nothing: {strike(_quoted(context, other.logged))}"
        for other in follow_ons
        if other.dropped
    ]
    notice = [*_turned(context, roll, step, summary, pushing=pushing), *lost]
    return replace(
        step.result,
        replaces=not revealed,
        spent=Card(["Fixed. The roll was revealed, so its new card is in the channel."], "quiet") if revealed else None,
        follow_ups=[Card(notice)] if notice else [],
        posts=(),
        edits=(),
        told_before=True,
        rewind=step.rewind,
        author=roll.entry.user,
    )


def _fold_in(card: Card, follow_on: Step) -> None:
    """A reaction that still applies goes on the fixed card, with the buttons that it left for the same blow."""
    assert follow_on.replay and follow_on.rewind.call
    said, pressed = follow_on.replay.card, follow_on.rewind.call.args
    card.say(*said.lines)
    card.outcome = None  # the reaction may have turned it
    card.news, card.pings = card.news + said.news, card.pings | said.pings
    card.offers = said.offers + [offer for offer in card.offers if [*map(str, offer.args[:2])] != pressed[:2]]


def _quoted(context: Context, entry: Entry) -> str:
    return quoted(entry, context.onlookers, LONGEST_QUOTED)


def _outcomes(rolls: list[Roll]) -> list[tuple[str | None, bool, str]]:
    return [(made.character, made.succeeded, made.band) for made in rolls if made.outcome]


def _struck(events: list[Event]) -> set[tuple[str, str]]:
    return {(event.kind, event.who) for event in events if event.kind in ("harmed", "defeated")}


def _turned(context: Context, roll: Fixable, step: Step, summary: str, *, pushing: bool) -> list[str]:
    """An edit tells nobody, so a changed outcome gets a line of its own."""
    assert step.replay
    rolls = step.replay.world.rolls
    before, after = _outcomes(roll.body.rolls), _outcomes(rolls)
    as_before = all(old == new for old, new in zip(before, after, strict=False)) and bool(before) == bool(after)
    if as_before and _struck(roll.body.events) == _struck(step.replay.world.events):
        return []
    who = mention(context.caller.user)
    if not context.card.secret:
        now = shortened(summary, LONGEST_QUOTED)
        return [
            f"{who} {'pushed' if pushing else 'fixed'} a roll, and its outcome changed.",
            strike(_quoted(context, roll.entry)),
            now,
        ]
    by_player = not (pushing or context.is_gm)  # a push is made once, and so finds no number
    probing = by_player and any(made.hidden_tn for made in (*roll.body.rolls, *rolls))
    return [f"{who} fixed a secret roll against a hidden number, and its outcome changed."] if probing else []
