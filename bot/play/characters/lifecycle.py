"""A character's life: arriving, changing hands, retiring, and files."""

import re
from typing import Any

from bot.play.characters import sheets
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from rules.actors import health
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import Link, Model, checked_name
from rules.base.text import bold, listed, mention
from rules.content import amounts
from rules.fights import turns
from rules.files import sheet_files, uploads
from rules.state import standing_orders
from rules.state.actors import MOST_LOANS, Actor, Character
from rules.systems.protocol import Building

LARGEST_FILE = 256 << 10
COMMON_FIELDS = ("name", "note", "max_hp", "dead", "portrait")
_NO_NOTE = ("", "-", "–", "—", '""', "none", "clear")


class _Portrait(Model):
    portrait: Link


def arrive(context: Context, character: Character) -> None:
    """A new character becomes the caller's active one."""
    world, wanted = context.world, character.name
    character.name, character.owner = world.free_names(wanted)[0], context.caller.user
    world.game.active[context.caller.user] = world.add(character).id
    if character.name != wanted:
        world.card.note(f"The name {wanted} was taken. /character edit can change this one.")
    context.card.offer("Try a roll", "try", character.id, style="main")
    sheets.draw(context, character)
    if not character.portrait:
        context.card.footer.append("Add a portrait with /character edit field:portrait")
    context.card.summary = f"{character.name} joins the game"
    context.card.tone = "good"


@button("example")
def example(context: Context) -> None:
    character = Sheets.of(context.world).example(context.world)
    context.card.notes.clear()  # the book's own example needs no warnings
    if not context.caller.command and context.active and context.active.name.startswith(character.name):
        raise Refusal(f"You are already playing {context.active.name}.")
    arrive(context, character)


def quick(context: Context, name: str, calling: str, level: int) -> None:
    character = Building.of(context.world).quick(context.world, calling, level)
    character.name = checked_name(name or character.name)
    arrive(context, character)


def import_file(context: Context, file: bytes) -> None:
    """A sheet with the name of one of the caller's own takes its place."""
    context.do(_take_in, uploads.read_json(file))


def _take_in(context: Context, data: dict[str, Any]) -> None:
    world = context.world
    character = sheet_files.read(world, data)
    everyone = world.records.each("character", Character)
    earlier = names.same(character.name, ((c.name, c) for c in everyone if c.owner == context.caller.user))
    if not earlier:
        arrive(context, character)
        return
    kept = {
        "id": earlier.id,
        "owner": earlier.owner,
        "lent_to": earlier.lent_to,
        "levels_granted": earlier.levels_granted,
    }
    world.records.put(f"character:{earlier.id}", character := character.model_copy(update=kept))
    world.game.active[context.caller.user] = earlier.id
    sheets.draw(context, character)
    context.card.note(f"This replaces your earlier {earlier.name}. Undo brings that sheet back.")
    context.card.summary = f"{character.name} is replaced from a file"


@reads
def export(context: Context, who: str) -> None:
    character = context.world.find(who) if who else context.me()
    if not isinstance(character, Character):
        raise Refusal(f"{character.name} is an NPC. The GM's /game export holds those.")
    if not sheets.may_read_note(context, context.control(character)):
        character = character.model_copy(update={"note": ""})
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(names.fold, character.name.split())))) or "character"
    context.card.private = True
    context.card.files = {f"{stem}.json": uploads.write_json(sheet_files.write(context.world, character))}
    context.card.say(f"{bold(character.name)}, for /character import.")


def rename(context: Context, actor: Actor, name: str) -> None:
    if names.spelling(checked_name(name)) in context.world.taken_names() - {names.spelling(actor.name)}:
        raise Refusal(f"The name {name} is taken.")
    actor.name = name


def edit(context: Context, field: str, value: str, name: str, who: str) -> None:
    world, character = context.world, context.character(who)
    before, changes = character.name, []
    if not (name or field or value) or (bool(field) != bool(value) and names.fold(field) not in ("note", "portrait")):
        raise Refusal("Give a field and its new value, such as field:max_hp value:12, or a new name.")
    if field:
        own = [choice.value for choice in Sheets.of(world).words(world, character, "field", "character edit")]
        declared = world.content.stats.get(field) or world.content.counters.get(field)  # which may be by an alias
        field = declared.name if declared else names.pick(field, [*COMMON_FIELDS, *own], "field")
        context.card.apart = field == "note"
        if field == "name":
            name = value
        elif field in COMMON_FIELDS:
            changes.append(_edit_common(character, field, value))
        else:
            changes.append(Sheets.of(world).edit(world, character, field, value))
    if name:
        rename(context, character, name)
        changes.append(f"now called {name}")
    context.card.portrait = character.portrait if field == "portrait" else ""
    context.card.say(f"{bold(before)} is edited: {', '.join(changes)}")


