"""A character's life: arriving, changing hands, retiring, and files."""

import re

from bot.play import sheets
from bot.play.marks import button, reads
from bot.play.sitting import Sitting
from rules import amounts, files, health, names, sheet_files
from rules.errors import Refusal
from rules.model import checked_name
from rules.state.actors import MOST_LOANS, Actor, Character
from rules.text import bold, listed, mention

LARGEST_FILE = 256 << 10
COMMON_FIELDS = ("name", "note", "max_hp", "dead")


def arrive(sitting: Sitting, character: Character) -> None:
    """A new character becomes the caller's active one."""
    world, wanted = sitting.world, character.name
    character.name, character.owner = world.free_names(wanted)[0], sitting.caller.user
    world.game.active[sitting.caller.user] = world.add(character).id
    if character.name != wanted:
        world.card.note(f"The name {wanted} was taken. /character edit can change this one.")
    sheets.draw(sitting, character)
    sitting.summary = f"{character.name} joins the game"
    sitting.card.tone = "good"


@button("example")
def example(sitting: Sitting) -> None:
    character = sitting.world.system.example(sitting.world)
    sitting.card.notes.clear()  # the book's own example needs no warnings
    if not sitting.caller.command and sitting.active and sitting.active.name.startswith(character.name):
        raise Refusal(f"You are already playing {sitting.active.name}.")
    arrive(sitting, character)


def quick(sitting: Sitting, name: str, calling: str, level: int) -> None:
    character = sitting.world.system.quick(sitting.world, calling, level)
    character.name = checked_name(name or character.name)
    arrive(sitting, character)


def import_file(sitting: Sitting, file: bytes) -> None:
    """A sheet with the name of one of the caller's own takes its place."""
    world = sitting.world
    character = sheet_files.read(world, files.read_json(file))
    everyone = world.records.each("character", Character)
    earlier = names.exactly(character.name, ((c.name, c) for c in everyone if c.owner == sitting.caller.user))
    if not earlier:
        arrive(sitting, character)
        return
    kept = {
        "id": earlier.id,
        "owner": earlier.owner,
        "lent_to": earlier.lent_to,
        "levels_granted": earlier.levels_granted,
    }
    world.records.put(f"character:{earlier.id}", character := character.model_copy(update=kept))
    world.game.active[sitting.caller.user] = earlier.id
    sheets.draw(sitting, character)
    sitting.card.note(f"This replaces your earlier {earlier.name}. Undo brings that sheet back.")
    sitting.summary = f"{character.name} is replaced from a file"


@reads
def export(sitting: Sitting, who: str) -> None:
    character = sitting.world.find(who) if who else sitting.me()
    if not isinstance(character, Character):
        raise Refusal(f"{character.name} is an NPC. The GM's /game export holds those.")
    sitting.control(character)
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(names.fold, character.name.split())))) or "character"
    sitting.card.private = True
    sitting.card.files = {f"{stem}.json": files.write_json(sheet_files.write(sitting.world, character))}
    sitting.card.say(f"{bold(character.name)}, for /character import.")


def rename(sitting: Sitting, actor: Actor, name: str) -> None:
    if names.fold(checked_name(name)) in sitting.world.taken_names() - {names.fold(actor.name)}:
        raise Refusal(f"The name {name} is taken.")
    actor.name = name


def edit(sitting: Sitting, field: str, value: str, name: str, who: str) -> None:
    world, character = sitting.world, sitting.character(who)
    before, changes = character.name, []
    if not (name or (field and value)):
        raise Refusal("Give a field and its new value, such as field:attack value:4, or a new name.")
    if field and value:
        own = [choice.value for choice in world.system.words(world, character, "field", "character edit")]
        field = names.pick(field, [*COMMON_FIELDS, *own], "field")
        if field == "name":
            name = value
        elif field in COMMON_FIELDS:
            changes.append(_edit_common(character, field, value))
        else:
            changes.append(world.system.edit(world, character, field, value))
    if name:
        rename(sitting, character, name)
        changes.append(f"now called {name}")
    sitting.card.say(f"{bold(before)} is edited: {', '.join(changes)}")


