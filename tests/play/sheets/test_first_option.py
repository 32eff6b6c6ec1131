"""Everything is typed into a command's first option."""

import pytest

from rules.actors import stacks
from rules.base import names
from rules.base.errors import Refusal
from tests.harness import hero
from tests.play.fights.helpers import WREN, begin, hp, npc_hp
from tests.play.scored import seat

ILSE = hero("Ilse", "Magic-User", 4, "Deadly Blast", "Heal", "Bardic Inspiration", gear=["dagger", "sword"])


@pytest.fixture
async def ilse(table):
    await table.player.upload(ILSE)
    await table.players[1].upload(WREN | {"name": "Wren Ash"})
    table.dice.always(10)
    return table.player


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("3 healing potions", ("healing potions", 3)),
        ("three potions of healing", ("potions of healing", 3)),
        ("1 healing potion", ("healing potion", 1)),
        ("20 arrows +1", ("arrows +1", 20)),
        ("2 10 foot poles", ("10 foot poles", 2)),
        *(
            (one, (one, None))
            for one in ("10 foot pole", "50 ft rope", "7 league boots", "20 meters of rope", "8 ball")
        ),
    ],
)
def test_a_count_before_a_name(typed, read):
    assert stacks.read(typed, None) == read


async def test_counted_gear_goes_one_at_a_time(ilse):
    await ilse("/gear add", item="3 potions of healing")
    assert "potions of healing ×3" in await ilse("/sheet")
    assert "no ability in it" in await ilse("/use", ability="potion")
    assert "2 left" in await ilse("/gear give", item="potion of healing", to="wren")
    assert "1 left" in await ilse("/gear remove", item="potion of healing")
    assert "no longer has" in await ilse("/gear remove", item="potion of healing")
    assert "item:rope count:3" in await ilse("/gear add", item="3 rope")
    await ilse("/gear add", item="2 vials of light", ability="Heal")
    await ilse("/hp", change="-2")
    assert "uses vials of light" in await ilse("/use", ability="vial of light")


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("/hp", {"change": "-3 wren"}, "/hp change:-3 who:wren"),
        ("/hp", {"change": "wren ash -3"}, "/hp change:-3 who:wren ash"),
        ("/hp", {"change": "-1d6 fire to wren and me"}, "/hp change:-1d6 fire who:wren and me"),
        ("/hp", {"change": "-3 trap"}, "`-3[trap]`"),
        ("/rp", {"change": "+1 party"}, "/rp change:+1 who:party"),
        ("/tracker", {"name": "stress", "change": "+1 wren"}, "/tracker name:Stress change:+1 who:wren"),
        ("/money", {"amount": "+3 gold wren"}, "/money amount:+3 gold who:wren"),
        ("/money", {"amount": "-3 gold to wren"}, "/money amount:3 gold to:wren"),
        ("/condition add", {"name": "prone wren"}, "/condition add name:prone who:wren"),
        ("/condition add", {"name": "wren is prone for 3 rounds"}, "name:prone duration:3 rounds who:wren"),
        ("/condition add", {"name": "prone 3 rounds"}, "/condition add name:prone duration:3 rounds"),
        ("/condition remove", {"name": "prone wren"}, "/condition remove name:prone who:wren"),
        ("/condition add", {"name": "prone from wren"}, "leave it out: `/condition add name:prone`"),
        ("/money", {"amount": "+3 gold from wren"}, "leave it out: `/money amount:+3 gold`"),
        ("/effect add", {"name": "bless wren", "bonus": "+1"}, "/effect add name:bless bonus:+1 who:wren"),
        ("/effect add", {"name": "bless on wren for 3 rounds"}, "name:bless duration:3 rounds who:wren"),
        ("/effect add", {"name": "wren is blessed"}, "/effect add name:blessed who:wren"),
        ("/gear add", {"item": "sword wren"}, "/gear add item:sword who:wren"),
        ("/gear add", {"item": "wren ash sword"}, "/gear add item:sword who:wren ash"),
        ("/gear add", {"item": "vial of light for wren", "ability": "Heal"}, "vial of light ability:Heal who:wren"),
        ("/orders", {"action": "attack wren every round"}, "/orders action:attack wren repeat:True"),
        ("/orders", {"action": "heal wren"}, "`use Heal on wren`, or `check heal wren`"),
        ("/orders", {"action": "blast wren"}, "`use Deadly Blast on wren`"),
    ],
)
async def test_a_refusal_gives_the_command(ilse, command, options, advice):
    before = await ilse.sheet()
    reply = await ilse(command, **options)
    assert advice in reply
    assert reply.private
    assert await ilse.sheet() == before


