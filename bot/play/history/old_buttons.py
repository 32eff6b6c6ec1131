"""The Fix and topic buttons that version 1 put on contests and investigations. They lead to the one Fix."""

from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.play.history import fixing, version_1


async def _slot(context: Context, number: str, place: str) -> str:
    slots = list(version_1.replayable(context, await context.earlier(number)).trace.deeds)
    return slots[int(place)] if int(place) < len(slots) else place


@button("contest_fix")
@reads
async def fix_form(context: Context, number: str, place: str) -> Result:
    return await fixing.fix_form(context, number, await _slot(context, number, place))


@button("contest_fixed")
async def fix(context: Context, number: str, place: str, **fields: str) -> Result:
    return await fixing.fix(context, number, await _slot(context, number, place), **fields)


@button("contest_topic")
async def add_topic(context: Context, number: str, place: str, topic: str) -> Result:
    return await fixing.add_topic(context, number, topic, await _slot(context, number, place))


@button("study_topic")
async def add_study_topic(context: Context, id: str, step: str, topic: str) -> Result:
    return await fixing.add_topic(context, step, topic)
