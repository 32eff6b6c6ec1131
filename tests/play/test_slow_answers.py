"""Answers that are deferred after their action is committed, while slow work such as odds goes on."""

import pytest

from bot.play.core import runner
from cogs.ui import dispatcher, responder
from rules.base.errors import Refusal


@pytest.fixture
def slow(monkeypatch):
    """Patience runs out at the moment that the slow work begins."""
    responders, conclude = [], runner.conclude

    def watched(interaction):
        responders.append(responder.Responder(interaction))
        return responders[-1]

    async def conclude_late(context):
        if context.result.afterwards:
            await responders[-1].defer_now()
        return await conclude(context)

    monkeypatch.setattr(responder, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(dispatcher, "Responder", watched)
    monkeypatch.setattr(runner, "conclude", conclude_late)


async def test_slow_odds_arrive_as_one_public_message(slow, table):
    reply = await table.player("/odds", dice="2d20kh1", tn=15)
    (card,) = reply.messages
    assert reply.deferred and not card.private and 51 in card
    assert card.file.startswith(b"\x89PNG")


async def test_slow_odds_against_a_hidden_foe_stay_private(slow, table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    reply = await table.gm("/odds", dice="attack Ogre", as_="Robin Hood")
    assert reply.deferred and reply.private and 60 in reply


async def test_a_late_refusal_is_private_though_the_deferral_was_public(slow, table, monkeypatch):
    async def refuse(*_):
        raise Refusal("Those odds took too long.")

    monkeypatch.setattr("bot.workers.odds_worker.OddsWorker.dice", refuse)
    await table.player("/odds", dice="2d6")
    assert any("too long" in message for message in table.player.sees())
    assert not any("too long" in message or "One moment" in message for message in table.gm.sees())


async def test_a_deferred_answer_pings_in_a_message_of_its_own(table, robin, monkeypatch):
    async def deliver_late(self, reply):
        await self.defer_now()
        return await deliver(self, reply)

    deliver = responder.Responder.deliver
    monkeypatch.setattr(responder.Responder, "deliver", deliver_late)
    card, ping = (await table.gm("/ask", kind="check", what="climb")).messages
    assert "Roll" in card.buttons and not card.pings
    assert (ping.pings, ping.private, ping.embeds) == ({robin.id}, False, [])


async def test_whoever_is_handed_something_is_pinged(table, robin):
    other = table.players[1]
    assert (await robin("/character lend", user=other)).pings == {other.id}
    assert (await robin("/character give", user=other)).pings == {other.id}
    assert (await table.gm("/game gm", user=robin)).pings == {robin.id}
