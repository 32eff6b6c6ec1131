"""The first minute: the cards that lead from nothing to a first roll in two presses."""

from bot.play.core.context import Context
from bot.play.core.registry import reads
from bot.store import WHOLE_SERVER
from rules.actors.protocol import Sheets
from rules.base.text import bold, listed, mention, small


@reads
async def greet(context: Context) -> None:
    """A server that has played before is told nothing."""
    if await context.transaction.guild_games():
        return
    card, tappable = context.card, context.caller.tappable
    card.title = "🎲 Rolepoint is here"
    card.say("I roll the dice, keep the sheets and run the fights. There is nothing to set up.")
    offer_characters(context)
    card.say(f"{bold('To be the GM')}, or to play other rules: {tappable('game start')}")
    card.say(small(f"{tappable('roll')} takes any dice. {tappable('help')} says what to do next."))


def open_game(context: Context) -> None:
    world, card, stored = context.world, context.card, context.transaction.game
    where = (
        "every channel of this server" if stored and stored.covers == WHOLE_SERVER else "this channel and its threads"
    )
    card.title, card.tone = world.game.name, "good"
    card.say(f"{mention(context.caller.user)} is the GM of a game of {bold(world.system.title)}, in {where}.")
    offer_characters(context)
    card.say(small(f"{context.caller.tappable('help')} tells each of you what to do next."))
    if context.caller.commands_only:
        card.note(
            "This server has my commands, but not me as a member. So boards will come as replies, and the X-Card "
            "cannot be posted. Whoever hosts me has an invite link that mends this."
        )
    elif missing := context.caller.missing:
        card.note(f"I lack {listed(missing)} here, so boards will come as replies and the X-Card will go to the GM.")
    card.offer("X-Card", "xcard", style="danger")


def offer_characters(context: Context) -> None:
    card, ready_made = context.card, Sheets.of(context.world).example_name
    card.say(f"{bold('To play')}, take {ready_made} and roll at once, or make a character of your own.")
    card.offer(f"Play {ready_made}", "example", style="main")
    card.offer("Make a character", "build")
