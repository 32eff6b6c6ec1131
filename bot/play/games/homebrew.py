"""A game's homebrew packs."""

from typing import Any

from bot.play.core.context import Context
from bot.play.core.registry import reads
from rules.base.text import bold, listed
from rules.content import pack_checks
from rules.files import pack_files, uploads


def add(context: Context, file: bytes) -> None:
    context.require_gm("add homebrew")
    context.do(_install, pack_files.write(pack_files.read(uploads.read_toml(file))))


def _install(context: Context, written: dict[str, Any]) -> None:
    pack, card = pack_files.read(written), context.card
    replaced, overridden = pack_files.install(context.world, pack)
    card.tone = "good"
    card.say(f"Homebrew {bold(pack.name)} is {'replaced' if replaced else 'added'}: {pack_files.contents(pack)}")
    if overridden:
        card.note(f"It overrides {listed(entry.name for entry in overridden)}.")
    if replaced or overridden:
        card.note("Gear, conditions and effects that are already on a sheet keep their numbers.")


@reads
def list_packs(context: Context) -> None:
    card = context.card
    card.title = "Homebrew"
    for pack in pack_files.packs_of(context.world).values():
        card.say(f"{bold(pack.name)}: {pack_files.contents(pack)}")
        card.say(listed((entry.name for _, entry in pack_checks.entries(pack)), most=20))
    if not card.lines:
        card.say("This game has no packs. The GM can add one with /homebrew add.")


def remove(context: Context, name: str) -> None:
    context.require_gm("remove homebrew")
    pack = pack_files.uninstall(context.world, name)
    context.card.say(f"Homebrew {bold(pack.name)} is removed")
    context.card.note("Sheets keep its roles, gear and running effects. Its abilities are now the GM's to judge.")


def pack_names(context: Context) -> list[str]:
    return [pack.name or "" for pack in pack_files.packs_of(context.world).values()]
