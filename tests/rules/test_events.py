"""Events in words."""

import pytest

from rules.state.events import Event, sentences


@pytest.mark.parametrize(
    ("events", "told"),
    [
        ([("harmed", "Ash", 3), ("harmed", "Ash", 3)], ["Ash takes 6 damage"]),
        (
            [("harmed", "Ash", 3), ("defeated", "Ash"), ("harmed", "Odo", 3), ("harmed", "Wren", 1)],
            ["Ash and Odo take 3 damage each", "Wren takes 1 damage", "Ash is defeated"],
        ),
        ([("taken_back", "Ash", 5), ("harmed", "Ash", 2), ("healed", "Ash", 3)], ["Ash takes 2 damage instead of 5"]),
        ([("used", "Ash", 0, "Rage"), ("gained", "Ash", 0, "Rage")], []),
        (
            [("used", "Ash", 0, "Bless"), ("gained", "Ash", 0, "Bless"), ("gained", "Odo", 0, "Bless")],
            ["Ash and Odo gain Bless"],
        ),
        ([("afflicted", "{who}", 0, "Prone"), ("acted", "Ash", 1)], ["{who} is Prone"]),
    ],
)
def test_each_fate_is_told_once_and_whole(events, told):
    fields = ("kind", "who", "amount", "what")
    assert sentences([Event(**dict(zip(fields, event, strict=False))) for event in events]) == told
