"""The private builder, for a new character or a new level. Its answers are saved at each step."""

from pydantic import Field

from bot.play.characters import lifecycle
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from rules.base import names
from rules.base.card import MENU_SIZE, Blank, Card, Choice, Form, Menu
from rules.base.errors import Refusal
from rules.base.model import Model, checked_name
from rules.base.text import bold, listed
from rules.state.actors import Character
from rules.systems.protocol import Answers, Building, Step


class Draft(Model):
    stamp: str  # changes with each answer, so that an old menu cannot answer a new question
    character: str = ""  # who is levelling up
    answers: Answers = Field(default_factory=dict)
    page: int = 0
    search: str = ""


def _key(context: Context) -> str:
    return f"aside:draft:{context.caller.user}"


async def _begin(context: Context, character: str, given: dict[str, object]) -> Result:
    answers = {key: [str(value)] for key, value in given.items() if value not in (None, "")}
    earlier = context.world.records.get(_key(context), Draft)
    resumed = earlier if earlier and not answers and earlier.character == character else None
    await context.transaction.note_people([context.caller.user])
    return _advance(context, resumed or Draft(stamp="", character=character, answers=answers))


@button("build")
async def new(context: Context, name: str = "", quick: str = "", level: int | None = None) -> Result | None:
    if quick:
        return context.do(lifecycle.quick, name, quick, level or 1)
    return await _begin(context, "", {"name": name, "level": level})


async def level_up(context: Context, /, who: str, **given: object) -> Result:
    return await _begin(context, context.character(who).id, given)


@button("levelup")
async def take_granted_level(context: Context) -> Result:
    own = [c for c in context.world.characters if c.levels_granted and c.owner == context.caller.user]
    if not own:
        raise Refusal("No level is waiting for you.")
    return await _begin(context, own[0].id, {})


def _next(context: Context, draft: Draft) -> Step | None:
    """The next question or, with none left, the result."""
    world, answers = context.world, draft.answers
    if draft.character:
        character = world.present(draft.character)
        assert isinstance(character, Character)
        if not (step := Building.of(world).level_up(world, context.own(character), answers)):
            character.levels_granted = max(character.levels_granted - 1, 0)
            world.card.tone = "great"
        return step
    if "name" in answers:
        checked_name(answers["name"][0])
    made = Building.of(world).build(world, answers)
    if isinstance(made, Step):
        return made
    made.name = answers["name"][0]
    lifecycle.arrive(context, made)
    return None


def _advance(context: Context, draft: Draft, *, pressed: bool = False) -> Result:
    step = context.do(_next, draft)
    if step is None:
        context.world.records.drop(_key(context))
        return Result(spent=Card(["Done."], "quiet", private=True) if pressed else None)
    draft.stamp = context.world.new_id()
    context.world.records.put(_key(context), draft)
    _draw(context.card, draft, step)
    return Result(replaces=pressed)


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


def _open(context: Context, stamp: str) -> tuple[Draft, Step]:
    draft = context.world.records.get(_key(context), Draft)
    step = _next(context, draft) if draft and draft.stamp == stamp else None
    if not (draft and step):
        raise Refusal("That step has been answered. /character new or /character levelup picks up where you left off.")
    return draft, step


def _answer(context: Context, draft: Draft, step: Step, picks: list[str]) -> Result:
    draft.answers.setdefault(step.key, []).extend(picks)
    draft.page, draft.search = 0, ""
    return _advance(context, draft, pressed=True)


@button("draft_pick")
def pick(context: Context, stamp: str, *picked: str) -> Result:
    draft, step = _open(context, stamp)
    offered = [choice.value for choice in step.choices]
    picks = [value if value in offered else names.pick(value, offered, "choice") for value in picked[: step.count]]
    return _answer(context, draft, step, picks)


@button("draft_default")
def pick_for_me(context: Context, stamp: str) -> Result:
    draft, step = _open(context, stamp)
    return _answer(context, draft, step, step.default)


@button("draft_form")
@reads
def open_form(context: Context, stamp: str) -> Result:
    return Result(form=Form("Your character", "draft_typed", (stamp,), _open(context, stamp)[1].blanks))


@button("draft_typed")
def typed(context: Context, stamp: str, **texts: str) -> Result:
    draft, step = _open(context, stamp)
    if step.blanks[1:]:
        draft.answers |= {blank.key: [texts.get(blank.key, "")] for blank in step.blanks}
        return _advance(context, draft, pressed=True)
    return _answer(context, draft, step, [texts.get(step.blanks[0].key, "")])


@button("draft_page")
def turn_page(context: Context, stamp: str) -> Result:
    draft, _ = _open(context, stamp)
    draft.page += 1
    return _advance(context, draft, pressed=True)


@button("draft_search")
@reads
def open_search(context: Context, stamp: str) -> Result:
    blank = Blank("search", "A word in its name or text", _open(context, stamp)[0].search, "Leave it empty to see all")
    return Result(form=Form("Search", "draft_found", (stamp,), [blank]))


@button("draft_found")
def search(context: Context, stamp: str, search: str = "") -> Result:
    draft, _ = _open(context, stamp)
    draft.page, draft.search = 0, search[:50]
    return _advance(context, draft, pressed=True)


@button("draft_back")
def back(context: Context, stamp: str) -> Result:
    draft, _ = _open(context, stamp)
    draft.answers = dict(list(draft.answers.items())[:-1])
    draft.page, draft.search = 0, ""
    return _advance(context, draft, pressed=True)
