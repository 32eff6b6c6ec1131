"""The private builder, for a new character or a new level. Its answers are saved at each step."""

import re
from dataclasses import replace
from functools import partial

from bot.play.characters import drafts, lifecycle
from bot.play.characters.drafts import Draft
from bot.play.core.context import Context, Instead
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from rules.base import names
from rules.base.card import MENU_SIZE, Blank, Card, Choice, Form, Menu
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import checked_name
from rules.base.text import bold, code, listed
from rules.content.vocabulary import topics
from rules.rolls.language.said_options import offered
from rules.state.actors import Character
from rules.systems.protocol import Building, Step

_ANSWERED = "That step has been answered. /character new or /character levelup picks up where you left off."
_LEVEL = re.compile(r"(.+?),? (?:(?:level|lvl) ?)?([1-9][0-9]?)", re.IGNORECASE)


async def _begin(context: Context, character: str, given: dict[str, object]) -> Result:
    """Go on with the draft that the command means, or start another beside it."""
    answers = {key: [str(value)] for key, value in given.items() if value not in (None, "")}
    earlier = next((draft for draft in drafts.held(context) if draft.continues(character, answers)), None)
    draft = earlier or Draft(stamp="", character=character)
    resumed = bool(draft.answers)
    draft.answers |= {key: picks for key, picks in answers.items() if key not in draft.answers}
    await context.transaction.note_people([context.caller.user])
    result = _advance(context, draft)
    if context.card.private:
        _offer_drafts(context, draft, resumed=resumed)
    return result


def _offer_drafts(context: Context, draft: Draft, *, resumed: bool) -> None:
    if resumed:
        context.card.note("This is where you left off.")
        context.card.offer("Discard and start over", "draft_discard", draft.stamp, style="danger")
    if others := drafts.besides(context, draft):
        context.card.note(f"Unfinished, and kept: {listed(drafts.title(context, other) for other in others)}.")
    for other in others:
        context.card.offer(f"Go on with {drafts.title(context, other)}", "draft_resume", other.stamp)


@button("build")
async def new(context: Context, name: str = "", quick: str = "", level: int | None = None) -> Result | None:
    if found := _LEVEL.fullmatch(quick):
        context.world.require(Feature.LEVELS)
        if level not in (None, int(found[2])):
            raise Refusal(f"quick says {found[2]}, and level says {level}. Give the level once.")
        quick, level = found[1], int(found[2])
    if quick:
        return context.do(lifecycle.quick, name, quick, level or 1)
    return await _begin(context, "", {"name": name, "level": level})


async def level_up(context: Context, /, who: str, **given: object) -> Result:
    return await _begin(context, context.character(who).id, given)


@button("levelup")
async def take_granted_level(context: Context, id: str = "") -> Result:
    due = (c for c in context.world.characters if c.levels_granted and id in ("", c.id))
    own = [c for c in due if c.owner == context.caller.user]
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
            world.report("levelled", character)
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
    return _show(context, draft, context.do(_next, draft), pressed=pressed)


def _show(context: Context, draft: Draft, step: Step | None, *, pressed: bool) -> Result:
    if step is None:
        drafts.finish(context, draft)
        return Result(spent=Card(["Done."], "quiet", private=True) if pressed else None)
    drafts.keep(context, draft)
    _draw(context.card, draft, step)
    if "name" in draft.answers and draft.answers.keys() <= {"name", "level"}:
        _point_to_quick(context, draft)
    return Result(replaces=pressed)


def _point_to_quick(context: Context, draft: Draft) -> None:
    """For a name such as `Grog fighter 3`."""
    world, typed = context.world, draft.answers["name"][0]
    found = _LEVEL.fullmatch(typed)
    said, level = (found[1].split(), found[2]) if found else (typed.split(), draft.answers.get("level", [""])[0])
    callings = [(name, name) for name in offered(world, None, "quick", "new")]
    for start in range(len(said)):
        if calling := names.exactly(" ".join(said[start:]), callings):
            name = re.sub(r"(?:^|,? )(?:the|an?)$|,$", "", " ".join(said[:start]))
            given = {"name": name, "quick": calling, "level": level if world.has(Feature.LEVELS) else ""}
            command = " ".join(["/character new", *(f"{key}:{value}" for key, value in given.items() if value)])
            context.card.note(f"All of “{typed}” is taken as the name. For a {calling} at once, use {code(command)}.")
            return


def _draw(card: Card, draft: Draft, step: Step) -> None:
    card.private = True
    card.title = "Level up" if draft.character else "New character"
    for key, picks in draft.answers.items():
        if any(picks):
            card.say(f"{key[0].upper()}{key[1:].replace('_', ' ')}: {listed(filter(None, picks), most=MENU_SIZE)}")
    card.say(bold(step.prompt))
    choices = _found(step.choices, draft.search)
    if step.blanks:
        _offer_form(card, draft, step)
    elif choices:
        pages = (len(choices) - 1) // MENU_SIZE + 1
        shown = choices[draft.page % pages * MENU_SIZE :][:MENU_SIZE]
        prompt = "Choose…" if pages == 1 else f"Choose… (page {draft.page % pages + 1} of {pages})"
        card.menus.append(Menu(prompt, "draft_pick", (draft.stamp,), shown, step.count))
        if pages > 1:
            card.offer("More", "draft_page", draft.stamp)
    else:
        card.note(f"Nothing matches “{draft.search}”.")
    if step.aside and not draft.search:
        card.menus.append(Menu(step.aside.prompt, "draft_aside", (draft.stamp,), step.aside.choices))
    if len(step.choices) > MENU_SIZE or draft.search:
        card.offer("Search", "draft_search", draft.stamp)
    if step.default:
        card.offer("Pick for me", "draft_default", draft.stamp)
    if step.default and not draft.character:
        card.offer("Pick the rest", "draft_rest", draft.stamp)
    if draft.answers:
        card.offer("Back", "draft_back", draft.stamp)


