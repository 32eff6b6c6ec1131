"""The property of tests/play/history/test_would_have_been.py, at a table where two players have left orders."""

import pytest

from tests.play.history import test_would_have_been as evenings

ORDERS = {"intrigue": "attack ogre", "afg": "check climb", "protagonist": "attack ogre"}


class EveningByPost(evenings.Evening):
    async def begin(self, system):
        await super().begin(system)
        for person in self.people[1 : evenings.GM]:
            assert not (await person("/orders", action=ORDERS[system], repeat=True, defend=True)).private
        return self

    async def make(self, move):
        """A reaction on another's card follows their roll, and a script would take it to follow that card."""
        return not (move.verb == "react" and move.on.verb == "react") and await super().make(move)


@pytest.mark.parametrize("system", ORDERS)
async def test_the_game_is_what_it_would_have_been(server, system, monkeypatch):
    monkeypatch.setattr(evenings, "Evening", EveningByPost)
    seeds = range(evenings.FIRST_SEED, evenings.LAST_SEED + 1, 2)
    refusals = [refused for seed in seeds for refused in await evenings.play(server, system, seed)]
    print(f"{sum(refusals)} of {len(refusals)} presses were refused")
    assert sum(refusals) < len(refusals) / 3
