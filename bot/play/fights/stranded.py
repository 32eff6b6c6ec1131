"""A fight whose channel is gone. Nobody asks for this, so it is no use case and has no answer."""

from bot.play.core import runner
from bot.play.core.context import Context
from bot.play.core.messages import Caller
from bot.play.core.results import Result
from bot.store import Store
from rules import dice
from rules.fights import turns
from rules.state.game import Fight

KEY = "fight:"


async def fights_in(store: Store, guild: int) -> list[tuple[int, int]]:
    """The game and the channel of each."""
    return [(game, int(key.removeprefix(KEY))) for game, key in await store.keys_in(guild, KEY)]


async def end(store: Store, source: dice.Source, game: int, channel: int) -> None:
    async with store.write_game(game) as transaction:
        context = Context(Caller(user=0, channel=channel, place=None), store, transaction, source)
        if fight := context.world.records.get(f"{KEY}{channel}", Fight):
            turns.finish(context.world, fight)
            context.card.summary = "The fight ends, as its channel was deleted"
            await runner.finish(context, Result(anonymous=True, undo="never", final="/init start begins another."))
