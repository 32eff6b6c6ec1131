"""Reading what a roll is about."""

import csv
import json
from pathlib import Path

import pytest

from rules.content.packs import Pack
from rules.content.shelves import content_of
from rules.systems.scored.rolls import mentioned

BOOK = content_of("intrigue")


def with_topics(**topics):
    return content_of("intrigue", (Pack.model_validate_json(json.dumps({"topic": topics})).model_dump_json(),))


def test_unseen_descriptions_are_mostly_read_rightly_and_seldom_wrongly():
    lines = Path(__file__).with_name("descriptions.tsv").read_text("utf-8").splitlines()
    rows = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t", quoting=csv.QUOTE_NONE))
    right = wrong = 0
    for row in rows:
        needed, allowed = (set(row[key].split(",")) - {"-"} for key in ("needed", "allowed"))
        read = set(BOOK.vocabulary.read(row["phrase"]))
        if read - needed - allowed:
            wrong += 1
        elif read & needed or not needed:
            right += 1
    assert right >= 0.75 * len(rows)
    assert wrong <= 0.08 * len(rows)


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("bluffing", "lie"),
        ("SNEAKING   past", "stealth"),
        ("I’ll hold my breath", "stamina"),
        ("charming", "persuade"),
        ("charms", "charm"),
        ("the entrance to the mountains", ""),
        ("stelth", "stealth"),
        ("jmup", "acrobatics"),
        ("climbin", "acrobatics"),
        ("halucinating", "madness"),
        ("fight the steak", ""),
        ("greet Stelth", ""),
        ("vault the fence", "acrobatics"),
        ("the bank vault", ""),
        ("kick the old oak door", "strength"),
        ("the lock", "devices"),
        ("smash the lock", "strength"),
        ("convince him to unlock the door", "persuade"),
        ("get past the lookout unseen", "stealth"),
        ("hide it before they search me", "stealth"),
        ("sneak up and pick the lock", "stealth devices"),
        ("climb quietly", "acrobatics stealth"),
        ("memory stealth", "memory stealth"),
        ("perception", "sight hearing"),
        ("vs frightened", "fear"),
        ("… | ...", ""),
    ],
)
def test_a_description(text, topics):
    assert BOOK.vocabulary.read(text) == topics.split()


@pytest.mark.parametrize("system", ["intrigue", "afg"])
def test_no_name_or_alias_is_hidden_by_another_phrase(system):
    content = content_of(system)
    assert [name for name, topic in content.topics.named if topic.name not in content.vocabulary.read(name)] == []


def test_the_books_data_names_only_its_own_topics():
    named = {name for topic in BOOK.topics for name in topic.follows}
    assert named | {name for role in BOOK.roles for name in role.topics} <= set(BOOK.topics.names())


def test_a_pack_adds_to_a_topic_of_the_book():
    devices = {"name": "devices", "aliases": ["astromech"], "words": ["vent|purge ... plasma"], "hints": ["nacelle"]}
    content = with_topics(devices=devices | {"unless": ["tractor lock"]})
    for text in ("astromechs", "astromehc", "purging all the plasma", "the nacelle", "hotwire it", "pick the lock"):
        assert content.vocabulary.read(text) == ["devices"], text
    assert content.vocabulary.read("climb the nacelle") == ["acrobatics"]
    assert content.vocabulary.read("tractor lock") == []
    assert content.topics.get("lockpick").text == BOOK.topics.get("devices").text
    assert BOOK.vocabulary.read("astromech") == []


def test_a_longer_phrase_of_the_book_does_not_hide_a_packs_word():
    content = with_topics(gunnery={"words": ["cannon"]}, arrays={"aliases": ["engine"]})
    assert content.vocabulary.read("fix the engine and the cannon") == ["devices", "Arrays", "Gunnery"]


def test_the_races_situations_are_read_alike():
    read = content_of("afg").vocabulary.read
    assert read("paralyzing posion") == ["paralysis", "poison"]
    assert read("search the area") == []


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("I swim across", ["Swimming"]),
        ("ride off", ["Riding"]),
        ("navigate the reef", ["Navigation"]),
        ("swiming", ["Swimming"]),
        ("sleight of hand, then hide and seek", ["Sleight of Hand", "Hide and Seek"]),
        ("get rid of the ridge", []),
    ],
)
def test_a_players_own_phrases(text, held):
    assert mentioned(text, iter(["Swimming", "Riding", "Navigation", "Sleight of Hand", "Hide and Seek"])) == held
