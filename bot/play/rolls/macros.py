"""Saved rolls. Personal ones follow their user everywhere, and shared ones belong to a game."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind
from bot.play.core.registry import anywhere, button, reads
from bot.play.core.results import Result
from bot.store import Entry
from rules import dice
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, code, listed, shortened
from rules.dice.text import not_counted
from rules.rolls import saved_rolls as expanding
from rules.rolls.language import reader, wording
from rules.rolls.language.closing import Closing
from rules.rolls.language.hushes import UnsureSecret, hush_refusal
from rules.state.events import Event
from rules.state.game import MOST_MACROS
from rules.state.requests import Request

_SHARED = "Shared the saved roll {name}: {text}"
LONGEST_DICE = 400  # leaves room for the name, which is rolled as the comment
OWN_ACTIONS_READ = 1000
PAGE = 15
LONGEST_LIST = 2000  # characters on a page
Listed = tuple[str, str, str]  # heading, name and dice


async def own_rolls(context: Context) -> dict[str, str]:
    """Read on the game's connection: callers who each waited for a second one could use up the pool."""
    return await (context.transaction if context.caller.place else context.store).macros(context.caller.user)


async def saved_rolls(context: Context) -> dict[str, str]:
    """The caller's own, then the game's shared ones."""
    return _own_first(await own_rolls(context), context.world.game.macros)


def _own_first(own: dict[str, str], common: dict[str, str]) -> dict[str, str]:
    taken = set(map(names.spelling, own))
    return own | {name: text for name, text in common.items() if names.spelling(name) not in taken}


async def rollable(context: Context) -> list[Choice]:
    return [Choice(f"{name}: {text}", name) for name, text in (await saved_rolls(context)).items()]


@anywhere
async def save(context: Context, name: str, text: str, shared: bool) -> Result | None:
    name = _checked(context, name, text)
    saved = _shared(context) if shared else await own_rolls(context)
    old = names.same(name, ((known, known) for known in saved))
    if not old and len(saved) >= MOST_MACROS:
        whose = "A game" if shared else "One person"
        raise Refusal(f"{whose} can keep {MOST_MACROS} saved rolls. Make room with /macro delete.")
    how = "for everyone in this game" if shared else "for you, wherever you roll"
    command = f"/roll {expanding.example(name, text)}"
    context.card.say(f"Saved {bold(name)} {how}: {code(text)}", f"Roll it with {code(command)}.")
    if old:
        context.card.note(f"It replaces {code(saved[old])}.")
    if shared:
        if old:
            await _require_sharer(context, old)
            del saved[old]
        saved[name] = text
        context.card.summary = _SHARED.format(name=name, text=text)
        context.world.report("shared", what=f"{name}: {text}")
        return None

    async def keep() -> None:
        await context.store.save_macro(context.caller.user, name, text)
        if old and old != name:
            await context.store.delete_macro(context.caller.user, old)

    return _of_own(context, {name: ""} | ({old: saved[old]} if old else {}), keep)


def _of_own(context: Context, earlier: dict[str, str], change: Callable[[], Awaitable[None]]) -> Result:
    """A person's own rolls are in no game. This game's journal notes them for that person alone, for `/undo`."""
    context.card.secret = "me"
    return Result(afterwards=change, undo="command", rewind=Rewind(place=[context.number], saved_rolls=earlier))


def _checked(context: Context, name: str, text: str) -> str:
    name = checked_name(name)
    try:
        dice.parse(name)
    except dice.DiceError:
        pass
    else:
        raise Refusal(f"/roll would read “{name}” as dice. Choose a name that starts with a word, such as volley.")
    if len(text) > LONGEST_DICE:
        raise Refusal(f"A saved roll can be at most {LONGEST_DICE} characters long.")
    if expanding.is_action(text):
        _check_action(context, text)
        return name
    script = expanding.checked(text)
    closing = Closing(context.world)
    closing.taken_from(expanding.with_examples(text))
    if closing.unsure and not closing.secret:
        raise hush_refusal(closing.unsure, is_label=closing.is_label)
    if script.uncounted:
        context.card.note(not_counted(script.uncounted))
    actor = context.active
    held = Sheets.of(context.world).values(actor) if actor else {}
    if actor and (missing := sorted(f"@{key}" for key in script.names if key not in held)):
        context.card.note(f"{actor.name}'s sheet has no {listed(missing, 'or')}, so it will not roll for them.")
    return name


