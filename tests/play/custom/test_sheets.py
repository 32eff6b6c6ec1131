"""Starting a declared game, its sheets, and changing its rules."""

import json

from tests.rules.custom.packs import NIGHT_SHIFT


async def numbers(player):
    sheet = await player.sheet()
    return sheet["stats"] | sheet["counters"]


async def test_from_a_ready_games_file_to_a_first_roll_in_ones_own(server):
    gm = server.gm
    await gm("/game start", system="bands")
    file = (await gm("/homebrew copy", game="bands")).file
    own = file.replace(b"Two Dice and Bands", b"Night Bus").replace(b"force", b"muscle")
    assert "a game of Night Bus" in await gm("/game start", file=own)
    assert "Two Dice" not in await gm("/homebrew list")
    await server.player("/character example")
    assert (await server.player.roll("/check", using="muscle"))["band"]
    assert "Night Bus" in await server.player("/help")


async def test_what_cannot_start_or_join_a_game(server):
    gm, pack = server.gm, NIGHT_SHIFT.encode()
    assert "not both" in await gm("/game start", system="afg", file=pack)
    assert "declares no game" in await gm("/game start", file=b"[condition.sad]")
    await gm("/game start", system="afg")
    assert "/game start file:" in await gm("/homebrew add", file=pack)
    await gm("/game start", file=pack)
    assert 'name = "Night Shift"' in await gm("/homebrew add", file=pack.replace(b"Night", b"Day"))
    assert "declares no game" in await gm("/homebrew add", file=b'name = "Night Shift"\n[condition.sad]')
    assert "holds this game's rules" in await gm("/homebrew remove", name="Night Shift")
    assert (await server.player("/game start", file=pack)).private
    assert "Advanced Fantasy Game" in await gm("/game start", system="afg")
    assert "no packs" in await gm("/homebrew list")


async def test_a_second_game_has_the_system_that_was_asked_for(server):
    await server.gm("/game start", system="afg")
    assert "a game of Advanced" in await server.gm("/game start", system="afg", channel=server.new_channel())


async def test_the_builder_and_quick(server, playing):
    await playing("d20")
    player = server.players[1]
    step = await player("/character new")
    form = await player.press("Fill in", on=step)
    refused = await player.submit(form, name="Wren", Might="11")
    assert "Might runs from −5 to 10" in refused
    step = await player.submit(await player.press("Fill in", on=refused), Might="+2", Grit="3")
    await player.press("Pick the rest", on=step)
    assert await numbers(player) == {"might": 2, "agility": 0, "grit": 3, "lore": 0, "charm": 0, "supplies": 6}
    assert (await player.sheet())["max_hp"] == 16
    assert "18/18 hp" in await player("/character edit", field="grit", value="4")
    await player("/character new", name="Ash", quick="defaults")
    assert (await player.sheet())["name"] == "Ash" and (await numbers(player))["might"] == 0


async def test_editing_and_files(vex):
    assert "Cool +2 → −1" in await vex("/character edit", field="cool", value="-1")
    assert "runs from −3 to 3" in await vex("/character edit", field="cool", value="4")
    await vex("/character edit", field="harm", value="2")
    assert await numbers(vex) == {"cool": -1, "hard": -1, "harm": 2}
    for data, cause in [
        ({"stats": {"cool": 9}}, "cannot be 9"),
        ({"stats": {"luck": 1}}, "no stat called"),
        ({"stats": {"cool": 1, "poise": 2}}, "twice"),
        ({"counters": {"harm": 5}}, "from 0 to 4"),
        ({"system": "afg"}, "plays Night Shift"),
        ({"scores": {}}, "unknown key"),
    ]:
        file = json.dumps({"format": 1, "system": "custom", "name": "Bad"} | data).encode()
        reply = await vex("/character import", file=file)
        assert reply.private and cause in reply


