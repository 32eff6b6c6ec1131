"""Advanced Fantasy Game."""

import json

import pytest

from tests.play.scored import example, labelled, result, scores, seat

MODIFIERS = {-4: [3], -3: [4, 5], -2: [6, 7], -1: [8, 9], 0: [10, 11], 1: [12, 13], 2: [14, 15], 3: [16, 17], 4: [18]}


@pytest.fixture
async def dagna(server):
    return await seat(server, "afg")


@pytest.fixture
async def helpers(server, dagna):
    for person, name in zip(server.players[1:3], ("Pell", "Quill"), strict=True):
        await person.upload(example("afg", name=name))
    return server.players[1:3]


async def test_every_row_of_the_modifier_table(dagna):
    for modifier, row in MODIFIERS.items():
        for score in row:
            await dagna("/character edit", field="dex", value=str(score))
            assert (await dagna.roll("/check", using="Dex", rolled="10"))["total"] == 10 + modifier


async def test_a_check_meets_ten_and_has_no_naturals(dagna):
    assert result(await dagna.roll("/check", using="Int", rolled="9")) == (10, "success")
    assert result(await dagna.roll("/check", using="Int", rolled="8")) == (9, "failure")
    assert result(await dagna.roll("/check", using="Cha", tn="20", rolled="20")) == (19, "failure")
    assert result(await dagna.roll("/check", using="Int", tn="2", rolled="1")) == (2, "success")


async def test_the_card_names_every_part(server, dagna):
    server.dice.script(6, 13)
    card = await dagna("/roll", dice="Wis Stonework")
    assert "19 against 10" in card and "+ 1 Wisdom + 5 Stonework" in card and "Highest die kept: Miner" in card


@pytest.mark.parametrize(
    ("race", "resisted", "other"),
    [
        ("Dwarves", ["poison", "a disease", "poison and disease"], "fear"),
        ("Elf", ["an area of effect"], "poison"),
        ("human", ["a forced march", "starvation"], "a blast"),
        ("Halfling", ["fear", "paralyzation", "being paralyzed"], "hunger"),
    ],
)
async def test_each_race_has_one_extra_roll(dagna, race, resisted, other):
    await dagna.upload(example("afg", race=race))
    for what in resisted:
        assert (await dagna.roll("/save", what=f"Dex {what}", rolled="3 12 20"))["dice"] == [3, 12]
    assert (await dagna.roll("/save", what=f"Dex {other}", rolled="3 12"))["dice"] == [3]


async def test_a_races_extra_roll_is_only_for_resisting(dagna):
    await dagna.upload(example("afg", race="Halfling"))
    assert (await dagna.roll("/check", what="Dex resist the fear", rolled="3 12"))["dice"] == [3, 12]
    assert (await dagna.roll("/check", what="Dex scare the guard", rolled="3 12"))["dice"] == [3]


async def test_a_race_of_ones_own(dagna):
    assert "not one of the book's races" in await dagna("/character edit", field="race", value="Merfolk")
    await dagna("/character edit", field="resists", value="drowning")
    assert (await dagna.roll("/save", what="Dex drowning", rolled="3 12"))["total"] == 12


async def test_class_race_and_edge_add_up(dagna):
    roll = await dagna.roll("/save", what="Con poison", edge="2 extra rolls", rolled="1 2 3 4 15 20")
    assert (roll["dice"], roll["total"]) == ([1, 2, 3, 4, 15], 17)


async def test_two_proficiencies_count_once(dagna):
    assert (await dagna.roll("/check", what="Dex climb the stonework", rolled="10"))["total"] == 15
    assert (await dagna.roll("/check", what="Dex climb a tree", rolled="10"))["total"] == 15


async def test_a_proficiency_is_a_button_on_the_same_dice(dagna):
    card = await dagna("/check", what="Int date the arch", rolled="5")
    assert "11 against 10" in await dagna.press("Stonework", on=card)


async def test_fix_adds_a_forgotten_score(dagna):
    card = await dagna("/check", what="recall a song", rolled="9")
    assert "No ability score" in card and "fails" in card
    assert "10 against 10" in await dagna.submit(await dagna.press("Fix", on=card), using="Int")


async def test_take_ten_rolls_nothing(server, dagna, helpers):
    await helpers[0]("/aid", who="Dagna", using="Dex", mode="take 10")
    roll = await dagna.roll("/check", using="Str", what="Climbing", mode="take 10", edge="advantage")
    assert (roll["dice"], roll["total"]) == ([], 10 + 2 + 5 + 4)


@pytest.mark.parametrize(("command", "total"), [("/aid", 14), ("/accost", 6)])
async def test_aid_and_accost_are_capped_and_spent(dagna, helpers, command, total):
    for helper in helpers:
        await helper(command, who="Dagna", using="Dex", rolled="10")
    assert [(await dagna.roll("/check", using="Dex", rolled="10"))["total"] for _ in range(2)] == [total, 10]


