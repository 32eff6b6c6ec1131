"""The demo in a real browser, on a phone's screen: what it offers is pressed, and what we teach is typed and pasted."""

import os
import re

import pytest

from tests.test_typed_lines import banner_lines, readme_lines

pytestmark = pytest.mark.skipif(
    not os.environ.get("BROWSER_TESTS"), reason="set BROWSER_TESTS=1; needs the dev extra and Chromium"
)
PICTURES_SHOWN = """() => {
  const pictures = [...document.querySelectorAll(".channel-message img")];
  return pictures.length && pictures.every((picture) => picture.naturalWidth);
}"""
BOX_ONCE_DRAWN = """() => {
  const box = document.querySelector("#channel-composer")?.getBoundingClientRect();
  return box?.height && box.toJSON();
}"""
SHORT_PHONE = {"width": 390, "height": 664}  # what a phone's browser leaves of its screen
WORKING = r"d20 \(\d+\) \+ 5 Attack \+ 5 Strike to Kill − 3 Hexed"


@pytest.fixture
async def demo():
    from tests.harness.browser import PHONE, open_demo

    async with open_demo(size=PHONE) as demo:
        yield demo


async def in_view(locator):
    from playwright.async_api import expect

    await expect(locator).to_be_in_viewport(ratio=0.9)


def newest_button(demo, label):
    return demo.page.locator(".message-components").get_by_role("button", name=label).last


async def test_the_opening_fight_is_played_by_presses_from_both_sides_of_the_table(demo):
    await in_view(newest_button(demo, "Attack"))
    await demo.press("Attack")
    await in_view(newest_button(demo, "Undo"))
    await in_view(demo.page.locator(".person", has_text="GM").get_by_label("was pinged"))
    await demo.view_as("GM")
    await in_view(newest_button(demo, "Go"))
    await demo.press("Go")
    await demo.view_as("Player 1")
    before = await demo.newest_id()
    await demo.press("Defend")
    assert "Robin Hood" in "".join(await demo.cards_after(before))

    await demo.go_to("prep")
    assert await demo.page.locator(".typist").inner_text() == "Try as GM"
    await demo.choose("Belfry")
    await demo.view_as("Player 2")
    shown = "".join(await demo.messages.all_inner_texts())
    assert "Ringer" in shown and "Towpath" not in shown and "Ogre" not in shown

    await demo.go_to("from-file")
    await in_view(newest_button(demo, "Roll"))
    await demo.press("Roll")
    assert re.search("Vex.*(Miss|hit)", await demo.newest_card(), re.DOTALL)
    for part in await demo.page.locator(".channel-tab, .person, #send-message").all():
        await in_view(part)


async def test_the_readme_typed_gives_a_card_that_shows_its_working(demo):
    for line in readme_lines():
        await demo.send(line)
    assert re.search(WORKING, await demo.newest_card())
    await in_view(newest_button(demo, "Undo"))
    await demo.press("Undo")
    assert await demo.messages.filter(has_text="undid").count()


async def test_a_command_is_picked_typed_or_hurried(demo):
    await demo.go_to("new-game")
    await demo.press("Play Robin Hood")
    await demo.type_command("/attack")
    await in_view(demo.page.locator("#send-message"))
    await demo.page.keyboard.type("diff:4")
    await demo.enter()
    assert "5 Attack" in await demo.newest_card()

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
    await demo.send("/init add foes:2 wolf 1, troll 4")
    shown = "".join(await demo.messages.all_inner_texts())
    assert all(foe in shown for foe in ("Wolf 2", "Troll"))


async def test_a_tap_on_help_or_on_a_line_to_try_puts_it_in_the_box(demo):
    await demo.go_to("new-game")
    await demo.page.locator(".line", has_text="/help").click()
    await demo.enter()
    await demo.messages.last.locator(".command-mention", has_text="/character example").click()
    await demo.enter()
    assert "Robin Hood" in await demo.newest_card()
    await demo.send("/help")
    await demo.messages.last.locator(".command-mention", has_text="/roll").click()
    await demo.page.keyboard.type("1d1+40")
    await demo.enter()
    assert "d1 (1) + 40" in await demo.newest_card()


