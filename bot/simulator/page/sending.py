"""A typed or pasted line runs as its command. sending.js is the browser's half."""

from collections.abc import Mapping
from typing import Any

import discord
import simcord
from simcord.backend import serializers
from simcord.enums import InteractionType
from simcord.preview import Preview

from bot.simulator.lines import command_lines, read_line
from rules.base.errors import Refusal
from rules.base.text import escaped, shortened


def running_commands(preview: Preview, page: Any, body: Mapping[str, Any]) -> Any:
    """A plan for a message that holds commands. Chat gets none."""
    lines = command_lines(body["content"])
    if not lines:
        return None

    async def run_lines(action: Any, cursor: int) -> dict[str, Any]:
        for number, line in enumerate(lines, 1):
            result = await _run_line(preview, page.viewer, line)
            if result and result.modal:
                page.modal = result
                page.modal_handle = f"m_{result._interaction.id}"
                for waiting in lines[number:]:
                    _whisper(preview, page.viewer, waiting, "A form opened first. Send this again when it is done.")
                break
        receipt = preview._finish_action(page, action, "settled", cursor)
        preview._publish_message_pages()
        return receipt

    return run_lines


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
