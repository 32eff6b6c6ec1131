"""Help for this person in this game, and the X-Card."""

from bot.play.core.context import Context
from bot.play.core.messages import Alarm, Command
from bot.play.core.registry import anywhere, button, reads
from bot.play.core.results import Result
from bot.play.lookup import help_pages, next_steps
from bot.play.lookup.help_pages import Page
from rules.base.card import Card, Choice, Menu
from rules.base.text import bold, code, small
from rules.systems.protocol import System

STEPS_SHOWN = 5
_FIRST_PAGE = Choice("👉 What to do next", "next")


@button("help")
@anywhere
@reads
def help(context: Context, key: str = _FIRST_PAGE.value) -> Result:
    card, usable = context.card, _usable(context)
    pages = help_pages.paged(usable)
    if page := next((page for page in pages if page.key == key), None):
        _draw_page(context, page, pages[page])
    else:
        _draw_next_steps(context, {one.name for one in usable})
    choices = [Choice(f"{one.symbol} {one.title}", one.key, one.gist) for one in pages]
    card.menus.append(Menu("Every command, by task…", "help", (), [_FIRST_PAGE, *choices] if page else choices))
    card.private = True
    return Result(replaces=not context.caller.command)


def _usable(context: Context) -> list[Command]:
    commands = context.caller.catalogue()
    if context.caller.place is None:
        return [one for one in commands if one.anywhere]
    return [one for one in commands if all(map(context.world.has, one.needs))]


def _draw_next_steps(context: Context, usable: set[str]) -> None:
    card, tappable = context.card, context.caller.tappable
    card.title = "What to do next"
    steps: dict[str, next_steps.Step] = {}
    for step in next_steps.steps(context):
        if step.command in usable and len(steps) < STEPS_SHOWN:
            steps.setdefault(step.command, step)
    for step in steps.values():
        card.say(f"{tappable(step.command)} {bold(step.why) if step.pressing else step.why}")
        card.offers += filter(None, [step.offer])
    card.footer.append(_standing(context))


def _standing(context: Context) -> str:
    if context.caller.place is None:
        return "Add me to a server for sheets and fights"
    character = context.active
    who = " and ".join(filter(None, ["the GM" if context.is_gm else "", character.name if character else ""]))
    return f"This channel plays {context.world.system.title}" + (f". You are {who}" if who else "")


def _draw_page(context: Context, page: Page, commands: list[Command]) -> None:
    card, tappable = context.card, context.caller.tappable
    card.title = f"{page.symbol} {page.title}"
    for one in commands:
        name = f"{bold(one.name)}, in a message's Apps menu:" if one.of_a_message else tappable(one.name)
        card.say(f"{name} {one.description.removeprefix('GM: ')}")
    if page is help_pages.PAGES[0] and context.caller.place:
        card.sections.append(("For example", "\n".join(map(_taught, System.of(context.world).tips))))
    card.say(small("Tap a command to start typing it."))


def _taught(tip: str) -> str:
    commands, _, rest = tip.partition(": ")
    return f"{code(commands)}: {rest}"


@button("xcard")
@anywhere
@reads
def xcard(context: Context) -> Result:
    """It writes nothing, so the caller is stored nowhere."""
    context.card.private = True
    context.card.say("Nobody is told who played the X-Card, and nothing is recorded.")
    lines = [
        bold("Someone has played the X-Card."),
        "Please pause. Leave that content out or steer round it, then pick the scene up again. No reason is owed.",
    ]
    post = Card(lines, "dire", footer=["Rolls and decisions stand. The X-Card is by John Stavropoulos."])
    game = context.world.game
    return Result(alarm=Alarm(post, context.caller.channel, tuple(game.gms), game.home), anonymous=True)