async def test_a_change_of_rules_loses_no_number(server, vex):
    gm = server.gm
    await vex("/tracker", name="harm", change="=5")
    before = await numbers(vex)
    narrower = NIGHT_SHIFT.replace("max = 3", "max = 1").replace("[stat.hard]", "[stat.sharp]").replace("4+@cool", "3")
    assert "Vex's cool, Vex's hard and Vex's harm" in await gm("/homebrew add", file=narrower.encode())
    assert await numbers(vex) == before | {"sharp": 0} and "hard −1" in await vex("/sheet")
    await vex("/check", using="cool", rolled="1 1")
    sheet = await vex.sheet()
    await vex.upload(sheet)
    other = await server.other_server()
    await other.gm("/game import", file=(await gm("/game export")).file)
    assert await vex.sheet() == sheet == await other.gm.sheet("Vex") and sheet["counters"] == {"harm": 5}
    await gm("/homebrew add", file=NIGHT_SHIFT.encode())
    assert (await vex.roll("/check", using="hard", rolled="4 4"))["total"] == 7
    renamed = NIGHT_SHIFT.replace("[stat.hard]", '[stat.tough]\naliases = ["hard"]')
    await gm("/homebrew add", file=renamed.encode())
    assert (await numbers(vex))["tough"] == -1
    await gm("/undo")
    assert await numbers(vex) == before | {"sharp": 0}


async def test_rules(vex):
    assert "Keep Your Head" in await vex("/rules")
    move = await vex("/rules", topic="keep your head")
    assert "with Cool" in move and "Weak hit (up to 9): You hold" in move and "Marks +1 harm" in move
    assert "Vex has +2" in await vex("/rules", topic="poise")
    assert "Vex has 0/6 now" in await vex("/rules", topic="harm")
    assert "−1 on rolls" in await vex("/rules", topic="rattled")


async def test_a_counter_whose_limit_moves_says_so_and_can_come_back(vex):
    await vex("/tracker", name="harm", change="=6")
    assert "Harm is now 6/4" in await vex("/character edit", field="cool", value="0")
    assert "Harm" not in await vex("/character edit", field="hard", value="0")
    assert "Harm 6 → 5" in await vex("/character edit", field="harm", value="-1")
    assert "cannot be 6" in await vex("/character edit", field="harm", value="+1")


async def test_new_rules_for_hit_points_give_them_or_name_the_difference(server, vex):
    def with_hp(formula):
        return NIGHT_SHIFT.replace("[game]", f'[game]\nhp = "{formula}"').encode()

    assert "Vex 12" in await server.gm("/homebrew add", file=with_hp("10+@cool"))
    await vex("/hp", change="-3")
    assert "Vex 22" in await server.gm("/homebrew add", file=with_hp("20+@cool"))
    sheet = await vex.sheet()
    assert (sheet["hp"], sheet["max_hp"]) == (9, 12)
    assert "Vex" not in await server.gm("/homebrew add", file=with_hp("20+@cool"))


async def test_a_sheet_with_too_many_numbers_is_refused(vex):
    spare = {f"old{number}": 1 for number in range(200)}
    file = {"format": 1, "system": "custom", "name": "Bad", "stats": spare, "kept": list(spare)}
    assert "at most 200 stats" in await vex("/character import", file=json.dumps(file).encode())


async def test_the_gm_can_copy_the_running_games_own_pack(server):
    gm = server.gm
    await gm("/game start", system="afg")
    assert "Name a ready game" in await gm("/homebrew copy")
    await gm("/game start", file=f"{NIGHT_SHIFT}[creature.ghoul]\nhidden = true".encode())
    refused, copy = await server.player("/homebrew copy"), await gm("/homebrew copy")
    assert refused.private and not refused.files and copy.private and b"[creature.ghoul]" in copy.file
    assert "is replaced" in await gm("/homebrew add", file=copy.file.replace(b"cool", b"calm"))
    assert "with Calm" in await gm("/rules", topic="keep your head")


async def test_a_stat_that_falls_and_comes_back_heals_nobody(playing):
    bram = await playing("d20")
    await bram("/hp", change="=2")
    await bram("/character edit", field="grit", value="0")
    assert "2/14" in await bram("/character edit", field="grit", value="2")


async def test_an_alias_is_a_field_and_a_fault_names_its_pack(server, vex):
    assert "Cool +2 → +1" in await vex("/character edit", field="poise", value="1")
    extras = b'name = "Extras"\n[condition.weak]\neffects = [{ do = "modify", value = -1, topics = ["hard"] }]'
    await server.gm("/homebrew add", file=extras)
    assert "Extras: condition.weak" in await server.gm("/homebrew add", file=NIGHT_SHIFT.replace("hard", "x").encode())
