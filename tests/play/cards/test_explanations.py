"""A number on a card says where it comes from, and what was left out is named."""

from tests.play.fights.helpers import begin
from tests.play.scored import seat


async def test_a_target_number_says_where_it_comes_from(table, robin):
    assert "against 15 (default)" in await robin("/check", what="climb", rolled="9")
    assert "against 12 (Diff 2)" in await robin("/check", what="climb", diff=2, rolled="9")
    assert "against 12 (Diff 2)" in await robin("/save", what="poison", diff=2, rolled="9")
    assert "against 12 (" not in await robin("/check", what="climb", tn="12", rolled="9")
    assert "Diff 2 + 10" in await robin.press("Roll", on=await table.gm("/ask", what="climb", diff=2))


async def test_armor_that_does_not_count_is_named_and_stays_out_of_the_log(robin):
    idle = "(only against melee and ranged attacks)"
    assert idle in await robin("/save", what="poison", diff=2, rolled="15")
    assert idle in await robin("/defend", kind="hazard", diff=2, rolled="15")
    assert "armor" not in str([entry["rolls"] for entry in await robin.log()])
    assert idle not in await robin("/defend", diff=2, rolled="15")


async def test_a_bonus_with_a_label_is_refused_with_what_would_work(robin):
    refusal = await robin("/check", what="climb", bonus="+2 rope")
    assert refusal.private and "write `+2[rope]`." in refusal.raw
    assert (await robin.roll("/check", what="climb", bonus="+2[rope]", rolled="9"))["total"] == 16


async def test_where_a_blow_lands_is_named_as_not_counted(table, robin):
    await begin(table, "ogre 4", 20)
    card = await robin("/roll", dice="stab the ogre in the back")
    assert not card.private and "Ogre with the" in card and "Not counted: “in the back”" in card


async def test_a_save_in_words_asks_which_save_as_the_command_does(server):
    cassia = await seat(server, "protagonist")
    said, typed = await cassia("/roll", dice="save poison"), await cassia("/save", what="poison")
    assert "Say which save it is" in said and "Say which save it is" in typed
