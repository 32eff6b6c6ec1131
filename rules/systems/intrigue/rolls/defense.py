"""Defense rolls and saves, and the damage that gets past them."""

from dataclasses import dataclass

from rules import dice
from rules.actors import effects, endings, health
from rules.base.card_parts import Outcome, heading
from rules.base.errors import Refusal
from rules.base.text import bold, counted, listed, plain
from rules.content.parts import Form, Guard
from rules.content.vocabulary import topics
from rules.rolls import checks, d20, intent, modifiers, typed_damage
from rules.rolls.checks import Plan
from rules.state.actors import Actor, Coming, Npc
from rules.state.effects import Rider
from rules.state.requests import Request
from rules.state.rolls import Exchange, Modifier, Roll, RollKind
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, plans, reactions
from rules.systems.intrigue.sheets import sheet as sheets


@dataclass(frozen=True)
class Threat:
    attacker: Actor | None
    forms: list[Form]
    damage: str
    types: tuple[str, ...] = ()
    aim: tuple[Modifier, ...] = ()  # what the attacker would have added to a roll of their own
    boosts: tuple[Modifier, ...] = ()  # on the damage
    move: str = ""  # its name, if it is an NPC's move
    rider: Rider | None = None


def attackers(world: World, request: Request) -> list[Actor]:
    if request.opponents:
        return [world.present(id) for id in request.opponents]
    return world.find_all(request.targets) if request.targets else []


def paired(attackers: list[Actor], coming: list[Coming]) -> list[tuple[Actor, Coming | None]]:
    """Each attack with the move that it is. A foe's moves come before its plain attacks."""
    left, pairs = list(coming), []
    for attacker in attackers:
        one = next((one for one in left if one.foe == attacker.id), None)
        pairs.append((attacker, one))
        if one:
            left.remove(one)
    return pairs


def called(attacker: Actor, move: str) -> str:
    return f"{attacker.name}'s {move}" if move else attacker.name


def _of_move(foe: Npc, one: Coming, request: Request) -> Threat:
    """A kind or damage that was typed takes the place of the move's."""
    move = one.move
    forms = plans.forms_of(request.form or move.kind or sheets.form_of(foe))
    harm = typed_damage.on_top(request.damage, move.harm(sheets.damage_of(foe)))
    return Threat(foe, forms, harm, tuple(foe.traits), move=move.name, rider=one.rider)


def threats(world: World, request: Request) -> list[Threat]:
    if request.damage:
        dice.formula(request.damage)
    usual = "" if request.diff is None or request.kind == "save" else sheets.usual_damage(request.diff)
    found = []
    for attacker, one in paired(attackers(world, request), request.moves):
        if not isinstance(attacker, Npc):
            raise Refusal(f"{attacker.name} is a character. Have them use /attack, which rolls this defense.")
        if one:
            found.append(_of_move(attacker, one, request))
            continue
        own = sheets.damage_of(attacker) if request.kind == "defense" else ""
        forms = _forms(world, request, "ranged" if sheets.form_of(attacker) == "ranged" else "melee")
        found.append(Threat(attacker, forms, typed_damage.on_top(request.damage, own), tuple(attacker.traits)))
    return found or [Threat(None, _forms(world, request, "melee"), typed_damage.on_top(request.damage, usual))]


def _forms(world: World, request: Request, usual: Form) -> list[Form]:
    """The kind that was given, the one that the words make plain, or the usual one."""
    if request.kind != "defense":
        return []
    read = None if request.form else intent.threat_in(request.what)
    form = request.form or read or ("ranged" if request.range == "shooting" else usual)
    if not request.form and form != usual:
        world.card.note(f"Taken as kind:{form}. Give kind if it is not.")
    return plans.forms_of(form)


def plan(world: World, victim: Actor, request: Request, threat: Threat) -> Plan:
    extra: tuple[Modifier, ...] = ()
    if request.range == "shooting":
        extra += (Modifier(source="shooting range", kind="situation", value=plans.shooting_penalty(world), on_tn=True),)
    if threat.attacker:
        extra += tuple(modifiers.mirrored(threat.attacker, threat.aim))
    kind: RollKind = "save" if request.kind == "save" else "defense"
    if threat.move:  # read as a typed defense is, so that a ward against fire counts against Fire Breath
        about = " ".join(filter(None, [request.what, threat.move]))
        condition = threat.rider.condition if threat.rider else ""
        request = request.model_copy(update={"what": about, "condition": condition})
    return plans.d20(world, victim, kind, request, opponent=threat.attacker, forms=threat.forms, extra=extra)


def meet(world: World, victim: Actor, request: Request, threat: Threat) -> Exchange | None:
    """One defense roll and its damage. None: the attack fell on a copy."""
    if "hazard" not in threat.forms and threat.forms and _decoyed(world, victim):
        return None
    made = checks.roll(world, plan(world, victim, request, threat))
    if made.natural and not (made.veiled or plans.with_weapons(threat.forms)):
        plans.name_idle_armor(world, victim)
    types = [*threat.types, *topics.words(f"{request.what} {threat.move}"), *made.topics]
    blow = damage.aimed(world, threat.attacker, victim, threat.forms, types)
    blow.roller, blow.roll, blow.damage = victim.id, made, threat.damage
    blow.condition, blow.level = request.condition, request.diff or 0
    blow.move, blow.rider = threat.move, threat.rider
    if threat.attacker:
        blow.boosts = [*threat.boosts, *damage.boosts(threat.attacker, victim, threat.forms)]
    _guard(world, victim, blow, made)
    borne = set(victim.effects)
    damage.land(world, blow)
    effects.use_up(world, [*made.modifiers, *(blow.harm.modifiers if blow.harm else ())])
    endings.after_roll(world, victim, made.kind, among=borne)
    endings.after_roll(world, threat.attacker, "attack")
    made.modifiers += [cut for cut in blow.cuts if cut.verdict == "waiting" and blow.dealt]
    plans.remind(world, victim, made.topics, threat.forms)
    return blow


