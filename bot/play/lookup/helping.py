"""One screen of help for this person in this game, and the X-Card."""

from bot.play.core.context import Context
from bot.play.core.messages import Alarm
from bot.play.core.registry import anywhere, button, reads
from bot.play.core.results import Result
from rules.actors.protocol import Sheets
from rules.base.card import Card
from rules.base.text import bold, code
from rules.systems.protocol import System

_ANYWHERE = (
    "/roll, /odds, /macro save: any dice, their chances, and saved rolls",
    "/rules: look anything up",
)
_EVERYONE = (
    "/sheet, /party: how everyone stands",
    "/undo: take a mistake back. Cards have Fix and Undo too",
    "/xcard: pause the scene, anonymously",
)
_GM = (
    "/init start, /npc add: a fight on a live board, and someone to meet",
    "/ask: one roll from everyone, on one card",
    "/scene, /time pass, /game settings: run the story",
)


def _taught(tips: tuple[str, ...]) -> str:
    """Each tip starts with its commands."""
    return "\n".join(f"{code(commands)}: {rest}" for commands, _, rest in (tip.partition(": ") for tip in tips))


@anywhere
@reads
def help(context: Context) -> None:
    world, card, character = context.world, context.card, context.active
    card.private, card.title = True, "Rolepoint"
    if context.caller.place is None:
        card.say("Add me to a server for sheets and fights. Here I roll dice and look up rules.", _taught(_ANYWHERE))
        return
    card.say(
        f"This channel plays {bold(world.system.title)}." + (f" You are {bold(character.name)}." if character else "")
    )
    if not character and not context.is_gm:
        card.say("Start by making a character, or borrow the example.")
        card.offer("Make a character", "build", style="main")
        card.offer(f"Play {Sheets.of(world).example_name}", "example")
    if not world.game.gms:
        card.say(f"There is no GM yet: {code('/game start')} makes you the GM.")
    card.sections += [("Playing", _taught(System.of(world).tips)), ("At any time", _taught(_ANYWHERE + _EVERYONE))]
    if context.is_gm:
        card.sections.append(("As the GM", _taught(_GM)))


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