def _edit_common(character: Character, field: str, value: str) -> str:
    if field == "note":
        character.note = value
        return "a new note"
    if field == "dead":
        character.dead = names.pick(value, ("yes", "no", "true", "false"), "answer") in ("yes", "true")
        if character.dead:
            character.hp = 0
        return "dead" if character.dead else "not dead"
    most = amounts.whole(value)
    if most < 0:
        raise Refusal("Hit points cannot be under 0.")
    gain, character.max_hp = most - character.max_hp, most
    health.heal(character, gain)
    return f"{most} hit points at most"


def switch(sitting: Sitting, name: str) -> None:
    user = sitting.caller.user
    own = [(c.name, c) for c in sitting.world.characters if user in c.players]
    character = names.find(name, own, "character of yours")
    sitting.world.game.active[user] = character.id
    sitting.card.say(f"{mention(user)} now plays {bold(character.name)}")
    sitting.summary = f"{character.name} becomes a player's active character"


@reads
def list_own(sitting: Sitting) -> None:
    world, card = sitting.world, sitting.card
    card.title, card.private = "Characters" if sitting.is_gm else "Your characters", True
    for character in filter(sitting.controls, world.records.each("character", Character)):
        status = "retired" if character.retired else "active" if character is sitting.active else ""
        owner = character.owner
        whose = f"played by {mention(owner)}" if owner and owner != sitting.caller.user else ""
        facts = [world.system.summary(world, character), health.state(world, character), whose, status]
        card.say(f"{bold(character.name)}: {' · '.join(filter(None, facts))}")
    if not card.lines:
        card.say("None yet.")
        card.offer("Make a character", "build", style="main")


async def lend(sitting: Sitting, user: int | None, who: str) -> None:
    character = sitting.character(who)
    if user is None or user == character.owner:
        _release(sitting, character, character.lent_to)
        character.lent_to = []
        sitting.card.say(f"{bold(character.name)} is no longer lent to anyone")
        return
    if user not in character.lent_to and len(character.lent_to) >= MOST_LOANS:
        raise Refusal(f"{character.name} is lent to {MOST_LOANS} people already. /character lend alone ends the loans.")
    character.lent_to = list(dict.fromkeys([*character.lent_to, user]))
    await sitting.transaction.note_people([user])
    sitting.card.say(
        f"{bold(character.name)} is lent to {mention(user)}",
        "They can play it with the as option. /character lend with no user ends the loan.",
    )


async def give(sitting: Sitting, user: int, who: str) -> None:
    character = sitting.character(who)
    _release(sitting, character, character.players)
    character.owner, character.lent_to = user, []
    sitting.world.game.active.setdefault(user, character.id)
    for npc in sitting.world.npcs:
        if npc.summoner == character.id:
            npc.owner = user
    await sitting.transaction.note_people([user])
    sitting.card.say(f"{bold(character.name)} now belongs to {mention(user)}")


def _release(sitting: Sitting, character: Character, users: list[int]) -> None:
    """Each of these users who plays it goes back to another of their own, if they have one."""
    world = sitting.world
    for user in users:
        if world.game.active.get(user) == character.id:
            del world.game.active[user]
            if other := next((c for c in world.characters if c.owner == user and c is not character), None):
                world.game.active[user] = other.id


def retire(sitting: Sitting, who: str) -> None:
    character = sitting.character(who)
    _release(sitting, character, character.players)
    sitting.world.unseat(character)
    character.retired = True
    sitting.card.say(f"{bold(character.name)} retires", "/character restore brings them back.")


def retired(sitting: Sitting) -> list[Character]:
    everyone = sitting.world.records.each("character", Character)
    return [c for c in everyone if c.retired and (sitting.is_gm or c.owner == sitting.caller.user)]


def restore(sitting: Sitting, name: str) -> None:
    own = retired(sitting)
    if not own:
        raise Refusal("You have no retired character.")
    if own[1:] and not name:
        raise Refusal(f"Say which one: {listed((character.name for character in own), 'or')}.")
    character = names.find(name, ((c.name, c) for c in own), "retired character of yours") if name else own[0]
    character.retired = False
    if character.owner == sitting.caller.user or (character.owner and character.owner not in sitting.world.game.active):
        sitting.world.game.active[character.owner] = character.id
    sitting.card.say(f"{bold(character.name)} is back")
