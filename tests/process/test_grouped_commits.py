"""Servers whose actions share commits, with their games cached, in a bot that is killed."""

import asyncio
import signal
from collections import Counter

from bot.store import Place
from tests.harness import Table, hero
from tests.harness.loopback import eventually
from tests.store.samples import opened


async def test_a_kill_among_many_servers_loses_nothing_answered_and_keeps_nothing_refused(discord):
    players = [(await Table.join(discord)).player for _ in range(12)]
    answered = Counter()

    async def bleed(player):
        for _ in range(400):
            await player("/hp", change="-1")
            answered[player] += 1
            assert (await player("/hp", change="-50", who="Nobody")).private

    for player in players:
        await player.upload(hero("Giant", "Fighter", 99))
    load = [asyncio.create_task(bleed(player)) for player in players]
    await eventually(lambda: answered.total() >= 60)
    await discord.stop_bot(signal.SIGKILL)
    assert all(task.cancel() for task in load)

    await discord.start_bot()
    for player in players:
        lost = 495 - (await player.sheet())["hp"]
        # One more may have been saved in the moment before its answer.
        assert lost - answered[player] in (0, 1)
        assert len(await player.log()) == 1 + lost


async def test_a_change_by_another_process_reaches_the_next_action_and_its_names(table, robin, database_url):
    await table.gm("/npc add", name="Ogre", hp=40)
    await table.gm("/hp", who="Ogre", change="-1")
    async with opened(database_url) as other, other.write(Place(table.id, table.channel)) as tx:
        ((key, ogre),) = [(key, text) for key, text in tx.game.records.items() if key.startswith("npc:")]
        await tx.save({key: ogre.replace("Ogre", "Troll").replace('"hp":39', '"hp":20')})
    assert await table.gm.suggestions("/npc edit", "name") == ["Troll (20/40 hp)"]
    await table.gm("/hp", who="Troll", change="-1")
    assert (await table.npc("Troll"))["hp"] == 19
