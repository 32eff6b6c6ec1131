"""A pack is checked whole, and reads the same however it was saved."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from bot import cli
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.files import pack_files
from rules.lookup import answer
from rules.state.requests import Request
from rules.systems import starting
from tests.rules.custom.packs import GAMES, NIGHT_SHIFT, one_roll, world_of

NEVER = "can never be reached"
TWO_SIXES = "faces = { of = 6, count = 2 }"


def changed(old, new):
    assert old in NIGHT_SHIFT
    return NIGHT_SHIFT.replace(old, new, 1)


def with_many_aliases(number):
    return f"[move.m{number}]\naliases = {[f'm{number}x{alias}' for alias in range(40)]}\n"


FAULTS = [
    (changed("up_to = 9", "up_to = 5"), "roll.act.outcomes.2", NEVER),
    (changed("up_to = 9", "up_to = 6"), "roll.act.outcomes.2", NEVER),
    (changed("up_to = 9", "up_to = 30"), "roll.act.outcomes.3", "the total runs from"),
    (changed("up_to = 6", "up_to = -30"), "roll.act.outcomes.1", NEVER),
    (changed("up_to = 9, ", ""), "roll.act.outcomes.2", "Strong hit can never be reached"),
    (changed('is = "success"', 'is = "success", up_to = 12'), "roll.act.outcomes.3", "the last outcome"),
    (changed('"Strong hit"', '"miss"'), "roll.act.outcomes.3", "has that name"),
    (changed('"partial"', '"half"'), "roll.act.outcomes.2.is", "partial"),
    (changed("up_to = 9", "up_too = 9"), "roll.act.outcomes.2.up_too", "did you mean up_to"),
    (changed("up_to = 9", 'up_to = "1d6"'), "roll.act.outcomes.2.up_to", "has dice"),
    (changed("harm = 1", "hram = 1"), "roll.act.outcomes.1.marks", "Did you mean Harm"),
    (changed("2d6+STAT", "2d6+@col"), "roll.act.dice", "Did you mean @cool"),
    (changed("2d6+STAT", "2d6+cool"), "roll.act.dice", "Write @cool"),
    (changed("4+@cool", "4+Cool"), "counter.harm.max", "Write @cool"),
    (changed("2d6+STAT", "2d6+STAT vs 7"), "roll.act.dice", "up_to"),
    (one_roll("(STAT)d6>4", "up_to = 0"), "roll.r.dice", "d6t5"),
    (changed("up_to = 6", 'up_to = "2-6"'), "roll.act.outcomes.1.up_to", "only the highest total, 6"),
    (changed("up_to = 9", 'up_to = "7 – 9"'), "roll.act.outcomes.2.up_to", "only the highest total, 9"),
    (changed("2d6+STAT", "2d6+"), "roll.act.dice", "should come here"),
    (changed("2d6+STAT", "7+STAT"), "roll.act.dice", "has no dice"),
    (changed("2d6+STAT", "__import__('os')"), "roll.act.dice", "unknown"),
    (changed("2d6+STAT", "(STAT)d6"), "roll.act.dice", "STAT from -3 to 3"),
    (changed("2d6+STAT", "2d6/STAT"), "roll.act.dice", "divide by zero"),
    (changed("2d6+STAT", "2d6/@harm"), "roll.act.dice", "divide by zero"),
    (changed("2d6+STAT", "d(BASE)"), "roll.act.dice", "BASE at −3"),
    (changed('roll = "act"', 'roll = "do"'), "game.roll", "no roll called"),
    (changed('roll = "act"', 'roll = "act"\nsave = "duck"'), "game.save", "no roll called"),
    (changed('roll = "act"', 'roll = "act"\nhp = "1d6"'), "game.hp", "has dice"),
    (changed('roll = "act"', 'roll = "act"\nexample.stats.cool = 9'), "game.example.stats", "cannot be 9"),
    (changed('stat = "cool"', 'stat = "col"'), "move.keep-your-head.stat", "Did you mean Cool"),
    (changed('{ "Weak hit" =', '{ "Soft hit" ='), "move.keep-your-head.results", "It has Miss"),
    (changed("default = 0", "default = 4"), "stat.cool", "from min to max"),
    (changed("min = -3", "min = 4"), "stat.cool", "more than max"),
    (changed("4+@cool", "4+@luck"), "counter.harm.max", "no stat called @luck"),
    (changed("4+@cool", "4+STAT"), "counter.harm.max", "belongs to a roll"),
    (changed("start = 0", "start = 9"), "counter.harm.start", "from min to max"),
    (changed("start = 0", "penalty = -2"), "counter.harm", "needs penalty_at"),
    (changed("start = 0", "penalty_at = 9"), "counter.harm.penalty_at", NEVER),
    (changed("value = -1", 'value = -1, topics = ["col"]'), "condition.rattled", "Did you mean Cool"),
    (changed("[stat.hard]", "[stat.poise]"), "stat.poise", "already means stat.cool"),
    (changed("[stat.hard]", "[stat.name]"), "stat.name", "already means"),
    (changed("[game]", "secret = true\n[game]"), "secret", "players must see"),
    (changed('[game]\nroll = "act"', ""), "[game]", "declares no game"),
    (one_roll("d100", 'up_to = "STAT"', 'up_to = "STAT-1"'), "roll.r.outcomes.2", NEVER),
    (one_roll("d100", 'up_to = "STAT"', 'up_to = "STAT/2"'), "roll.r.outcomes.2", NEVER),
    (one_roll("4dF+STAT", 'up_to = "TN"', 'up_to = "TN-1"'), "roll.r.outcomes.2", NEVER),
    (one_roll("(STAT)d6kh1", "up_to = 6"), "roll.r.outcomes.2", NEVER),
    (one_roll("(STAT*500)d6", "up_to = 6"), "roll.r.dice", "dice"),
    (one_roll("(STAT)d6dl1", "up_to = 6"), "roll.r.dice", "drops every die"),
    (one_roll("d20/STAT", "up_to = 6"), "roll.r.dice", "divide by zero"),
    (one_roll("(STAT)d6", "up_to = 6", more='at_zero = "(STAT)d6"', stat="min = -1"), "roll.r.at_zero", "0 or more"),
    (one_roll("1d6+STAT", TWO_SIXES), "roll.r.outcomes.1", NEVER),
    (one_roll("(STAT)d4", TWO_SIXES), "roll.r.outcomes.1", NEVER),
    (one_roll("(STAT)d6", "faces = { of = 6 }", TWO_SIXES), "roll.r.outcomes.2", "B1 comes first"),
    (one_roll("2d6", "beats = 1"), "roll.r.outcomes.1", "against"),
    (one_roll("2d6", "beats = 1", more='against = "2d10+1"'), "roll.r.against", "plain dice"),
    (one_roll("2d6!", "up_to = 6", more="push = { keep = [6] }"), "roll.r.push", "explode"),
    (one_roll("2d6", "up_to = 6", more="push = { keep = [7] }"), "roll.r.push", "shows 7"),
    (one_roll("d20+STAT", 'up_to = "STAT"'), "roll.r.outcomes.1", NEVER),
    (one_roll("{d6, d6}kh1", "up_to = 6"), "roll.r.outcomes.2", NEVER),
    (one_roll("d(BASE)", "faces = { of = 20 }", stat="min = 4\nmax = 12"), "roll.r.outcomes.1", NEVER),
    (changed("[stat.hard]", "[stat.portrait]"), "stat.portrait", "already means"),
    (NIGHT_SHIFT + "".join(map(with_many_aliases, range(30))), "aliases", "at most 1,000"),
    (NIGHT_SHIFT + "".join(f'[roll.r{n}]\ndice = "d6{"+1" * 95}"\n' for n in range(29)), "roll", "4,000 characters"),
]


@pytest.mark.parametrize(("pack", "place", "cause"), FAULTS, ids=[f"{place} {cause}" for _, place, cause in FAULTS])
def test_a_fault_is_named_with_its_place(pack, place, cause):
    with pytest.raises(Refusal) as refusal:
        starting.check(pack.encode())
    assert place in plain(str(refusal.value)) and cause in plain(str(refusal.value))


def test_an_effect_that_only_a_book_can_play_is_named():
    card = starting.check(changed('do = "modify", value = -1', 'do = "tick", damage = 1').encode())
    assert card.notes == ["Not counted in a declared game: condition.rattled.effects.1 (tick)."]
    assert "roll.r.tn" in starting.check(one_roll("2d6", "up_to = 6", more="tn = 7").encode()).notes[0]


def test_a_roll_is_checked_with_the_stats_that_the_pack_gives_it():
    pool = NIGHT_SHIFT + '[stat.crew]\nmax = 5\n[roll.pool]\ndice = "(STAT)d6"\n[move.raid]\nroll = "pool"\n'
    assert starting.check(f'{pool}stat = "crew"'.encode())
    for stat in ("", 'stat = "cool"'):
        with pytest.raises(Refusal, match="STAT from -3"):
            starting.check((pool + stat).encode())


def test_the_command_line(tmp_path, capsys):
    file = tmp_path / "game.toml"
    assert cli.main(["check", str(file)]) == 2 and "game.toml" in capsys.readouterr().err
    file.write_text(NIGHT_SHIFT)
    assert cli.main(["check", str(file)]) == 0 and "Night Shift is sound: 2 stats" in capsys.readouterr().out
    assert cli.main(["check", str(file), "--system", "afg"]) == 2 and "/game start file:" in capsys.readouterr().err
    file.write_text(changed("up_to = 9", "up_to = 5"))
    assert cli.main(["check", str(file)]) == 2 and "roll.act.outcomes.2 (Weak hit)" in capsys.readouterr().err
    file.write_text('[move.lie]\nstat = "charm"')
    assert cli.main(["check", str(file), "--system", "bands"]) == 0


def played(pack):
    """Every roll of the example character, and every page."""
    world = world_of(pack)
    character = world.add(world.system.example(world))
    stats = world.content.stats.names() or [""]
    for stat, move in [*product(stats, [""]), *product(stats[:1], world.content.moves.names())]:
        world.system.perform(world, character, Request(kind="check", using=stat, what=move, tn="3"))
    world.system.describe(world, character)
    for page in answer.every_page(world, character):
        answer.look_up(world, character, page.title)
    world.records.checkpoint()
    assert pack_files.read(pack_files.write(world.content.declaring)) == world.content.declaring
    return [(roll.total, roll.outcome, roll.band) for roll in world.rolls], world.system.write_sheet(world, character)


SAVED = {
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "keys in capitals": lambda text: re.sub(r"\b\w+(?= = )|(?<=\n\[)[\w.-]+", lambda key: key[0].upper(), text),
    "words in capitals": lambda text: re.sub(r'\b(is|roll|stat|dice|do|start) = ".*?"', lambda m: m[0].upper(), text),
    "small formulas": lambda text: re.sub("STAT|TN|BASE|BONUS", lambda name: name[0].lower(), text),
    "spaces": lambda text: text.replace("\n", " \t\n").replace(" = ", "\u00a0=  ").replace("+STAT", " + STAT"),
    "a real minus": lambda text: text.replace("TN-1", "TN−1"),
    "a code fence": lambda text: f"```toml\n{text}\n```",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_pack_as_people_save_it(way):
    for pack in GAMES.values():
        assert played(SAVED[way](pack)) == played(pack)


ODD = """
0 -1 1 7 1000 -1000 999999999 1.5 true [] {} "" "STAT" "TN" "1/0" "@harm" "@x" "d(STAT)" "1d6" "max" "{" "{1/0}"
"(STAT)d6" "d{a,b}" "d{1,2}" "2d6!!" "1d1!" "BASE*BONUS" "(TN)d6" "STAT%2" "-STAT+d6" "failure" "act" ["cool"]"""
VALUE = re.compile(r'(?<== )(?:"[^"\n]*"|-?\d+)')


def test_a_damaged_pack_is_refused_or_plays():
    chance, taken = random.Random(16), 0
    for _ in range(400):
        pack = chance.choice([*GAMES.values()])
        for _ in range(chance.randint(1, 2)):
            spot, lines = chance.choice([*VALUE.finditer(pack)]), pack.splitlines()
            if chance.random() < 0.2:
                pack = "\n".join(line for line in lines if chance.random() > 0.03)
            else:
                odd = chance.choice([*ODD.split(), *VALUE.findall(pack)[::4]])
                pack = pack[: spot.start()] + odd + pack[spot.end() :]
        try:
            starting.check(pack.encode())
        except Refusal:
            continue
        if "[game]" in pack:
            taken += 1
            played(pack)
    assert taken > 50


def test_the_manuals_own_game_plays():
    page = (Path(__file__).parents[3] / "docs" / "any-game.md").read_text("utf-8")
    assert played(page.split("```toml")[1].split("```")[0])[1]["counters"].keys() == {"harm"}


TWO_STATS = "min = 1\nmax = 20\n[stat.t]\nmin = 1\nmax = 20\n[counter.luck]"


@pytest.mark.parametrize(
    "pack",
    [
        one_roll("d20", 'up_to = "@s"', 'up_to = "@t"', stat=TWO_STATS),
        one_roll("d20", 'up_to = "BASE"', 'up_to = "STAT"'),
        one_roll("d100", 'up_to = "@luck/2"', 'up_to = "@luck"', stat=TWO_STATS),
        one_roll("3d6", 'up_to = "STAT-10"', 'up_to = "STAT-1"', 'up_to = "STAT"', stat=""),
        one_roll("d6+STAT-@t", 'up_to = "STAT-19"', 'up_to = "STAT+4"', stat=TWO_STATS),
    ],
)
def test_an_outcome_that_only_some_sheets_reach_is_sound(pack):
    assert "is sound" in starting.check(pack.encode()).lines[0]


@pytest.mark.parametrize(
    ("pack", "place"),
    [
        (one_roll("2d6", "up_to = 6", more='stat = "s"'), "roll.r.stat"),
        (one_roll("2d6", "up_to = 6") + '\n[move.m]\nstat = "s"', "move.m.stat"),
        (one_roll("2d6", "up_to = 6", more="push = { for_each = 1 }"), "roll.r.push.for_each"),
        (NIGHT_SHIFT + '[counter.luck]\nfull = "Lucky."', "counter.luck.full"),
        (changed("2d6+STAT", "2d6+STAT+@hp"), "@hp in roll.act"),
        (NIGHT_SHIFT + "[range.far]\nmeters = 9\nfeet = 30\npenalty = -2", "range.far"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_key_that_does_nothing_is_named(pack, place):
    assert place in " ".join(starting.check(pack.encode()).notes)


def test_a_game_that_ships_has_no_idle_key():
    assert [note for pack in GAMES.values() for note in starting.check(pack.encode()).notes] == []


def test_a_pack_that_is_written_out_reads_the_same():
    odd = '[table."Öde Orte"]\nrows = ["a \\"b\\"\\nc \\\\ 🎲", { text = "d", weight = 2 }]\n[stat.bare]'
    for text in [*GAMES.values(), NIGHT_SHIFT + odd]:
        pack = world_of(text).content.declaring
        assert world_of(pack_files.to_edit(pack)).content.declaring == pack
