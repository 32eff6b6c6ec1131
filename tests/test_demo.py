"""The README's first minute, in a real browser."""

import os

import pytest


@pytest.mark.skipif(not os.environ.get("BROWSER_TESTS"), reason="set BROWSER_TESTS=1; needs the dev extra and Chromium")
async def test_a_newcomer_gets_a_card_that_shows_its_working():
    from tests.harness.browser import open_demo

    async with open_demo() as demo:
        await demo.command("/character example")
        await demo.command("/condition add", name="Hexed")
        await demo.command("/use", ability="Strike to Kill")
        await demo.command("/attack", diff=4, rolled="12 4")
        card = await demo.newest_card()
        for words in ("19", "d20 (12) + 5 Attack + 5 Strike to Kill − 3 Hexed", "9 damage", "Role points 6/7"):
            assert words in card
        await demo.press("Undo")
        assert "undid" in await demo.newest_card()
