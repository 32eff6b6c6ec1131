"""The lasting side of an ability: who bears it, for how long, and the buttons that it leaves."""

from rules.actors import effects
from rules.base.text import bold, listed, shortened
from rules.content import amounts, durations
from rules.content.packs import Row
from rules.content.parts import Ask, Boost, Extra, Inflict, Lasting, Modify, Outcome, Span, Strike, Summon
from rules.state.actors import Actor
from rules.state.effects import Effect, Spell
from rules.state.world import World
from rules.systems.intrigue.rolls import resisting
from rules.systems.intrigue.sheets import sheet as sheets

LONGEST_NOTE = 80
ON_NOBODY = "Nobody in the game gets it, so I apply it to nothing. To give it to someone, Undo and name them."


def bearers(user: Actor, spell: Spell, targets: list[Actor]) -> list[Actor]:
    """Who gains the lasting parts."""
    mode = spell.mode
    if mode.target == "self" or mode.binds or any(isinstance(part, Strike) for part in mode.effects):
        return [user]
    return [user, *targets] if mode.and_self else targets


def effect_of(user: Actor, spell: Spell, outcome: Outcome, bearer: Actor, targets: list[Actor]) -> Effect:
    """Without its timer, which may need dice."""
    effect = Effect(
        name=spell.known.name,
        parts=[part for part in outcome.effects if isinstance(part, Lasting)],
        level=spell.level,
        diff=0 if bearer.foe else sheets.diff_of(bearer),
        source=user.id,
        ability=spell.known.id or "own",
        role=spell.known.role,
        magic=spell.magic,
        unpaid=spell.known.level is not None,
    )
    if outcome.uses and not amounts.parsed(outcome.uses).has_dice:
        effect.uses = amounts.work_out(outcome.uses, None, spell.values())
    if outcome is spell.mode and spell.mode.binds and targets:
        effect.bound, effect.only, effect.note = targets[0].id, spell.mode.binds == "only", f"on {targets[0].name}"
    return effect


def rounds_of(world: World, spell: Spell, outcome: Outcome, diff: int) -> int | None:
    values = spell.values("duration", diff)
    if isinstance(outcome.lasts, Span):
        return durations.measure(outcome.lasts, world.dice, values)
    return resisting.standard_duration(values["LVL"], diff) if outcome.lasts == "standard" else None


def opposing(user: Actor, spell: Spell, bearer: Actor, targets: list[Actor]) -> int:
    """The Diff that shortens it. A willing target sets none."""
    if spell.mode.target == "foe" and bearer is not user:
        return sheets.diff_of(bearer)
    if targets and spell.mode.target in ("foe", "self"):
        return min(map(sheets.diff_of, targets))
    return spell.diff or 0


def place(world: World, user: Actor, spell: Spell, outcome: Outcome, targets: list[Actor]) -> None:
    """Put the outcome's lasting parts, or its bare timer, on those who bear them."""
    carried = any(isinstance(part, Inflict | Summon) for part in outcome.effects)
    if not ((outcome.lasts and not carried) or any(isinstance(part, Lasting) for part in outcome.effects)):
        return
    holders = [user] if isinstance(outcome, Row) else bearers(user, spell, targets)
    told: dict[str, list[Actor]] = {}
    for bearer in holders:
        effect = _give(world, user, spell, outcome, bearer, targets)
        told.setdefault(_summary(effect, named=isinstance(outcome, Row)), []).append(bearer)
        if bearer is user:
            _offer_next(world, user, effect)
    for summary, who in told.items():
        if summary and who != [user]:
            world.card.say(f"{listed(bearer.name for bearer in who)}: {summary[0].lower()}{summary[1:]}")
        else:
            world.card.say(summary)
    if not holders:
        world.card.say(_summary(remember(world, user, spell, []), named=False))
        if any(isinstance(part, Lasting) for part in outcome.effects):
            world.card.note(ON_NOBODY)
    elif not outcome.effects and spell.mode.target == "foe":
        remember(world, user, spell, targets)