async def test_words_that_only_look_like_a_name_still_work(table, ilse):
    await begin(table, "Fire Elemental 2, Gold Dragon 3")
    await table.gm("/npc add", name="Lurker", hidden=True)
    full = await hp(ilse)
    await ilse("/hp", change="-2 fire")
    assert await hp(ilse) == full - 2
    assert "3 gold" in await ilse("/money", amount="+3 gold")
    assert "names someone" not in await ilse("/hp", change="-1 lurker")
    assert "Orders for Ilse" in await ilse("/orders", action="check heal wren")


async def test_a_thing_may_be_named_after_someone(table, ilse):
    await begin(table, "Ogre 3")
    for name in ("Letter from Wren", "Letter from Wren Ash", "Wren's sword", "head of the ogre", "ogre tooth"):
        assert f"Ilse gets {name}" in await ilse("/gear add", item=name)
        assert f"Ilse gains {name}" in await ilse("/effect add", name=name)
    assert "Ilse gets Letter to Wren" in await ilse("/gear add", item="Letter to Wren", who="me")
    assert "Ilse gains Guarding Wren" in await ilse("/effect add", name="Guarding Wren", who="me")


async def test_everyday_things_that_share_a_name(table, ilse):
    await table.players[2].upload(WREN | {"name": "Flint"})
    await begin(table, "Boar 3")
    for name in ("flint and steel", "Flint of the North", "roast boar"):
        assert f"Ilse gets {name}" in await ilse("/gear add", item=name)
    assert "item:saddle who:boar" in await table.gm("/gear add", item="saddle boar")
    assert "item:saddle who:boar" in await ilse("/gear add", item="saddle for boar")
    assert "`/effect add name:Rage duration:3 rounds`" in await ilse(
        "/effect add", name="Rage 3 rounds", duration="3 rounds"
    )


async def test_a_name_that_comes_back_does_not_spoil_what_was_done_without_it(table, ilse):
    await table.gm("/npc add", name="Wolf")
    await table.gm("/npc reveal", name="Wolf")
    removed = await table.gm("/npc remove", name="Wolf")
    await ilse("/gear add", item="letter to wolf")
    await ilse("/effect add", name="hunting wolf")
    assert "undid" in await table.gm.press("Undo", on=removed)
    assert "Wolf" in await npc_hp(table)
    sheet = str(await ilse.sheet())
    assert "letter to wolf" in sheet and "hunting wolf" in sheet


async def test_the_cause_of_a_wound_is_not_its_victim(table, ilse):
    await begin(table, "Ogre 3")
    for change in ("-3 from ogre", "-3 by the ogre"):
        reply = await ilse("/hp", change=change)
        assert "`/hp change:-3`" in reply and "who:" not in reply
    reply = await table.gm("/hp", change="-3 from ogre", who="wren")
    assert "`/hp change:-3 who:wren`" in reply and "who:ogre" not in reply
    assert "If it happens to them: `/hp change:-3 who:ogre`" in await table.gm("/hp", change="-3 from ogre")


async def test_a_label_is_not_made_of_a_name(server):
    cassia = await seat(server, "protagonist")
    await server.gm("/npc add", name="Ogre", ac=10, hp=20)
    assert "name:dazed who:ogre" in await cassia("/condition add", name="dazed ogre")
    assert "is Grappled by ogre" in await cassia("/condition add", name="grappled by ogre")
    assert "is Hunting ogre" in await cassia("/condition add", name="hunting ogre", who="me")
    await cassia("/gear add", item="longbow 1d8")
    await cassia("/gear add", item="mace 1d6")
    await cassia("/attack", target="ogre", weapon="mace", rolled="2")
    assert "weapon:longbow bonus:+2" in await cassia("/attack", target="ogre with my longbow +2", rolled="10 3")


