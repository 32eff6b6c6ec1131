"""The card for a server that has just added the bot."""

from tests.harness import Table
from tests.harness.loopback import Monitor, eventually


async def test_a_new_server_is_greeted_once_and_rolls_in_two_presses(loopback):
    monitor = Monitor()
    await loopback.start_bot(HEALTH_PORT=monitor.port)
    await monitor.shows("/health", '"discord": true')  # until then, the library takes no server for a new one
    muted, table = Table(loopback, installed=False), Table(loopback, installed=False)
    muted.forbid_posting()
    loopback.invite(muted.id)
    loopback.invite(table.id)
    loopback.invite(table.id)
    await eventually(table.messages, "the greeting")
    await table.player.press("Play Robin Hood")
    assert "d20" in await table.player.press("Try a roll")

    loopback.remove_server(table.id)
    loopback.invite(table.id)
    await table.player("/party")
    assert sum("Rolepoint is here" in message for message in table.messages()) == 1
    assert muted.messages() == [] and "Traceback" not in loopback.output()
