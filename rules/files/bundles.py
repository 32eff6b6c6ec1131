"""A game that is too large for one plain file: a zip of `game.json` and its log, cut into parts if it must be.

Each file in the zip is read by itself, so a long log costs no more memory than a short one.
"""

import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.base.errors import Refusal
from rules.files import uploads

GAME = "game.json"
MOST_PARTS = 5
LARGEST_MEMBER = 128 << 20
LARGEST_UNPACKED = 1 << 30
MOST_MEMBERS = 2000
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_DAMAGED = "That archive is damaged, or a part of it is missing. Attach every part that /game export gave, unchanged."


class Bundle:
    def __init__(self, game: bytes) -> None:
        self._buffer = io.BytesIO()
        self._zip = ZipFile(self._buffer, "w", ZIP_DEFLATED)
        self._zip.writestr(GAME, game)

    def add_log(self, first: int, lines: list[bytes]) -> None:
        """A stretch of the log that begins with action number `first`. They may be added in any order."""
        self._zip.writestr(f"log-{first:09}.json", uploads.with_lines(uploads.write_json({}), "log", lines))

    def parts(self, room: int) -> dict[str, bytes]:
        self._zip.close()
        whole = self._buffer.getvalue()
        if len(whole) <= room:
            return {"game.zip": whole}
        starts = range(0, len(whole), room)
        return {f"game.zip.{number:03}": whole[start : start + room] for number, start in enumerate(starts, 1)}


def is_packed(file: bytes) -> bool:
    return file.startswith((_ZIP, _GZIP))


def unpack(parts: Sequence[bytes]) -> Iterator[bytes]:
    """The game's JSON file, and then those that go on with its log."""
    whole = b"".join(parts)
    try:
        if whole.startswith(_ZIP):
            yield from _members(ZipFile(io.BytesIO(whole)))
        elif whole.startswith(_GZIP):
            yield _bounded(gzip.GzipFile(fileobj=io.BytesIO(whole)))
        elif parts[1:] or b"PK\x05\x06" in whole[-22:]:
            raise Refusal("The first part is missing, or those are not parts of one game. It is called game.zip.001.")
        else:
            yield whole
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise Refusal(_DAMAGED) from None


def _members(archive: ZipFile) -> Iterator[bytes]:
    def name(member: ZipInfo) -> str:
        return PurePosixPath(member.filename).name.lower()

    # macOS adds a hidden twin of each file.
    found = [one for one in archive.infolist() if name(one).endswith(".json") and not name(one).startswith(".")]
    logs = sorted((one for one in found if name(one).startswith("log-")), key=name)
    games = [one for one in found if not name(one).startswith("log-")]
    if len(games) != 1:
        raise Refusal(f"That archive should hold one {GAME}, beside any files of its log. It holds {len(games)}.")
    if len(found) > MOST_MEMBERS or sum(one.file_size for one in found) > LARGEST_UNPACKED:
        raise Refusal(f"That archive is too large: the most is {LARGEST_UNPACKED >> 20:,} MiB unpacked.")
    for member in (*games, *logs):
        # The other methods unpack a whole block at once, however large.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise Refusal("That archive has a password, or an unusual kind of compression. Make an ordinary zip.")
        yield _bounded(archive.open(member))


def _bounded(packed: gzip.GzipFile | IO[bytes]) -> bytes:
    file = packed.read(LARGEST_MEMBER + 1)
    if len(file) > LARGEST_MEMBER:
        raise Refusal(f"A file in that archive is too large: the most is {LARGEST_MEMBER >> 20} MiB unpacked.")
    return file