def _decoyed(world: World, victim: Actor) -> bool:
    for effect, guard in effects.parts(victim, Guard):
        if guard.how == "decoy" and effect.uses:
            bodies = effect.uses + 1
            if world.dice.draw(1, bodies, by_hand=False)[0] != 1:
                effects.use(world, victim, effect)
                world.card.note(f"An attack falls on a copy of {victim.name}, which vanishes: {bodies - 2} left.")
                return True
    return False


def _guard(world: World, victim: Actor, blow: Exchange, made: Roll) -> None:
    """A block that was armed beforehand is spent only on something that would have got through."""
    for effect, guard in effects.parts(victim, Guard):
        if guard.how != "block" or not damage.connects(blow):
            continue
        if reactions.blocks(guard, blow):
            blow.blocked = True
            world.card.note(f"{effect.name} blocks it.")
        elif made.natural and not made.succeeded:
            world.rolls[-1] = made.model_copy()
            world.card.note(f"{effect.name} rolls the defense again; the first die was {made.natural}.")
            d20.throw(world, made, plans.stacking(world))
            d20.recount(made, plans.stacking(world))
            world.log(made)
        else:
            continue
        effects.use(world, victim, effect)


def defend(world: World, victim: Actor, request: Request, faced: list[Threat] | None = None) -> list[Exchange]:
    faced = faced or threats(world, request)
    if request.condition:
        request.condition = world.content.conditions.find(request.condition).name
    exchanges: list[Exchange] = []
    for place, threat in enumerate(faced):
        with world.dice.apart(f"attack {place}"):
            exchanges += filter(None, [meet(world, victim, request, threat)])
    if len(faced) > 1 or not exchanges:
        _tell_many(world, victim, exchanges, len(faced))
    else:
        _tell_one(world, victim, exchanges[0], request)
    reactions.offer(world, victim, exchanges)
    if not victim.foe and any(blow.roll and blow.roll.outcome == "fumble" for blow in exchanges):
        world.card.offer(f"GM: a condition for {victim.name}?", "afflict", victim.id)
    return exchanges


def _tell_one(world: World, victim: Actor, blow: Exchange, request: Request) -> None:
    made, attacker = blow.roll, world.actor(blow.attacker)
    assert made
    if request.kind == "save":
        checks.tell(world, made, f"save{f': {request.what}' if request.what else ''}", plans.why_tn(request, attacker))
    else:
        hazard = "hazard" in blow.forms
        unnamed = request.what or ("the hazard" if hazard else "the attack")
        threat = bold(called(attacker, blow.move)) if attacker else unnamed
        verb = ("weathers" if damage.connects(blow) else "avoids") if made.succeeded or blow.blocked else "is hit by"
        natural = f" (natural {made.natural})" if made.outcome in ("critical", "fumble") else ""
        caption = f"{bold(victim.name)} {verb} {threat}{natural}"
        if blow.blocked and not made.succeeded:
            checks.announce(world, made, caption, "Blocked", "good")
        else:
            checks.announce(world, made, caption, why_tn=plans.why_tn(request, attacker))
        if not (blow.damage or blow.move) and damage.connects(blow):
            world.card.note("No damage was taken: give diff, against or damage to have it counted.")
    world.card.say(*damage.tell(world, blow))


def _tell_many(world: World, victim: Actor, exchanges: list[Exchange], count: int) -> None:
    taken = sum(blow.dealt for blow in exchanges if not blow.taker)
    result = f"takes {bold(f'{taken} damage')}" if taken else "takes no damage"
    avoided = count - sum(map(damage.connects, exchanges))
    attacks = counted(count, "attack")
    by = listed(dict.fromkeys(attacker.name for blow in exchanges if (attacker := world.actor(blow.attacker))))
    logged = f"{victim.name} avoids {avoided or 'none'} of {attacks}{by and f' by {by}'}"
    card, caption, alone = world.card, f"{bold(victim.name)} defends against {attacks}", not world.card.lines
    card.say_and_log(f"{caption} and {result}", logged)
    card.tone, card.outcome = "bad" if taken else "good", None
    if alone:
        card.outcome = Outcome(
            [*card.lines], caption, [heading(card.tone, plain(result).capitalize())], victim.portrait
        )
    for blow in exchanges:
        made, attacker = blow.roll, world.actor(blow.attacker)
        assert made
        how = damage.working(world, blow)
        fate = f"{blow.dealt} damage{f' ({how})' if how else ''}" if damage.connects(blow) else "avoided"
        if blow.move and not blow.damage:
            fate = "avoided" if made.succeeded or blow.blocked else "hit"
        sums, *remarks = checks.explain(made) or [""]
        against = "" if made.hidden_tn else f" against {made.tn}"
        rolled = f", on a roll of {made.total}{against}" if made.natural else ""
        world.card.say(f"{called(attacker, blow.move) if attacker else 'Attack'}: {bold(fate)}{rolled}", sums)
        world.card.say(damage.condition_given(world, blow))
        for remark in remarks:
            world.card.note(remark)
        if taker := world.actor(blow.taker):
            world.card.note(f"{taker.name} takes it instead. {health.report(world, taker)}")
    world.card.say(health.report(world, victim))
