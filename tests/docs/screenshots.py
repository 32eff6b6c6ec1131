"""Takes the manual's pictures in the demo: python -m tests.docs.screenshots.

Needs the dev extra and Chromium. It replaces all the pictures or none.
"""

import asyncio
from pathlib import Path

from tests.harness.browser import PHONE, open_demo

IMAGES = Path(__file__).parents[2] / "docs" / "images"
TALL_PHONE = PHONE | {"height": 1200}  # so that no card is cut off
PATIENCE_SECONDS = 180  # for each step, on a busy machine
POST = "/say *The lamp gutters.* I go over the gate while the guard looks away [[climb diff 2 rolled 14]]."


async def picture(demo, *expected, messages=1):
    """Of the newest messages, which must say what the picture's alt text promises."""
    shown = "\n".join((await demo.messages.all_inner_texts())[-messages:])
    assert all(words.lower() in shown.lower() for words in expected), f"expected {expected} in:\n{shown}"
    await demo.pose()
    first, last = [await demo.messages.nth(place).bounding_box() for place in (-messages, -1)]
    clip = first | {"height": last["y"] + last["height"] - first["y"]}
    return await demo.page.screenshot(clip=clip, animations="disabled")


async def main():
    taken = {}
    async with open_demo(size=TALL_PHONE, patience=PATIENCE_SECONDS) as demo:
        taken["board"] = await picture(demo, "Robin Hood", "Ogre")
        await demo.send("/tracker Stress +2")
        await demo.send("/sheet")
        taken["sheet"] = await picture(demo, "Stress", "longbow")

        await demo.go_to("by-post")
        await demo.send(POST)
        taken["post"] = await picture(demo, "The lamp gutters", "d20 (14)", messages=2)
        await demo.send("/condition add Hexed")
        await demo.send("/use Strike to Kill")
        await demo.send("/attack diff:4 rolled:12 4")
        taken["attack"] = await picture(demo, "19", "d20 (12) + 5 Attack + 5 Strike to Kill − 3 Hexed", "9 damage")
    for name, png in taken.items():
        (IMAGES / f"{name}.png").write_bytes(png)


if __name__ == "__main__":
    asyncio.run(main())
