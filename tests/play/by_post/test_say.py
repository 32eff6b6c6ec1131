"""The simulator's bot may manage webhooks. tests/process/test_posts.py has threads, and servers where it may not."""

import re

import pytest

PORTRAIT = "https://example.com/robin.png"


@pytest.fixture
async def fight(table, robin):
    await table.gm("/npc add", name="Ogre", diff=1, hp=500)
    await table.gm("/init start", foes="Ogre")
    await table.gm("/init set", who="Robin Hood", total=20)


async def rolls(table):
    return [roll for entry in await table.gm.log() if not entry.get("undone") for roll in entry["rolls"]]


async def stored(table):
    ((_, game),) = await table.discord.store.games_of(table.gm.id)
    async with table.discord.store.read_game(game) as transaction:
        return repr([transaction.game.records, await transaction.entries(limit=100, rewinds=True)])


async def test_the_prose_comes_in_the_characters_voice_with_a_card_for_each_action(table, robin):
    table.dice.script(10, 3)
    text = "I **melt** away [[use Stealth]], @everyone, and slip by [[sneak past the guard diff 2]] `[[1d4]]` [[1d6]]"
    reply = await robin("/say", text=text)
    post, used, sneaked, thrown = reply.posts
    check, _ = await rolls(table)
    assert reply.private and post.author == "Robin Hood" and not post.pings
    assert post.raw == (
        f"I **melt** away ⟦🎲 Stealth⟧, @everyone, and slip by ⟦🎲 {check['total']}, success⟧ `[[1d4]]` ⟦🎲 3⟧"
    )
    assert "Stealth" in used and "Stealth" in sneaked and "Fix" in sneaked.buttons and "Robin Hood" in thrown
    assert "melt" not in await stored(table)
    assert {entry["writer"] for entry in (await table.gm.log())[-3:]} == {str(robin.id)}


async def test_fix_changes_one_action_and_undo_takes_the_whole_post(table, robin, fight):
    table.dice.script(5, 10, 3, 2)
    text = "[[1d6]] I aim [[attack the ogre with my longbow and Strike to Kill]] [[1d4]]"
    attack = (await robin("/say", text=text)).posts[2]
    assert ((await table.npc("Ogre"))["hp"], (await robin.sheet())["rp"]) == (492, 6)
    fixed = await robin.submit(await robin.press("Fix", on=attack), bonus="-30")
    assert "no longer applies" not in fixed and (await table.npc("Ogre"))["hp"] == 500
    undone = await robin.press("Undo", on=fixed)
    assert (await robin.sheet())["rp"] == 7 and undone.text.count("With it goes") == 2
    await robin.press("Redo", on=undone)
    assert (await robin.sheet())["rp"] == 6
    await robin("/undo")
    assert (await robin.sheet())["rp"] == 7


async def test_a_refused_post_changes_nothing_and_is_mended_after_a_restart(table, robin):
    text = "A *careful*\n\n\n  post [[use Stealth]] [[1d0]]" + " and on" * 560
    log = await table.gm.log()
    refused = await robin.submit(await robin("/say"), text=text)
    assert refused.private and not refused.posts and "1d0" in refused.messages[0].payload["content"]
    assert await table.gm.log() == log and (await robin.sheet())["rp"] == 7 and "careful" not in await stored(table)
    await table.restart()
    form = await robin.press("Fix the post", on=refused)
    assert form.form["text"] == text
    post, *cards = (await robin.submit(form, text=text.replace("1d0", "1d1"))).posts
    assert post.raw == text.replace("[[use Stealth]] [[1d0]]", "⟦🎲 Stealth⟧ ⟦🎲 1⟧") and len(cards) == 2


async def test_the_text_comes_back_whatever_was_wrong(table, robin):
    long = "So it goes. " * 499 + "The end."
    refused = await robin("/say", text=long)
    assert "".join(embed["description"] for embed in refused.messages[0].embeds) == long
    assert refused.file.decode() == long and "Fix the post" not in refused.buttons
    assert "My words" in await table.players[1]("/say", text="My words")
    refused = await robin("/say", text="My words " * 200, as_="Nobody (ally)")
    assert "My words" in refused
    assert (await robin.submit(await robin.press("Fix the post", on=refused), as_="")).posts[0].author == "Robin Hood"
    assert "no character" in await table.players[1]("/say")
    assert await robin.suggestions("/say", "as", text=long) != []


