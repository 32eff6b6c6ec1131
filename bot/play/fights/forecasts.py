"""`/encounter odds`."""

import asyncio

from bot.play.core.context import Context
from bot.play.core.registry import reads
from bot.play.core.results import Result
from bot.workers.odds_worker import OddsWorker
from rules.base.errors import Refusal
from rules.base.text import agreeing, large, listed, plain
from rules.fights import foes, rehearsal, turns

FEWEST_FIGHTS = 200
SHARES = 2  # processes that play them side by side
HOW = (
    "Played on a copy, from everyone's present hit points, with plain attacks, the foes' moves and no abilities. "
    "Each character attacks one foe until it falls. Nothing has changed."
)


@reads
def encounter_odds(context: Context, worker: OddsWorker, typed_foes: str, who: str) -> Result:
    """Nothing done to this world is saved. The fights are played after the game has been let go."""
    context.require_gm("see an encounter's odds")
    world, card = context.world, context.card
    card.private = True
    for fight in world.fights:
        world.records.drop(f"fight:{fight.channel}")
    named = {actor.id: actor for actor in (*turns.party_side(world, who), *foes.read(world, typed_foes))}.values()
    if fallen := [actor.name for actor in named if actor.down]:
        card.note(f"{agreeing(fallen, 'is', 'are')} down, and so left out.")
    everyone = [actor for actor in named if not actor.down]
    party, opposition = ([actor for actor in everyone if actor.foe == side] for side in (False, True))
    if not opposition:
        raise Refusal("Name some foes who are standing, such as foes:5 goblin 1, ogre 4.")
    if not party:
        raise Refusal("Nobody of the party is there to fight them. Name some with who, or make a character.")
    sides = f"{listed(foes.roll_call(party))} against {listed(foes.roll_call(opposition))}"
    records = rehearsal.stage(world, everyone)

    async def work() -> None:
        headline, lines = rehearsal.describe(await _played(worker, records))
        card.say(large(plain(headline)), sides, *lines)
        card.footer.append(HOW)

    return Result(afterwards=work)


async def _played(worker: OddsWorker, records: dict[str, str]) -> rehearsal.Tally:
    shares = (worker.fights(records, FEWEST_FIGHTS // SHARES) for _ in range(SHARES))
    tally = rehearsal.Tally()
    for share in await asyncio.gather(*shares, return_exceptions=True):
        if isinstance(share, BaseException):
            raise share
        tally.add(rehearsal.Tally.model_validate(share))
    return tally