def _check_action(context: Context, text: str) -> None:
    """Its names are looked up each time that it is made, so they need not be in this game."""
    world, actor, trial = context.world, context.active, expanding.with_examples(text)
    if not (reader.verb_of(trial) or (context.game_id and reader.is_action(world, actor, trial))):
        raise dice.NotDice(
            f"That does not look like dice or an action. Try {code('1d20+5')} or {code('check open the door')}."
        )
    if actor:
        try:
            read = reader.read(world, actor, trial, Request(kind="check"))
        except UnsureSecret:
            raise
        except Refusal as refusal:
            context.card.note(f"It would not work for {actor.name} now. {refusal}")
        else:
            if trial == text:
                made = wording.as_command(read.request, with_numbers=True, rolled=read.rolled)
                context.card.note(f"Taken as {code(made)}")


def _shared(context: Context) -> dict[str, str]:
    if not context.game_id:
        raise Refusal("A shared roll belongs to a server's game, and there is none here. Leave shared out.")
    return context.world.game.macros


def _shares(entry: Entry, name: str, text: str) -> bool:
    events = Body.of(entry).events
    if not events:  # version 1 kept only the line
        return entry.summary == shortened(_SHARED.format(name=name, text=text), 200)
    return Event(kind="shared", what=f"{name}: {text}") in events


async def _require_sharer(context: Context, name: str) -> None:
    """The journal knows who shared it, so the game need not keep their id."""
    game = context.world.game
    if context.is_gm or (context.caller.manages and not game.gms):
        return
    own = await context.transaction.entries(limit=OWN_ACTIONS_READ, user=context.caller.user)
    if not any(_shares(entry, name, game.macros[name]) and not entry.undone for entry in own):
        raise Refusal(
            f"Only the GM, or whoever shared {name}, can change it. A personal roll of that name comes first for you."
        )


@anywhere
async def delete(context: Context, typed: str, shared: bool | None) -> Result | None:
    """Of two with one name the personal one goes, unless `shared` says otherwise."""
    own = {} if shared else await own_rolls(context)
    common = {} if shared is False else context.world.game.macros
    if not (own or common):
        raise Refusal("There is no such saved roll here. Make one with /macro save.")
    name = names.pick(typed, _own_first(own, common), "saved roll")
    if name in own:
        context.card.say(f"Deleted your saved roll {bold(name)}: {code(own[name])}")
        return _of_own(context, {name: own[name]}, partial(context.store.delete_macro, context.caller.user, name))
    await _require_sharer(context, name)
    context.card.say(f"Deleted the shared roll {bold(name)}: {code(common.pop(name))}")
    return None


@anywhere
@reads
async def show(context: Context, page: int = 0) -> None:
    card = context.card
    groups = {"Yours": await own_rolls(context), "Shared in this game": context.world.game.macros}
    rolls = [(heading, name, text) for heading, saved in groups.items() for name, text in saved.items()]
    if not rolls:
        card.say(f"No saved rolls yet. Try {code('/macro save name:volley dice:1d20+@attack')}.")
        return
    pages = _pages(rolls)
    page = min(page, len(pages) - 1)
    card.title = "Saved rolls" if len(pages) == 1 else f"Saved rolls, page {page + 1} of {len(pages)}"
    for heading, saved in groups.items():
        if lines := [f"{bold(name)}: {code(text)}" for group, name, text in pages[page] if group == heading]:
            card.sections.append((f"{heading} ({len(saved)} of {MOST_MACROS})", "\n".join(lines)))
    if page:
        card.offer("Previous", "macro_page", page - 1)
    if page + 1 < len(pages):
        card.offer("Next", "macro_page", page + 1)
    if len(pages) > 1 and not page:
        card.files["saved-rolls.txt"] = "".join(f"{name}: {text}\n" for _, name, text in rolls).encode()


@button("macro_page")
@anywhere
@reads
async def turn_page(context: Context, page: str) -> Result:
    """Whoever presses sees their own rolls, and so privately."""
    await show(context, int(page))
    context.card.private = True
    return Result(replaces=True)


def _pages(rolls: list[Listed]) -> list[list[Listed]]:
    pages: list[list[Listed]] = []
    room = 0
    for roll in rolls:
        size = sum(map(len, roll))
        if size > room or len(pages[-1]) == PAGE:
            pages.append([])
            room = LONGEST_LIST
        pages[-1].append(roll)
        room -= size
    return pages


async def saved_names(context: Context) -> list[Choice]:
    own = await own_rolls(context)
    return [
        *(Choice(f"{name}: {text}", name) for name, text in own.items()),
        *(Choice(f"{name} (shared): {text}", name) for name, text in context.world.game.macros.items()),
    ]
