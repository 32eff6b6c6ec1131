"""A sheet: what its numbers come to, its file and its edits."""

import re
from typing import Any

from pydantic import Field

from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import Count, Model, Name
from rules.base.text import listed, shortened, signed
from rules.content import amounts
from rules.state.actors import Actor, Character
from rules.state.sheets import USUAL_BASE_AC, ProtagonistSheet, Save, Stat
from rules.state.world import World
from rules.systems.scored import scores
from rules.systems.scored.book import BOOK, calling_named

USUAL_HIGHEST_SCORE = 20
SAVES: dict[Save, tuple[Stat, Stat]] = {"fortitude": ("str", "con"), "reflex": ("dex", "int"), "will": ("wis", "cha")}
CALLINGS = BOOK.protagonist.callings
FIELDS = [*scores.STATS.values(), "level", "proficiency_bonus", "proficiencies", "saves", "casting", "ac"]
_USUAL = ("none", "default", "auto")


class File(Model):
    level: int = 1
    proficiency_bonus: int | None = None
    scores: dict[Name, int]
    proficiencies: list[Name] = Field(default_factory=list)
    saves: list[Name] = Field(default_factory=list, max_length=6)
    casting: Name | None = None
    ac: Count | None = None
    base_ac: Name = USUAL_BASE_AC


def sheet_of(actor: Actor) -> ProtagonistSheet:
    assert isinstance(actor, Character) and isinstance(actor.sheet, ProtagonistSheet)
    return actor.sheet


def usual_proficiency(level: int) -> int:
    """+2, and one more at levels 5, 9, 13 and 17."""
    return min(2 + (level - 1) // 4, 6)


def proficiency(sheet: ProtagonistSheet) -> int:
    return usual_proficiency(sheet.level) if sheet.proficiency_bonus is None else sheet.proficiency_bonus


def find_save(typed: str) -> Save:
    return names.find(typed, ((save.title(), save) for save in SAVES), "save")


def save_bonus(sheet: ProtagonistSheet, save: Save) -> int:
    both = sum(scores.modifier(sheet.scores[stat]) for stat in SAVES[save])
    return both + (proficiency(sheet) if save in sheet.saves else 0)


def base_ac(sheet: ProtagonistSheet) -> int:
    terms = sheet.base_ac.split(" + ")
    return sum(int(term) if term.isdecimal() else scores.modifier(sheet.scores[scores.find(term)]) for term in terms)


def ac_formula(typed: str) -> str:
    """`16`, `13 + Dex` or `10 + Dex + Con`."""
    if names.fold(typed) in _USUAL:
        return USUAL_BASE_AC
    number, *stats = (term.strip() for term in typed.split("+"))
    if not re.fullmatch(r"[0-9]{1,4}", number) or len(stats) > 3:
        raise Refusal(f"“{shortened(typed, 30)}” is not a base AC. Write one like 16, 13 + Dex or 10 + Dex + Con.")
    return " + ".join([number, *(scores.find(stat).title() for stat in stats)])


def quick(world: World, typed: str, level: int) -> Character:
    name, calling = calling_named(world, typed, CALLINGS)
    sheet = ProtagonistSheet(
        level=level,
        scores=scores.arrayed(calling.best),
        proficiencies=list(calling.proficiencies),
        saves=[save for save, stats in SAVES.items() if calling.best[0] in stats],
        casting=calling.casting,
    )
    return Character(name=name, sheet=sheet)


def warn_if_unusual(world: World, sheet: ProtagonistSheet) -> None:
    if high := [stat for stat, score in sheet.scores.items() if score > USUAL_HIGHEST_SCORE]:
        world.card.note(f"Unusual: a score above {USUAL_HIGHEST_SCORE} needs a feature ({scores.spelled(high)}).")


def _casting(typed: str | None) -> Stat | None:
    return scores.find(typed) if typed and names.fold(typed) != "none" else None


def read(world: World, name: str, data: dict[str, Any]) -> Character:
    """A stated number that is only what the rules give stays derived, and so follows later changes."""
    file = File.model_validate(data)
    derived = file.proficiency_bonus == usual_proficiency(file.level)
    sheet = ProtagonistSheet(
        level=file.level,
        proficiency_bonus=None if derived else file.proficiency_bonus,
        scores=scores.read(world, file.scores),
        proficiencies=scores.distinct(file.proficiencies),
        saves=list(dict.fromkeys(map(find_save, file.saves))),
        casting=_casting(file.casting),
        base_ac=ac_formula(file.base_ac),
    )
    if file.ac not in (None, base_ac(sheet)):
        sheet.base_ac = ac_formula(str(file.ac))
    warn_if_unusual(world, sheet)
    return Character(name=name, sheet=sheet)


def write(sheet: ProtagonistSheet) -> dict[str, Any]:
    return sheet.model_dump(exclude={"system"}) | {"proficiency_bonus": proficiency(sheet), "ac": base_ac(sheet)}


def edit(world: World, sheet: ProtagonistSheet, field: str, value: str) -> str:
    if field == "level":
        sheet.level = amounts.adjusted(value, sheet.level)
        return f"level {sheet.level}"
    if field == "proficiency_bonus":
        sheet.proficiency_bonus = None if names.fold(value) in _USUAL else amounts.whole(value)
        return f"proficiency bonus {signed(proficiency(sheet))}"
    if field == "proficiencies":
        trained = scores.amended(sheet.proficiencies, scores.word_list(value))
        sheet.proficiencies = scores.replacing(world, sheet.proficiencies, trained)
        return f"proficient in {listed(sheet.proficiencies) or 'nothing'}"
    if field == "saves":
        saves = list(dict.fromkeys(map(find_save, scores.amended(sheet.saves, scores.short_words(value), find_save))))
        sheet.saves = scores.replacing(world, sheet.saves, saves)
        return f"proficient in {listed(save.title() for save in sheet.saves) or 'no'} saves"
    if field == "casting":
        sheet.casting = _casting(value)
        return f"casts with {scores.STATS[sheet.casting]}" if sheet.casting else "casts no spells"
    if field == "ac":
        sheet.base_ac = ac_formula(value)
        return f"base AC {base_ac(sheet)}, in place of any other"
    score = scores.edit(world, sheet, field, value)
    warn_if_unusual(world, sheet)
    return f"{field} {score}"
