"""What every d20 roll here has in common, and ability checks."""

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content.parts import Kind
from rules.rolls import checks, modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation, Stacking
from rules.rolls.together import projects
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.rolls import Modifier
from rules.state.sheets import ProtagonistSheet
from rules.state.world import World
from rules.systems.protagonist import armor
from rules.systems.protagonist import sheet as sheets
from rules.systems.scored import rolls
from rules.systems.scored.book import BOOK

STACKING = Stacking()
PASSIVE_EDGE = 5
DIFFICULTIES = {difficulty.name: difficulty.dc for difficulty in BOOK.protagonist.difficulties}
USUAL_PASSIVE = "Wis Perception"
WEAPON_GROUPS = ("melee", "ranged")


def target_number(typed: str) -> int | None:
    if not typed:
        return None
    number = typed.lower().removeprefix("dc").removeprefix("ac").strip()
    if rolls.is_number(number):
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
        raise Refusal(f"{named.title()} is a save. Use /save.")
    read, stat = rolls.read_topics(world, actor, request), rolls.stat_of(world, actor, request)
    if isinstance(actor, Npc):
        own = [rolls.from_npc(actor, request)]
    else:
        sheet = sheets.sheet_of(actor)
        own = [rolls.from_score(sheet, stat)] if stat else rolls.each_score(sheet, request)
        own += [proficient(sheet, name) for name in rolls.among(skills(sheet), read)[:1]]
    kinds: tuple[Kind, ...] = ("initiative", "check") if request.kind == "initiative" else ("check",)
    planned = d20(world, actor, request, own, Situation(kinds, (*read, *rolls.stat_topics(stat))))
    planned.topics = rolls.inferred(read, request)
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


def rate_party(world: World, using: str, what: str) -> None:
    """Everyone's passive rating, highest first."""
    if not world.party:
        raise Refusal("Nobody has a character yet. Players make one with /character new.")
    request = Request(kind="check", using=using, what=what if using or what else USUAL_PASSIVE, mode="passive")
    ratings = [checks.roll(world, for_check(world, member, request)) for member in world.party]
    world.card.say(f"Passive ratings: {bold(' '.join(filter(None, [request.using, request.what])))}")
    for made in sorted(ratings, key=lambda made: -made.total):
        rating = f"{made.character}: {bold(made.total)}"
        world.card.say_and_log(f"{rating} ({checks.working(made)})", rating)


def check(world: World, actor: Actor, request: Request) -> None:
    project = projects.find(world, request.project) if request.project else None
    planned, passive = for_check(world, actor, request), request.mode == "passive"
    if passive and project:
        raise Refusal("A cumulative check adds up rolls. Leave mode out.")
    if project and request.secret == "me" and not request.by_gm:
        raise Refusal("The GM keeps the total of a cumulative check, and so sees the roll. Use secret:gm.")
    if passive:
        request.secret = request.secret or ("blind" if request.by_gm else "gm")
    made = checks.roll(world, planned) if passive else checks.roll_and_spend(world, planned)
    checks.tell(world, made, ", ".join(filter(None, [request.what, "passive" if passive else ""])))
    rolls.tell_of_score(world, actor, request)
    if project and request.secret:
        projects.advance_unseen(world, project, made.total, for_gm=request.secret == "blind")
    elif project:
        projects.advance(world, project, made.total)
