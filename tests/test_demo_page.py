"""The work behind the demo's page, without a browser."""

import asyncio

import pytest
from simcord.preview import _markdown

from bot.demo import portraits, scenes
from bot.demo.stage import Stage


@pytest.fixture
async def preview(discord):
    stage = Stage(discord.bot, discord)
    (stop,) = await stage.play([scenes.fight])
    async with discord.preview(stop.channel, stage.people, None, [stop], portraits.picture_for):
        yield discord._env._preview


async def test_a_card_that_has_not_changed_is_not_parsed_again(preview, monkeypatch):
    page = preview._open_page()
    shown = page.snapshot["messages"]
    monkeypatch.delattr(_markdown, "_markdown_parser")
    preview._publish_message_pages()
    assert shown and page.snapshot["messages"] == shown


async def test_a_portrait_is_served_without_starting_a_process(preview, monkeypatch):
    page = preview._open_page()
    monkeypatch.delattr(asyncio, "create_subprocess_exec")
    pictures = [asset for asset, record in page.assets.items() if record.available]
    served = [(await preview._prepare_asset(page.id, asset))[1] for asset in pictures]
    assert portraits.picture_for(portraits.link("robin")) in served
