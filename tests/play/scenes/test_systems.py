"""Each system has its own procedures, and says so of the others."""


async def test_protagonist_has_passive_ratings_and_projects_but_no_chases(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    name = (await server.player.sheet())["name"]
    ratings = await server.gm("/scene passive", what="Wis Perception")
    assert ratings.private and name in ratings
    await server.gm("/scene project", name="Vampires", thresholds="20: first secret; 35: second secret")
    assert any("Vampires" in message for message in server.player.sees())
    assert (await server.player("/scene investigate")).private
    assert (await server.gm("/scene chase", distance=15)).private
    assert "no tables" in await server.gm("/scene table", name="cracks")


async def test_adventure_and_intrigue_has_neither(table):
    assert "Protagonist" in await table.gm("/scene passive")
    assert "Protagonist" in await table.gm("/scene project", name="Vampires", thresholds="20: a secret")
