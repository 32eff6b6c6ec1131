"""Plain dice, thrown onto the card."""

from bot.play.core.context import BY_HAND, Context, NoCharacter
from bot.play.core.results import Result
from bot.play.rolls import acting
from rules import dice
from rules.actors.protocol import Sheets
from rules.base.card_parts import LONGEST_HEADING, Outcome, Tone, heading
from rules.base.text import bold, mention, plain, small
from rules.dice.cup import Tape
from rules.dice.syntax import Faced, walk
from rules.dice.text import remarks
from rules.rolls import checks
from rules.state.actors import Actor
from rules.state.requests import Request


def values_for(context: Context, actor: Actor | None, script: dice.Script) -> dict[str, int]:
    if not script.names:
        return {}
    if not actor:
        raise NoCharacter(f"@{min(script.names)} comes from a character sheet, and you have none here.")
    return Sheets.of(context.world).values(actor)


def throw(context: Context, actor: Actor | None, request: Request, tape: Tape | None = None) -> Result | None:
    """Only dice that read a sheet can depend on the past, and so only those are kept to be replayed."""
    if actor and dice.parse(request.what).names:
        return context.do(throw_for, actor.id, request, tape)
    return throw_now(context, actor, request, tape)


def throw_for(context: Context, actor_id: str, request: Request, tape: Tape | None) -> Result | None:
    return throw_now(context, context.world.present(actor_id), request, tape)


def throw_now(context: Context, actor: Actor | None, request: Request, tape: Tape | None) -> Result | None:
    world, card, script = context.world, context.card, dice.parse(request.what)
    values = values_for(context, actor, script)
    if script.names and actor and world.hides(actor) and not request.secret:
        acting.veil(world, actor, request)
    with world.performing(world.deed(request), tape) as cup:
        results = dice.roll(script, cup, values)
        for result in results:
            world.log_dice("dice", actor, result)
    headline, lines = dice.describe(script, results)
    card.say(f"{headline}{f' · {script.comment}' if script.comment else ''}", *lines)
    card.tone = checks.TONES[results[0].outcome] if len(results) == 1 else "plain"
    who = actor.name if actor else mention(context.caller.user)
    card.summary = f"{actor.name if actor else _unnamed(context)} rolls {script.text}: {card.lines[0]}"
    named = bool(request.actor or script.names or not context.caller.command)
    if named:
        card.lines[0] = f"{bold(who)}: {card.lines[0]}"
    if len(total := plain(headline)) <= LONGEST_HEADING:
        # Alone in the caption, a comment would pass for a roller's name.
        caption = " · ".join(filter(None, [bold(who), script.comment])) if named else ""
        shown = _at_a_glance(script, results, total, lines, card.tone, "" if named else script.comment)
        card.outcome = Outcome([*card.lines], caption, shown, actor.portrait if actor and named else "")
    if cup.by_hand:
        card.footer.append(BY_HAND)
        if any(isinstance(node, Faced) for part in script.parts for node in walk(part.expression)):
            card.note("For a die with its own faces, an entered number is the face's place in the list.")
    card.footer += cup.unused
    if request.secret:
        acting.seal(context, request, "The GM" if context.is_gm and not actor else who)
    if context.game_id:
        card.offer("Again", "again", context.number)
    return None


def _at_a_glance(
    script: dice.Script, results: list[dice.Result], total: str, lines: list[str], tone: Tone, comment: str
) -> list[str]:
    natural = results[0].natural if len(results) == 1 else None
    top = f"{total} (nat {natural})" if natural in (1, 20) else total
    if comment and len(top + comment) <= LONGEST_HEADING:
        top, comment = f"{top} · {comment}", ""
    reading = remarks(script)[-1] if script.reading else ""
    return [heading(tone, top), *(small(line) if line == reading else line for line in [comment, *lines] if line)]


def _unnamed(context: Context) -> str:
    """The log keeps no Discord names."""
    return "The GM" if context.is_gm else "A player with no character"
