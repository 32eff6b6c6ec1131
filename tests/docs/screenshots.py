"""Takes the manual's pictures in the demo: python -m tests.docs.screenshots. Needs the dev extra and Chromium."""

import asyncio
from pathlib import Path

from tests.harness.browser import PHONE, open_demo

IMAGES = Path(__file__).parents[2] / "docs" / "images"


async def main():
    async with open_demo() as demo:
        await demo.go_to("new-game")
        await demo.send("/character example")
        await demo.send("/condition add Hexed")
        await demo.send("/use Strike to Kill")
        await demo.send("/attack diff:4 rolled:12 4")
        await demo.screenshot(IMAGES / "attack.png", PHONE, card_only=True)
        await demo.go_to("fight")
        await demo.send("/init board")
        await demo.screenshot(IMAGES / "board.png", PHONE, card_only=True)


if __name__ == "__main__":
    asyncio.run(main())
