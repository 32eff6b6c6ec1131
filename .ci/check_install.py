"""Checks an installed Rolepoint. Run it with that installation's Python, away from the checkout."""

import asyncio
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import migrations
from bot.store import Place, Store

ROLEPOINT = Path(sys.executable).with_name("rolepoint")


async def check_migrations() -> None:
    assert Path(migrations.__file__).is_relative_to(sys.prefix), "this is the checkout, not the installation"
    store = await Store.open("sqlite:///installed.db")
    async with store.write(Place(guild=1, channel=2)) as transaction:
        await transaction.create_game(2)
    await store.close()


def check_roll() -> None:
    assert "42" in subprocess.check_output([ROLEPOINT, "roll", "40d1+2"], text=True)


async def check_demo() -> None:
    demo = await asyncio.create_subprocess_exec(ROLEPOINT, "demo", "--no-browser", stdout=subprocess.PIPE)
    try:
        welcome = await asyncio.wait_for(demo.stdout.readline(), 120)
        address = re.search(r"http://(127\.0\.0\.1|localhost):\d+\S*", welcome.decode())
        assert address, f"the demo gave no address: {welcome!r}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(address[0], timeout=30) as page:
            assert b"<html" in page.read().lower()
    finally:
        if demo.returncode is None:
            demo.terminate()
    assert await demo.wait() == 0


asyncio.run(check_migrations())
check_roll()
asyncio.run(check_demo())
print("The migrations, a roll and the demo work.")