def _edit_common(character: Character, field: str, value: str) -> str:
    if field == "note":
        character.note = "" if value.casefold() in _NO_NOTE else value
        return "a new note" if character.note else "the note is cleared"
    if field == "portrait":
        character.portrait = "" if value.casefold() in _NO_NOTE else _Portrait(portrait=value).portrait
        return "a new portrait" if character.portrait else "the portrait is cleared"
    if field == "dead":
        character.dead = names.pick(value, ("yes", "no", "true", "false"), "answer") in ("yes", "true")
        if character.dead:
            character.hp = 0
        return "dead" if character.dead else "not dead"
    most = amounts.adjusted(value, character.max_hp)
    health.grow(character, most - character.max_hp)
    return f"{most} hit points at most" + (", and still down" if character.down else "")


def switch(context: Context, name: str) -> None:
    user = context.caller.user
    own = [(c.name, c) for c in context.world.characters if user in c.players]
    character = names.find(name, own, "character of yours")
    context.world.game.active[user] = character.id
    context.card.say(f"{mention(user)} now plays {bold(character.name)}")
    context.card.summary = f"{character.name} becomes a player's active character"


@reads
def list_own(context: Context) -> None:
    world, card = context.world, context.card
    card.title, card.private = "Characters" if context.is_gm else "Your characters", True
    for character in filter(context.controls, world.records.each("character", Character)):
        status = "retired" if character.retired else "active" if character is context.active else ""
        owner = character.owner
        whose = f"played by {mention(owner)}" if owner and owner != context.caller.user else ""
        facts = [Sheets.of(world).summary(world, character), health.state(world, character), whose, status]
        card.say(f"{bold(character.name)}: {' · '.join(filter(None, facts))}")
    if not card.lines:
        card.say("None yet.")
        card.offer("Make a character", "build", style="main")


async def lend(context: Context, user: int | None, who: str) -> None:
    character = context.character(who)
    if user is None or user == character.owner:
        _release(context, character, character.lent_to)
        character.lent_to = []
        context.card.say(f"{bold(character.name)} is no longer lent to anyone")
        return
    if user not in character.lent_to and len(character.lent_to) >= MOST_LOANS:
        raise Refusal(f"{character.name} is lent to {MOST_LOANS} people already. /character lend alone ends the loans.")
    character.lent_to = list(dict.fromkeys([*character.lent_to, user]))
    await context.transaction.note_people([user])
    context.card.pings[user] = "a character is lent to you"
    context.card.say(
        f"{bold(character.name)} is lent to {mention(user)}",
        "They can play it with the as option. /character lend with no user ends the loan.",
    )


async def give(context: Context, user: int, who: str) -> None:
    character = context.character(who)
    _release(context, character, character.players)
    character.owner, character.lent_to = user, []
    context.world.game.active.setdefault(user, character.id)
    for npc in context.world.npcs:
        if npc.summoner == character.id:
            npc.owner = user
    await context.transaction.note_people([user])
    context.card.pings[user] = "you have a new character"
    context.card.say(f"{bold(character.name)} now belongs to {mention(user)}")


def _release(context: Context, character: Character, users: list[int]) -> None:
    """Each of these users who plays it goes back to another of their own, if they have one."""
    world = context.world
    if (order := standing_orders.of(world.records, character).action) and order.by in users:
        standing_orders.drop_action(world.records, character)
    for user in users:
        if world.game.active.get(user) == character.id:
            del world.game.active[user]
            if other := next((c for c in world.characters if c.owner == user and c is not character), None):
                world.game.active[user] = other.id


def retire(context: Context, who: str) -> None:
    character = context.character(who)
    _release(context, character, character.players)
    if fight := context.world.fight_of(character):
        turns.leave(context.world, fight, character)
    context.world.system.part_with(context.world, character)
    character.retired = True
    context.card.say(f"{bold(character.name)} retires", "/character restore brings them back.")


def retired(context: Context) -> list[Character]:
    everyone = context.world.records.each("character", Character)
    return [c for c in everyone if c.retired and (context.is_gm or c.owner == context.caller.user)]


def restore(context: Context, name: str) -> None:
    own = retired(context)
    if not own:
        raise Refusal("You have no retired character.")
    if own[1:] and not name:
        raise Refusal(f"Say which one: {listed((character.name for character in own), 'or')}.")
    character = names.find(name, ((c.name, c) for c in own), "retired character of yours") if name else own[0]
    character.retired = False
    if character.owner == context.caller.user or (character.owner and character.owner not in context.world.game.active):
        context.world.game.active[character.owner] = character.id
    context.card.say(f"{bold(character.name)} is back")
