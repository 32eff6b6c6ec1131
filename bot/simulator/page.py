"""simcord's page, mended so that a typed or pasted line runs as its command. page.js is the browser's half."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import discord
import simcord
from simcord.backend import serializers
from simcord.enums import InteractionType
from simcord.preview import Preview, _actions
from simcord.preview._action_plans import _prepare_send_action
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.simulator.lines import command_lines, read_line
from rules.base.errors import Refusal
from rules.base.text import escaped, shortened

# What is appended to each of simcord's files.
ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}

_serve_static = PreviewServer._static


def mend() -> None:
    PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]
    _actions._prepare_send_action = _prepare_lines  # type: ignore[attr-defined]
    # Discord shows mentions and small print in an embed's body, where simcord would show their markup.
    for body in ("embed_description", "embed_field_value"):
        _FIELD_POLICIES[body].update(mentions=True, commands=True, subtext=True)


async def _serve_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _serve_static(self, request)
    if addition := ADDITIONS.get(request.path):
        response.text += files("bot.simulator").joinpath(addition).read_text(encoding="utf-8")
    return response


def _prepare_lines(self: Preview, page: Any, body: Mapping[str, Any]) -> Any:
    """simcord's plan for a sent message, unless the message holds commands."""
    post_as_chat = _prepare_send_action(self, page, body)
    lines = command_lines(body["content"])
    if not lines:
        return post_as_chat

    async def run_lines(action: Any, cursor: int) -> dict[str, Any]:
        for number, line in enumerate(lines, 1):
            result = await _run_line(self, page.viewer, line)
            if result and result.modal:
                page.modal = result
                page.modal_handle = f"m_{result._interaction.id}"
                for waiting in lines[number:]:
                    _whisper(self, page.viewer, waiting, "A form opened first. Send this again when it is done.")
                break
        receipt = self._finish_action(page, action, "settled", cursor)
        self._publish_message_pages()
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
