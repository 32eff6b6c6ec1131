"""Pictures for links, with no network."""

from collections.abc import Callable
from typing import Any

from simcord.backend.cdn import CDN_BASE

Painter = Callable[[str], bytes]  # a PNG for any link


class Pictures(dict[str, tuple[str, bytes]]):
    """In place of simcord's table of supplied files, which must know every link beforehand."""

    def __init__(self, paint: Painter) -> None:
        self._paint = paint

    def get(self, link: str, default: Any = None) -> Any:
        """The page draws default avatars itself."""
        return default if link.startswith(f"{CDN_BASE}/embed/") else ("picture.png", self._paint(link))
