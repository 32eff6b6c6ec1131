"""Plain dice."""

from bot.play import acting
from bot.play.marks import anywhere
from bot.play.sitting import Sitting
from rules import checks, dice, names
from rules.cup import Tape
from rules.errors import Refusal
from rules.requests import Request, Secrecy
from rules.state.actors import Actor
from rules.text import bold, mention


@anywhere
async def roll(sitting: Sitting, text: str, secret: Secrecy | None = None, as_: str = "", rolled: str = "") -> None:
    """Dice, a saved roll, or words that make a check."""
    world, tape = sitting.world, sitting.entered(rolled)
    actor = sitting.roller(as_) if as_ else sitting.active
    try:
        dice.parse(text)
    except dice.DiceError as error:
        saved = await saved_rolls(sitting)
        if not names.exactly(text, saved.items()):
            if not isinstance(error, dice.NotDice):
                raise
            if sitting.game_id and world.system.reads_as_check(world, actor, text):
                acting.attempt(sitting, actor or sitting.me(), Request(kind="check", what=text, secret=secret), tape)
                return
            if not (names.matches(text, saved.items()) or names.nearest(text, saved)):
                raise
        name = names.pick(text, saved, "saved roll")
        text = saved[name] if dice.parse(saved[name]).comment else f"{saved[name]} # {name}"
    throw(sitting, actor, Request(kind="dice", what=text, secret=secret, actor=actor.id if actor and as_ else ""), tape)


async def saved_rolls(sitting: Sitting) -> dict[str, str]:
    """The caller's own, then the game's shared ones."""
    own = await sitting.store.macros(sitting.caller.user)
    return own | {name: text for name, text in sitting.world.game.macros.items() if name not in own}


def throw(sitting: Sitting, actor: Actor | None, request: Request, tape: Tape | None = None) -> None:
    world, card, script = sitting.world, sitting.card, dice.parse(request.what)
    if script.names and not actor:
        raise Refusal(f"@{min(script.names)} comes from a character sheet, and you have none here.")
    if script.names and world.hides(actor) and not request.secret:
        request.secret = "blind"
    with world.rolling(tape) as cup:
        results = dice.roll(script, cup, world.system.values(actor) if actor and script.names else {})
        for result in results:
            world.log_dice("dice", actor, result)
    headline, lines = dice.describe(script, results)
    card.say(f"{headline}{f' · {script.comment}' if script.comment else ''}", *lines)
    card.tone = checks.TONES[results[0].outcome] if len(results) == 1 else "plain"
    who = actor.name if actor else mention(sitting.caller.user)
    sitting.summary = f"{actor.name if actor else 'Someone'} rolls {script.text}: {card.lines[0]}"
    if request.actor or script.names:
        card.lines[0] = f"{bold(who)}: {card.lines[0]}"
    if cup.by_hand:
        card.footer.append("Dice entered by hand")
    if request.secret:
        acting.seal(sitting, request, who)
    sitting.rewind.request = request
    if sitting.game_id:
        card.offer("Again", "again", sitting.number)
