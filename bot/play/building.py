"""The private builder, for a new character or a new level. Its answers are saved at each step."""

from pydantic import Field

from bot.play import characters
from bot.play.marks import button, reads
from bot.play.sitting import Sitting
from rules import names
from rules.card import MENU_SIZE, Blank, Card, Choice, Form, Menu
from rules.errors import Refusal
from rules.model import Model, checked_name
from rules.state.actors import Character
from rules.systems.protocol import Answers, Step
from rules.text import bold, listed


class Draft(Model):
    stamp: str  # changes with each answer, so that an old menu cannot answer a new question
    character: str = ""  # who is levelling up
    answers: Answers = Field(default_factory=dict)
    page: int = 0
    search: str = ""


def _key(sitting: Sitting) -> str:
    return f"aside:draft:{sitting.caller.user}"


async def _begin(sitting: Sitting, character: str, given: dict[str, object]) -> None:
    answers = {key: [str(value)] for key, value in given.items() if value not in (None, "")}
    earlier = sitting.world.records.get(_key(sitting), Draft)
    resumed = earlier if earlier and not answers and earlier.character == character else None
    await sitting.transaction.note_people([sitting.caller.user])
    _advance(sitting, resumed or Draft(stamp="", character=character, answers=answers))


@button("build")
async def new(sitting: Sitting, name: str = "", quick: str = "", level: int | None = None) -> None:
    if quick:
        characters.quick(sitting, name, quick, level or 1)
    else:
        await _begin(sitting, "", {"name": name, "level": level})


async def level_up(sitting: Sitting, /, who: str, **given: object) -> None:
    await _begin(sitting, sitting.character(who).id, given)


@button("levelup")
async def take_granted_level(sitting: Sitting) -> None:
    own = [c for c in sitting.world.characters if c.levels_granted and c.owner == sitting.caller.user]
    if not own:
        raise Refusal("No level is waiting for you.")
    await _begin(sitting, own[0].id, {})


def _next(sitting: Sitting, draft: Draft) -> Step | None:
    """The next question or, with none left, the result."""
    world, answers = sitting.world, draft.answers
    if draft.character:
        character = world.present(draft.character)
        assert isinstance(character, Character)
        if not (step := world.system.level_up(world, sitting.own(character), answers)):
            character.levels_granted = max(character.levels_granted - 1, 0)
            world.card.tone = "great"
        return step
    if "name" in answers:
        checked_name(answers["name"][0])
    made = world.system.build(world, answers)
    if isinstance(made, Step):
        return made
    made.name = answers["name"][0]
    characters.arrive(sitting, made)
    return None


def _advance(sitting: Sitting, draft: Draft, *, pressed: bool = False) -> None:
    step = _next(sitting, draft)
    if step is None:
        sitting.world.records.drop(_key(sitting))
        sitting.reply.spent = Card(["Done."], "quiet", private=True) if pressed else None
        return
    draft.stamp = sitting.world.new_id()
    sitting.world.records.put(_key(sitting), draft)
    sitting.reply.replaces = pressed
    _draw(sitting.card, draft, step)


def _draw(card: Card, draft: Draft, step: Step) -> None:
    card.private, card.title = True, "Level up" if draft.character else "New character"
    for key, picks in draft.answers.items():
        if any(picks):
            card.say(f"{key.replace('_', ' ').capitalize()}: {listed(filter(None, picks))}")
    card.say(bold(step.prompt))
    choices = _found(step.choices, draft.search)
    if step.blanks:
        label = "Fill in the form" if step.blanks[1:] else f"Enter the {step.blanks[0].label.lower()}"
        card.offer(label, "draft_form", draft.stamp, style="main")
    elif choices:
        pages = (len(choices) - 1) // MENU_SIZE + 1
        shown = choices[draft.page % pages * MENU_SIZE :][:MENU_SIZE]
        prompt = "Choose…" if pages == 1 else f"Choose… (page {draft.page % pages + 1} of {pages})"
        card.menus.append(Menu(prompt, "draft_pick", (draft.stamp,), shown, step.count))
        if pages > 1:
            card.offer("More", "draft_page", draft.stamp)
    else:
        card.note(f"Nothing matches “{draft.search}”.")
    if len(step.choices) > MENU_SIZE:
        card.offer("Search", "draft_search", draft.stamp)
    if step.default:
        card.offer("Pick for me", "draft_default", draft.stamp)
    if draft.answers:
        card.offer("Back", "draft_back", draft.stamp)


def _found(choices: list[Choice], search: str) -> list[Choice]:
    wanted = names.fold(search)
    holding = [choice for choice in choices if wanted in names.fold(f"{choice.label} {choice.description}")]
    return sorted(holding, key=lambda choice: wanted not in names.fold(choice.label))


def _open(sitting: Sitting, stamp: str) -> tuple[Draft, Step]:
    draft = sitting.world.records.get(_key(sitting), Draft)
    step = _next(sitting, draft) if draft and draft.stamp == stamp else None
    if not (draft and step):
        raise Refusal("That step has been answered. /character new or /character levelup picks up where you left off.")
    return draft, step


def _answer(sitting: Sitting, draft: Draft, step: Step, picks: list[str]) -> None:
    draft.answers.setdefault(step.key, []).extend(picks)
    draft.page, draft.search = 0, ""
    _advance(sitting, draft, pressed=True)


@button("draft_pick")
def pick(sitting: Sitting, stamp: str, *picked: str) -> None:
    draft, step = _open(sitting, stamp)
    offered = [choice.value for choice in step.choices]
    picks = [value if value in offered else names.pick(value, offered, "choice") for value in picked[: step.count]]
    _answer(sitting, draft, step, picks)


@button("draft_default")
def pick_for_me(sitting: Sitting, stamp: str) -> None:
    draft, step = _open(sitting, stamp)
    _answer(sitting, draft, step, step.default)


@button("draft_form")
@reads
def open_form(sitting: Sitting, stamp: str) -> None:
    sitting.reply.form = Form("Your character", "draft_typed", (stamp,), _open(sitting, stamp)[1].blanks)


@button("draft_typed")
def typed(sitting: Sitting, stamp: str, **texts: str) -> None:
    draft, step = _open(sitting, stamp)
    if step.blanks[1:]:
        draft.answers |= {blank.key: [texts.get(blank.key, "")] for blank in step.blanks}
        _advance(sitting, draft, pressed=True)
    else:
        _answer(sitting, draft, step, [texts.get(step.blanks[0].key, "")])


@button("draft_page")
def turn_page(sitting: Sitting, stamp: str) -> None:
    draft, _ = _open(sitting, stamp)
    draft.page += 1
    _advance(sitting, draft, pressed=True)


@button("draft_search")
@reads
def open_search(sitting: Sitting, stamp: str) -> None:
    blank = Blank("search", "A word in its name or text", _open(sitting, stamp)[0].search, "Leave it empty to see all")
    sitting.reply.form = Form("Search", "draft_found", (stamp,), [blank])


@button("draft_found")
def search(sitting: Sitting, stamp: str, search: str = "") -> None:
    draft, _ = _open(sitting, stamp)
    draft.page, draft.search = 0, search[:50]
    _advance(sitting, draft, pressed=True)


@button("draft_back")
def back(sitting: Sitting, stamp: str) -> None:
    draft, _ = _open(sitting, stamp)
    draft.answers = dict(list(draft.answers.items())[:-1])
    draft.page, draft.search = 0, ""
    _advance(sitting, draft, pressed=True)
