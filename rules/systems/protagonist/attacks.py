"""Attack rolls against Armor Class, and their damage."""

from rules import dice
from rules.actors import effects, endings, gear, health, item_names, riders
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content.parts import Form
from rules.fights.order import likely_target
from rules.rolls import checks, modifiers, readied, typed_damage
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

SPELL = "spell"
PLAIN = (*plans.WEAPON_GROUPS, SPELL, gear.BARE_HANDS)
_EVERY_WEAPON = ("weapons", "all weapons", "any weapon")
_VERBS = {"success": "hits", "critical": "critically hits", "failure": "misses", "fumble": "misses", None: "attacks"}


def _carried(actor: Actor | None) -> list[Item]:
    return [item for item in actor.gear.values() if gear.is_weapon(item)] if actor else []


def arsenal(actor: Actor | None) -> list[Item]:
    return [*_carried(actor), *(Item(name=name) for name in PLAIN)]


def _usual_weapon(actor: Actor) -> Item:
    """The last one, the first that is carried or, with none, the first plain kind of attack that adds proficiency."""
    at_hand = [*arsenal(actor), *actor.gear.values()]
    if last := names.same(actor.recent.weapon, ((gear.title(item), item) for item in at_hand)):
        return last
    if isinstance(actor, Npc) or _carried(actor):
        return at_hand[0]
    sheet = sheets.sheet_of(actor)
    trained = rolls.among(plans.WEAPON_GROUPS, sheet.proficiencies)
    return Item(name=next(iter(trained), SPELL if sheet.casting else PLAIN[0]))


def _weapon(world: World, actor: Actor, typed: str) -> Item:
    """One that is carried, a plain kind of attack, or one that the sheet is proficient with."""
    if not typed:
        return _usual_weapon(actor)
    usual = [(gear.title(item), item) for item in arsenal(actor)]
    named = names.exactly(typed, [*usual, *((gear.title(item), item) for item in actor.gear.values())])
    if own := named or gear.chosen(world, actor, _carried(actor), typed):
        if gear.title(own) != actor.recent.weapon:
            gear.mention_better(world, actor, own)
        return own
    skills = plans.skills(sheets.sheet_of(actor)) if isinstance(actor, Character) else []
    if any(item_names.is_a(typed, skill) for skill in skills):
        return gear.named(world, typed)
    try:
        return names.find(typed, usual, "weapon")
    except Refusal as refusal:
        raise Refusal(f"{refusal} /gear add gives a character a weapon.") from None


def _means(world: World, actor: Actor, request: Request) -> Item:
    """The weapon, or an NPC's move as one."""
    if not request.moves:
        return _weapon(world, actor, request.weapon)
    move = request.moves[0].move
    return Item(name=move.name, damage=move.damage, form=move.kind or "melee")


def _form(world: World, weapon: Item) -> Form | None:
    """None for a spell."""
    name = names.fold(weapon.name)
    if name == SPELL:
        return None
    return "ranged" if "ranged" in (name, gear.form_of(world, weapon)) else "melee"


def _target(world: World, actor: Actor, request: Request) -> Actor | None:
    """The one named or, with no AC given either, the likeliest."""
    if request.opponents:
        return world.present(request.opponents[0])
    if not request.targets:
        return None if request.tn else likely_target(world, actor)
    target, *others = world.find_all(request.targets)
    if others:
        raise Refusal("An attack has one target here. Attack each in turn.")
    if target is actor:
        raise Refusal(f"{actor.name} cannot be their own target.")
    if target.down:
        raise Refusal(f"{target.name} is already down. Pick another target.")
    return target


def _stat(world: World, actor: Actor, weapon: Item) -> Stat | None:
    if form := _form(world, weapon):
        return "dex" if form == "ranged" else "str"
    return sheets.sheet_of(actor).casting if isinstance(actor, Character) else None


def _from_sheet(world: World, actor: Actor, request: Request, weapon: Item) -> list[Modifier]:
    if isinstance(actor, Npc):
        return [rolls.from_npc(actor, request)]
    sheet, form, stat = sheets.sheet_of(actor), _form(world, weapon), _stat(world, actor, weapon)
    if stat is None:
        raise Refusal(f"{actor.name} has no casting ability. Set one with /character edit field:casting.")
    trained = not form or _trained(sheet.proficiencies, weapon, form)
    return [rolls.from_score(sheet, stat), *([plans.proficient(sheet)] if trained else [])]


def _trained(proficiencies: list[str], weapon: Item, form: Form) -> bool:
    if rolls.among(proficiencies, [form, f"{form} weapon", f"{form} weapons", f"all {form} weapons", *_EVERY_WEAPON]):
        return True
    return any(item_names.is_a(weapon.name, sort) for sort in proficiencies) or bool(
        rolls.mentioned(weapon.name, proficiencies)
    )


