"""The demo's scenes, and the lines that it offers, without a browser."""

from bot.demo import portraits, scenes
from bot.demo.stage import Stage
from bot.simulator.lines import read_line


async def test_no_step_of_a_scene_and_no_line_to_try_is_refused(discord):
    outcomes = []
    discord.bot.metrics.observe = lambda name, outcome, _: outcomes.append((name, outcome))
    stops = await Stage(discord.bot, discord).play(scenes.ALL)
    assert discord.bot.dice is discord.dice
    played = len(outcomes)
    for stop in stops:
        for line in (line for line in stop.lines if line.startswith("/")):
            call = read_line(line, discord.commands, {})
            await discord.run_command(stop.viewer, stop.channel, call.command.removeprefix("/"), **call.options)
    assert len(outcomes) > played > 0 and [name for name, outcome in outcomes if outcome != "ok"] == []


def test_a_link_that_the_demo_does_not_know_gets_a_stand_in():
    known, unknown = map(portraits.picture_for, (portraits.link("robin"), "https://example.com/me.jpg"))
    assert known != unknown and known[:4] == unknown[:4] == b"\x89PNG"
