"""Pictures for links, with no network."""

import io
from collections.abc import Callable
from typing import Any

from PIL import Image
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

Painter = Callable[[str], bytes]  # a PNG for any link


def supply(preview: Preview, paint: Painter) -> None:
    preview._explicit_assets = pictures = _Pictures(paint)
    preview._media_worker = _Decoder(pictures.painted)


class _Pictures(dict[str, tuple[str, bytes]]):
    """In place of simcord's table of supplied files, which must know every link beforehand."""

    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self.painted: set[bytes] = set()

    def get(self, link: str, default: Any = None) -> Any:
        """The page draws default avatars itself."""
        if link.startswith(f"{CDN_BASE}/embed/"):
            return default
        png = self._paint(link)
        self.painted.add(png)
        return "picture.png", png


class _Decoder(MediaWorker):
    """simcord starts a process to check the picture on each card. Only an upload needs that."""

    def __init__(self, painted: set[bytes]) -> None:
        super().__init__()
        self._painted = painted

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        if blob not in self._painted:
            return await super().validate(key, blob, media_time=media_time)
        width, height = Image.open(io.BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png", capture=blob, poster=blob)
