"""A game that throws no d20 and declares no feature gets the engine's rolls, Fix, Undo and odds."""

import pytest

from rules import dice
from rules.dice.chances.odds import exactly
from rules.dice.syntax import Match
from rules.rolls import checks, modifiers
from rules.rolls.mechanic import Mechanic
from rules.systems.afg.system import Afg
from rules.systems.registry import SYSTEMS
from tests.play.history.test_fix import fix


class TwoDice(Mechanic):
    def throw(self, world, made, stacking):
        made.dice, made.sides = world.dice.draw(2, 6), [6, 6]
        made.base, made.detail = sum(made.dice), f"2d6 {tuple(made.dice)}"

    def judge(self, made, stacking):
        modifiers.stack(made.modifiers, stacking)
        made.total = made.base + modifiers.added(made.modifiers)
        made.outcome = "success" if made.total >= made.tn else "failure"

    def notation(self, counted, stacking):
        return "2d6"

    def odds(self, wager, rng):
        formula = dice.formula(f"2d6 + {modifiers.added(wager.modifiers)}")
        return exactly(formula.expression).tested(Match(">=", wager.tn))


class Bands(Afg):
    features = frozenset()

    def plan(self, world, actor, request):
        planned = super().plan(world, actor, request)
        planned.mechanic = TwoDice()
        return planned

    def perform(self, world, actor, request):
        checks.tell(world, checks.roll_and_spend(world, self.plan(world, actor, request)))


@pytest.fixture
async def player(server, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "afg", Bands())
    await server.gm("/game start", system="afg")
    await server.player("/character example")
    return server.player


async def test_its_rolls_are_fixed_undone_and_priced_by_its_own_mechanic(player):
    await player("/effect add", name="Luck", bonus="+1")
    card = await player("/check", using="Dex", rolled="3 5")
    assert "Failure: 9" in card and "9 against 10" in card and "2d6 (3, 5)" in card
    assert "Success: 10" in await fix(player, card, bonus="+1")
    assert not (await player.press("Undo", on=card)).private
    assert "27.78%" in await player("/odds", dice="check", using="Dex")


async def test_a_feature_that_it_does_not_declare_is_refused_with_what_to_use(player):
    reply = await player("/aid", who="Dagna")
    assert reply.private and "has no roll to aid" in reply and "/effect add" in reply
