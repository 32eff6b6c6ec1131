"""Notes and handouts."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_serializer

from rules.base import names
from rules.base.audience import Fact, Room
from rules.base.errors import Refusal
from rules.base.model import Model, Name, checked_name
from rules.base.text import clean_lines
from rules.content.packs import LONGEST_NOTE
from rules.state.world import World

KIND = "note"
MOST_KEPT = 500
LONGEST = LONGEST_NOTE


class Note(Model):
    id: str = ""
    title: Name
    text: Annotated[str, Field(max_length=LONGEST), AfterValidator(clean_lines)]
    secret: bool = False
    author: int | None = None
    room: Room | None = None  # where it was written, until it is revealed

    @field_serializer("author", when_used="json")
    def _as_text(self, author: int | None) -> str | None:
        """Many JSON tools round a number as long as Discord's ids."""
        return str(author) if author else None

    @property
    def fact(self) -> Fact:
        return Fact("gm" if self.secret else None, self.author, self.room)


def each(world: World) -> list[Note]:
    return world.records.each(KIND, Note)


def kept(world: World, id: str) -> Note:
    if note := world.records.get(f"{KIND}:{id}", Note):
        return note
    raise Refusal("That note has been deleted. /note show lists the others.")


def write(
    world: World, title: str, text: str, *, secret: bool = False, author: int | None = None, room: Room | None = None
) -> Note:
    if len(text) > LONGEST:
        raise Refusal(f"A note can be at most {LONGEST:,} characters long, and that one has {len(text):,}.")
    if len(world.records.keys(KIND)) >= MOST_KEPT:
        raise Refusal(f"A game keeps at most {MOST_KEPT} notes. Make room with /note delete.")
    note = Note(id=world.new_id(), title=checked_name(title), text=text, secret=secret, author=author, room=room)
    world.records.put(f"{KIND}:{note.id}", note)
    return note


def delete(world: World, note: Note) -> None:
    world.records.drop(f"{KIND}:{note.id}")


def reveal(world: World, note: Note) -> None:
    note.secret, note.room = False, None
    world.report("revealed", what=note.title)


def search(typed: str, among: list[Note]) -> list[Note]:
    """Those of that title or, failing that, those that hold every word, titles first."""
    if titled := [note for note in among if names.fold(note.title) == names.fold(typed)]:
        return titled
    wanted = [names.fold(word) for word in typed.split()]

    def holds(text: str) -> bool:
        folded = "".join(map(names.fold, text.split()))
        return all(word in folded for word in wanted)

    return sorted((note for note in among if holds(f"{note.title} {note.text}")), key=lambda n: not holds(n.title))
