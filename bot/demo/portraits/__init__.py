"""The demo's pictures, drawn from Noto Color Emoji (SIL Open Font License). Nothing is ever fetched."""

from functools import cache
from importlib.resources import files


def link(name: str) -> str:
    return f"https://rolepoint.example/{name}.png"


def picture_for(url: str) -> bytes:
    """The one with that file's name, or a stand-in."""
    pictures = _pictures()
    return pictures.get(url.rpartition("/")[2], pictures["stand-in.png"])


@cache
def _pictures() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in files(__name__).iterdir() if file.name.endswith(".png")}
