"""A declared game's rolls, and all that changes them."""

from tests.play.custom.conftest import band
from tests.play.history.test_fix import fix
from tests.rules.custom.packs import NIGHT_SHIFT


async def harm(player):
    return (await player.sheet())["counters"]["harm"]


async def test_every_way_to_name_a_roll(vex):
    for command, options in [
        ("/check", {"using": "POISE"}),
        ("/check", {"what": "stay cool under fire"}),
        ("/check", {"what": "keep your head"}),
        ("/check", {"using": "keep-your-head"}),
        ("/save", {"using": "cool"}),
        ("/attack", {"weapon": "cool"}),
        ("/roll", {"dice": "cool"}),
        ("/roll", {"dice": "attack with cool"}),
        ("/roll", {"dice": "Keep Your Head"}),
    ]:
        assert band(await vex.roll(command, rolled="4 4", **options)) == (10, "success", "Strong hit"), options
    assert band(await vex.roll("/roll", dice="cool -1", rolled="4 4")) == (9, "partial", "Weak hit")
    assert (await vex.roll("/roll", dice="1d6+@cool+@harm", rolled="3"))["total"] == 5
    await vex("/macro save", name="steady", dice="cool +1")
    assert (await vex.roll("/roll", dice="steady", rolled="4 4"))["total"] == 11
    assert "Did you mean Cool" in await vex("/check", using="cooll")


async def test_a_games_own_names_are_no_options_or_verbs(server, vex):
    moves = ["Create an Advantage", "Attack", "Defend", "Take 10", "Keep a Secret", "Hit Hard", "Cast a Spell"]
    pack = "".join(f'[move.m{n}]\nname = "{name}"\nstat = "cool"\n' for n, name in enumerate(moves))
    await server.gm("/homebrew add", file=pack.encode())
    for name, total in [*((move, 11) for move in moves), ("hard", 8)]:
        for command, option in (("/check", "what"), ("/roll", "dice")):
            card = await vex(command, rolled="4 4", **{option: f"{name.lower()} +1"})
            assert f": {total}" in card and not card.private and "Not counted" not in card and "throw" not in card
            assert "throw" not in await vex(command, rolled="4 4", **{option: name})
    assert "Better throw" in await vex("/roll", dice="create an advantage with advantage")


async def test_a_move_has_its_own_words_and_using_changes_its_stat(vex):
    assert "It works, at a price" in await vex("/check", using="cool", rolled="3 3")
    card = await vex("/check", what="keep your head", using="hard", rolled="4 4")
    assert "You hold, but it shows" in card and "− 1 Hard" in card and "at a price" not in card
    assert "Not counted: Hard" in await vex("/check", what="cool and hard")


async def test_with_no_stat_it_says_so_and_a_button_adds_one(vex):
    card = await vex("/check", what="climb the fence", rolled="3 3")
    assert "No stat was named" in card and await harm(vex) == 1
    assert "Weak hit: 8" in await vex.press("Cool +2", on=card) and await harm(vex) == 0


async def test_marks_follow_fix_undo_and_the_counters_limit(vex):
    card = await vex("/check", using="cool", rolled="1 2")
    assert "Harm 0 → 1/6" in card and "Harm" in (await vex.log())[-1]["summary"]
    assert "Weak hit" in await fix(vex, card, bonus="+2") and await harm(vex) == 0
    first = await vex("/check", using="cool", rolled="1 1")
    await vex("/check", using="cool", rolled="1 1")
    await vex.press("Undo", on=first)
    assert await harm(vex) == 1
    assert "4 did not count" in await vex("/tracker", name="harm", change="+9") and await harm(vex) == 6
    assert "is a stat" in await vex("/tracker", name="cool", change="+1")


async def test_conditions_effects_counters_and_trackers_count_and_are_named(server, vex):
    more = '[tracker.dread]\npenalty_at = 1\ntopics = ["hard"]\n[condition.numb]\neffects = [{ do = "modify", '
    pack = NIGHT_SHIFT.replace("start = 0", "penalty_at = 2").replace("harm = 1", "dread = 1")
    await server.gm("/homebrew add", file=(pack + more + 'value = -2, topics = ["keep your head"] }]').encode())
    for name in ("Rattled", "Numb"):
        await vex("/condition add", name=name)
    assert "Did you mean Rattled" in await vex("/condition add", name="ratled")
    assert "d20" not in await vex("/effect add", name="Luck", bonus="+1")
    await vex("/effect add", name="Shades", bonus="+3", on="poise")
    assert "From 2 Harm: −1 on every roll" in await vex("/tracker", name="harm", change="=2")
    assert "Dread 0 → 1" in await vex("/check", using="hard", rolled="1 1")

    async def counted(**options):
        return {m["source"]: m["value"] for m in (await vex.roll("/check", rolled="6 6", **options))["modifiers"]}

    always = {"Rattled": -1, "Luck": 1, "Harm": -1}
    assert await counted(using="hard") == always | {"Hard": -1, "Dread": -1}
    assert await counted(what="keep your head") == always | {"Cool": 2, "Shades": 3, "Numb": -2}
    assert (await vex.sheet())["trackers"] == {"dread": 1}