async def test_posts_are_rolled_from_the_apps_menu_a_form_and_a_mention(demo):
    await demo.go_to("by-post")
    post = demo.messages.filter(has_text="lamp to gutter")
    assert await post.locator(".message-author").inner_text() == "Wren"
    assert await post.locator(".message-avatar img").evaluate("picture => picture.naturalWidth")
    await demo.page.locator(".apps").click()
    await demo.messages.last.filter(has_text=re.compile("Robin Hood.*d20", re.DOTALL)).wait_for()

    await demo.send("/say")
    await demo.page.keyboard.type("I count the bolts [[1d1+40]].")
    await demo.submit({})
    assert "41" in await demo.messages.filter(has_text="I count the bolts").last.inner_text()
    await demo.send("@Rolepoint 1d1+50")
    assert "d1 (1) + 50" in await demo.newest_card()


async def test_a_post_is_refused_mended_and_shown_in_its_characters_voice(demo):
    await demo.command("/say", text="I count my arrows [[1d0]]")
    before = await demo.newest_id()
    await demo.press("Fix the post")
    await demo.submit({"Text of your post": "I count my arrows [[1d1+41]]"})
    post = next(card for card in await demo.cards_after(before) if "I count my arrows" in card)
    assert "Robin Hood" in post and "42" in post


async def test_a_nudge_arrives_with_nobody_touching_the_page(demo):
    await demo.view_as("GM")
    await demo.send("/game settings nudge 5 seconds")
    await demo.messages.filter(has_text="Still waiting on Robin Hood").wait_for()


async def test_portraits_outlast_a_change_of_viewer_and_an_incomplete_address_says_so(demo):
    for viewer in ("GM", "Player 2"):
        await demo.view_as(viewer)
        await demo.page.wait_for_function(PICTURES_SHOWN)
        assert await demo.page.locator("#new-messages").is_hidden()
    await demo.page.goto(demo.page.url.partition("#")[0])
    await in_view(demo.page.get_by_text("This address is incomplete"))


async def test_a_reload_keeps_the_viewer_and_shows_the_whole_box_from_the_first(demo):
    await demo.go_to("prep")
    await demo.page.set_viewport_size(SHORT_PHONE)
    await demo.page.reload(wait_until="commit")
    box = await (await demo.page.wait_for_function(BOX_ONCE_DRAWN)).json_value()
    assert box["right"] <= SHORT_PHONE["width"] and box["bottom"] <= SHORT_PHONE["height"]
    await demo.ready()
    assert "Towpath" in await demo.newest_card()
    await in_view(demo.page.locator(".select-trigger").last)


async def test_a_long_fight_shows_every_portrait_and_fetches_no_font_that_it_does_not_use(demo):
    await demo.box.fill("\n".join(["/attack diff:4 rolled:12 4"] * 15))
    await demo.enter()
    await demo.view_as("GM")
    await demo.page.wait_for_function(PICTURES_SHOWN)
    await in_view(newest_button(demo, "Undo"))
    fonts = await demo.page.evaluate("[...document.fonts].filter((f) => f.status != 'unloaded').map((f) => f.family)")
    assert set(fonts) <= {"Noto Sans", "Noto Sans Mono", "Noto Color Emoji"}


async def test_an_answer_is_shown_to_someone_who_was_reading_earlier_messages(demo):
    await demo.box.fill("\n".join(["/roll 1d1"] * 55))
    await demo.enter()
    for ask in (lambda: demo.send("/roll 1d1+40"), lambda: demo.press("Again")):
        before = await demo.newest_id()
        await demo.page.get_by_text("Load earlier messages").click()
        await demo.page.get_by_text("Newer messages").wait_for()
        await ask()
        assert len(await demo.cards_after(before)) == 1
        await in_view(demo.messages.last)
