"""Each card at its largest. The harness fails any message that is past one of Discord's limits."""

import pytest

from rules.base.model import LONGEST_LINK, LONGEST_NAME
from rules.rolls.together.asks import MOST_ASKED
from rules.state.actors import MOST_EFFECTS, MOST_GEAR
from tests.play.fights.helpers import begin, board

PORTRAIT = "https://example.com/".ljust(LONGEST_LINK, "p")
PROSE = ("*_" * 20 + " ") * 24


def long_name(start):
    """It doubles in length when it is escaped."""
    return f"{start} ".ljust(LONGEST_NAME, "*")


async def burdened(server, system):
    await server.gm("/game start", system=system)
    player = server.player
    await player("/character example")
    sheet = await player.sheet()
    sheet |= {"name": long_name("Hero"), "portrait": PORTRAIT, "note": PROSE}
    sheet["gear"] = [{"name": long_name(f"Item {n}"), "note": PROSE} for n in range(MOST_GEAR)]
    if system == "intrigue":
        sheet["abilities"] = [{"name": long_name(f"Knack {n}"), "role": "Fighter", "text": PROSE} for n in range(30)]
    await player.upload(sheet)
    for n in range(MOST_EFFECTS):
        await player("/effect add", name=long_name(f"Charm {n}"), bonus=f"{n % 7 - 3 or 4:+}", duration="9 rounds")
    return player


@pytest.mark.parametrize("system", ["intrigue", "protagonist", "bands"])
async def test_a_sheet_a_roll_a_call_and_the_board(server, system):
    player = await burdened(server, system)
    sheet = await player("/sheet")
    assert not sheet.private and "Charm 0" in sheet
    for page, holds in {"Abilities": "Knack 1", "Gear": "Item 0", "Notes": PROSE.strip()}.items():
        if page in sheet.buttons:
            assert holds in await player.press(page, on=sheet)

    roll = await player("/check", what=PROSE[:200], tn=None if system == "bands" else "12")
    assert not roll.private and "\n## " in roll.raw and {"Fix", "Undo"} <= set(roll.buttons)
    if system == "intrigue":
        assert "is higher" in await player.press("Why", on=roll)

    crowd = [long_name(f"Foe {chr(65 + n)}") for n in range(MOST_ASKED - 1)]
    for start in range(0, len(crowd), 12):
        foes = ", ".join(crowd[start : start + 12])
        await (server.gm("/init add", foes=foes) if start else begin(server, foes))
    assert board(server).embeds[0]["footer"]["text"].endswith(")")  # the last initiative is whole
    assert long_name("Hero") in board(server) and "Foe A" in await server.gm.press("Foe stats")

    await server.gm("/init end")
    for name in crowd[:18]:
        await server.gm("/npc add", name=f"Ally {name[4:-1]}", ally=True)
    who = ", ".join([long_name("Hero"), *(f"Ally {name[4]}" for name in crowd[:18])])
    call = await server.gm("/ask", what=PROSE[:200], who=who, tn=None if system == "bands" else "12")
    await player.press("Roll", on=call)
    assert not call.private and "Ally R" in server.latest(call)


async def test_a_long_ability_leaves_room_for_the_remarks_after_it(table, robin):
    text = "It is a long story. " * 45
    pack = f'''
        [ability.saga]
        roles = ["Fighter"]
        text = "{text}"
        range = "30 m"
        lasts = {{ rounds = 2 }}
        effects = [{{ do = "modify", value = 1 }}]
    '''
    await table.gm("/homebrew add", file=("saga.toml", pack.encode()))
    await robin("/character learn", ability="Saga")
    used = await robin("/use", ability="Saga")
    assert not used.private and "Range: 30 m" in used