def _summary(effect: Effect, *, named: bool) -> str:
    """`+4 on stealth, for 4 minutes`."""
    lasts = "" if effect.rounds is None else durations.spoken(effect.rounds)
    if any(isinstance(part, Boost) for part in effect.parts):
        return f"{bold(effect.note)}, for {lasts or 'the next ability'}"
    if any(isinstance(part, Ask) for part in effect.parts):
        return f"{bold(effects.left(effect))} to ask"
    uses = "" if effect.uses is None else "once" if effect.uses == 1 else f"{effect.uses} times"
    if what := effects.gist(effect) or (effect.name if named else ""):
        return ", ".join(filter(None, [bold(what), uses, lasts and f"for {lasts}"]))
    if uses:
        return f"Ready to work {bold(uses)}{lasts and f' within {lasts}'}"
    return lasts and f"Lasts {bold(lasts)}"


def remember(world: World, user: Actor, spell: Spell, targets: list[Actor]) -> Effect:
    """A bare timer on the user's own sheet, for what they have put on others."""
    timer = effect_of(user, spell, Outcome(), user, [])
    timer.note = f"on {listed((target.name for target in targets), most=3) or 'someone else'}"
    timer.rounds = rounds_of(world, spell, spell.mode, opposing(user, spell, user, targets))
    timer.magic = False  # the magic is on the target
    return timer if timer.rounds is None else effects.add(world, user, timer)


def _give(world: World, user: Actor, spell: Spell, outcome: Outcome, bearer: Actor, targets: list[Actor]) -> Effect:
    effect = effect_of(user, spell, outcome, bearer, targets)
    if isinstance(outcome, Row):
        effect.name = outcome.name or effect.name
    elif not outcome.effects or any(isinstance(part, Ask) for part in effect.parts):
        effect.note = shortened(spell.choice, LONGEST_NOTE) or effect.note
    if outcome.uses and effect.uses is None:
        effect.uses = max(amounts.work_out(outcome.uses, world.dice, spell.values()), 1)
    effect.rounds = rounds_of(world, spell, outcome, opposing(user, spell, bearer, targets))
    if boost := next((part for part in effect.parts if isinstance(part, Boost)), None):
        effect.note = spell.mode.label or f"+{boost.levels} LVL"
        _ready_boost(world, bearer, effect)
    extras = [part for part in effect.parts if isinstance(part, Extra) and part.attacks]
    if any(not comes_too_late(world, bearer, extra) for extra in extras):
        _reopen_turn(world, bearer)
    return effects.add(world, bearer, effect)


def _ready_boost(world: World, bearer: Actor, effect: Effect) -> None:
    """A boost takes the place of an earlier one of its name, and is marked with the round that paid for it."""
    for earlier, _ in effects.parts(bearer, Boost):
        if earlier.name == effect.name:
            effects.end(world, bearer, earlier)
    effect.fresh = effect.rounds is None and world.fight_of(bearer) is not None


def comes_too_late(world: World, attacker: Actor, extra: Extra) -> bool:
    """Whether this round's turn is over, and went on something that the extra attack cannot follow."""
    if not (extra.attacks and (fight := world.fight_of(attacker))):
        return False
    seat = fight.seats[attacker.id]
    acted = seat.done == seat.acts[0] == fight.round
    return acted and bool(seat.forms) and not any(map(extra.fits, seat.forms))


def _reopen_turn(world: World, attacker: Actor) -> None:
    """An extra attack belongs to the present turn, even where the first attack has just closed it."""
    if fight := world.fight_of(attacker):
        seat = fight.seats[attacker.id]
        if seat.done == fight.round and seat.acts == (fight.round, 1):
            seat.done = fight.round - 1
            world.card.note(f"{attacker.name} may act again this turn.")


def _offer_next(world: World, user: Actor, effect: Effect) -> None:
    card = world.card
    for part in effect.parts:
        if isinstance(part, Ask):
            card.offer("Answered", "answered", user.id, effect.id, effect.uses or 0, style="main")
        elif isinstance(part, Modify) and part.topics and not part.on:
            card.offer(f"Roll {part.topics[0]}", "check", user.id, part.topics[0], effect.id, style="main")
        elif isinstance(part, Strike):
            card.offer("Repeat" if part.at_once else "Spring it", "strike", user.id, effect.id, style="main")
