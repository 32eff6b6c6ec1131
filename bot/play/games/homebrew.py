"""A game's homebrew packs."""

from typing import Any

from bot.play.core.context import Context
from bot.play.core.registry import anywhere, reads
from rules.base.audience import GM_ONLY, Fact
from rules.base.errors import Refusal
from rules.base.text import bold, listed
from rules.content.checking import pack_checks
from rules.content.packs import Pack
from rules.files import pack_files, prep_files, uploads
from rules.systems.registry import READY_GAMES


def add(context: Context, file: bytes) -> None:
    context.require_gm("add homebrew")
    context.do(_install, pack_files.write(pack_files.read(uploads.read_toml(file))))


def _install(context: Context, written: dict[str, Any]) -> None:
    pack, card = pack_files.read(written), context.card
    replaced, overridden = pack_files.install(context.world, pack)
    prep_files.install(context.world, pack, replaced)
    card.tone = "good"
    news = f"Homebrew {bold(pack.name)} is {'replaced' if replaced else 'added'}"
    card.say(f"{news}: {pack_files.contents(pack)}")
    if pack.secret:
        card.say("It is secret: players see none of it until you bring it into play.")
        context.for_gm_only()
    elif pack.in_the_open is not pack:
        context.for_gm_only(news)
    elif card.notes:  # they are about the GM's foes
        context.for_gm_only(card.lines[0])
    if overridden:
        card.note(f"It overrides {listed(entry.name for entry in overridden)}.")
    if replaced or overridden:
        card.note("Gear, conditions and effects that are already on a sheet keep their numbers.")


def _seen(context: Context) -> list[Pack]:
    packs = pack_files.packs_of(context.world).values()
    return [pack for pack in packs if context.shows(GM_ONLY if pack.secret else Fact())]


@reads
def list_packs(context: Context) -> None:
    card = context.card
    card.title = "Homebrew"
    for whole in _seen(context):
        pack = whole if whole.in_the_open is whole or context.shows(GM_ONLY) else whole.in_the_open
        card.say(": ".join(filter(None, [bold(pack.name) + " (secret)" * pack.secret, pack_files.contents(pack)])))
        card.say(listed((entry.name for _, entry in pack_checks.entries(pack)), most=20))
    if not card.lines:
        card.say("This game has no packs. The GM can add one with /homebrew add.")


def remove(context: Context, name: str) -> None:
    context.require_gm("remove homebrew")
    pack = pack_files.uninstall(context.world, name)
    context.card.say(f"Homebrew {bold(pack.name)} is removed")
    context.card.note("Sheets keep its roles, gear and running effects. Its abilities are now the GM's to judge.")
    prep_files.withdraw(context.world, pack)
    if pack.encounter or pack.note or pack.clock:
        context.card.note("Its encounters go with it. NPCs, notes and clocks that it brought stay.")
    if pack.secret:
        context.for_gm_only()


def pack_names(context: Context) -> list[str]:
    return [pack.name or "" for pack in _seen(context)]


@reads
def give_own_game(context: Context) -> None:
    context.require_gm("copy this game's own pack, though anyone can name a ready game")
    card, pack = context.card, context.world.content.declaring
    if not pack:
        raise Refusal(f"{context.world.system.title} is not played from a pack. Name a ready game to copy.")
    card.private = True
    card.files = {"game.toml": pack_files.to_edit(pack)}
    card.say(f"{bold(pack.name)} as it is played here, less its file's comments.")
    card.say("Change it, keep its name, and use /homebrew add.")


@anywhere
@reads
def give_ready_game(context: Context, key: str) -> None:
    card, game = context.card, READY_GAMES[key]
    card.private = True
    card.files = {f"{key}.toml": game.file}
    card.say(f"{bold(game.title)}, as a text file that any editor opens.")
    card.say(
        "Change it, then start it with /game start file:. If you play it already, keep its name and use /homebrew add."
    )
