"""Plays in Chromium the demo that a command starts: check_demo.py COMMAND... Run it with the checkout's Python."""

import asyncio
import sys

from playwright.async_api import expect

from tests.harness.browser import open_demo


async def check(command: list[str]) -> None:
    async with open_demo(command) as demo:
        await demo.send("/sheet")
        assert "Robin Hood" in await demo.newest_card()
        portrait = demo.messages.last.locator(".media-lightbox-trigger img").first
        await expect(portrait).to_be_visible()
        await expect(portrait).not_to_have_js_property("naturalWidth", 0)


asyncio.run(check(sys.argv[1:]))
print("The demo works, with its pictures.")
