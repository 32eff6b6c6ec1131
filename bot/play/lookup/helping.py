"""Help for this person in this game, and the X-Card."""

from bot.play.core.context import Context
from bot.play.core.messages import Alarm, Command
from bot.play.core.registry import anywhere, button, reads
from bot.play.core.results import Result
from bot.play.lookup import help_pages, next_steps
from bot.play.lookup.help_pages import Page
from rules.base.card import Card, Choice, Menu
from rules.base.text import bold, code
from rules.systems.protocol import System

STEPS_SHOWN = 5
_NEXT = Choice("👉 What to do next", "next")
_IN_BRIEF = Choice("📘 This game in brief", "brief", "Its rolls, with examples")


@button("help")
@anywhere
@reads
async def help(context: Context, key: str = _NEXT.value) -> Result:
    card, usable = context.card, _usable(context)
    pages = help_pages.paged(usable)
    if page := next((page for page in pages if page.key == key), None):
        _draw_page(context, page, pages[page])
    elif key == _IN_BRIEF.value:
        _draw_tips(context)
    else:
        await _draw_next_steps(context, {one.name for one in usable})
    by_task = [Choice(f"{one.symbol} {one.title}", one.key, one.gist) for one in pages]
    choices = [*([] if key == _NEXT.value else [_NEXT]), *by_task, *([_IN_BRIEF] if context.caller.place else [])]
    card.menus.append(Menu("Every command, by task…", "help", (), choices))
    card.private = True
    return Result(replaces=not context.caller.command)


def _usable(context: Context) -> list[Command]:
    commands = context.caller.catalogue()
    if context.caller.place is None:
        return [one for one in commands if one.anywhere]
    return [one for one in commands if all(map(context.world.has, one.needs))]


async def _draw_next_steps(context: Context, usable: set[str]) -> None:
    card, tappable = context.card, context.caller.tappable
    card.title = "What to do next"
    steps: dict[str, next_steps.Step] = {}
    for step in await next_steps.steps(context):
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
    return context.world.system.title + (f" · You are {who}" if who else "")


def _draw_page(context: Context, page: Page, commands: list[Command]) -> None:
    card, tappable = context.card, context.caller.tappable
    card.title = f"{page.symbol} {page.title}"
    for one in commands:
        name = f"{bold(one.name)}, in a message's Apps menu:" if one.of_a_message else tappable(one.name)
        card.say(f"{name} {one.description.removeprefix('GM: ')}")


def _draw_tips(context: Context) -> None:
    context.card.title = f"📘 {context.world.system.title}"
    for tip in System.of(context.world).tips:
        context.card.say(code(tip.typed), tip.does)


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
