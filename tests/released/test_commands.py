"""Whatever could be typed in the release can be typed today."""

import pytest

from tests.released import COMMANDS, released
from tests.released.commands import narrowings, typeable


async def test_todays_tree_accepts_every_released_command(discord):
    today = dict(typeable(discord.commands))
    old = released(COMMANDS)
    assert old.keys() - today.keys() == set()
    assert [f"{name}: {how}" for name in old for how in narrowings(old[name], today[name])] == []


@pytest.mark.parametrize(
    ("change", "noticed"),
    [
        ({"max_value": 12, "min_value": 0}, []),
        ({"name": "dice"}, ["count is gone"]),
        ({"type": 3}, ["count has another type"]),
        ({"required": True}, ["count is now required"]),
        ({"choices": [{"value": 1}]}, ["count has fewer choices"]),
        ({"min_value": 2, "max_value": 8}, ["count has a higher min_value", "count has a lower max_value"]),
    ],
)
def test_a_narrowed_option_is_noticed(change, noticed):
    option = {"name": "count", "type": 4, "min_value": 1, "max_value": 9}
    (_, old), (_, new) = typeable({"name": "roll", "options": [each]} for each in (option, option | change))
    assert list(narrowings(old, new)) == noticed
