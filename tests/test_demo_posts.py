"""`/say` in the demo's page."""

from tests.test_demo import demo, pytestmark  # noqa: F401


async def test_a_post_is_refused_mended_and_shown_in_its_characters_voice(demo):  # noqa: F811
    await demo.command("/say", text="I count my arrows [[1d0]]")
    before = await demo.newest_id()
    await demo.press("Mend")
    await demo.submit({"Text of your post": "I count my arrows [[1d1+41]]"})
    post = next(card for card in await demo.cards_after(before) if "I count my arrows" in card)
    assert "Robin Hood" in post and "42" in post
