"""Which role an action roll adds, and what its card says about its topics."""

import json

import pytest

from rules.state.game import Game
from tests.harness import hero


@pytest.fixture
async def brakka(table):
    await table.player.upload(hero("Brakka", "Fighter", 6) | {"roles": {"Fighter": 4, "Magic-User": 2}})
    return table.player


async def added(person, what, **options):
    return (await person.roll("/check", what=what, rolled="10", **options))["total"] - 10


async def test_the_highest_role_that_fits_is_added(brakka):
    levels = {"recall spell lore": 2, "lift the gate": 4, "pick the lock": 0, "listen": 4, "whittle": 4, None: 4}
    assert {what: await added(brakka, what) for what in levels} == levels
    assert await added(brakka, "recall the lore and lift the gate") == 4
    assert await added(brakka, "pick the lock", using="Magic-User") == 2
    assert "Magic-User is the highest role that fits memory" in await brakka("/check", what="recall", rolled="10")


async def test_a_button_adds_a_role_on_the_same_dice(brakka):
    card = await brakka("/check", what="pick the lock", rolled="11")
    assert "fails" in card
    assert "Fighter and Magic-User do not fit the topic devices" in card
    card = await brakka.press("Fighter +4", on=card)
    assert "succeeds" in card
    assert "d20 (11) + 4 Fighter" in card
    assert "role:" not in card
    assert (await brakka.log())[-1]["rolls"][0]["total"] == 15


async def test_an_ability_makes_its_role_fit(robin):
    assert await added(robin, "sneak past") == 5
    assert await added(robin, "pick the lock") == 2


async def test_only_the_rollers_own_role_is_read_from_the_words(robin):
    levels = {
        "I wrestle the rogue": 5,
        "wrestle rogue": 5,
        "rogue's friend needs lifting": 5,
        "rogue": 2,
        "climb as a rogue": 2,
        "acrobatics rogue": 2,
        "climb (Rogue)": 2,
        "pick the lock using fighter": 5,
        "pose as a fighter": 2,
    }
    assert {what: await added(robin, what) for what in levels} == levels


async def test_the_setting_and_games_from_before_it(table, brakka):
    exported = await table.state()
    assert exported["settings"].pop("role_fit") == "topic"
    await table.gm("/game settings", name="role_fit", value="highest")
    assert await added(brakka, "pick the lock") == 4
    stored = {"name": "Old", "system": "intrigue", "settings": exported["settings"]}
    assert Game.model_validate(stored).settings.role_fit == "highest"
    other = await table.other_server()
    await other.gm("/game import", file=json.dumps(exported).encode())
    assert (await other.state())["settings"]["role_fit"] == "highest"


async def test_homebrew_roles_fit_their_topics_or_else_everything(table):
    pack = '[role.slicer]\nhp = 3\ntopics = ["Hack"]\n[role.drifter]\nhp = 3\n[role.fighter]\nhp = 6\n'
    await table.gm("/homebrew add", file=pack.encode())
    roles = {"Fighter": 4, "Slicer": 3, "Drifter": 1}
    await table.player.upload(hero("Case", "Fighter", 8) | {"roles": roles})
    assert [await added(table.player, what) for what in ("lift", "hotwire", "recall")] == [4, 3, 1]
    refused = await table.gm("/homebrew add", file=b'[role.cook]\nhp = 3\ntopics = ["stelth"]')
    assert refused.private
    assert "Did you mean stealth" in refused


async def test_the_card_says_when_an_effect_waits_and_nothing_was_recognised(brakka):
    assert "recognised" not in await brakka("/check", what="whittle", rolled="10")
    await brakka("/condition add", name="Intoxicated")
    assert "No topic was recognised, so Intoxicated did not count" in await brakka("/check", what="whittle")
    assert "recognised" not in await brakka("/check", what="lift")


async def test_an_investigations_subject_sets_no_topic(brakka):
    await brakka("/condition add", name="Intoxicated")
    assert (await brakka.roll("/scene investigate", subject="the climbing accident", rolled="10"))["total"] == 10
