"""A game's homebrew packs."""

from bot.play.marks import reads
from bot.play.sitting import Sitting
from rules import files, pack_checks, pack_files
from rules.text import bold, listed


def add(sitting: Sitting, file: bytes) -> None:
    sitting.require_gm("add homebrew")
    pack, card = pack_files.read(files.read_toml(file)), sitting.card
    replaced, overridden = pack_files.install(sitting.world, pack)
    card.tone = "good"
    card.say(f"Homebrew {bold(pack.name)} is {'replaced' if replaced else 'added'}: {pack_files.contents(pack)}")
    if overridden:
        card.note(f"It overrides {listed(entry.name for entry in overridden)}.")
    if replaced or overridden:
        card.note("Gear, conditions and effects that are already on a sheet keep their numbers.")


@reads
def list_packs(sitting: Sitting) -> None:
    card = sitting.card
    card.title = "Homebrew"
    for pack in pack_files.packs_of(sitting.world).values():
        card.say(f"{bold(pack.name)}: {pack_files.contents(pack)}")
        card.say(listed((entry.name for _, entry in pack_checks.entries(pack)), most=20))
    if not card.lines:
        card.say("This game has no packs. The GM can add one with /homebrew add.")


def remove(sitting: Sitting, name: str) -> None:
    sitting.require_gm("remove homebrew")
    pack = pack_files.uninstall(sitting.world, name)
    sitting.card.say(f"Homebrew {bold(pack.name)} is removed")
    sitting.card.note("Sheets keep its roles, gear and running effects. Its abilities are now the GM's to judge.")


def pack_names(sitting: Sitting) -> list[str]:
    return [pack.name or "" for pack in pack_files.packs_of(sitting.world).values()]
