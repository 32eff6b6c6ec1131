"""The installed `rolepoint run` in its own process, against a stand-in for Discord on 127.0.0.1.

    async with LoopbackDiscord.running(folder, database_url) as discord:
        await discord.start_bot()
        table = await Table.join(discord)
        reply = await table.player("/roll", dice="d20")

People and replies are those of tests.harness, with two differences. Dice cannot be scripted: use `rolled`.
A command returns at its first real answer, so wait for a follow-up or a board with `await eventually(...)`.

Processes
    running(..., forked=True)                   each starts from a fork, its imports done; the fixtures ask for this
    await start_bot(shards=1, processes=1, entry=None, **environment)   entry="module:function" runs another bot
    await stop_bot(signal.SIGTERM) -> exit statuses; await restart_bot(); processes; output()
    await rolepoint("backup", path) -> (status, output)
    Monitor()                                   /health and /metrics of a bot given HEALTH_PORT=monitor.port
Interactions
    asyncio.gather(...)                         overlapping
    with delivering(times=2): ...               the same interaction twice; deliver(last_interaction) repeats one later
    Table(discord, installed=False)             a server that has the app only as a user install
    Silence                                     raised when no first response comes within 3 s
Faults
    rest.fail("POST", "/channels/*/messages", 429, times=1, code=0, retry_after=0.05)
    rest.stall("POST", "/interactions/*", seconds)
    gateway.drop(resumable=True), await gateway.connected(), gateway.logins, gateway.resumes
    invite(id), remove_server(id), outage(id), restore_server(id), table.forbid_posting(), delete_channel(id)
    world.permissions, world.pinned, world.webhooks, world.commands_only
    rest.syncs, rest.requests                   counts of command syncs and of all requests
"""

from tests.harness.loopback.monitor import Monitor
from tests.harness.loopback.standin import LoopbackDiscord, Silence
from tests.harness.loopback.waiting import eventually

__all__ = ["LoopbackDiscord", "Monitor", "Silence", "eventually"]
