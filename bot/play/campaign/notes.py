"""`/note`."""

from bot.play.core.context import Context
from bot.play.core.registry import button, long_text, reads
from bot.play.core.results import Result
from rules.base import names
from rules.base.audience import Fact, Room
from rules.base.card import MENU_SIZE, Blank, Choice, Form, Menu
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, counted, escaped, listed, shortened
from rules.campaign import notes
from rules.campaign.notes import Note

FITS_A_CARD = 3500  # characters, once escaped
LONGEST_EXCERPT = 70


def readable(context: Context) -> list[Note]:
    return [note for note in notes.each(context.world) if context.reader.may_see(note.fact)]


def titles(context: Context) -> list[str]:
    return [note.title for note in readable(context)]


def _may_change(context: Context, note: Note) -> bool:
    return context.is_gm or note.author == context.caller.user


def _own(context: Context, note: Note) -> Note:
    if not _may_change(context, note):
        raise Refusal(f"Only whoever wrote {note.title}, or the GM, can change it. Use another title.")
    return note


@long_text
def add(context: Context, title: str, secret: bool | None = None, *, text: str = "") -> Result | None:
    """One of the same title is replaced, and is as secret as it was unless `secret` is given."""
    title = checked_name(title)
    # Someone else's secret note is never replaced, not even by the GM, who can read it.
    rivals = [note for note in readable(context) if not note.secret or note.author in (context.caller.user, None)]
    earlier = names.same(title, ((note.title, note) for note in rivals))
    if earlier:
        _own(context, earlier)
    secret = bool(earlier and earlier.secret) if secret is None else secret
    if not text:
        written = Blank("text", "Text", earlier.text if earlier else "", required=True, longest=notes.LONGEST)
        blanks = [Blank("title", "Title", title, required=True), written]
        return Result(form=Form("A secret note" if secret else "A note", "note_typed", (int(secret),), blanks))
    room = earlier.room if earlier and earlier.room and not earlier.room.open else context.caller.room
    quietly = secret or not context.onlookers.may_see(Fact(room=room))
    context.do(_write, title, text, secret, room, earlier.id if earlier else "", quietly)
    return None


@button("note_typed")
@long_text
def typed(context: Context, secret: str, *, title: str = "", text: str = "") -> Result | None:
    if not text:
        raise Refusal("The note has no text. /note add opens the form again.")
    return add(context, title, secret == "1", text=text)


def _write(context: Context, title: str, text: str, secret: bool, room: Room, earlier_id: str, quietly: bool) -> None:
    world, card = context.world, context.card
    if earlier_id:
        notes.delete(world, notes.kept(world, earlier_id))
        card.note("It replaces the earlier note of that title. Undo brings that one back.")
    note = notes.write(world, title, text, secret=secret, author=context.caller.user, room=room)
    _draw(context, note)
    # The log outlives a note that goes with its writer's data, so it gets no secret title.
    card.summary = "A secret note is written" if secret else f"A note is written: {note.title}"
    if quietly:
        card.private, card.secret = True, "gm"
    else:
        world.report("revealed", what=note.title)


def _draw(context: Context, note: Note) -> None:
    card = context.card
    card.title = note.title
    card.lines += note.text.splitlines()
    if len(escaped(note.text)) > FITS_A_CARD:
        card.files["note.txt"] = f"{note.text}\n".encode()
        card.note("The file has it whole.")
    if note.secret or (note.room and not note.room.open):
        card.footer.append(
            "Secret: its writer's and the GM's" if note.secret else "For those who can see where it was written"
        )
        if _may_change(context, note):
            card.offer("Reveal", "note_reveal", note.id, style="main")


@reads
def show(context: Context, title: str = "") -> None:
    card, found = context.card, readable(context)
    found = notes.search(title, found) if title else found
    if title and not found:
        near = names.nearest(title, titles(context))
        hint = f"Did you mean {listed(near, 'or')}?" if near else "/note show alone lists them."
        raise Refusal(f"No note that you may read has “{shortened(title, 60)}” in it. {hint}")
    shown = [note for note in found if context.shows(note.fact)]
    if title and len(shown) == 1:
        _draw(context, shown[0])
        return
    card.title = f"{counted(len(shown), 'note')} with “{shortened(title, 60)}”" if title else "Notes"
    newest = shown[::-1] if not title else shown
    for note in newest[:MENU_SIZE]:
        excerpt = shortened(" ".join(note.text.split()), LONGEST_EXCERPT)
        card.say(f"{bold(note.title)}{' (secret)' if note.secret else ''}: {excerpt}")
    if rest := len(newest[MENU_SIZE:]):
        card.say(f"… and {rest} more. Give a word as title to find them.")
    if not shown:
        card.say("None yet. Anyone can write one with /note add.")
    card.menus.append(Menu("Read one…", "note_read", (), [Choice(note.title, note.id) for note in newest]))


@button("note_read")
@reads
def read(context: Context, id: str) -> None:
    note = notes.kept(context.world, id)
    if not context.shows(note.fact):
        raise Refusal("That note is not yours to read.")
    _draw(context, note)
    context.card.private = True


@button("note_reveal")
def reveal(context: Context, id: str) -> None:
    note = notes.kept(context.world, id)
    if not _may_change(context, note):
        raise Refusal("Only whoever wrote that note, or the GM, can reveal it.")
    if not (note.secret or note.room):
        raise Refusal("That note has been revealed already.")
    notes.reveal(context.world, note)
    _draw(context, note)
    context.card.summary, context.card.tone = f"A note is revealed: {note.title}", "great"


def delete(context: Context, title: str) -> None:
    found = readable(context)
    if not found:
        raise Refusal("There is no note that you may delete.")
    # A player's secret note may share its title with another. The caller's own goes first.
    found.sort(key=lambda note: note.author != context.caller.user)
    named = [(note.title, note) for note in found]
    note = _own(context, names.same(title, named) or names.find(title, named, "note"))
    context.do(_delete, note.id, not context.onlookers.may_see(note.fact) or bool(note.room and not note.room.open))


def _delete(context: Context, id: str, in_private: bool) -> None:
    note = notes.kept(context.world, id)
    notes.delete(context.world, note)
    context.card.say(f"The note {bold(note.title)} is deleted")
    if in_private:
        context.card.private, context.card.secret, context.card.summary = True, "gm", "A private note is deleted"
