"""simcord's page, mended into something like Discord. Its files are served with ours appended."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from simcord.preview import Preview, _actions
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.simulator.page import sending, touring

ADDITIONS = {
    "/app.js": ("common.js", "sending.js", "frame.js", "messages.js"),
    "/preview.css": ("frame.css", "messages.css"),
}
# Where nothing can be appended. An option is listed with its description, and a menu may be twice as tall.
REPLACEMENTS = {
    "/commands.js": ('"command-suggestion-ellipsis", "…"', '"command-suggestion-meta", value.description'),
    "/select-drafts.js": ("220", "440"),
}

_serve_static = PreviewServer._static
_prepare_action = _actions._ActionOps._prepare_action


def mend() -> None:
    PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]
    Preview._prepare_action = _prepare  # type: ignore[method-assign, assignment]
    # Discord shows mentions and small print in an embed's body, where simcord would show their markup.
    for body in ("embed_description", "embed_field_value"):
        _FIELD_POLICIES[body].update(mentions=True, commands=True, subtext=True)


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
    if kind == "send_message":
        return sending.plan(self, page, body)
    plan = _prepare_action(self, page, kind, body)
    return touring.moving(self, page, body, plan) if kind == "viewer" else plan
