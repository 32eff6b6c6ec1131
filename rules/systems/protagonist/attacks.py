"""Attack rolls against Armor Class, and their damage."""

from rules import dice
from rules.actors import effects, gear, health
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content.parts import Form
from rules.fights.order import seated
from rules.rolls import checks, modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Item
from rules.state.requests import Cost, Request
from rules.state.rolls import Modifier, Roll
from rules.state.sheets import Stat
from rules.state.world import World
from rules.systems.protagonist import armor, plans
from rules.systems.protagonist import sheet as sheets
from rules.systems.scored import rolls
from rules.systems.scored.book import BOOK

SPELL = "spell"
PLAIN = (*plans.WEAPON_GROUPS, SPELL, "unarmed")
_VERBS = {"success": "hits", "critical": "critically hits", "failure": "misses", "fumble": "misses", None: "attacks"}


def arsenal(actor: Actor | None) -> list[Item]:
    return [*(gear.weapons(actor) if actor else []), *(Item(name=name) for name in PLAIN)]


def _best_weapon(actor: Actor) -> Item:
    """The first that is carried or, with none, the first plain kind of attack that adds proficiency."""
    if isinstance(actor, Npc) or gear.weapons(actor):
        return arsenal(actor)[0]
    sheet = sheets.sheet_of(actor)
    trained = rolls.among(plans.WEAPON_GROUPS, sheet.proficiencies)
    return Item(name=next(iter(trained), SPELL if sheet.casting else PLAIN[0]))


def _weapon(actor: Actor, typed: str) -> Item:
    """One that is carried, a plain kind of attack, or one that the sheet is proficient with."""
    usual = [(name, item) for item in arsenal(actor) for name in dict.fromkeys((gear.title(item), item.name))]
    skills = plans.skills(sheets.sheet_of(actor)) if isinstance(actor, Character) else []
    others = [(item.name, item) for item in [*actor.gear.values(), *(Item(name=name) for name in skills)]]
    if named := names.exactly(typed or actor.recent.weapon, [*usual, *others]):
        return named
    if not typed:
        return _best_weapon(actor)
    try:
        return names.find(typed, usual, "weapon")
    except Refusal as refusal:
        raise Refusal(f"{refusal} /gear add gives a character a weapon.") from None


def _form(weapon: Item) -> Form | None:
    """None for a spell."""
    name = names.fold(weapon.name)
    if name == SPELL:
        return None
    return (
        "ranged"
        if weapon.form == "ranged" or name == "ranged" or name.endswith(BOOK.protagonist.ranged_endings)
        else "melee"
    )


def _likely_target(world: World, actor: Actor) -> Actor | None:
    """The last one or, in a fight where that is no opponent standing, the first who is."""
    last = world.actor(actor.recent.target)
    if fight := world.fight_of(actor):
        standing = [other for other in seated(world, fight) if other.foe != actor.foe and not other.down]
        return last if last in standing else next(iter(standing), None)
    return last if last and not last.down else None


def _target(world: World, actor: Actor, request: Request) -> Actor | None:
    """The one named or, with no AC given either, the likeliest."""
    if not request.targets:
        return None if request.tn else _likely_target(world, actor)
    target, *others = world.find_all(request.targets)
    if others:
        raise Refusal("An attack has one target here. Attack each in turn.")
    if target is actor:
        raise Refusal(f"{actor.name} cannot be their own target.")
    if target.down:
        raise Refusal(f"{target.name} is already down. Pick another target.")
    return target


def _stat(actor: Actor, weapon: Item) -> Stat | None:
    if form := _form(weapon):
        return "dex" if form == "ranged" else "str"
    return sheets.sheet_of(actor).casting if isinstance(actor, Character) else None


