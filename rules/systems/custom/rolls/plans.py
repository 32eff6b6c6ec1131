"""A request as a plan: its dice, its number to reach, and all that goes into STAT."""

from rules.actors import trackers
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import listed, shortened
from rules.content import amounts
from rules.content.declared import DeclaredRoll, Stat
from rules.content.parts import Kind
from rules.content.shelves import Content
from rules.dice.syntax import Dice, walk
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation, Stacking
from rules.state.actors import Actor, Character, Npc
from rules.state.requests import Request
from rules.state.rolls import Modifier
from rules.state.world import World
from rules.systems.custom import formulas
from rules.systems.custom import sheet as sheets
from rules.systems.custom.formulas import BONUS, STAT, TN
from rules.systems.custom.rolls import attacks, bands, choosing
from rules.systems.custom.rolls.choosing import Chosen
from rules.systems.custom.rolls.mechanic import Banded
from rules.systems.scored import rolls as own_words

STACKING = Stacking(extra_rolls_add=True)
_KINDS: dict[str, tuple[Kind, ...]] = {
    "check": ("check",),
    "save": ("save", "defense"),
    "attack": ("attack",),
    "initiative": ("initiative",),
}


def target_number(typed: str) -> int | None:
    try:
        return amounts.whole(typed) if typed else None
    except Refusal:
        raise Refusal(f"“{shortened(typed, 30)}” is not a target number. Give a whole number.") from None


def chosen_for(world: World, actor: Actor, request: Request) -> Chosen:
    """A roll that makes no sense without a stat gets one, or is refused."""
    content = world.content
    chosen = choosing.choose(content, attacks.with_its_stat(world, request))
    stats = list(content.stats)
    if chosen.stat or not (stats and bands.takes_stat(chosen.roll)):
        return chosen
    unasked = request.kind == "initiative" or request.opponents or request.moves
    if isinstance(actor, Npc) and actor.bonus:
        chosen.stat = stats[0]
    elif not (choosing.is_a_sum(chosen.roll) or (request.bonus and formulas.BASE not in bands.names_used(chosen.roll))):
        if stats[1:] and isinstance(actor, Character) and not unasked:
            raise choosing.no_stat(content, request)
        chosen.stat = stats[0]
        if stats[1:] and isinstance(actor, Character):
            world.card.note(f"No stat is named for {chosen.roll.name}, so it takes the first: {stats[0].name}.")
    elif isinstance(actor, Character) and request.kind != "initiative":
        option = "weapon" if request.kind == "attack" else "using"
        world.card.note(f"No stat was named, so none was added. Name one with the {option} option, or press Fix.")
    return chosen


def plan(world: World, actor: Actor, request: Request) -> Plan:
    if request.kind not in ("check", "save", "attack", "initiative") or request.mode:
        raise Refusal(f"{world.system.title} has no such roll. Use /check, /save or /attack, without mode.")
    content, chosen = world.content, chosen_for(world, actor, request)
    opponent, roll = attacks.opponent(world, actor, request), chosen.roll
    if request.kind == "initiative":
        roll = bands.for_turn_order(roll)
    if chosen.passed_over:
        rolled = listed(entry.name for entry in chosen.entries[1:]) or roll.name
        world.card.note(f"Not counted: {listed(entry.name for entry in chosen.passed_over)}. This rolls {rolled}.")
    read = content.vocabulary.read(request.what) + own_words.mentioned(request.what, own_words.effect_topics(actor))
    about = [name for entry in chosen.entries for name in (entry.name, entry.id, *entry.aliases)]
    declared = {names.fold(name) for name, _ in choosing.named(content)}
    read = list(dict.fromkeys(topic for topic in (*read, *request.topics) if names.fold(topic) not in declared))
    forms = attacks.forms(world, actor, request)
    situation = Situation(_KINDS[request.kind], (*about, *read), forms, opponent, what=request.what)
    burdens = [*trackers.penalties(world, actor), *sheets.penalties(content, actor)]
    found = [*modifiers.gather(actor, situation), *modifiers.gather(actor, situation, burdens)]
    found += attacks.defenses(actor, opponent, situation) if opponent and request.kind == "attack" else []
    # One that waits only on other stats or moves is in no doubt.
    found = [m for m in found if m.verdict != "waiting" or not declared.issuperset(map(names.fold, m.topics))]
    found = [
        *_from_sheet(content, actor, request, chosen),
        *_from_terms(content, actor, chosen),
        *attacks.from_weapon(world, actor, request),
        *attacks.from_armor(actor, request),
        *found,
        *modifiers.typed(request.bonus, request.edge or ""),
    ]
    modifiers.drop(found, request.dropped)
    _direct(roll, found)
    mechanic = Banded(roll=roll, values=sheets.values(content, actor), pushed=request.pushed and bool(roll.push))
    planned = Plan(request.kind, actor, found, STACKING, mechanic=mechanic, topics=own_words.inferred(read, request))
    planned.veiled = world.hides(actor) and not request.secret
    planned.implied = read
    is_read = read or request.moves or choosing.mentioned(content, request.what)
    planned.unread = bool(request.what and chosen.stat) and not is_read
    _aim(world, planned, roll, request, opponent)
    if TN in formulas.names_in(roll.dice, roll.at_zero):
        planned.veiled |= planned.hidden_tn  # the dice would give it away
        mechanic.values |= {} if planned.hidden_tn or planned.tn is None else {TN: planned.tn}
    return planned


