"""Checks an installed Rolepoint. Run it with that installation's Python, beside copies of tests/ and examples/."""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import migrations
from tests.harness import Table
from tests.harness.loopback import LoopbackDiscord

ROLEPOINT = Path(sys.executable).with_name("rolepoint")


def check_the_terminal() -> None:
    assert "42" in subprocess.check_output([ROLEPOINT, "roll", "40d1+2"], text=True)
    for pack in ("examples/starfarers.toml", "examples/step-dice.toml"):
        subprocess.run([ROLEPOINT, "check", pack], check=True, stdout=subprocess.DEVNULL)


async def check_the_bot(folder: Path) -> None:
    """Each game reads its own data files, and a chart is drawn in another process."""
    async with LoopbackDiscord.running(folder) as discord:
        await discord.start_bot()
        for system in ("intrigue", "afg", "protagonist", "bands"):
            table = await Table.join(discord)
            await table.gm("/game start", system=system)
            await table.player("/character example")
            assert await table.player.rolls("/check", what="nerve" if system == "bands" else "climbing")
        assert (await table.player("/odds", dice="2d6")).file.startswith(b"\x89PNG")
        assert await discord.stop_bot() == [0], discord.output()


assert Path(migrations.__file__).is_relative_to(sys.prefix), "this is the checkout, not the installation"
check_the_terminal()
with TemporaryDirectory() as scratch:
    asyncio.run(check_the_bot(Path(scratch)))
print("A roll, rolepoint check and the bot work.")
