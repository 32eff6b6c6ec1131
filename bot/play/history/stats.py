"""How the bot's dice have fallen in a game, against fair ones."""

from collections import Counter
from dataclasses import dataclass, field

from bot.play.core.context import Context
from bot.play.core.journal import sight
from bot.play.core.registry import reads_much
from bot.play.core.results import Result
from bot.play.history import log
from bot.workers.odds_worker import OddsWorker
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold, counted, listed
from rules.dice.chances import fairness

EVERYONE = "everyone"
MOST_ACTIONS = 10_000
MOST_FACES = 200_000
MOST_DICE_SHOWN = 8


@dataclass
class _Count:
    faces: Counter[tuple[int, int]] = field(default_factory=Counter)  # by sides and face
    by_hand: int = 0
    secret: bool = False  # it holds faces that not everyone may see
    cut_short: bool = False


@reads_much
async def stats(context: Context, worker: OddsWorker, who: str, die: int | None) -> Result | None:
    card, rollers = context.card, _rollers(context, who)
    count = await _count(context, rollers)
    card.title, card.private = f"Dice of {listed(rollers) or 'the whole table'}", count.secret
    tallies = [tally for tally in fairness.tally(count.faces) if die in (None, tally.sides)]
    tallies.sort(key=lambda tally: tally.sides != 20)
    if count.by_hand:
        card.footer.append(f"Left out: {counted(count.by_hand, 'face')} entered by hand")
    if count.cut_short:
        card.footer.append("Only the newest part of this long log was counted")
    if not tallies:
        card.say(f"The bot has rolled no {f'd{die}' if die else 'dice'} for them yet, so there is nothing to judge.")
        return None
    first = tallies[0]
    card.say(bold(first.summary), *(tally.summary for tally in tallies[1:MOST_DICE_SHOWN]))
    each = " · ".join(f"{bold(face)}: {seen}" for face, seen in zip(first.faces, first.counts, strict=True))
    card.sections.append((f"Each face of the {first.die} (fair is {first.expected:,.1f})", each))
    if tallies[1:]:
        card.footer.append("The die option charts another die")

    async def chart() -> None:
        try:
            card.files["faces.png"] = (await worker.faces(first)).png
        except Refusal:
            card.note("The bot is too busy to draw the chart. Try again in a moment.")

    return Result(afterwards=chart)


def _rollers(context: Context, who: str) -> list[str]:
    """Names. None at all stands for the whole table."""
    if names.fold(who) == EVERYONE:
        return []
    if who:
        return [actor.name for actor in context.world.find_all(who)]
    return [context.active.name] if context.active and not context.is_gm else []


async def _count(context: Context, rollers: list[str]) -> _Count:
    """An undone roll was still rolled. One that a Fix replaced is counted in its new entry."""
    count, actions, faces = _Count(), 0, 0
    reader, onlookers = context.reader, context.onlookers
    async for entry, body in log.newest_first(context):
        if actions >= MOST_ACTIONS or faces >= MOST_FACES:
            count.cut_short = True
            break
        actions += 1
        in_public = len(sight(entry, body, onlookers).rolls)
        rolls = [] if body.replaced_by else sight(entry, body, reader).rolls
        for roll in rolls:
            faces += len(roll.dice)
            if not rollers or roll.character in rollers:
                count.faces.update(list(zip(roll.sides, roll.dice, strict=False))[roll.entered :])
                count.by_hand += roll.entered
                count.secret |= len(rolls) > in_public
    return count


def whose(context: Context) -> list[str]:
    return [EVERYONE, "party", *(actor.name for actor in context.world.listed if context.knows_of(actor))]
