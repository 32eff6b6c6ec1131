"""simcord's page, mended into something like Discord. Its files are served with ours appended."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from simcord.preview import Preview, _actions
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.simulator.page import sending, touring

ADDITIONS = {"/app.js": ("sending.js", "frame.js", "messages.js"), "/preview.css": ("frame.css", "messages.css")}

_serve_static = PreviewServer._static
_prepare_action = _actions._ActionOps._prepare_action


def mend() -> None:
    PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]
    Preview._prepare_action = _prepare  # type: ignore[method-assign]
    # Discord shows mentions and small print in an embed's body, where simcord would show their markup.
    for body in ("embed_description", "embed_field_value"):
        _FIELD_POLICIES[body].update(mentions=True, commands=True, subtext=True)


async def _serve_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _serve_static(self, request)
    if request.path == "/app.js":
        response.text += f"\nconst STOPS = {json.dumps(touring.described(self.preview))};\n"
    for addition in ADDITIONS.get(request.path, ()):
        response.text += files(__name__).joinpath(addition).read_text(encoding="utf-8")
    return response


def _prepare(self: Preview, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
    """simcord's plan for what the browser asks, or ours in its place."""
    plan = _prepare_action(self, page, kind, body)
    if kind == "viewer":
        return touring.moving(self, page, body, plan)
    if kind == "send_message":
        return sending.running_commands(self, page, body) or plan
    return plan
