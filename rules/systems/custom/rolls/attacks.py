"""Whom a roll is against, with what, and the damage of a hit."""

from dataclasses import replace

from rules import dice
from rules.actors import effects, gear, health
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content.parts import Form, Modify
from rules.fights.order import likely_target
from rules.rolls import checks, modifiers, typed_damage
from rules.rolls.modifiers import Situation, Stacking
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect, Item
from rules.state.requests import UNTRACKED, Cost, Request
from rules.state.rolls import Modifier, Roll
from rules.state.world import World
from rules.systems.custom.rolls import choosing


def carried(actor: Actor | None) -> list[Item]:
    return [item for item in actor.gear.values() if gear.is_weapon(item)] if actor else []


def _names_a_stat(world: World, request: Request) -> bool:
    """/attack has no `using`, so `weapon` may name a stat, a move or a roll."""
    return bool(request.weapon and names.exactly(request.weapon, ((n, n) for n, _ in choosing.named(world.content))))


def with_its_stat(world: World, request: Request) -> Request:
    if request.using or not _names_a_stat(world, request):
        return request
    return request.model_copy(update={"using": request.weapon})


def weapon(world: World, actor: Actor, request: Request) -> Item | None:
    """The one named, the last one used, or the first that is carried. An NPC's move counts as one."""
    if request.kind != "attack":
        return None
    if request.moves:
        move = request.moves[0].move
        return Item(name=move.name, damage=move.damage, form=move.kind or "melee")
    held = [(gear.title(item), item) for item in actor.gear.values()]
    if own := names.exactly(request.weapon, held) if request.weapon else None:
        return own
    if not request.weapon or _names_a_stat(world, request):
        return names.same(actor.recent.weapon, held) or next(iter(carried(actor)), None)
    if own := gear.chosen(world, actor, carried(actor), request.weapon):
        return own
    if world.content.weapons.get(request.weapon):
        return gear.named(world, request.weapon)
    raise Refusal(
        f"{actor.name} carries no “{request.weapon[:50]}”. weapon takes a weapon from /gear add, a stat or a move."
    )


def forms(world: World, actor: Actor, request: Request) -> tuple[Form, ...]:
    if request.kind != "attack":
        return ()
    return (gear.form_of(world, item) if (item := weapon(world, actor, request)) else "melee",)


def from_weapon(world: World, actor: Actor, request: Request) -> list[Modifier]:
    item = weapon(world, actor, request)
    return [Modifier(source=item.name, kind="gear", value=item.plus)] if item and item.plus else []


def _armor(actor: Actor) -> list[Modifier]:
    worn = [item for item in actor.gear.values() if item.worn and item.armor is not None]
    return [Modifier(source=item.name, kind="gear", value=(item.armor or 0) + item.plus) for item in worn]


def from_armor(actor: Actor, request: Request) -> list[Modifier]:
    """Of a save."""
    found = _armor(actor) if request.kind == "save" else []
    if not request.moves or request.moves[0].move.kind in ("psychic", "hazard"):
        for modifier in found:
            modifier.verdict, modifier.why = "dropped", "armor stops only blows"
    return found


def defenses(actor: Actor, target: Actor, attack: Situation) -> list[Modifier]:
    """The target does not roll, so its armor and what it has on defense in particular count against the attack."""
    worn = [Effect(name=item.name, parts=item.gives, level=item.level) for item in target.gear.values() if item.worn]
    guards = [
        effect.model_copy(update={"parts": [p for p in effect.parts if isinstance(p, Modify) and "defense" in p.on]})
        for effect in (*effects.active(target), *worn)
    ]
    found = [*_armor(target), *modifiers.gather(target, replace(attack, kinds=("defense",), opponent=actor), guards)]
    for modifier in found:
        modifier.source = f"{target.name}'s {modifier.source}"
        modifier.id = names.spelling(modifier.source)
        modifier.value = -modifier.value
        modifier.dice = -modifier.dice
        modifier.formula = modifier.formula and f"-({modifier.formula})"
    return found


def opponent(world: World, actor: Actor, request: Request) -> Actor | None:
    """The one named or, for an attack with no number either, the likeliest."""
    if request.opponents:
        return world.present(request.opponents[0])
    if request.targets == UNTRACKED:
        return None
    if not request.targets:
        return likely_target(world, actor) if request.kind == "attack" and not request.tn else None
    target, *others = world.find_all(request.targets)
    if others:
        raise Refusal("A roll has one target here. Roll against each in turn.")
    if target is actor:
        raise Refusal(f"{actor.name} cannot be their own target.")
    if target.down and request.kind == "attack":
        raise Refusal(f"{target.name} is already down. Pick another target.")
    return target


def cost(world: World, actor: Actor, request: Request) -> Cost:
    if actor.down and not request.by_gm:
        raise Refusal(f"{actor.name} is down, and cannot attack. If the story says otherwise, the GM can use as.")
    if request.damage:
        dice.formula(_damage_dice(world, actor, request))
    target = opponent(world, actor, request)
    request.targets = target.name if target and not request.opponents else request.targets
    return Cost(action=True, forms=forms(world, actor, request))


def _damage_dice(world: World, actor: Actor, request: Request) -> str:
    item = weapon(world, actor, request)
    usual = (item and item.damage) or (actor.damage if isinstance(actor, Npc) else None) or ""
    return typed_damage.on_top(request.damage, request.moves[0].move.harm(usual) if request.moves else usual)


def strike(world: World, actor: Actor, request: Request, target: Actor | None, made: Roll) -> None:
    """What follows the roll of an attack."""
    card, item = world.card, weapon(world, actor, request)
    if item and item.id:
        actor.recent.weapon = gear.title(item)
    if target:
        actor.recent.target = target.id
    if not made.succeeded and made.outcome:
        return
    if not (formula := _damage_dice(world, actor, request)):
        if target and target.max_hp:
            card.note("No damage dice: Fix adds them, and /gear add or /npc edit keeps them.")
        return
    situation = Situation(("damage",), (item.name,) if item else (), forms(world, actor, request), target)
    boosts = from_weapon(world, actor, request) + modifiers.gather(actor, situation)
    modifiers.drop(boosts, request.dropped)
    harm = world.log(checks.roll_damage(world, actor, formula, boosts, Stacking()))
    harm.veiled = made.veiled
    effects.use_up(world, harm.modifiers)
    card.say(bold(f"{harm.total} damage") + ("" if harm.veiled else f": {checks.working(harm)}"))
    if target and made.succeeded:
        health.hurt(world, target, harm.total, actor)
        card.say(health.report(world, target))
    elif target:
        card.note(f"The roll has no outcome, so nothing is taken off {target.name}. /hp does that.")
    else:
        world.report("dealt", amount=harm.total)