async def test_an_attack_in_words(table, ilse):
    await begin(table, "ogre 3", 20, 20)
    full = (await npc_hp(table))["Ogre"]
    assert "Give one of them" in await ilse("/attack", target="ogre with sword", weapon="dagger")
    assert "Did you mean Ogre" in await ilse("/attack", target="the ogrr")
    card = await ilse("/attack", target="the ogre with my sword +2", rolled="10 4")
    assert "Taken as `/attack target:the ogre weapon:sword bonus:+2 rolled:10 4`" in card
    assert (await npc_hp(table))["Ogre"] == full - 5
    await ilse.submit(await ilse.press("Fix", on=card), bonus="-9")
    assert (await npc_hp(table))["Ogre"] == full
    assert "edge:advantage" in await ilse("/defend", against="ogre adv", rolled="19 3")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("heal wren", "uses Heal on Wren Ash"),
        ("bardic insp on wren", "uses Bardic Inspiration on Wren Ash"),
        ("bardic insp wren", "uses Bardic Inspiration on Wren Ash"),
        ("deadly blast orcs", "uses Deadly Blast on Orc 1 and Orc 2"),
        ("heal me", "no wounds to heal"),
        ("magic missile wren", "no ability of Ilse's called “magic missile wren”"),
    ],
)
async def test_a_use_in_words(table, ilse, typed, said):
    await begin(table, "2 orc 2", 20, 20)
    await table.gm("/hp", change="-3", who="wren")
    assert said in await ilse("/use", ability=typed)


async def test_a_check_says_that_an_ability_was_not_used(table, ilse):
    await begin(table, "2 orc 2", 20, 20)
    assert "`use Deadly Blast on orc 1`" in await ilse("/roll", dice="blast orc 1")
    assert "`use Bardic Inspiration on wren`" in await ilse("/roll", dice="bardic wren")
    assert "Deadly Blast" not in await ilse("/roll", dice="check blast the door")


async def test_a_blast_with_no_target_or_no_points(table, ilse):
    assert "against the default number" in await ilse("/use", ability="deadly blast")
    assert "default number" not in await ilse("/use", ability="deadly blast", diff=9)
    await begin(table, "2 orc 2", 20, 20)
    await ilse("/rp", change="=0")
    assert "no role points left" in await ilse("/use", ability="deadly blast")


async def test_a_role_in_a_new_name(table):
    player = table.player
    assert "/character new name:Grog quick:Fighter level:3" in await player("/character new", name="Grog fighter 3")
    assert "Rogue 3" in await player("/character new", quick="thief 3")


def test_a_shared_ending_is_no_near_miss():
    with pytest.raises(Refusal, match="Choose from"):
        names.pick("potion", ["Bardic Inspiration", "Heal"], "ability")
    with pytest.raises(Refusal, match="Did you mean Bardic Inspiration"):
        names.pick("inspiraton", ["Bardic Inspiration", "Heal"], "ability")


async def test_a_number_may_be_part_of_a_name(ilse):
    for item in ("1 liter flask", "1 hour candle", "1 way mirror"):
        assert f"gets {item}" in await ilse("/gear add", item=item)
    assert "gets Seven Stars" in await ilse("/gear add", item="Seven Stars", count=1)


async def test_a_currency_in_a_list_is_no_name(ilse):
    assert "0 → 2 ash" in await ilse("/money", amount="+3 gold, 2 ash")


async def test_a_bonus_in_an_effects_name_is_named_as_not_counted(robin):
    for name in ("bless +2", "bless+2", "bane -1d4", "bane –2", "1d6 luck", "AC +2", "advantage", "adv"):
        assert "Its name changes no roll" in await robin("/effect add", name=name), name
    for name in ("Torch 2", "Stage-2 fever", "Rage 1-3", "Exhaustion - 2", "R2-D2"):
        assert "changes no roll" not in await robin("/effect add", name=name), name
    assert "changes no roll" not in await robin("/effect add", name="Ring +1", bonus="+1")
