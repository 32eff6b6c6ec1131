"""What Discord's client does with a typed line: commands and mentions. sending.js is the browser's half."""

import re
from collections.abc import Mapping
from typing import Any

import discord
import simcord
from simcord.backend import serializers
from simcord.enums import InteractionType
from simcord.preview import Preview
from simcord.preview._action_plans import _prepare_send_action
from simcord.results import ResponseMessage

from bot.simulator.lines import command_lines, read_line
from rules.base.errors import Refusal
from rules.base.text import escaped, shortened


def plan(preview: Preview, page: Any, body: Mapping[str, Any]) -> Any:
    """For a sent message: chat, commands, or with `apps_menu_of` the name of a command to run on that message."""
    _prepare_send_action(preview, page, body)  # it refuses what may not be sent
    lines = command_lines(body["content"])
    target = preview._target_id(body["apps_menu_of"], page.viewer) if "apps_menu_of" in body else None
    if not (lines or target):
        return _prepare_send_action(preview, page, {**body, "content": _with_mentions(preview, body["content"])})

    async def run(action: Any, cursor: int) -> dict[str, Any]:
        if target:
            message = ResponseMessage(preview.env, preview._target_message(page, target))
            await page.viewer.context_menu(preview.channel, body["content"], message)
        else:
            await _run_lines(preview, page, lines)
        receipt = preview._finish_action(page, action, "settled", cursor)
        preview._publish_message_pages()
        return receipt

    return run


def message_commands(preview: Preview) -> list[str]:
    synced = preview.env.backend.commands.get(None, {}).values()
    return [command["name"] for command in synced if command["type"] == discord.AppCommandType.message.value]


def _with_mentions(preview: Preview, chat: str) -> str:
    for user in (preview.env.backend.bot_user, *preview.viewers):
        chat = re.sub(rf"@{re.escape(user.name)}\b", f"<@{user.id}>", chat, flags=re.IGNORECASE)
    return chat


async def _run_lines(preview: Preview, page: Any, lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        result = await _run_line(preview, page.viewer, line)
        if result and result.modal:
            page.modal = result
            page.modal_handle = f"m_{result._interaction.id}"
            for waiting in lines[number:]:
                _whisper(preview, page.viewer, waiting, "A form opened first. Send this again when it is done.")
            return


async def _run_line(preview: Preview, member: simcord.MemberActor, line: str) -> simcord.InteractionResult | None:
    commands = preview.env.backend.visible_commands(user_id=member.id, channel_id=preview.channel.id)
    try:
        call = read_line(line, commands, {viewer.name: viewer for viewer in preview.viewers})
    except Refusal as refusal:
        _whisper(preview, member, line, str(refusal))
        return None
    return await member.slash(preview.channel, call.command.removeprefix("/"), **call.options)


def _whisper(preview: Preview, member: simcord.MemberActor, line: str, reason: str) -> None:
    """Tell only this member why the line did not run."""
    backend = preview.env.backend
    backend.create_message(
        preview.channel.id,
        backend.bot_user.id,
        f"Not run: **{escaped(shortened(line, 200))}**\n{escaped(reason)}",
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={
            "id": str(backend.snowflake()),
            "type": InteractionType.APPLICATION_COMMAND,
            "user": serializers.user_payload(backend.get_user(member.id)),
        },
        broadcast=False,
    )