async def test_a_question_refuses_the_post(table, robin):
    await table.players[1]("/character new", name="Wren", quick="Rogue")
    refused = await robin("/say", text="Take that! [[attack Wren]]")
    assert refused.private and "consent" in refused and "Take that!" in refused and not await rolls(table)


async def test_a_secret_bracket_is_secret_alone(table, robin):
    reply = await robin("/say", text="[[1d1+41]] and [[1d1+775 # poison secret]]")
    assert reply.private and 776 in reply
    seen = "\n".join(message.text for message in table.players[1].sees())
    assert "⟦🎲 42⟧ and ⟦🎲 secret⟧" in seen and "776" not in seen and "poison" not in seen
    assert [roll["total"] for entry in await table.players[1].log() for roll in entry["rolls"]] == [42]
    assert 776 in await table.gm.press("View")
    await robin("/undo")
    assert not any(776 in message for message in table.players[1].sees())


async def test_the_gm_speaks_as_an_npc_whom_the_table_then_knows(table, robin):
    await table.gm("/npc add", name="Vesper", diff=3, hidden=True, portrait=PORTRAIT)
    study = table.new_channel(private_to=[table.gm])
    await table.gm("/say", text="Practice.", as_="Vesper", channel=study)
    assert "Nothing was rolled" in await table.gm("/say", text="[[1d0]]", as_="Vesper")
    assert (await table.npc("Vesper"))["hidden"]
    post, cover = (await table.gm("/say", text="Well met. [[check sneak +300]]", as_="vesp")).posts
    assert (post.author, post.raw) == ("Vesper", "Well met. ⟦🎲 secret⟧") and "secret roll" in cover
    assert "Vesper" in await robin("/sheet", who="vesp")
    assert "not yours" in await robin("/say", text="Hello", as_="Vesper")
    await table.gm("/undo")
    assert (await table.npc("Vesper"))["hidden"]


async def test_a_post_with_no_rolls_is_logged_without_its_text(table, robin):
    await robin("/say", text="Stand and deliver.")
    entry = (await table.gm.log())[-1]
    assert entry["writer"] == str(robin.id) and "deliver" not in await stored(table)
    assert f"posted by <@{robin.id}>" in await table.gm("/log show")
    asked = await robin("/undo")
    assert "cannot be undone" in asked and "#" not in asked.text and asked.buttons == ["Undo that earlier action"]
    assert (await table.gm("/say", text="Night falls.")).posts[0].author == "Narrator"
    file = (await table.gm("/game export", log=True)).file
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    await table.gm("/game import", file=file)
    assert f"posted by <@{robin.id}>" in await table.gm("/log show")


async def test_a_portrait_is_an_https_link_that_travels_with_the_sheet(table, robin):
    for link in ("http://example.com/a.png", "robin.png", "javascript:alert(1)"):
        assert "https link" in await robin("/character edit", field="portrait", value=link)
    await robin("/character edit", field="portrait", value=f"<{PORTRAIT}>")
    sheet = await robin.sheet()
    await robin("/character edit", field="portrait", value="none")
    assert "portrait" not in await robin.sheet()
    await robin.upload(sheet)
    assert (await robin.sheet())["portrait"] == PORTRAIT


async def test_a_number_that_the_writer_chose_does_not_pass_for_a_roll(table, robin):
    post = (await robin("/say", text="[[20]] [[check rolled 20]] [[1d1]]")).posts[0]
    assert post.raw == "⟦🎲 20, no dice⟧ ⟦🎲 25, success, by hand⟧ ⟦🎲 1⟧"


async def test_a_defense_in_prose_says_whose_it_is_and_never_reads_as_a_hit(table, robin, fight):
    table.dice.always(2)
    foes = (await table.gm("/say", as_="Ogre", text="[[attack Robin]]")).posts[0]
    own = (await robin("/say", text="[[defend]]")).posts[0]
    assert re.fullmatch(r"⟦🎲 Robin Hood: \d+, failed to defend⟧", foes.raw)
    assert re.fullmatch(r"⟦🎲 \d+, failed to defend⟧", own.raw)
