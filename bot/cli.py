"""The `rolepoint` command. Each subcommand imports what it needs, so that a roll does not load Discord or SQL."""

import argparse
import logging
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.settings import Settings

# A supervisor should restart after the first, and not after the second.
FAILED, REFUSED = 1, 2
NO_TOKEN = (
    "DISCORD_TOKEN is not set. Create an application at https://discord.com/developers/applications, "
    "press Reset Token on its Bot page, and put DISCORD_TOKEN=<the token> in a file named .env."
)


class Stop(Exception):
    """Ends the program with one line and no traceback."""

    def __init__(self, line: object, status: int) -> None:
        super().__init__(line)
        self.status = status


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["roll"] and words[1:2] not in (["-h"], ["--help"], ["--"]):
        words.insert(1, "--")  # -d20 is dice, not a flag
    given, spare = _parser().parse_known_args(words)
    if spare:  # argparse would quote them, and one may hold a password
        _parser().error(f"unrecognized arguments: {' '.join('a URL' if '://' in word else word for word in spare)}")
    options = vars(given)
    command: Callable[..., int] = options.pop("command")
    try:
        return command(**options)
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.status
    except KeyboardInterrupt:
        return 130


def run(or_demo: bool) -> int:
    """Run the bot."""
    import asyncio

    from bot.logs import start_logging
    from bot.service import Unreachable, serve
    from bot.settings import BadSettings
    from bot.store import Unavailable, Unusable

    with _settings() as settings:
        if settings.discord_token is None:
            if not or_demo:
                raise Stop(NO_TOKEN, REFUSED)
            print(f"{NO_TOKEN}\nUntil then, here is the demo.", file=sys.stderr)
            return demo(port=None, open_browser=True)
        start_logging(settings.log_level, settings.secrets())
        try:
            asyncio.run(serve(settings, settings.discord_token.get_secret_value()))
        except (Unavailable, Unreachable, Unusable) as error:
            raise Stop(error, FAILED) from error
        except BadSettings as error:
            raise Stop(error, REFUSED) from error
        except Exception:
            # Through the log, which blanks out secrets, and not Python's own traceback.
            logging.getLogger(__name__).exception("The bot crashed")
            return FAILED
    return 0


def demo(port: int | None, open_browser: bool) -> int:
    """Play on a simulated server in the browser, with no token."""
    if not find_spec("simcord"):
        raise Stop("The demo needs the demo extra: in Rolepoint's folder, pip install '.[demo]'", REFUSED)
    import bot.demo

    return bot.demo.main(port, open_browser)


def roll(dice: list[str]) -> int:
    """Roll dice in the terminal."""
    from rules.base.errors import Refusal
    from rules.base.text import clean, plain
    from rules.dice import RandomSource, describe, parse
    from rules.dice import roll as roll_script

    try:
        script = parse(clean(" ".join(dice)))
        headline, lines = describe(script, roll_script(script, RandomSource(random.SystemRandom())))
    except Refusal as refusal:
        raise Stop(plain(str(refusal)), REFUSED) from refusal
    print(plain("\n".join([f"{script.comment}: {headline}" if script.comment else headline, *lines])))
    return 0


def check(file: Path, system: str | None) -> int:
    """Check a game or homebrew pack, with no bot."""
    from rules.base.errors import Refusal
    from rules.base.text import plain
    from rules.systems import starting
    from rules.systems.registry import PLAYABLE

    if system is not None and system not in PLAYABLE:
        raise Stop(f"--system is one of {', '.join(PLAYABLE)}.", REFUSED)
    try:
        card = starting.check(file.read_bytes(), system)
    except OSError as error:
        raise Stop(f"{file}: {error.strerror}", REFUSED) from error
    except Refusal as refusal:
        raise Stop(f"{file}: {plain(str(refusal))}", REFUSED) from refusal
    print(plain("\n".join([*card.lines, *card.notes])))
    return 0


def backup(file: Path) -> int:
    """Copy the SQLite database to a new file, even while the bot runs."""
    from bot.store.upkeep.backups import back_up

    with _settings() as settings:
        back_up(settings.database_url, file)
    print(f"Backed up to {file.absolute()}")
    return 0


def restore(file: Path) -> int:
    """Replace the SQLite database with a backup, keeping what it replaces."""
    from bot.store.backends.urls import parse_url, shown
    from bot.store.upkeep import backups

    with _settings() as settings:
        kept = backups.restore(settings.database_url, file)
    print(f"Restored {file} to {shown(parse_url(settings.database_url))}")
    if kept:
        print(f"The database that it replaced is now {kept}")
    return 0


def copy_db(url: str) -> int:
    """Copy the database into an empty one, such as PostgreSQL, and verify the copy."""
    import asyncio

    from bot.store.upkeep.copying import copy_database

    with _settings() as settings:
        counts = asyncio.run(copy_database(settings.database_url, url))
    print(f"Copied and verified: {', '.join(f'{table} {rows}' for table, rows in counts.items())}.")
    print("Set DATABASE_URL to the new database and start the bot. Anything played since the copy began is not in it.")
    return 0


@contextmanager
def _settings() -> Iterator["Settings"]:
    """The settings, for a block in which a fault in them or in their database ends the program."""
    from bot.settings import BadSettings, load_settings
    from bot.store import Unusable

    try:
        yield load_settings()
    except BadSettings as error:
        raise Stop(error, REFUSED) from error
    except Unusable as error:
        raise Stop(error, FAILED) from error


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _file(text: str) -> Path:
    if "://" in text:
        raise argparse.ArgumentTypeError("name a file, not a URL. For PostgreSQL, use pg_dump and pg_restore")
    return Path(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rolepoint", description="A Discord dice-and-rules bot.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('rolepoint')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[..., int]) -> argparse.ArgumentParser:
        name = command.__name__.replace("_", "-")
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(command=command)
        return subparser

    add(run).add_argument("--or-demo", action="store_true", help="open the demo if there is no token")
    demo_options = add(demo)
    demo_options.add_argument("--port", type=_port, help="default: any free port")
    demo_options.add_argument("--no-browser", dest="open_browser", action="store_false", help="only print the address")
    add(roll).add_argument("dice", nargs="+", help='such as "4d6kh3"; put -- before dice that start with a minus')
    check_options = add(check)
    check_options.add_argument("file", type=Path)
    check_options.add_argument("--system", help="for homebrew, the game that it joins. Default: intrigue")
    add(backup).add_argument("file", type=_file)
    add(restore).add_argument("file", type=_file)
    add(copy_db).add_argument("url", help="such as postgresql://user:password@host/name")
    return parser
