"""Whatever loads can be played: effects in mixtures that no built-in ability has. SEEDS=1-50 tries more."""

import os
import random

import pytest

from tests.harness import hero

FIRST_SEED, LAST_SEED = map(int, os.environ.get("SEEDS", "1-2").split("-"))
LASTING = [
    'do = "modify", value = "1d4-DIFF"',
    'do = "modify", on = ["reduction", "damage"], value = "LVL", keep = "lowest"',
    'do = "state", flags = ["held", "wakes", "breaks"]',
    'do = "immune", conditions = ["hexed"], topics = ["fear"]',
    'do = "tick", damage = "1d4-3", heal = "-1", save = true, lose_turn_on = 10',
    'do = "extra", attacks = 2, actions = 1',
    'do = "on_hit", condition = "odd", resist = true',
    'do = "boost", levels = 2, doubles = "targets"',
    *(f'do = "guard", how = "{how}"' for how in ("block", "cover", "decoy")),
    'do = "strike", damage = "1d6+DIFF", bonus = "1d4", at_once = true',
    'do = "ask"',
]
INSTANT = [
    *(f'do = "damage", amount = "1d6-2", drain = true, to = "{to}"' for to in ("target", "self", "ally")),
    'do = "restore", hp = "1d4-2", rp = "1d4-2", shared = true, revive = true',
    'do = "inflict", condition = "odd", escape = 12',
    'do = "cure", magic = true, max_level = "LVL"',
    'do = "summon", name = "Imp", diff = "DIFF-1", count = "1d2"',
    'do = "reborn", levels = "LVL-9"',
    *(f'do = "craft", makes = "{thing}", plus = 1' for thing in ("potion", "item", "weapon", "dose")),
    *(f'do = "{deed}"' for deed in ("dismiss", "recharge", "provoke")),
    'do = "test", tn = 12, success = "Yes", failure = ""',
    'do = "tell", text = "{1d6+DIFF}"',
]
FIELDS = [
    *('uses = "1d2"', "uses = 0", 'most = "all"', "most = 0", 'most = "LVL"', "and_self = true", "resist = false"),
    *('binds = "only"', "reaction = true", "work.rounds = 2", "needs.max_diff = 'DIFF+9'", "action = true"),
]
ABILITIES = [f"Odd {number}" for number in range(1, 7)]


def odd_pack(chance):
    def effects(kinds):
        return f"effects = [{', '.join(f'{{ {kind} }}' for kind in chance.sample(kinds, chance.randint(1, 3)))}]"

    lines = ["[condition.odd]", effects(LASTING), "[[table.odd.rows]]", 'text = "Odd."', 'lasts = "standard"']
    lines.append(effects(LASTING + INSTANT))
    for name in ABILITIES:
        fields = {field.split()[0]: field for field in chance.sample(FIELDS, 2)}
        lasts = chance.choice(['"open"', '"standard"', '{ rounds = "1d4-2" }'])
        lines += [f'[ability."{name}"]', f'target = "{chance.choice(["self", "anyone", "ally", "foe"])}"']
        lines += [f"lasts = {lasts}", *fields.values()]
        lines.append(effects([*LASTING, *INSTANT, *['do = "table", table = "odd"'] * 3]))
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
async def test_no_mixture_of_effects_fails_or_stalls_the_table(table, robin, seed):
    chance, gm, wren = random.Random(seed), table.gm, table.players[1]
    print(pack := odd_pack(chance))
    assert not (await gm("/homebrew add", file=pack.encode())).private
    await wren.upload(hero("Wren", "Rogue", 30, *ABILITIES, gear=["dagger"]))
    await gm("/npc add", name="Ogre", diff=2, hp=200)
    for fighting in (False, True):
        if fighting:
            await gm("/init start", foes="Ogre")
        for ability in ABILITIES:
            targets = chance.choice([None, "Ogre", "Robin Hood", "Ogre, Robin Hood", "someone else"])
            reply = await gm("/use", as_="Wren", ability=ability, targets=targets)
            if "Confirm" in reply.buttons:
                await gm.press("Confirm", on=reply)
            reply = await wren(chance.choice(["/attack", "/defend"]), diff=2)
            for label in [label for label in reply.buttons if label.startswith("Odd")][:1]:
                await wren.press(label, on=reply)
        await gm("/scene table", name="Odd")
        assert "Wren" in await wren("/sheet")
        reply = await (gm("/init next") if fighting else gm("/time pass", duration="1 min"))
        assert not reply.private, reply.text
    assert any("uses Odd" in entry["summary"] for entry in await gm.log())
    other = await table.other_server()
    reply = await other.gm("/game import", file=(await gm("/game export")).file)
    assert not reply.private, reply.text
