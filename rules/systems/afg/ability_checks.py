"""The game's one roll, and aiding or accosting someone else's."""

from rules.actors import effects
from rules.base.errors import Refusal
from rules.base.text import bold, shortened, signed
from rules.content.parts import Kind, Modify
from rules.rolls import checks, intent
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation, Stacking
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect
from rules.state.requests import Request
from rules.state.rolls import Modifier
from rules.state.sheets import Stat
from rules.state.world import World
from rules.systems.afg import sheet as sheets
from rules.systems.scored import move_saves, rolls, unseen

BASIC_TN = 10
SWAYS = {"aid": 4, "accost": -4}
STACKING = Stacking(extra_rolls_add=True)
# Resisting and initiative are ability checks too.
_KINDS: dict[str, tuple[Kind, ...]] = {
    "check": ("check",),
    "save": ("save", "check"),
    "initiative": ("initiative", "check"),
}


def target_number(typed: str) -> int:
    if typed and not rolls.is_number(typed):
        raise Refusal(f"“{shortened(typed, 30)}” is not a target number. Give a number: 10 is a basic challenge.")
    return int(typed or BASIC_TN)


def _refuse_foreign(request: Request) -> None:
    if request.kind not in _KINDS:
        raise Refusal("Advanced Fantasy Game has no combat rolls. Use /check or /contest.")
    if request.mode not in (None, "take 10"):
        raise Refusal(f"Advanced Fantasy Game has no “{request.mode}”. To skip the die, use /check mode:take 10.")
    if request.edge == "disadvantage":
        raise Refusal(
            "Advanced Fantasy Game has no disadvantage. Use a bonus such as -2, a higher target number, or /accost."
        )


def _from_sheet(actor: Actor, request: Request, about: list[str], stat: Stat | None) -> list[Modifier]:
    if isinstance(actor, Npc):
        return [rolls.from_npc(actor, request)]
    sheet = sheets.sheet_of(actor)
    found = [rolls.from_score(sheet, stat)] if stat else rolls.each_score(sheet, request)
    if stat in sheet.class_stats:
        found.append(Modifier(source=sheet.calling, dice=1))
    if request.kind == "initiative":
        return found
    resisted = sheets.resisted(sheet)
    troubles = [*rolls.among(resisted, about), *rolls.mentioned(request.what, resisted)]
    if rolls.among(resisted, intent.resisted(request, troubles)):
        found.append(Modifier(source=sheet.race, dice=1))
    elif troubles or (resisted and request.kind == "save"):
        found.append(Modifier(source=sheet.race, dice=1, verdict="waiting", why=(troubles or resisted)[0]))
    bonus = sheets.PROFICIENCY_BONUS
    if related := rolls.among(sheet.proficiencies, about):
        return [*found, Modifier(source=related[0], value=bonus)]
    return found + [Modifier(source=name, value=bonus, verdict="waiting", why=name) for name in sheet.proficiencies]


def plan(world: World, actor: Actor, request: Request) -> Plan:
    _refuse_foreign(request)
    read = rolls.read_topics(world, actor, request)
    stat = rolls.stat_of(world, actor, request)
    situation = Situation(_KINDS[request.kind], (*read, *rolls.stat_topics(stat)))
    planned = rolls.planned(world, actor, request, _from_sheet(actor, request, read, stat), situation, STACKING)
    planned.topics = rolls.inferred(read, request)
    if request.kind == "initiative":  # aid waits for the check that it was meant for
        planned.modifiers = [modifier for modifier in planned.modifiers if modifier.kind != "favor"]
    else:
        planned.tn = target_number(request.tn)
    if request.mode == "take 10":
        planned.fixed = rolls.NO_DIE
        planned.modifiers = [modifier for modifier in planned.modifiers if not modifier.dice]
    return move_saves.aim(world, request, planned)


def swayed(world: World, actor: Actor, request: Request) -> Actor | None:
    """Whom the check aids or accosts, if that is what it is for."""
    if request.option not in SWAYS:
        return None
    other = world.find(request.targets)
    if other is actor:
        raise Refusal(f"{actor.name} cannot {request.option} their own check. Name someone else.")
    return other


def check(world: World, actor: Actor, request: Request) -> None:
    other = swayed(world, actor, request)
    made = checks.roll_and_spend(world, plan(world, actor, request))
    if request.ask and made.succeeded:  # a shared card has no room for buttons that could change nothing
        made.modifiers = [m for m in made.modifiers if m.verdict != "waiting" or m.value < 0]
    whom, how = f"to {request.option} {other.name}" if other else "", "taking 10" if request.mode else ""
    about = ", ".join(filter(None, [whom, request.what, how]))
    checks.tell(world, made, about, besides=", ".join(filter(None, [whom, how])))
    move_saves.suffer(world, actor, request, made)
    rolls.tell_of_score(world, actor, request)
    if request.mode and world.fight_of(actor):
        world.card.note("Take 10 is for when no danger presses. In a fight, that is the GM's call.")
    if other and request.secret:
        _sway_unseen(world, other, request.option, succeeded=made.succeeded)
    elif other and made.succeeded:
        _sway(world, other, request.option)


def _sway_effect(deed: str) -> Effect:
    return Effect(name=deed.title(), parts=[Modify(do="modify", on=["check"], value=str(SWAYS[deed]))], uses=1)


def _sway(world: World, other: Actor, deed: str) -> None:
    effect, size = _sway_effect(deed), bold(signed(SWAYS[deed]))
    if effects.add(world, other, effect) is effect:
        world.card.say(f"{other.name} has {size} on their next check.")
    else:
        world.card.say(f"{other.name} already has {size} on their next check, which is the most.")


def _sway_unseen(world: World, other: Actor, deed: str, *, succeeded: bool) -> None:
    """A failure is kept too, so that Undo and Again behave alike after either."""
    sways = unseen.kept_on(world, other).sways
    sways[deed] = sways.get(deed) or succeeded
    if succeeded:
        world.card.say(f"{other.name} has {bold(signed(SWAYS[deed]))} on their next check, and learns of it only then.")


def receive_unseen_sways(world: World, actor: Actor) -> None:
    sways = unseen.on(world, actor).sways
    for deed, succeeded in sways.items():
        if succeeded:
            effects.add(world, actor, _sway_effect(deed))
    sways.clear()
