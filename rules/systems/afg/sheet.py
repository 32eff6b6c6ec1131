"""A sheet: its race, its class, its file and its edits."""

from typing import Any

from pydantic import Field

from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import Model, Name, checked_name
from rules.base.text import listed
from rules.state.actors import Actor, Character
from rules.state.sheets import AfgSheet, Stat
from rules.state.world import World
from rules.systems.scored import scores
from rules.systems.scored.book import BOOK, calling_named

CLASS_STATS = 3
PROFICIENCIES = 2
PROFICIENCY_BONUS = 5
RACES = BOOK.afg.races
CALLINGS = BOOK.afg.callings
ARRAY_IN_WORDS = listed(map(str, scores.STANDARD_ARRAY))
FIELDS = [*scores.STATS.values(), "race", "class", "class_stats", "proficiencies", "resists"]


class File(Model):
    race: Name = "Human"
    calling: Name = Field("Adventurer", alias="class")
    scores: dict[Name, int]
    class_stats: list[Name] = Field(default_factory=list, max_length=6)
    proficiencies: list[Name] = Field(default_factory=list)
    resists: list[Name] = Field(default_factory=list)


def sheet_of(actor: Actor) -> AfgSheet:
    assert isinstance(actor, Character) and isinstance(actor.sheet, AfgSheet)
    return actor.sheet


def race_named(typed: str) -> str:
    """The book's spelling, or a race of the player's own."""
    return names.exactly(typed, [*((race, race) for race in RACES), *BOOK.afg.race_spellings.items()]) or checked_name(
        typed
    )


def resisted(sheet: AfgSheet) -> list[str]:
    return sheet.resists or RACES.get(sheet.race, [])


def class_stats(typed: list[str]) -> list[Stat]:
    stats = [scores.find(word) for word in typed]
    if len(set(stats)) != CLASS_STATS or len(stats) != CLASS_STATS:
        raise Refusal("A class has three different ability scores (class_stats), such as Str, Con, Wis.")
    return stats


def quick(world: World, typed: str) -> Character:
    name, calling = calling_named(world, typed, CALLINGS)
    sheet = AfgSheet(
        race="Human",
        calling=name,
        scores=scores.arrayed(calling.best),
        class_stats=list(calling.best),
        proficiencies=list(calling.proficiencies),
    )
    return Character(name=name, sheet=sheet)


def warn_if_unusual(world: World, sheet: AfgSheet) -> None:
    if sorted(sheet.scores.values()) != sorted(scores.STANDARD_ARRAY):
        world.card.note(f"Unusual: the scores are not {ARRAY_IN_WORDS}. That is the GM's call.")
    if len(sheet.proficiencies) != PROFICIENCIES:
        world.card.note(f"Unusual: a character has two proficiencies, and this one has {len(sheet.proficiencies)}.")
    if not resisted(sheet):
        world.card.note(f"{sheet.race} is not one of the book's races. /character edit field:resists gives it a knack.")


def read(world: World, name: str, data: dict[str, Any]) -> Character:
    file = File.model_validate(data)
    sheet = AfgSheet(
        race=race_named(file.race),
        calling=file.calling,
        scores=scores.read(world, file.scores),
        class_stats=class_stats(file.class_stats),
        proficiencies=scores.distinct(file.proficiencies),
        resists=file.resists,
    )
    warn_if_unusual(world, sheet)
    return Character(name=name, sheet=sheet)


def write(sheet: AfgSheet) -> dict[str, Any]:
    written = sheet.model_dump(include={"scores", "class_stats", "proficiencies", "resists"})
    return {"race": sheet.race, "class": sheet.calling} | written


def edit(world: World, sheet: AfgSheet, field: str, value: str) -> str:
    if field == "race":
        said = sheet.race = race_named(value)
        sheet.resists = scores.replacing(world, sheet.resists, [])
    elif field == "class":
        said = sheet.calling = checked_name(value)
    elif field == "class_stats":
        sheet.class_stats = class_stats(scores.short_words(value))
        said = scores.spelled(sheet.class_stats)
    elif field == "proficiencies":
        trained = scores.amended(sheet.proficiencies, scores.word_list(value))
        sheet.proficiencies = scores.replacing(world, sheet.proficiencies, trained)
        said = listed(sheet.proficiencies) or "none"
    elif field == "resists":
        words = scores.amended(resisted(sheet), scores.word_list(value))
        read_as = (world.content.vocabulary.read(word) or [word] for word in words)
        troubles = scores.distinct(topic for topics in read_as for topic in topics)
        sheet.resists = scores.replacing(world, sheet.resists, troubles)
        said = listed(resisted(sheet)) or "nothing"
    else:
        said = str(scores.edit(world, sheet, field, value))
    warn_if_unusual(world, sheet)
    return f"{field.replace('_', ' ')} {said}"
