"""`rolepoint demo`: the real cogs and a throwaway database on a simulated server in the browser."""

import asyncio
import random
import sys
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import Rolepoint
from bot.demo import portraits, scenes
from bot.demo.stage import Stage
from bot.service import spare_the_collector, stop_on_signals
from bot.settings import Settings
from bot.simulator import Page, PortUnavailable, Simulator
from bot.store import Store
from cogs.timekeeper import Timekeeper

TICK_SECONDS = 1
WELCOME = """\
The demo is running at {url}

You are Player 1, who plays Robin Hood, and it is your turn. Press Attack, or type or paste:

  /condition add Hexed
  /attack Ogre with:Strike to Kill

"View as" switches to the GM or another player, and /help says what each would do next.
The other channels show more. Nothing leaves this computer and nothing is kept. Ctrl-C ends the demo."""


def main(port: int | None, open_browser: bool) -> int:
    """Serve the demo until it is interrupted, and return the exit status."""
    spare_the_collector()
    try:
        with TemporaryDirectory(prefix="rolepoint-demo-") as folder, suppress(KeyboardInterrupt):
            asyncio.run(_serve(Path(folder) / "demo.db", port, open_browser))
    except PortUnavailable:
        print(f"The demo cannot listen on port {port}. Choose another, or leave the port out.", file=sys.stderr)
        return 1
    return 0


async def _serve(database: Path, port: int | None, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        stopped = stop_on_signals()
        store = await Store.open(f"sqlite+aiosqlite:///{database}")
        stack.push_async_callback(store.close)
        bot = Rolepoint(store, _demo_settings(), random.SystemRandom())
        simulator = Simulator(bot)
        simulator.keep_real_time()
        await simulator.start()
        stack.push_async_callback(simulator.stop)
        stage = Stage(bot, simulator)
        stops = await stage.play(scenes.ALL)
        preview = simulator.preview(stops[0].channel, stage.people, port, stops, portraits.picture_for)
        page = await stack.enter_async_context(preview)
        print(WELCOME.format(url=page.url), flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        await _until_ended(page, stopped, Timekeeper(bot))


def _demo_settings() -> Settings:
    """The defaults alone: a real deployment's shards, test server and health port must not leak in."""
    return Settings.model_construct()


async def _until_ended(page: Page, stopped: asyncio.Event, timekeeper: Timekeeper) -> None:
    """Deadlines are looked for here, since the simulator never wakes a long sleep."""
    closing = asyncio.create_task(page.closed())
    closing.add_done_callback(lambda _: stopped.set())
    try:
        while not stopped.is_set():
            await timekeeper.meet_due()
            with suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), TICK_SECONDS)
    finally:
        closing.cancel()
