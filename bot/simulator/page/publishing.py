"""simcord describes the whole channel afresh after each action. This spares it the work that nobody sees."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from simcord.preview import Preview, _component_projection, _messages, _snapshot
from simcord.preview._markdown import markdown_tokens
from simcord.preview._queries import _message_navigation

_publish = Preview._publish


def lighten() -> None:
    Preview._publish = _publish_to_browsers  # type: ignore[method-assign]
    _snapshot._message_navigation = _no_index  # type: ignore[attr-defined]
    for module in (_component_projection, _messages):
        module.markdown_tokens = _remembered_tokens  # type: ignore[attr-defined]


def _publish_to_browsers(self: Preview, page: Any, **options: Any) -> None:
    """simcord also keeps a page for scripts. All that matters of it is that a new tab opens where it points."""
    if page.id == "python":
        page.target_id = page.window_end_id = None  # the newest messages
    else:
        _publish(self, page, **options)


def _no_index(preview: Preview, page: Any, visible: object) -> Any:
    """For a sidebar that is hidden, simcord would summarise every message ever sent."""
    return _message_navigation(preview, page, [])


def _remembered_tokens(value: Any, profile: str = "message", *, context: Mapping[str, Any] | None = None) -> Any:
    """simcord builds a Markdown parser for each text. Each caller gets a copy, which it goes on to change."""
    return [] if value is None else json.loads(_tokens(str(value), profile, json.dumps(context)))


@lru_cache(maxsize=2048)
def _tokens(text: str, profile: str, context: str) -> str:
    return json.dumps(markdown_tokens(text, profile, context=json.loads(context)))
