"""The demo in a real browser, on a phone's screen: every line that we teach is typed and pasted."""

import os
import re

import pytest

from tests.test_typed_lines import banner_lines, readme_lines

pytestmark = pytest.mark.skipif(
    not os.environ.get("BROWSER_TESTS"), reason="set BROWSER_TESTS=1; needs the dev extra and Chromium"
)
WORKING = r"against 14\s+d20 \(\d+\) \+ 5 Attack \+ 5 Strike to Kill − 3 Hexed"


@pytest.fixture
async def demo():
    from tests.harness.browser import PHONE, open_demo

    async with open_demo(size=PHONE) as demo:
        yield demo


async def in_view(locator):
    from playwright.async_api import expect

    await expect(locator).to_be_in_viewport(ratio=0.9)


async def test_the_readme_typed_gives_a_card_that_shows_its_working(demo):
    await in_view(demo.messages.last.get_by_role("button", name="Make a character"))
    for line in readme_lines():
        await demo.send(line)
    assert re.search(WORKING, await demo.newest_card())
    await in_view(demo.messages.last.get_by_role("button", name="Undo"))
    await demo.press("Undo")
    assert "undid" in await demo.newest_card()

    await demo.type_command("/attack")
    await in_view(demo.page.locator("#send-message"))
    await demo.page.keyboard.type("diff:4")
    await demo.enter()
    assert re.search(WORKING, await demo.newest_card())

    await demo.type_command("/condition add")
    await demo.page.keyboard.type("Prone duration:3 rounds")
    await demo.enter()
    assert "Prone (3 rounds)" in await demo.newest_card()

    await demo.command("/attack", diff=4, rolled="12 4")
    assert "d20 (12)" in await demo.newest_card()
    # Without a click on the box, and without waiting for any answer.
    await demo.page.keyboard.type("/roll 1d1+40\n/party\n/roll 1d1+50\n/roll unfini")
    await demo.messages.filter(has_text="d1 (1) + 50").wait_for()
    assert await demo.messages.filter(has_text=re.compile(r"d1 \(1\) \+ 40|used /party")).count() == 2
    assert await demo.box.input_value() == "/roll unfini"


async def test_the_banner_pasted_whole_runs_and_a_slip_is_answered_in_private(demo):
    await demo.box.click()
    await demo.paste("\n".join(f"  {line}" for line in banner_lines()))
    await demo.enter()
    assert re.search(WORKING, await demo.newest_card())

    await demo.type_command("/attack")
    await demo.paste("dif:4")
    await demo.enter()
    assert "Did you mean diff?" in await demo.newest_card()
    await demo.send("well met")
    await demo.view_as("GM")
    assert await demo.messages.filter(has_text="dif:4").count() == 0
    assert "well met" in await demo.newest_card()
    await demo.send("/init start foes:2 goblin 1, ogre 4")
    shown = "".join(await demo.messages.all_inner_texts())
    assert all(foe in shown for foe in ("Goblin 2", "Ogre"))


async def test_each_line_of_help_runs_or_opens_its_options(demo):
    await demo.view_as("GM")
    await demo.send("/character example")
    await demo.send("/help")
    spans = await demo.messages.last.locator("code").all_inner_texts()
    lines = [line for span in spans for line in re.split(r", (?=/)", span) if line.startswith("/")]
    assert "/check sneak past the guard" in lines
    picked = demo.page.locator(".command-chip")
    for number, line in enumerate(lines):
        before = await demo.newest_id()
        await demo.box.click()
        await (demo.paste(line) if number % 2 else demo.page.keyboard.type(line))
        await demo.page.keyboard.press("Enter")
        await picked.or_(demo.page.locator(f'[data-message-id="{before}"] ~ .channel-message')).first.wait_for()
        await demo.ready()
        if await picked.count():
            assert (await picked.inner_text()).startswith(line)
            await demo.page.locator(".command-context-close").click()
            await demo.box.fill("")
        else:
            answers = await demo.cards_after(before)
            assert not any("Not run" in answer or answer.endswith(line) for answer in answers), answers
