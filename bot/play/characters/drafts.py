"""What someone has answered in the builder so far, for each character or level that they have begun."""

from pydantic import Field

from bot.play.core.context import Context
from rules.base import names
from rules.base.model import Model
from rules.systems.protocol import Answers

KIND = "aside:draft"

MOST_DRAFTS = 5


class Draft(Model):
    stamp: str  # changes with each answer, so that an old menu cannot answer a new question
    character: str = ""  # who is levelling up
    answers: Answers = Field(default_factory=dict)  # the key that was answered last comes last
    typed: dict[str, str] = Field(default_factory=dict)  # what its forms last held, accepted or not
    page: int = 0
    search: str = ""

    def add(self, key: str, picks: list[str]) -> None:
        self.answers[key] = [*self.answers.pop(key, []), *picks]
        self.page = 0
        self.search = ""

    def continues(self, character: str, given: Answers) -> bool:
        """Whether a command that gave these answers means this draft. A level is never finished from a guess."""
        held = self.answers if character else given | self.answers
        return character == self.character and all(
            names.fold(held.get(key, [""])[0]) == names.fold(picks[0]) for key, picks in given.items()
        )


class Drafts(Draft):
    """As stored: the newest, which holds the rest."""

    others: list[Draft] = Field(default_factory=list)


def _key(context: Context) -> str:
    return f"{KIND}:{context.caller.user}"


def held(context: Context) -> list[Draft]:
    """Copies of the caller's, the newest first."""
    stored = context.world.records.get(_key(context), Drafts)
    every = [stored, *stored.others] if stored else []
    return [Draft.model_validate(draft.model_dump(exclude={"others"})) for draft in every]


def save(context: Context, drafts: list[Draft]) -> None:
    if drafts:
        context.world.records.put(_key(context), Drafts(**drafts[0].model_dump(), others=drafts[1:]))
    else:
        context.world.records.drop(_key(context))


def besides(context: Context, draft: Draft) -> list[Draft]:
    """The caller's others that have anything to lose."""
    return [other for other in held(context) if other.stamp != draft.stamp and (other.answers or other.typed)]


def keep(context: Context, draft: Draft, *, restamp: bool = True) -> None:
    others = besides(context, draft)
    for lost in others[MOST_DRAFTS - 1 :]:
        context.card.note(f"The builder keeps {MOST_DRAFTS} drafts, so the oldest is gone: {title(context, lost)}.")
    if restamp:
        draft.stamp = context.world.new_id()
    save(context, [draft, *others][:MOST_DRAFTS])


def finish(context: Context, draft: Draft) -> None:
    """A level that has been taken makes other drafts of it moot."""
    others = besides(context, draft)
    save(context, [other for other in others if not draft.character or other.character != draft.character])


def title(context: Context, draft: Draft) -> str:
    if not draft.character:
        return draft.answers.get("name", ["a new character"])[0]
    character = context.world.actor(draft.character)
    return f"{character.name}'s level" if character else "a level"
