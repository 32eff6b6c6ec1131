"""The games that come with the bot as packs, to play or to copy."""

import tomllib
from dataclasses import dataclass
from importlib import resources

_KEYS = ("bands", "pool", "successes", "percentile", "ladder", "d20")


@dataclass(frozen=True)
class ReadyGame:
    title: str
    file: bytes


def ready_games() -> dict[str, ReadyGame]:
    folder = resources.files("rules").joinpath("data", "custom", "ready")
    files = {key: folder.joinpath(f"{key}.toml").read_bytes() for key in _KEYS}
    return {key: ReadyGame(tomllib.loads(file.decode())["name"], file) for key, file in files.items()}
