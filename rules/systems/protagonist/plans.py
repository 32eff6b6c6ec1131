"""What every d20 roll here has in common, and ability checks."""

from rules import checks, modifiers, names, projects
from rules.checks import Plan
from rules.errors import Refusal
from rules.modifiers import Situation, Stacking
from rules.parts import Kind
from rules.requests import Request
from rules.state.actors import Actor, Npc
from rules.state.rolls import Modifier
from rules.state.sheets import ProtagonistSheet
from rules.systems.protagonist import armor
from rules.systems.protagonist import sheet as sheets
from rules.systems.scored import rolls
from rules.world import World

STACKING = Stacking()
PASSIVE_EDGE = 5
DIFFICULTIES = {
    "Trivial": 5,
    "Easy": 10,
    "Moderate": 15,
    "Challenging": 20,
    "Very Challenging": 25,
    "Heroic": 30,
    "Legendary": 35,
    "Nearly Impossible": 40,
}
WEAPON_GROUPS = ("melee", "ranged")


def target_number(typed: str) -> int | None:
    if not typed:
        return None
    number = typed.lower().removeprefix("dc").removeprefix("ac").strip()
    if number.isdecimal() and len(number) <= 6:
        return int(number)
    return names.find(typed, DIFFICULTIES.items(), "DC")


def proficient(sheet: ProtagonistSheet, in_what: str = "") -> Modifier:
    return Modifier(source=f"{in_what} proficiency".strip(), value=sheets.proficiency(sheet))


def skills(sheet: ProtagonistSheet) -> list[str]:
    return [name for name in sheet.proficiencies if names.fold(name) not in WEAPON_GROUPS]


def d20(world: World, actor: Actor, request: Request, own: list[Modifier], situation: Situation) -> Plan:
    if request.edge not in (None, "advantage", "disadvantage"):
        raise Refusal("Protagonist d20 has no extra rolls. Use edge:advantage, which does not stack.")
    if request.mode == "take 10":
        raise Refusal("Protagonist d20 has no Take 10. Use mode:passive.")
    planned = rolls.planned(world, actor, request, own, situation, STACKING)
    planned.modifiers = [m for m in planned.modifiers if not (m.verdict == "waiting" and armor.names_ac(m.why))]
    planned.tn = target_number(request.tn)
    return planned


def for_check(world: World, actor: Actor, request: Request) -> Plan:
    """Initiative is a Dexterity check."""
    if (named := names.fold(request.using or request.what)) in sheets.SAVES:
        raise Refusal(f"{named.title()} is a save. Use /save, or /ask with kind:save.")
    read, stat = rolls.read_topics(world, actor, request), rolls.stat_for(request)
    if isinstance(actor, Npc):
        own = [rolls.from_npc(actor, request)]
    else:
        sheet = sheets.sheet_of(actor)
        own = [rolls.from_score(sheet, stat)] if stat else []
        own += [proficient(sheet, name) for name in rolls.among(skills(sheet), read)[:1]]
    kinds: tuple[Kind, ...] = ("initiative", "check") if request.kind == "initiative" else ("check",)
    planned = d20(world, actor, request, own, Situation(kinds, (*read, *rolls.stat_topics(stat))))
    planned.topics = read
    if request.mode == "passive":
        _make_passive(planned)
    return planned


def _make_passive(planned: Plan) -> None:
    planned.fixed = rolls.NO_DIE
    if edge := modifiers.extra_dice(planned.modifiers, STACKING):
        planned.modifiers = [modifier for modifier in planned.modifiers if not modifier.dice]
        planned.modifiers.append(
            Modifier(source="advantage" if edge > 0 else "disadvantage", value=edge * PASSIVE_EDGE)
        )
    for modifier in planned.modifiers:
        if modifier.formula and modifier.applied:
            modifier.verdict, modifier.why = "dropped", "no dice are rolled"


def check(world: World, actor: Actor, request: Request) -> None:
    project = projects.find(world, request.project) if request.project else None
    planned, passive = for_check(world, actor, request), request.mode == "passive"
    if passive and project:
        raise Refusal("A cumulative check adds up rolls. Leave mode out.")
    if passive:
        request.secret = request.secret or ("blind" if request.by_gm else "gm")
    made = checks.roll(world, planned) if passive else rolls.roll(world, planned)
    checks.tell(world, made, ", ".join(filter(None, [request.what, "passive" if passive else ""])))
    rolls.remind_of_stat(world, actor, request)
    if project:
        projects.advance(world, project, made.total)