def _from_sheet(actor: Actor, request: Request, weapon: Item) -> list[Modifier]:
    if isinstance(actor, Npc):
        return [rolls.from_npc(actor, request)]
    sheet, form, stat = sheets.sheet_of(actor), _form(weapon), _stat(actor, weapon)
    if stat is None:
        raise Refusal(f"{actor.name} has no casting ability. Set one with /character edit field:casting.")
    groups = [form, f"{form} weapons"] if form else []
    trained = not form or rolls.among(sheet.proficiencies, groups) or rolls.mentioned(weapon.name, sheet.proficiencies)
    return [rolls.from_score(sheet, stat), *([plans.proficient(sheet)] if trained else [])]


def _magic(weapon: Item) -> list[Modifier]:
    return [Modifier(source=weapon.name, kind="gear", value=weapon.plus)] if weapon.plus else []


def _about(actor: Actor, request: Request, weapon: Item) -> tuple[str, ...]:
    return (weapon.name, *request.topics, *rolls.stat_topics(_stat(actor, weapon)))


def _forms(weapon: Item) -> tuple[Form, ...]:
    return (form,) if (form := _form(weapon)) else ()


def plan(world: World, actor: Actor, request: Request) -> Plan:
    weapon, target = _weapon(actor, request.weapon), _target(world, actor, request)
    situation = Situation(("attack",), _about(actor, request, weapon), _forms(weapon), target)
    planned = plans.d20(world, actor, request, _from_sheet(actor, request, weapon) + _magic(weapon), situation)
    planned.naturals = True
    request.targets = target.name if target else ""
    if target and planned.tn is None:
        planned.tn, planned.hidden_tn = armor.armor_class(target), world.hides(target)
        planned.modifiers += armor.rolled_bonuses(target)
    return planned


def cost(world: World, actor: Actor, request: Request) -> Cost:
    if actor.down and not request.by_gm:
        raise Refusal(f"{actor.name} is down, and cannot attack. If the story says otherwise, the GM can use as.")
    if request.damage:
        dice.formula(request.damage)
    return Cost(action=True, forms=_forms(_weapon(actor, request.weapon)) or (SPELL,))


def attack(world: World, actor: Actor, request: Request) -> None:
    weapon, target = _weapon(actor, request.weapon), _target(world, actor, request)
    made = checks.roll_and_spend(world, plan(world, actor, request))
    request.weapon = actor.recent.weapon = gear.title(weapon)
    if target:
        actor.recent.target = target.id
    whom = f" {bold(target.name)}" if target else ""
    headline = f"{bold(actor.name)} {_VERBS[made.outcome]}{whom} ({gear.title(weapon)}){checks.score(made)}"
    world.card.say(headline, *checks.explain(made))
    world.card.tone = checks.TONES[made.outcome]
    if made.outcome == "critical":
        world.card.note("A natural 20 always hits. What a critical hit adds is the GM's call.")
    elif made.outcome == "fumble":
        world.card.note("A natural 1 always misses.")
    if made.succeeded or made.outcome is None:
        _damage(world, actor, request, weapon, target, made)


def _damage(world: World, actor: Actor, request: Request, weapon: Item, target: Actor | None, hit: Roll) -> None:
    formula = request.damage or weapon.damage or (actor.damage if isinstance(actor, Npc) else None)
    if not formula:
        if target and target.max_hp:
            keeper = "/npc edit" if isinstance(actor, Npc) else "/gear add"
            world.card.note(f"No damage dice: Fix adds them, and {keeper} keeps them.")
        return
    situation = Situation(("damage",), _about(actor, request, weapon), _forms(weapon), target)
    boosts = _magic(weapon) + modifiers.gather(actor, situation)
    modifiers.drop(boosts, request.dropped)
    harm = world.log(checks.roll_damage(world, actor, formula, boosts, plans.STACKING))
    harm.veiled = hit.veiled
    effects.use_up(world, harm.modifiers)
    world.card.say(bold(f"{harm.total} damage") + ("" if harm.veiled else f": {checks.working(harm)}"))
    if target:
        health.hurt(world, target, harm.total, actor)
        world.card.say(health.report(world, target))