def plan_for_nobody(world: World, nobody: Npc, request: Request) -> Plan:
    """Its bonus is its stat."""
    roll = choosing.choose(world.content, request).roll
    found = [modifiers.amount("bonus", request.bonus, kind="typed")]
    found[0].group = "base" if bands.takes_stat(roll) else "bonus"
    _direct(roll, found)
    values = sheets.values(world.content, nobody) | ({} if roll.tn is None else {TN: roll.tn})
    in_dice = TN in formulas.names_in(roll.dice, roll.at_zero)
    mechanic = Banded(roll=roll, values={key: value for key, value in values.items() if key != TN or in_dice})
    return Plan("check", nobody, found, STACKING, mechanic=mechanic)


def _from_stat(actor: Actor, stat: Stat) -> Modifier:
    source = "bonus" if isinstance(actor, Npc) and actor.bonus else stat.name
    return Modifier(source=source, value=sheets.score(actor, stat), group="base")


def _from_terms(content: Content, actor: Actor, chosen: Chosen) -> list[Modifier]:
    """One that is typed twice counts twice."""
    return [
        Modifier(
            source=term.entry.name, id=f"term{place}", value=term.sign * sheets.number_of(content, actor, term.entry)
        )
        for place, term in enumerate(chosen.terms)
    ]


def _from_sheet(content: Content, actor: Actor, request: Request, chosen: Chosen) -> list[Modifier]:
    if isinstance(actor, Npc) and request.kind == "initiative" and actor.initiative:
        return [Modifier(source="initiative", value=actor.initiative, group="base" if chosen.stat else "bonus")]
    if chosen.stat:
        return [_from_stat(actor, chosen.stat)]
    if isinstance(actor, Npc) or request.kind == "initiative" or not bands.takes_stat(chosen.roll):
        return []
    # A button for each stat, which `choose` then finds among the topics.
    waiting = [_from_stat(actor, stat) for stat in content.stats]
    return [one.model_copy(update={"verdict": "waiting", "why": one.source}) for one in waiting]


def _direct(roll: DeclaredRoll, found: list[Modifier]) -> None:
    """Say of each modifier that does not simply join the total where it goes, or that the roll has no place for it."""
    added = bands.added_name(roll)
    pooled = any(
        isinstance(node, Dice) and not isinstance(node.count, int)
        for node in walk(formulas.shape(roll.dice).expression)
    )
    for modifier in [*found]:
        is_base = modifier.group == "base"
        if not (bands.takes_stat(roll) if is_base else bands.takes_bonus(roll)):
            _leave_out(modifier, found, f"{roll.name} takes no bonus")
        elif not (added == STAT or (added == BONUS and not is_base)):
            modifier.toward = "Pool" if pooled else "Die" if is_base and formulas.sizing(roll.dice) else "Stat"


def _leave_out(modifier: Modifier, found: list[Modifier], why: str) -> None:
    """An edge that comes with it still counts."""
    if modifier.dice and (modifier.value or modifier.formula):
        found.append(modifier.model_copy(update={"value": 0, "formula": ""}))
        modifier.dice = 0
    if not modifier.dice:
        modifier.verdict, modifier.why = "dropped", why


def _aim(world: World, planned: Plan, roll: DeclaredRoll, request: Request, opponent: Actor | None) -> None:
    if TN not in bands.names_used(roll):
        why = f"{roll.name} has no target number: a bonus makes it harder or easier."
        if request.tn and request.ask:  # the call's card would show it
            raise Refusal(f"{why} Leave the tn option out.")
        if request.tn:
            world.card.note(f"Not counted: target number {shortened(request.tn, 20)}. {why}")
        if opponent and request.kind == "check":
            world.card.note(f"Not counted: {opponent.name}'s numbers. {roll.name} has no target number.")
        return
    planned.tn = target_number(request.tn)
    if planned.tn is None and isinstance(opponent, Npc) and opponent.tn is not None:
        planned.tn, planned.hidden_tn = opponent.tn, world.hides(opponent)
    elif planned.tn is None:
        planned.tn = roll.tn
        if opponent and roll.tn is not None:
            world.card.note(f"{opponent.name} has no target number, so this is against the usual {roll.tn}.")
