from tests.play.fights.helpers import begin, board


async def test_a_gm_ends_the_only_fight_from_anywhere_and_in_private(table, robin):
    study = table.new_channel(private_to=[table.gm, robin])
    await begin(table, "duke 4", channel=study)
    old = board(table, study)
    assert "Only the GM" in await robin("/init end")
    reply = await table.gm("/init end")
    assert reply.private and "The fight ends" in reply and not reply.posts
    assert (await table.state())["fights"] == [] and table.latest(old).buttons == []
    await table.gm.press("Undo", on=reply)
    assert "Duke" in board(table, study)


async def test_one_of_several_fights_must_be_named(table, robin):
    one, other = table.new_channel(), table.new_channel()
    await begin(table, "wolf 2", channel=one)
    await begin(table, "ogre 4", channel=other)
    refused = await table.gm("/init end")
    assert "Wolf" in refused and "Ogre" in refused and len((await table.state())["fights"]) == 2
    assert await robin.suggestions("/init end", "fight", "") == []
    (wolfs,) = await table.gm.suggestions("/init end", "fight", "wolf")
    await table.gm("/init end", fight=wolfs, channel=other)
    assert (await table.fight()) and "Ogre" in board(table, other)
