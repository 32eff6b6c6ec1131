"""Takes the manual's pictures in the demo: python -m tests.docs.screenshots.

Needs the dev extra, Chromium and a colour emoji font, such as Debian's fonts-noto-color-emoji.
"""

import asyncio
from pathlib import Path

from tests.harness.browser import PHONE, open_demo

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TALL_PHONE = PHONE | {"height": 1200}  # so that no card is cut off
POST = "/say *The lamp gutters.* I go over the gate while the guard looks away [[climb diff 2 rolled 14]]."


async def picture(demo, name, messages=1):
    """Of the newest messages."""
    path = IMAGES / f"{name}.png"
    await demo.screenshot(path, TALL_PHONE)
    first, last = [await demo.messages.nth(place).bounding_box() for place in (-messages, -1)]
    await demo.page.screenshot(path=path, clip=first | {"height": last["y"] + last["height"] - first["y"]})


async def main():
    async with open_demo() as demo:
        await demo.go_to("fight")
        await picture(demo, "board")
        await demo.send("/tracker Stress +2")
        await demo.send("/sheet")
        await picture(demo, "sheet")

        await demo.go_to("by-post")
        await demo.send(POST)
        await picture(demo, "post", messages=2)
        await demo.send("/condition add Hexed")
        await demo.send("/use Strike to Kill")
        await demo.send("/attack diff:4 rolled:12 4")
        await picture(demo, "attack")


if __name__ == "__main__":
    asyncio.run(main())
