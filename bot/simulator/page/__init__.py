"""simcord's page, mended into something like Discord. Its files are served with ours appended."""

import asyncio
import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from simcord.preview import Preview, _actions, _snapshot
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._messages import _is_compact_message
from simcord.preview._server import PreviewServer

from bot.simulator.page import publishing, sending, touring

ADDITIONS = {
    "/app.js": ("common.js", "speed.js", "sending.js", "frame.js", "messages.js"),
    "/preview.css": ("frame.css", "messages.css"),
}
# Where nothing can be appended. An option is listed with its description, a menu may be twice as tall,
# and a webhook is badged as Discord badges it.
REPLACEMENTS = {
    "/commands.js": ('"command-suggestion-ellipsis", "…"', '"command-suggestion-meta", value.description'),
    "/select-drafts.js": ("220", "440"),
    "/messages.js": ('"WEBHOOK"', '"APP"'),
}
ANSWERED = {"send_message", "run_command", "click", "select", "modal_submit"}

_serve_static = PreviewServer._static
_prepare_action = _actions._ActionOps._prepare_action


def mend() -> None:
    publishing.lighten()
    PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]
    Preview._prepare_action = _prepare  # type: ignore[method-assign, assignment]
    Preview._open_page = touring.resume  # type: ignore[method-assign, assignment]
    _snapshot._is_compact_message = _goes_on  # type: ignore[attr-defined, assignment]
    # Discord shows mentions and small print in an embed's body, where simcord would show their markup.
    for body in ("embed_description", "embed_field_value"):
        _FIELD_POLICIES[body].update(mentions=True, commands=True, subtext=True)


def keep_current(preview: Preview) -> None:
    """simcord shows new messages only after a viewer's action, and a nudge follows none."""

    def publish() -> None:
        if preview._active_action is None:  # or else it publishes when it ends
            preview._publish_message_pages()

    def notice(event: str, _payload: object) -> None:
        if event.startswith("MESSAGE_") and preview._active_action is None:
            asyncio.get_running_loop().call_soon(publish)

    preview.env.backend.subscribers.append(notice)


def _goes_on(previous: Any, message: Any, *rest: Any) -> bool:
    """Under the last message's name. simcord would put all that one webhook says under the first speaker's."""
    return bool(_is_compact_message(previous, message, *rest) and previous.author_name == message.author_name)


async def _serve_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _serve_static(self, request)
    if replacement := REPLACEMENTS.get(request.path):
        response.text = response.text.replace(*replacement)
    if request.path == "/app.js":
        known = {"STOPS": touring.described(self.preview), "MESSAGE_COMMANDS": sending.message_commands(self.preview)}
        response.text += "".join(f"\nconst {name} = {json.dumps(value)};" for name, value in known.items())
    for addition in ADDITIONS.get(request.path, ()):
        response.text += files(__name__).joinpath(addition).read_text(encoding="utf-8")
    return response


def _prepare(self: Preview, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
    """simcord's plan for what the browser asks, or ours in its place."""
    plan = sending.plan(self, page, body) if kind == "send_message" else _prepare_action(self, page, kind, body)
    if kind in ANSWERED:
        page.window_end_id = None  # back from earlier messages, the last of which would pass for the answer
    return touring.moving(self, page, body, plan) if kind == "viewer" else plan
