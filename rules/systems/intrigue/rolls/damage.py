"""Damage on its way: from the roll that decides it to the hit points lost."""

from rules.actors import effects, health, riders
from rules.base.text import bold
from rules.content import amounts
from rules.content.parts import Form, Guard
from rules.rolls import checks, modifiers, typed_damage
from rules.rolls.modifiers import Situation
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect
from rules.state.rolls import Exchange, Modifier
from rules.state.world import World
from rules.systems.intrigue.rolls import plans

_SCALED = {"success": "halved for the success", "fumble": "doubled for the natural 1"}


def boosts(
    attacker: Actor, victim: Actor | None, forms: list[Form], among: list[Effect] | None = None
) -> list[Modifier]:
    if among is None and isinstance(attacker, Npc):  # an NPC's conditions change rolls, but never its damage
        among = [effect for effect in attacker.effects.values() if not effect.condition]
    return modifiers.gather(attacker, Situation(("damage",), (), tuple(forms), victim), among)


def cuts(blow: Exchange, victim: Actor, attacker: Actor | None, among: list[Effect] | None = None) -> list[Modifier]:
    return modifiers.gather(victim, Situation(("reduction",), tuple(blow.types), tuple(blow.forms), attacker), among)


def aimed(world: World, attacker: Actor | None, victim: Actor | None, forms: list[Form], types: list[str]) -> Exchange:
    """A blow that has not landed yet."""
    blow = Exchange(
        attacker=attacker.id if attacker else None, victim=victim.id if victim else None, forms=forms, types=types
    )
    if victim:
        blow.cuts = cuts(blow, victim, attacker)
    if (someone := victim or attacker) and (fight := world.fight_of(someone)):
        blow.round = fight.round
    return blow


def defended(blow: Exchange) -> bool:
    return blow.roll is not None and blow.roll.kind in ("defense", "save")


def connects(blow: Exchange) -> bool:
    """Whether any of it gets through."""
    if blow.blocked or blow.roll is None:
        return not blow.blocked
    if not defended(blow):
        return blow.roll.succeeded
    return not blow.roll.succeeded or ("hazard" in blow.forms and blow.roll.outcome == "success")


def incoming(blow: Exchange) -> int:
    """Before the victim's reductions."""
    if not (blow.harm and connects(blow)):
        return 0
    if blow.roll and defended(blow):
        return {"success": blow.harm.total // 2, "fumble": blow.harm.total * 2}.get(
            blow.roll.outcome or "", blow.harm.total
        )
    return blow.harm.total


def due(world: World, blow: Exchange) -> int:
    modifiers.stack(blow.cuts, plans.stacking(world))
    return incoming(blow) and max(incoming(blow) - modifiers.added(blow.cuts), 0)  # a cut may be below 0


def _is_critical(blow: Exchange) -> bool:
    return blow.roll is not None and blow.roll.outcome == "critical" and not defended(blow)


def land(world: World, blow: Exchange) -> None:
    """Roll the damage if it is still to roll, and take it off whoever bears it."""
    attacker, victim = world.actor(blow.attacker), world.actor(blow.victim)
    critical = _is_critical(blow)
    if blow.damage and not blow.harm and connects(blow):
        blow.harm = checks.roll_damage(
            world, attacker, blow.damage, blow.boosts, plans.stacking(world), maximize=critical
        )
        # A foe's flat damage is no roll, and would give its Diff away.
        if blow.harm.dice or (blow.roll and not defended(blow) and not blow.roll.veiled):
            world.log(blow.harm)
    if victim and incoming(blow):
        _cover(world, blow, victim)
        for cut in blow.cuts:
            cut.value = cut.value or amounts.work_out(cut.formula or "0", world.dice, {})
        _resist_by_label(blow, maximize=critical)
    blow.dealt = due(world, blow)
    if incoming(blow):
        effects.use_up(world, blow.cuts)
    if taker := world.actor(blow.taker) or victim:
        blow.woke = effects.flagged(taker, "wakes") if blow.dealt else None
        borne = list(taker.effects.values())
        blow.lost = health.hurt(world, taker, blow.dealt, attacker)
        blow.ended = [effect for effect in borne if effect.id not in taker.effects]
    elif blow.dealt:
        world.report("dealt", amount=blow.dealt)
    if victim and blow.condition and not blow.blocked and not (blow.roll and blow.roll.succeeded):
        effect = effects.from_condition(world, world.content.conditions.find(blow.condition), level=blow.level or None)
        _give(world, blow, victim, effect)
    if blow.rider and (bearer := ridden(world, blow)) and _rides(blow):
        if blow.rider.unconfirmed:
            riders.await_gm(world, blow.rider, bearer, blow.action or world.action)
        else:
            _give(world, blow, bearer, riders.effect_of(world, blow.rider))


