"""Homebrew: reading, writing, installing and removing a pack."""

from itertools import takewhile
from typing import Any

from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.text import counted, listed
from rules.content.checking import bounds
from rules.content.checking.pack_checks import SECTIONS, check, entries
from rules.content.packs import Entry, Mode, Pack, usual_name
from rules.content.shelves import built_in
from rules.files import fixed_words, uploads
from rules.state.world import World

LARGEST_FILE = 128 << 10
MOST_ENTRIES = 300
UNTITLED = "Untitled Game"
# Sheets and other entries refer to these by name.
_KEEP_THEIR_NAMES = ("role", "condition", "topic")
_THE_GMS_OWN = ("creature", "table", "rule", "encounter", "note", "clock")


def packs_of(world: World) -> dict[str, Pack]:
    """By record key, oldest first."""
    return {key: pack for key in world.records.keys("pack") if (pack := world.records.get(key, Pack))}


def contents(pack: Pack) -> str:
    """`2 roles and 8 abilities`."""
    sizes = {section: len(getattr(pack, section)) for section in SECTIONS}
    plurals = {"ability": "abilities", "armor": "kinds of armor"}
    return listed(counted(size, section, plurals.get(section, "")) for section, size in sizes.items() if size)


def read(data: object) -> Pack:
    """One with no name is named after its first entry, so that a corrected file replaces it."""
    with within("That pack does not fit the format", bounds.keys_of(Pack)):
        pack = Pack.model_validate(fixed_words.respelt(data, Pack))
    held = [entry for _, entry in entries(pack)]
    if not 1 <= len(held) <= MOST_ENTRIES:
        raise Refusal(f"A pack holds 1 to {MOST_ENTRIES} entries, and that one has {len(held)}.")
    pack.name = pack.name or (UNTITLED if pack.game else held[0].name)
    return pack


def write(pack: Pack) -> dict[str, Any]:
    written = pack.model_dump(mode="json", exclude_defaults=True)
    for section, entry in entries(pack):
        del written[section][entry.id]["id"]
    for key, ability in pack.ability.items():
        for name, mode in ability.modes.items():
            # A mode inherits what it leaves out, so it must state a default that its ability does not have.
            own = {field for field in Mode.model_fields if getattr(mode, field) != getattr(ability, field)}
            written["ability"][key]["modes"][name] |= mode.model_dump(mode="json", include=own)
    return written


def to_edit(pack: Pack) -> bytes:
    """As TOML, with no name that its key gives, so that an entry is renamed in one place."""
    written = write(pack)
    for section, entry in entries(pack):
        if entry.name == usual_name(entry.id):
            del written[section][entry.id]["name"]
    return uploads.write_toml(written)


def install(world: World, pack: Pack) -> tuple[Pack | None, list[Entry]]:
    """As `put`, and then check the game's packs."""
    with within("That pack was not loaded"):
        changes = put(world, pack)
        adopt(world, list(packs_of(world).values()))
    return changes


def adopt(world: World, packs: list[Pack]) -> None:
    """Check these as all of the game's packs, and let its system take them on."""
    world.system.admit(packs)
    check(world.game.system, packs)
    world.system.adopt(world, packs)


def put(world: World, pack: Pack) -> tuple[Pack | None, list[Entry]]:
    """Gives the pack of the same name that it replaces, and the entries that it overrides."""
    packs = packs_of(world)
    key = names.same(pack.name or "", ((other.name or "", key) for key, other in packs.items()))
    earlier = [packs[other] for other in takewhile(lambda other: other != key, packs)]
    overridden = _inherit(pack, [*built_in(world.game.system), *earlier])
    world.records.put(key or f"pack:{world.new_id()}", pack)
    return packs.get(key or ""), overridden


def uninstall(world: World, name: str) -> Pack:
    packs = packs_of(world)
    if not packs:
        raise Refusal("This game has no homebrew packs.")
    key = names.find(name, ((pack.name or "", key) for key, pack in packs.items()), "pack")
    pack = packs.pop(key)
    if pack.game:
        raise Refusal(f"{pack.name} holds this game's rules. /homebrew add changes them, and /game end ends the game.")
    with within(f"Another pack needs {pack.name}, so remove that one first"):
        adopt(world, list(packs.values()))
    world.records.drop(key)
    return pack


def _inherit(pack: Pack, earlier: list[Pack]) -> list[Entry]:
    """An override keeps the id's spelling and, unless it gives its own, the aliases, roles and a role's topics."""
    known = {(section, names.spelling(entry.id)): entry for other in earlier for section, entry in entries(other)}
    secret = {
        (section, names.spelling(entry.id)): other.secret for other in earlier for section, entry in entries(other)
    }
    overridden, seen = [], set()
    for section, entry in list(entries(pack)):
        key = (section, names.spelling(entry.id))
        if key in seen:
            raise Refusal(f"{section}.{entry.id} is there twice: ids ignore case, spaces and hyphens.")
        seen.add(key)
        if original := known.get(key):
            if pack.secret and section not in _THE_GMS_OWN and not secret[key]:
                raise Refusal(
                    f"{section}.{entry.id} would change {original.name}, which players can look up. "
                    "Put it in a pack that is not secret, or give it another name."
                )
            overridden.append(original)
            if names.spelling(entry.name) == key[1]:
                entry.name = original.name
            if section in _KEEP_THEIR_NAMES and names.spelling(entry.name) != names.spelling(original.name):
                raise Refusal(f"{section}.{entry.id} must keep the name {original.name}. Add to its aliases instead.")
            kept = {"aliases", "topics"} if section == "role" else {"aliases", "roles"}
            for field in kept & type(entry).model_fields.keys() - entry.model_fields_set:
                setattr(entry, field, list(getattr(original, field)))
            getattr(pack, section)[original.id] = getattr(pack, section).pop(entry.id)
            entry.id = original.id
    return overridden