def _offer_form(card: Card, draft: Draft, step: Step) -> None:
    label = "Fill in the form" if step.blanks[1:] else f"Enter the {step.blanks[0].label.lower()}"
    card.offer(label, "draft_form", draft.stamp, style="main")


def _found(choices: list[Choice], search: str) -> list[Choice]:
    """Those that hold every word, or its singular. A match in the name comes first."""
    wanted = [word.removesuffix("s") for word in topics.words(search)]

    def holds(text: str) -> bool:
        return all(word in names.fold(text) for word in wanted)

    holding = [choice for choice in choices if holds(f"{choice.label} {choice.description}")]
    return sorted(holding, key=lambda choice: not holds(choice.label))


def _draft(context: Context, stamp: str) -> Draft:
    if draft := next((draft for draft in drafts.held(context) if draft.stamp == stamp), None):
        return draft
    raise Refusal(_ANSWERED)


def _open(context: Context, stamp: str) -> tuple[Draft, Step]:
    draft = _draft(context, stamp)
    if step := _next(context, draft):
        return draft, step
    raise Refusal(_ANSWERED)


def _pick(context: Context, draft: Draft, step: Step, picked: tuple[str, ...]) -> Result:
    values = [choice.value for choice in step.choices]
    picks = [value if value in values else names.pick(value, values, "choice") for value in picked[: step.count]]
    draft.add(step.key, picks)
    return _advance(context, draft, pressed=True)


@button("draft_pick")
def pick(context: Context, stamp: str, *picked: str) -> Result:
    return _pick(context, *_open(context, stamp), picked)


@button("draft_aside")
def pick_aside(context: Context, stamp: str, *picked: str) -> Result:
    draft, step = _open(context, stamp)
    if step.aside is None:
        raise Refusal(_ANSWERED)
    return _pick(context, draft, step.aside, picked)


@button("draft_default")
def pick_for_me(context: Context, stamp: str) -> Result:
    draft, step = _open(context, stamp)
    draft.add(step.key, step.default)
    return _advance(context, draft, pressed=True)


@button("draft_rest")
def pick_the_rest(context: Context, stamp: str) -> Result:
    step: Step | None
    draft, step = _open(context, stamp)
    while step and step.default:
        draft.add(step.key, step.default)
        step = context.do(_next, draft)
    return _show(context, draft, step, pressed=True)


def _blanks(step: Step) -> dict[str, Blank]:
    """By the key of the answer that each gives."""
    return {blank.key: blank for blank in step.blanks} if step.blanks[1:] else {step.key: step.blanks[0]}


@button("draft_form")
@reads
def open_form(context: Context, stamp: str) -> Result:
    draft, step = _open(context, stamp)
    blanks = [replace(blank, value=draft.typed.get(key, blank.value)) for key, blank in _blanks(step).items()]
    return Result(form=Form("Your character", "draft_typed", (stamp,), blanks))


@button("draft_typed")
def typed(context: Context, stamp: str, **texts: str) -> Result:
    draft, step = _open(context, stamp)
    given = {key: texts.get(blank.key, "") for key, blank in _blanks(step).items()}
    draft.typed |= given
    for key, text in given.items():
        draft.add(key, [text])
    try:
        return _advance(context, draft, pressed=True)
    except Refusal as slip:
        raise Instead(str(slip), partial(_refuse_form, stamp=stamp, given=given, why=str(slip))) from None


def _refuse_form(context: Context, stamp: str, given: dict[str, str], why: str) -> None:
    """Nothing is answered, but the form opens again as it was left."""
    draft, step = _open(context, stamp)
    draft.typed |= given
    drafts.keep(context, draft, restamp=False)
    context.card.private = True
    context.card.tone = "bad"
    context.card.say(why)
    context.card.note("What you typed is still in the form.")
    _offer_form(context.card, draft, step)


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
    draft.page = 0
    draft.search = search[:50]
    return _advance(context, draft, pressed=True)


@button("draft_back")
def back(context: Context, stamp: str) -> Result:
    """Takes back one pick, or one form, whose texts are kept."""
    draft, _ = _open(context, stamp)
    key, picks = draft.answers.popitem()
    while key in draft.typed and next(reversed(draft.answers), None) in draft.typed:
        draft.answers.popitem()
    draft.page = 0
    draft.search = ""
    if picks[:-1]:
        draft.add(key, picks[:-1])
        # A menu that takes any number of picks is over with the first, so it can only be asked afresh.
        if (step := _next(context, draft)) and key not in (step.key, step.aside and step.aside.key):
            del draft.answers[key]
    elif (step := _next(context, draft)) and step.blanks:
        draft.typed[key] = picks[0]
    return _advance(context, draft, pressed=True)


@button("draft_resume")
def resume(context: Context, stamp: str) -> Result:
    return _advance(context, _open(context, stamp)[0], pressed=True)


@button("draft_discard")
def discard(context: Context, stamp: str) -> Result:
    return _advance(context, Draft(stamp=stamp, character=_draft(context, stamp).character), pressed=True)