def _resist_by_label(blow: Exchange, *, maximize: bool) -> None:
    if blow.harm and blow.damage and any(cut.verdict == "waiting" for cut in blow.cuts):
        sizes = typed_damage.by_type(blow.damage, blow.harm.dice, maximize=maximize)
        through = {label: size * incoming(blow) // blow.harm.total for label, size in sizes.items()}
        typed_damage.resist(blow.cuts, through)


def _give(world: World, blow: Exchange, bearer: Actor, effect: Effect) -> None:
    earlier = effects.twin(bearer, effect)
    if effects.add(world, bearer, effect) is effect:
        blow.given, blow.displaced = effect.id, earlier


def ridden(world: World, blow: Exchange) -> Actor | None:
    """Who would get its condition: its victim, or whom a check is against."""
    return world.actor(blow.attacker if blow.roll and blow.roll.kind == "check" else blow.victim)


def _rides(blow: Exchange) -> bool:
    return not blow.blocked and blow.roll is not None and blow.roll.succeeded != defended(blow)


def _cover(world: World, blow: Exchange, victim: Actor) -> None:
    for effect, guard in effects.parts(victim, Guard):
        friend = world.actor(effect.source) if guard.how == "cover" and not blow.taker else None
        if friend and not (friend.down or effects.flagged(friend, "cannot_act")):
            blow.taker = friend.id


def deal(
    world: World, attacker: Actor | None, victim: Actor, amount: int, types: list[str], forms: list[Form] | None = None
) -> Exchange:
    """Damage that no roll can stop."""
    blow = aimed(world, attacker, victim, forms or [], types)
    blow.damage = str(max(amount, 0))
    land(world, blow)
    return blow


def pass_on(world: World, attacker: Actor, victim: Actor, amount: int, whole: Exchange, out_of: int) -> Exchange:
    """Some of a blow's rolled damage, which keeps its types. `out_of`: all of it that could have reached them."""
    assert whole.harm, "it has been rolled"
    blow = aimed(world, attacker, victim, whole.forms, whole.types)
    faces, critical = whole.harm.dice, _is_critical(whole)
    blow.damage = typed_damage.share_of(whole.damage, faces, max(amount, 0), out_of, maximize=critical)
    land(world, blow)
    return blow


def reduced(world: World, blow: Exchange) -> str:
    """` (5 − 3 Scales)`, where a reduction counted."""
    return f" ({working(world, blow)})" if modifiers.added(blow.cuts) and incoming(blow) else ""


def working(world: World, blow: Exchange) -> str:
    """How the damage came about, where there is more to it than a number."""
    if not blow.harm:
        return ""
    secret = world.hides(world.actor(blow.attacker)) and not blow.harm.dice
    steps = [(modifiers.terms(blow.harm.modifiers) if secret else checks.working(blow.harm)).strip()]
    if blow.roll and defended(blow) and (scaled := _SCALED.get(blow.roll.outcome or "")):
        steps = [steps[0] or "the full amount", scaled]
    steps += [f"{'+' if cut.value < 0 else '−'} {abs(cut.value)} {cut.source}" for cut in blow.cuts if cut.applied]
    said = ", ".join(filter(None, steps)).replace(", −", " −").replace(", +", " +")
    if said.startswith("− "):  # the hidden amount that it came off is left unsaid
        return f"less {said[2:]}"
    return "" if said == str(blow.dealt) else said


def tell(world: World, blow: Exchange) -> list[str]:
    """`9 damage: d6 (4) + 5 Strike to Kill. Ogre is badly hurt.`"""
    lines = []
    taker = world.actor(blow.taker or blow.victim)
    if blow.harm and connects(blow):
        how = working(world, blow)
        instead = f" to {taker.name} instead" if blow.taker and taker else ""
        state = health.report(world, taker) if taker else ""
        lines.append(f"{bold(f'{blow.dealt} damage')}{instead}{f': {how}' if how else ''}. {state}".strip())
        lines.append(modifiers.left_out([*blow.harm.modifiers, *blow.cuts]))
    return [line for line in (*lines, condition_given(world, blow)) if line]


def condition_given(world: World, blow: Exchange) -> str:
    if (bearer := ridden(world, blow)) and (given := bearer.effects.get(blow.given or "")):
        return f"{bearer.name} is {bold(effects.label(given))}."
    return ""