async def test_each_option_is_used_named_or_refused(server, vex):
    await server.gm("/npc add", name="Guard", hp=9)
    assert "Not counted: target number 8" in await vex("/check", using="cool", tn="8")
    assert "Not counted: Guard" in await vex("/check", using="cool", against="Guard")
    assert (await vex.roll("/check", using="cool", edge="advantage", rolled="1 1 5 5"))["total"] == 12
    assert (await vex.roll("/save", using="cool", edge="disadvantage", rolled="1 1 5 5"))["total"] == 4
    assert (await vex.roll("/check", using="cool", bonus="1d4", rolled="2 2 3"))["total"] == 9
    card = await server.gm("/check", as_="Vex", using="cool", against="Guard", condition="Rattled", rolled="6 6")
    assert "Guard is Rattled" in card
    for command, options in [
        ("/check", {"diff": 2}),
        ("/check", {"mode": "take 10"}),
        ("/check", {"project": "wall"}),
        ("/save", {"hope": "x"}),
        ("/save", {"source_level": 2}),
        ("/save", {"mode": "choose to fail"}),
        ("/attack", {"with_": "x"}),
        ("/attack", {"range": "shooting"}),
        ("/defend", {}),
        ("/use", {"ability": "keep your head"}),
        ("/rest", {"hours": 1}),
        ("/rp", {"change": "+1"}),
        ("/aid", {"who": "Vex"}),
        ("/character levelup", {}),
    ]:
        reply = await vex(command, **options)
        assert reply.private and "Night Shift has no" in reply and ("/" in reply or "Use tn" in reply), reply


async def test_a_secret_roll_shows_the_table_nothing(server, vex):
    card = await vex("/check", what="keep your head", secret="gm", rolled="3 3")
    assert card.private and "You hold" in card
    seen = [message.text for message in server.messages() if not message.private]
    assert "Weak hit" not in f"{seen} {await server.players[1].log()}"


async def test_a_pool(playing):
    moth = await playing("pool")
    assert band(await moth.roll("/check", using="sneak", bonus="+1", rolled="6 2 6")) == (6, "critical", "Critical")
    assert band(await moth.roll("/check", using="rig", rolled="6 6")) == (6, "success", "Clean")
    await moth("/condition add", name="hurt")
    card = await moth("/check", using="sneak", rolled="3")
    assert "Pool 1: 2 Sneak − 1 Hurt" in card and "Setback: 3" in card
    await fix(moth, card, bonus="+2")
    assert [(len(roll["dice"]), roll["dice"][0]) for roll in (await moth.log())[-1]["rolls"]] == [(3, 3)]
    refused = await moth("/check", what="climb")
    assert refused.private and "Sneak, Brawl" in refused


async def test_successes_and_a_pool_that_penalties_empty(playing):
    ines = await playing("successes")
    assert band(await ines.roll("/check", using="body", tn="2", rolled="8 10 7 1")) == (2, "success", "Success")
    assert band(await ines.roll("/check", using="body", tn="3", rolled="8 10 7 1")) == (2, "failure", "Failure")
    assert band(await ines.roll("/check", using="body", bonus="-6")) == (0, "failure", "Failure")


async def test_rolling_under(playing):
    doctor = await playing("percentile")
    for face, name in [
        (12, "Superb"),
        (13, "Strong"),
        (30, "Strong"),
        (31, "Success"),
        (60, "Success"),
        (61, "Failure"),
    ]:
        assert (await doctor.roll("/check", using="notice", rolled=str(face)))["band"] == name
    assert band(await doctor.roll("/check", using="notice", bonus="+10", rolled="70")) == (70, "success", "Success")
    assert (await doctor.roll("/check", using="notice", edge="advantage", rolled="90 20"))["total"] == 20


async def test_a_bonus_that_a_later_outcome_stands_on_cannot_be_undone(playing):
    doctor = await playing("percentile")
    effect = await doctor("/effect add", name="Lamp", bonus="+20")
    assert "Strong" in await doctor("/check", using="notice", rolled="35")
    assert (await doctor.press("Undo", on=effect)).private


async def test_a_ladder_with_and_without_a_number(server, playing):
    juniper = await playing("ladder")
    for tn, name in [("5", "Short"), ("4", "Level"), ("2", "Clear"), ("1", "Soaring"), ("-1", "Soaring")]:
        assert (await juniper.roll("/check", using="bold", tn=tn, rolled="1 1 -1 0"))["band"] == name
    file = (await server.gm("/homebrew copy", game="ladder")).file
    await server.gm("/homebrew add", file=file.replace(b"tn = 2", b""))
    card = await juniper("/check", using="bold", rolled="1 1 -1 0")
    assert "no outcome" in card and "Level" in await fix(juniper, card, tn="4")
    assert "Use tn for a target number" in await juniper("/odds", dice="bold")


