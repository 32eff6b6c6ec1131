"""Importing a game inside one action, which holds the writer for as long as the file takes to read."""

from bot.play.core.context import Context
from bot.play.core.results import Result
from bot.play.games import reading, restoring


async def restore(sitting: Context, upload: bytes, *, channels: restoring.Channels) -> Result:
    site = await restoring.site_of(sitting, channels)
    return await restoring.write_in(sitting, site, reading.read([upload], site))