async def test_failed_aid_gives_nothing_and_aid_cancels_an_accost(dagna, helpers):
    await helpers[0]("/aid", who="Dagna", using="Dex", rolled="9")
    assert (await dagna.sheet())["effects"] == []
    await helpers[0]("/aid", who="Dagna", using="Dex", rolled="10")
    await helpers[1]("/accost", who="Dagna", using="Dex", rolled="10")
    assert (await dagna.roll("/save", using="Dex", rolled="10"))["total"] == 10
    assert (await dagna.sheet())["effects"] == []


async def test_aid_can_be_fixed_and_undone(dagna, helpers):
    pell, quill = helpers
    card = await pell("/aid", who="Dagna", using="Dex", rolled="10")
    await pell.submit(await pell.press("Fix", on=card), targets="Quill")
    assert (await dagna.sheet())["effects"] == []
    assert [effect["name"] for effect in (await quill.sheet())["effects"]] == ["Aid"]
    await pell("/undo")
    assert (await quill.sheet())["effects"] == []
    assert (await pell("/aid", who="Pell")).private


async def test_an_asked_check_takes_aid_and_take_ten(server, dagna, helpers):
    call = await server.gm("/ask", what="Str", tn="16", who="Dagna")
    server.dice.always(10)
    for helper in helpers:
        await helper.press("Aid", on=call)
    assert "16 against 16" in await dagna.press("Take 10", on=call)
    assert not labelled(await server.gm("/ask", kind="save", what="Con poison", who="Dagna"), "Take 10")


async def test_the_builder(server):
    await server.gm("/game start", system="afg")
    player = server.player
    step = await player("/character new")
    typed = {"name": "Ilse", "class": "Scribe", "first_skill": "Maps", "second_skill": "Law", "hit_points": "9"}
    for slip, refusal in [({"second_skill": "maps"}, "two different"), ({"hit_points": "-1"}, "negative")]:
        assert refusal in await player.submit(await player.press("Fill", on=step), **typed | slip)
    before = server.interactions
    step = await player.submit(await player.press("Fill", on=step), **typed)
    for pick in ("Intelligence", "Wisdom", "Dexterity", "Charisma 12, Constitution 10, Strength 8", "Elf"):
        step = await player.choose(pick, on=step)
    assert "9/9 hp" in await player.choose("Intelligence", "Wisdom", "Dexterity", on=step)
    assert 1 + server.interactions - before == 9
    sheet = await player.sheet()
    assert sheet["scores"] == {"str": 8, "dex": 13, "con": 10, "int": 15, "wis": 14, "cha": 12}
    assert (sheet["race"], sheet["class"], sheet["proficiencies"]) == ("Elf", "Scribe", ["Maps", "Law"])
    assert sheet["class_stats"] == ["int", "wis", "dex"]


@pytest.mark.parametrize("calling", ["Thief", "Beekeeper"])
async def test_a_quick_character_is_legal(dagna, calling):
    assert "Unusual" not in await dagna("/character new", quick=calling)
    sheet = await dagna.sheet()
    assert (sheet["class"], sorted(sheet["scores"].values())) == (calling, [8, 10, 12, 13, 14, 15])
    assert (len(set(sheet["class_stats"])), len(sheet["proficiencies"])) == (3, 2)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"class_stats": ["str", "str", "con"]}, "three different"),
        ({"scores": {"str": 10}}, "dex"),
        ({"scores": scores(str=31)}, "1 to 30"),
        ({"roles": {"Fighter": 1}}, "unknown key"),
    ],
)
async def test_a_bad_sheet_is_refused(dagna, changes, said):
    reply = await dagna("/character import", file=json.dumps(example("afg", **changes)).encode())
    assert reply.private and said in reply


async def test_other_books_rules_are_refused_with_what_to_use(server, dagna):
    for command, given, instead in [
        ("/attack", {}, "/contest"),
        ("/check", {"diff": 3}, "tn"),
        ("/check", {"mode": "passive"}, "take 10"),
        ("/check", {"edge": "disadvantage"}, "/accost"),
        ("/check", {"tn": "Moderate"}, "number"),
        ("/save", {"hope": "Hold Person"}, "/save"),
        ("/rest", {"hours": 1}, "/time pass"),
        ("/character levelup", {}, "/character edit"),
        ("/scene passive", {}, "take 10"),
    ]:
        reply = await dagna(command, **given)
        assert reply.private and instead in reply, command


async def test_the_card_names_only_the_topics_that_it_inferred(dagna):
    assert "Read as" not in await dagna("/check", what="Wis Stonework")
    assert "Read as: Climbing" in await dagna("/check", what="Str climb the wall")


@pytest.mark.parametrize(("face", "offered"), [(3, True), (15, False)])
async def test_an_asked_roll_offers_a_proficiency_only_where_it_could_help(server, dagna, face, offered):
    server.dice.always(face)
    card = await dagna.press("Roll", on=await server.gm("/ask", what="Dex"))
    assert ("Dagna: Climbing +5?" in card.buttons) == offered
