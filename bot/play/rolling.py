"""Plain dice."""

from bot.play import acting, macros
from bot.play.marks import anywhere
from bot.play.sitting import BY_HAND, Sitting
from rules import checks, dice, names
from rules.cup import Tape
from rules.errors import Refusal
from rules.requests import Request, Secrecy
from rules.state.actors import Actor
from rules.text import bold, mention


@anywhere
async def roll(sitting: Sitting, text: str, secret: Secrecy | None = None, as_: str = "", rolled: str = "") -> None:
    """Dice, a saved roll, or words that make a check."""
    tape = sitting.entered(rolled)
    actor = sitting.roller(as_) if as_ else sitting.active
    if notation := await notation_for(sitting, actor, text):
        request = Request(kind="dice", what=notation, secret=secret, actor=actor.id if actor and as_ else "")
        throw(sitting, actor, request, tape)
    else:
        acting.attempt(sitting, actor or sitting.me(), Request(kind="check", what=text, secret=secret), tape)


async def notation_for(sitting: Sitting, actor: Actor | None, text: str) -> str | None:
    """The dice that the text is, or that it names. None: it is a check."""
    try:
        dice.parse(text)
    except dice.DiceError as error:
        saved = await macros.saved_rolls(sitting)
        if not names.exactly(text, saved.items()):
            if not isinstance(error, dice.NotDice):
                raise
            if sitting.game_id and sitting.world.system.reads_as_check(sitting.world, actor, text):
                return None
            if not (names.matches(text, saved.items()) or names.nearest(text, saved)):
                raise
        name = names.pick(text, saved, "saved roll")
        return saved[name] if dice.parse(saved[name]).comment else f"{saved[name]} # {name}"
    return text


def values_for(sitting: Sitting, actor: Actor | None, script: dice.Script) -> dict[str, int]:
    if not script.names:
        return {}
    if not actor:
        raise Refusal(f"@{min(script.names)} comes from a character sheet, and you have none here.")
    return sitting.world.system.values(actor)


def throw(sitting: Sitting, actor: Actor | None, request: Request, tape: Tape | None = None) -> None:
    world, card, script = sitting.world, sitting.card, dice.parse(request.what)
    values = values_for(sitting, actor, script)
    if script.names and world.hides(actor) and not request.secret:
        request.secret = "blind"
    with world.rolling(tape) as cup:
        results = dice.roll(script, cup, values)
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
        card.footer.append(BY_HAND)
    if request.secret:
        acting.seal(sitting, request, who)
    sitting.rewind.request = request
    if sitting.game_id:
        card.offer("Again", "again", sitting.number)
