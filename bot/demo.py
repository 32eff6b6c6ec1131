"""`rolepoint demo`: the real cogs and a throwaway database on a simulated server in the browser."""

import asyncio
import random
import sys
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import Rolepoint
from bot.service import stop_on_signals
from bot.settings import Settings
from bot.simulator import Page, PortUnavailable, Simulator
from bot.store import Store

WELCOME = """\
The demo is running at {url}

You are Player 1. Type or paste these in the message box:

  /character example
  /condition add Hexed
  /use Strike to Kill
  /attack diff:4

"Viewing as" switches to the GM or another player, and /help says what each can do.
Nothing leaves this computer and nothing is kept. Ctrl-C ends the demo."""


def main(port: int | None, open_browser: bool) -> int:
    """Serve the demo until it is interrupted, and return the exit status."""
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
        simulator = Simulator(Rolepoint(store, _demo_settings(), random.SystemRandom()))
        await simulator.start()
        stack.push_async_callback(simulator.stop)
        channel, viewers = await _set_the_table(simulator)
        page = await stack.enter_async_context(simulator.preview(channel, viewers, port))
        print(WELCOME.format(url=page.url), flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        await _until_ended(page, stopped)


def _demo_settings() -> Settings:
    """The defaults alone: a real deployment's shards, test server and health port must not leak in."""
    return Settings.model_construct()


async def _set_the_table(simulator: Simulator) -> tuple[int, list[int]]:
    """Start a game, and return its channel and its people. Player 1 comes first and has no character yet."""
    server = simulator.add_server("Rolepoint demo")
    channel = simulator.add_channel(server, "adventure")
    gm = simulator.add_member(server, "GM", manages_channels=True)
    players = [simulator.add_member(server, f"Player {seat}") for seat in (1, 2, 3)]
    await simulator.run_command(gm, channel, "game start")
    await simulator.run_command(players[1], channel, "character new", name="Wren", quick="Rogue", level=3)
    await simulator.run_command(players[2], channel, "character new", name="Odo", quick="Cleric", level=3)
    await simulator.run_command(players[0], channel, "help")
    return channel, [*players, gm]


async def _until_ended(page: Page, stopped: asyncio.Event) -> None:
    closing = asyncio.create_task(page.closed())
    closing.add_done_callback(lambda _: stopped.set())
    try:
        await stopped.wait()
    finally:
        closing.cancel()
