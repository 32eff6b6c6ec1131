"""The rule itself, with no Discord."""

import pytest

from rules.base.audience import Audience, Door, Fact, Layout, Room

ME, OTHER, PLAYERS, GMS, MUTED = range(1, 6)
DOORS = {
    "hall": Door("open"),
    "quiet hall": Door("open", denied=frozenset({MUTED})),
    "members": Door("by server role"),
    "table": Door("shut", frozenset({PLAYERS, GMS})),
    "dice": Door("shut", frozenset({PLAYERS, GMS})),
    "study": Door("shut", frozenset({GMS})),
}
IDS = {name: id for id, name in enumerate([*DOORS, "gone"], 10)}


class Server(Layout):
    def door(self, channel):
        return next((door for name, door in DOORS.items() if IDS[name] == channel), None)

    def admits_caller(self, channel):
        return channel != IDS["study"]


def room(name, **fields):
    return Room(channel=IDS[name], **fields)


@pytest.mark.parametrize(
    ("here", "open_to_it"),
    [
        ("hall", {"hall"}),
        ("quiet hall", {"hall", "quiet hall"}),
        ("members", {"hall", "members"}),
        ("table", {"hall", "table", "dice"}),
        ("study", {"hall", "table", "dice", "study"}),
        ("gone", {"hall", "gone"}),
    ],
)
def test_a_public_answer_holds_nothing_from_a_more_private_room(here, open_to_it):
    onlookers = Audience(room(here), Server())
    assert {name for name in IDS if onlookers.may_see(Fact(room=room(name)))} == open_to_it


def test_one_person_sees_the_rooms_that_they_can_enter_and_what_they_did_themselves():
    me = Audience(room("hall"), Server(), ME)
    assert me.may_see(Fact(None, OTHER, room("table")))
    assert not me.may_see(Fact(None, OTHER, room("study")))
    assert me.may_see(Fact(None, ME, room("study")))
    assert not me.may_see(Fact("blind", ME, room("hall")))


def test_a_private_thread_shows_from_inside_and_to_the_gm():
    thread = room("hall", thread=99)
    fact = Fact(None, OTHER, thread)
    assert Audience(thread, Server()).may_see(fact)
    assert Audience(room("hall"), Server(), ME, gm=True).may_see(fact)
    assert not Audience(room("hall"), Server(), ME).may_see(fact)
    assert not Audience(room("hall", thread=98), Server()).may_see(fact)


def test_a_channel_that_is_not_known_is_as_open_as_it_was():
    me = Audience(room("hall"), Server(), ME)
    assert me.may_see(Fact(room=room("gone", open=True)))
    assert not me.may_see(Fact(room=room("gone")))
    assert not me.may_see(Fact(room=room("study", open=True)))


@pytest.mark.parametrize(
    ("secret", "readers"),
    [(None, {"owner", "gm", "other", "all"}), ("me", {"owner"}), ("gm", {"owner", "gm"}), ("blind", {"gm"})],
)
def test_each_secrecy_has_its_readers(secret, readers):
    people = {"owner": (ME, False), "gm": (7, True), "other": (OTHER, False), "all": (None, False)}
    audiences = {name: Audience(room("hall"), Server(), *person) for name, person in people.items()}
    assert {name for name, audience in audiences.items() if audience.may_see(Fact(secret, ME))} == readers