def _magic(weapon: Item) -> list[Modifier]:
    return [Modifier(source=weapon.name, kind="gear", value=weapon.plus)] if weapon.plus else []


def _about(world: World, actor: Actor, request: Request, weapon: Item) -> tuple[str, ...]:
    return (weapon.name, *request.topics, *rolls.stat_topics(_stat(world, actor, weapon)))


def _forms(world: World, weapon: Item) -> tuple[Form, ...]:
    return (form,) if (form := _form(world, weapon)) else ()


def plan(world: World, actor: Actor, request: Request) -> Plan:
    weapon, target = _means(world, actor, request), _target(world, actor, request)
    situation = Situation(("attack",), _about(world, actor, request, weapon), _forms(world, weapon), target)
    planned = plans.d20(world, actor, request, _from_sheet(world, actor, request, weapon) + _magic(weapon), situation)
    planned.naturals = True
    request.targets = target.name if target else ""
    if target and planned.tn is None:
        planned.tn, planned.hidden_tn = armor.armor_class(target), world.hides(target)
        planned.modifiers += armor.rolled_bonuses(target)
    return planned


def readied_weapon(world: World, actor: Actor) -> list[str]:
    weapon, request = _usual_weapon(actor), Request(kind="attack")
    if _stat(world, actor, weapon) is None:
        return []
    about, forms = _about(world, actor, request, weapon), _forms(world, weapon)
    own = _from_sheet(world, actor, request, weapon) + _magic(weapon)
    planned = plans.d20(world, actor, request, own, Situation(("attack",), about, forms))
    boosts = _magic(weapon) + modifiers.gather(actor, Situation(("damage",), about, forms))
    return readied.lines(gear.title(weapon), planned, weapon.damage or "", boosts)


def cost(world: World, actor: Actor, request: Request) -> Cost:
    if actor.down and not request.by_gm:
        raise Refusal(f"{actor.name} is down, and cannot attack. If the story says otherwise, the GM can use as.")
    if request.damage:
        dice.formula(_dice_of(actor, request, _means(world, actor, request)))
    if request.inflicts and (target := _target(world, actor, request)):
        request.targets = target.name
    return Cost(action=True, forms=_forms(world, _weapon(world, actor, request.weapon)) or (SPELL,))


def attack(world: World, actor: Actor, request: Request) -> None:
    weapon, target = _means(world, actor, request), _target(world, actor, request)
    made = checks.roll(world, plan(world, actor, request))
    effects.use_up(world, made.modifiers)
    endings.after_roll(world, target, "defense", rolled=False)
    request.weapon = gear.title(weapon)
    if weapon.id or weapon.name in PLAIN:
        actor.recent.weapon = request.weapon
    if target:
        actor.recent.target = target.id
    whom = f" {bold(target.name)}" if target else ""
    caption = f"{bold(actor.name)} {_VERBS[made.outcome]}{whom} ({gear.title(weapon)})"
    word = "" if made.outcome is None else "Hit" if made.succeeded else "Miss"
    checks.announce(world, made, caption, word, logged=False)
    if made.outcome == "critical":
        world.card.note("A natural 20 always hits. What a critical hit adds is the GM's call.")
    elif made.outcome == "fumble":
        world.card.note("A natural 1 always misses.")
    if made.succeeded or made.outcome is None:
        _damage(world, actor, request, weapon, target, made)
    endings.after_roll(world, actor, "attack")
    if made.succeeded:
        riders.land(world, request.moves[0].rider if request.moves else request.rider, target)


def _dice_of(actor: Actor, request: Request, weapon: Item) -> str:
    usual = weapon.damage or (actor.damage if isinstance(actor, Npc) else None) or ""
    return typed_damage.on_top(request.damage, request.moves[0].move.harm(usual) if request.moves else usual)


def _damage(world: World, actor: Actor, request: Request, weapon: Item, target: Actor | None, hit: Roll) -> None:
    formula = _dice_of(actor, request, weapon)
    if not formula:
        if target and target.max_hp and not any(one.rider for one in request.moves):
            keeper = "/npc edit" if isinstance(actor, Npc) else "/gear add"
            world.card.note(f"No damage dice: Fix adds them, and {keeper} keeps them.")
        return
    situation = Situation(("damage",), _about(world, actor, request, weapon), _forms(world, weapon), target)
    boosts = _magic(weapon) + modifiers.gather(actor, situation)
    modifiers.drop(boosts, request.dropped)
    harm = world.log(checks.roll_damage(world, actor, formula, boosts, plans.STACKING))
    harm.veiled = hit.veiled
    effects.use_up(world, harm.modifiers)
    world.card.say(bold(f"{harm.total} damage") + ("" if harm.veiled else f": {checks.working(harm)}"))
    if target:
        health.hurt(world, target, harm.total, actor)
        world.card.say(health.report(world, target))
    else:
        world.report("dealt", amount=harm.total)