async def test_odds(vex):
    await vex("/condition add", name="Rattled")
    odds = await vex("/odds", dice="keep your head")
    assert all(line in odds for line in ("27.78% Miss", "44.44% Weak hit", "27.78% Strong hit", "− 1 Rattled"))
    assert "2.78% Miss" in await vex("/odds", dice="cool", bonus="+3")


async def test_a_push_keeps_some_dice_and_costs_for_each_one(server, playing):
    sunniva = await playing("pushed-pool")
    card = await sunniva("/check", using="brawn", rolled="1 3 4 5")
    assert "Failure" in card and "not yours" in await server.players[1].press("Push", on=card)
    push = sunniva.button("Push", on=card)
    server.dice.script(6, 1, 2)
    pushed = await push()
    assert "(1, 6, 1, 2)" in pushed and "Wear 0 → 2" in pushed and "Push" not in pushed.buttons
    assert "Success: 1" in pushed and "Edited" not in pushed and (await push()).private
    assert "Push" in (await sunniva.press("Again", on=pushed)).buttons
    await sunniva.press("Undo", on=pushed)
    assert (await sunniva.sheet())["counters"]["wear"] == 0


async def test_step_dice_with_a_wild_die(playing):
    calloway = await playing("step-dice")
    assert band(await calloway.roll("/check", using="ride", bonus="-2", rolled="10 3 2")) == (11, "critical", "Raise")
    assert (await calloway.roll("/check", using="savvy", bonus="+3", rolled="1 1"))["band"] == "Snake eyes"
    assert band(await calloway.roll("/check", using="savvy", rolled="4 1 1")) == (5, "success", "Success")


async def test_challenge_dice(playing):
    eira = await playing("challenge-dice")
    for faces, name in [("4 6 5", "Full hit"), ("4 7 5", "Half hit"), ("4 7 9", "Miss"), ("4 2 2", "Triumph")]:
        assert (await eira.roll("/check", using="steel", rolled=faces))["band"] == name
    assert band(await eira.roll("/check", using="steel", bonus="+5", rolled="6 10 10")) == (10, "fumble", "Calamity")
    await eira("/tracker", name="progress", change="+7")
    card = await eira("/check", what="keep your oath", bonus="+1", rolled="3 7")
    assert "Nearly: 7" in card and "Reckoning takes no bonus" in card


async def test_an_effect_finds_a_move_or_a_word_by_its_whole_name(server, vex):
    pack = '[move.fight-or-flight]\nstat = "cool"\n[topic.height]\n[condition.dizzy]\n'
    pack += 'effects = [{ do = "modify", value = -3, topics = ["height"], words = ["ladder"] }]'
    await server.gm("/homebrew add", file=pack.encode())
    await vex("/effect add", name="Nerves", bonus="+1", on="fight or flight")
    await vex("/condition add", name="Dizzy")
    assert (await vex.roll("/check", what="fight or flight", rolled="4 4"))["total"] == 11
    assert (await vex.roll("/check", using="cool", what="up the ladder", rolled="4 4"))["total"] == 7


async def test_a_roll_with_no_bonus_takes_a_conditions_edge_and_names_its_number(server, vex):
    pack = '[roll.fate]\ndice = "1d6"\n[condition.cursed]\neffects = [{ do = "modify", value = -1, keep = "lowest" }]'
    await server.gm("/homebrew add", file=pack.encode())
    await vex("/condition add", name="Cursed")
    card = await vex("/check", what="fate", rolled="5 2")
    assert "Worse throw kept" in card and "Not counted: Cursed −1" in card and "Stat" not in card


async def test_odds_show_a_stat_that_leads_its_dice_once(server, vex):
    await server.gm("/homebrew add", file=NIGHT_SHIFT.replace("2d6+STAT", "STAT-2d6+14").encode())
    assert "\n-2d6+14 + 2 Cool" in (await vex("/odds", dice="cool")).text


async def test_numbers_from_the_sheet_can_be_added_in_words(vex):
    await vex("/tracker", name="harm", change="=3")
    for words, total in [
        ("cool + hard", 9),
        ("cool+hard +2", 11),
        ("cool +@harm", 13),
        ("cool - harm", 7),
        ("cool-harm", 7),
        ("cool − hard +1", 12),
        ("+poise", 10),
        ("roll+cool", 10),
        ("keep your head +cool", 10),
        ("keep your head +hard", 7),
    ]:
        card = await vex("/roll", dice=words, rolled="4 4")
        assert f"hit: {total}" in card and "Not counted" not in card, words
    assert "41.67% Miss" in await vex("/odds", dice="cool + hard -1")
    for words in ("cool - hard to see", "cool like a die-hard"):
        assert (await vex.roll("/roll", dice=words, rolled="4 4"))["total"] == 10
    for words, named in [("cool +act", "+act"), ("3 cool", "3"), ("cool +20%", "+20"), ("cool +1d", "+1")]:
        assert f"Not counted: `{named}" in await vex("/roll", dice=words), words
