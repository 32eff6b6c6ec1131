"""Several channels on one page, where simcord serves one. frame.js is the browser's half."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any
from weakref import WeakKeyDictionary

import simcord
from simcord.backend.errors import SetupError
from simcord.preview import Preview


@dataclass(frozen=True, slots=True)
class Stop:
    """A channel that the page offers."""

    channel: int
    viewer: int  # as whom it opens
    gist: str  # what it shows off
    lines: Sequence[str] = ()  # to try there, each with one tap


_TOURS: WeakKeyDictionary[Preview, Sequence[Stop]] = WeakKeyDictionary()
_LAST_VIEWERS: WeakKeyDictionary[Preview, int] = WeakKeyDictionary()
_open_page = Preview._open_page


def offer(preview: Preview, stops: Sequence[Stop]) -> None:
    _TOURS[preview] = stops


def described(preview: Preview) -> list[dict[str, Any]]:
    """Ids are text, since they are too large for JavaScript's numbers."""
    channel_of = preview.env.backend.get_channel
    return [
        asdict(stop) | {"channel": str(stop.channel), "viewer": str(stop.viewer), "name": channel_of(stop.channel).name}
        for stop in _TOURS.get(preview, ())
    ]


def resume(preview: Preview, viewer_id: Any = None, target_id: Any = None) -> Any:
    """A reloaded page shows what it showed. simcord would go back to the first viewer."""
    return _open_page(preview, viewer_id or _LAST_VIEWERS.get(preview), target_id)


def moving(preview: Preview, page: Any, body: Mapping[str, Any], change_viewer: Any) -> Any:
    """A change of viewer may name a channel too. simcord knows one channel at a time, so every open tab follows."""
    wanted = body.get("channel_id")
    stop = next((stop for stop in _TOURS.get(preview, ()) if str(stop.channel) == wanted), None)
    if wanted and not stop:
        raise SetupError("there is no such channel")

    async def move(action: Any, cursor: int) -> Any:
        if stop:
            channel = preview.env.backend.get_channel(stop.channel)
            preview.channel = simcord.ChannelHandle(preview.env, page.viewer.guild, channel)
            for tab in preview._pages.values():
                tab.channel_id = stop.channel
                tab.target_id = tab.window_end_id = tab.modal = tab.modal_handle = None
                tab.generation += 1
        receipt = await change_viewer(action, cursor)
        _LAST_VIEWERS[preview] = page.viewer.id
        page.window_end_id = None  # simcord would show nothing newer than the bot's last message
        preview._publish_message_pages()
        return receipt

    return move
