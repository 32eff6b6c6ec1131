"""Starting the game that a pack declares: in earnest, or only to check the pack."""

import random

from rules import dice
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content.packs import Pack
from rules.files import pack_files, prep_files, uploads
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import DECLARED_SYSTEM, DEFAULT_SYSTEM, READY_GAMES, RULEBOOKS


def read_pack(file: bytes) -> Pack:
    if len(file) > pack_files.LARGEST_FILE:
        raise Refusal(f"That file is too large: the most is {pack_files.LARGEST_FILE >> 10:,} KiB.")
    return pack_files.read(uploads.read_toml(file))


def change_rules(world: World, system: str, pack: Pack | None) -> list[str]:
    """Of a game that holds nothing but, perhaps, the pack that declared it. Gives remarks, which may name foes."""
    card, world.card = world.card, Card()
    for key in world.records.keys("pack"):
        world.records.drop(key)
    world.game.system = system
    if pack:
        pack_files.install(world, pack)
        world.records.checkpoint()  # `world.content` now holds it
        prep_files.install(world, pack, None)
    remarks, world.card = world.card.notes, card
    return remarks


def check(file: bytes, system: str | None = None) -> Card:
    """Refuses what `/game start` or `/homebrew add` would. `system`: the game that it is to be added to."""
    pack = read_pack(file)
    game = Game(name="Trial", system=system if system in RULEBOOKS else DEFAULT_SYSTEM)
    world = World(Records({"game": game.model_dump_json()}), dice.RandomSource(random.Random(0)), RULEBOOKS)
    world.by_gm = True
    if system in READY_GAMES:
        change_rules(world, DECLARED_SYSTEM, read_pack(READY_GAMES[system].file))
    if system is None and pack.declares:
        world.card.notes += change_rules(world, DECLARED_SYSTEM, pack)
    else:
        prep_files.install(world, pack, pack_files.install(world, pack)[0])
    return Card([f"{bold(pack.name)} is sound: {pack_files.contents(pack)}."], notes=world.card.notes)
