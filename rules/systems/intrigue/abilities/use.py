"""Using an ability from start to finish."""

from rules.actors import effects
from rules.base.errors import Refusal
from rules.base.text import bold, listed
from rules.content import amounts, durations
from rules.content.packs import Mode
from rules.content.parts import Boost, Damage, Extra, Guard, Modify, OnHit, Strike
from rules.rolls import checks, modifiers, outcomes
from rules.state.actors import Actor
from rules.state.effects import Effect, Item, Spell
from rules.state.requests import Cost, Doubt, Request
from rules.state.rolls import Modifier
from rules.state.world import World
from rules.systems.intrigue.abilities import crafting, refusals
from rules.systems.intrigue.abilities.casting import Casting, decide, identify
from rules.systems.intrigue.abilities.instant_effects import InstantEffects
from rules.systems.intrigue.rolls import attack, hits, plans, reactions, resisting
from rules.systems.intrigue.sheets import sheet as sheets


def check(world: World, casting: Casting, request: Request) -> Cost:
    refusals.refuse_the_impossible(world, casting)
    if hindrance := refusals.hindrance(casting):
        if not request.by_gm:
            raise Refusal(f"{hindrance} The GM can allow it with /use as.")
        world.card.note(hindrance)
    if not request.confirmed and (doubt := refusals.doubt(world, casting)):
        raise Doubt(doubt)
    return Cost(
        action=casting.strike.at_once if casting.repeat and casting.strike else casting.ability.action,
        ability=bool(casting.points) and not _follows_boost(casting),
        victims=tuple(casting.targets) if casting.unwilling else (),
    )


def _follows_boost(casting: Casting) -> bool:
    """Boosts readied this round and the ability that they raise are one use."""
    readied = [effect for effect, _ in effects.parts(casting.user, Boost) if effect.fresh and effect.uses]
    if casting.is_boost:
        return bool(readied and casting.spell.mode.uses) and all(effect.name != casting.name for effect in readied)
    return any(effect in casting.boosts for effect in readied)


def _pay(world: World, casting: Casting) -> None:
    if casting.item and not casting.repeat:
        crafting.spend_charge(world, casting.user, casting.item)
    elif casting.points:
        sheets.pay(world, casting.user, casting.points)
    if casting.spell.mode.needs.rested:
        sheets.sheet_of(casting.user).rested = False
    for boost in casting.boosts:
        effects.use(world, casting.user, boost)
    if casting.boosts:
        world.card.note(f"With {casting.boosts[0].name}: {casting.boosts[0].note}.")


def use(world: World, user: Actor, request: Request) -> None:
    casting = decide(world, user, request)
    spell, targets = casting.spell, casting.targets
    request.ability = casting.item.name if casting.item else casting.name
    whom = f" on {listed((bold(target.name) for target in targets), most=5)}" if targets and targets != [user] else ""
    world.card.say(f"{bold(user.name)} uses {bold(request.ability)}{whom}")
    world.report("used", user, what=casting.name)
    world.card.tone = "good"
    _pay(world, casting)
    took_hold = True
    if spell.mode.work:
        _begin_work(world, casting)
    elif not casting.repeat:
        reached = _reach(world, casting, request)
        if reached and casting.unwilling:
            reached = [target for target in reached if not _shielded(world, casting, target)] or None
        took_hold = reached is not None
        if reached is not None:
            _describe(world, casting)
            InstantEffects(world, user, spell, reached).happen(casting.shares)
    if casting.strike and (casting.repeat or casting.strike.at_once or targets):
        _strike_at(world, casting, casting.strike, request)
    if took_hold and not casting.repeat:
        world.card.note(refusals.unmarked(casting))
        reactions.leave_to_the_gm(world, casting.ability, casting.spell.level)


def _describe(world: World, casting: Casting) -> None:
    """The ability's text and range go in small print, or on the card itself where they are all there is."""
    ability, spell = casting.ability, casting.spell
    text = amounts.fill(ability.text, spell.values())
    if not spell.mode.effects:
        label = amounts.fill(spell.mode.label, spell.values()) if ability.modes and not casting.targets else ""
        chosen = spell.choice or label
        world.card.say(text, chosen and f"This time: {chosen}")
    elif text:
        world.card.footer.append(text.rstrip("."))
    if ability.range or spell.mode.target != "self":
        metric = world.game.settings.units == "metric"
        reach = ability.range or ("{LVL*3} m" if metric else "{LVL*10} ft")
        world.card.footer.append(f"Range: {amounts.fill(reach, spell.values('range'))}")


def _reach(world: World, casting: Casting, request: Request) -> list[Actor] | None:
    """The targets that it takes hold on. None: on nobody."""
    user, spell = casting.user, casting.spell
    if refusals.past_limit(spell):
        world.card.say_and_log(f"It is not strong enough for Diff {spell.diff}.")
        return None
    past = refusals.too_strong(spell, casting.targets)
    targets = [target for target in casting.targets if target not in past]
    if past:
        world.card.say_and_log(f"It is not strong enough for {listed(target.name for target in past)}.")
        if not targets:
            return None
    if spell.mode.target != "foe" or not spell.mode.resist:
        return targets
    unwilling = [target for target in targets if not casting.is_willing(target)]
    if targets and not unwilling:
        return targets
    made = resisting.resist(world, user, spell.level, request, next(iter(unwilling), None), magic=spell.magic)
    reached = [
        t
        for t in targets
        if t not in unwilling
        or (made.succeeded if t is unwilling[0] else resisting.beats(world, made, user, t, request, []))
    ]
    worked = bool(reached) if targets else made.succeeded
    caption, alone = world.card.lines[0], not world.card.lines[1:]
    result = ", and it takes hold" if worked else ", but it is resisted"
    world.card.extend_headline(result + checks.score(made))
    world.card.say(*checks.explain(made))
    if not (targets or request.tn) and request.diff is None:
        world.card.note("No target was named, so that is against the default number. Give targets, or a diff.")
    world.card.tone = "good" if worked and not made.succeeded else checks.TONES[made.outcome]
    if alone:
        outcomes.lead(world, made, caption + result, "Success" if worked else "Failure")
    if worked and (resisted := [target.name for target in targets if target not in reached]):
        world.card.say_and_log(f"{listed(resisted)} resist{'' if resisted[1:] else 's'}.")
    return reached if worked else None


def _shielded(world: World, casting: Casting, target: Actor) -> bool:
    """A block that was armed beforehand stops a spell or a blast, and is spent on it."""
    if casting.is_willing(target):
        return False
    if not (casting.spell.magic or any(isinstance(part, Damage) for part in casting.spell.mode.effects)):
        return False
    for effect, guard in effects.parts(target, Guard):
        if guard.how == "block" and not casting.strike:  # a strike meets it in the defense roll
            effects.use(world, target, effect)
            world.card.say_and_log(f"{target.name}'s {bold(effect.name)} blocks it.")
            return True
    return False


def _begin_work(world: World, casting: Casting) -> None:
    spell = casting.spell
    assert spell.mode.work
    diff = sheets.diff_of(casting.targets[0]) if casting.targets else spell.diff or 1
    rounds = durations.measure(spell.mode.work, world.dice, spell.values(diff=diff))
    made = amounts.fill(spell.mode.label, spell.values())
    note = ", ".join(filter(None, [spell.choice, made, *(target.name for target in casting.targets)]))
    work = Effect(name=casting.name, rounds=rounds, work=spell, note=note, ability=spell.known.id)
    effects.add(world, casting.user, work)
    world.card.say_and_log(
        f"The work{f' ({note})' if note else ''} takes {bold(durations.spoken(rounds))} of story time."
    )
    world.card.footer.append("Story time moves with /time pass and /rest")


def finish_work(world: World, worker: Actor, spell: Spell) -> None:
    world.card.say_and_log(f"{bold(worker.name)} finishes {bold(spell.known.name)}")
    InstantEffects(world, worker, spell, [target for id in spell.targets if (target := world.actor(id))]).happen()


def _strike_at(world: World, casting: Casting, strike: Strike, request: Request) -> None:
    """One attack roll for each target, every d20 before any damage."""
    user, values = casting.user, casting.spell.values("damage")
    weapon = Item(name=casting.name, damage=amounts.settled(strike.damage, values), form=strike.form)
    bonus = amounts.work_out(strike.bonus, world.dice, values) if strike.bonus else None
    if strike.bonus:  # a device, which its maker's blessings and ailments do not touch
        user = user.model_copy(update={"effects": {}, "gear": {}})
    else:
        hits.break_vows(world, user, casting.targets)
    start = None if bonus is None else Modifier(source="LVL", value=bonus, group="base")
    if casting.spell.magic:
        request = request.model_copy(update={"topics": [*request.topics, "magic"]})
    targets: list[Actor | None] = [target for target in casting.targets if target.foe] if casting.targets else [None]
    rolls = []
    for target in targets:
        rolls.append(checks.roll(world, hits.plan(world, user, request, weapon, target, start)))
        effects.use_up(world, rolls[-1].modifiers)
    for target, made in zip(targets, rolls, strict=True):
        hits.follow_through(world, user, target, made, request, weapon)
    for friend in (target for target in casting.targets if not target.foe):
        attack.strike_at_player(world, user, friend, request, weapon, bonus)
    for effect, _ in effects.parts(casting.user, Strike):
        if effect.ability == casting.spell.known.id:
            effects.use(world, casting.user, effect)


def for_attack(world: World, attacker: Actor, request: Request, weapon: Item, targets: list[Actor]) -> Casting:
    """The ability named by an attack's `with`. It must be able to help that attack."""
    aimed = Request(kind="use", ability=request.ability, diff=0)
    casting = decide(world, attacker, aimed)
    mode = casting.spell.mode
    if mode.binds and targets:
        casting = decide(world, attacker, aimed.model_copy(update={"targets": targets[0].name}))
    if casting.ability.action or not helps_attacks(mode) or not (mode.target == "self" or mode.binds):
        raise Refusal(f"{casting.name} does nothing for an attack roll. Use it by itself with /use.")
    forms = set(plans.forms_of(weapon.form))
    for part in mode.effects:
        if isinstance(part, Modify | Extra | OnHit) and part.forms and not forms & set(part.forms):
            raise Refusal(
                f"{casting.name} is for {listed(part.forms, 'or')} attacks, and the {weapon.name} is not one."
            )
        if isinstance(part, Modify) and targets and not any(modifiers.fits_opponent(part, t) for t in targets):
            kinds = listed([*part.traits, *part.conditions], "or")
            raise Refusal(f"{casting.name} needs a target that is {kinds}, and {targets[0].name} is not marked so.")
    return casting


def weapon_needed(world: World, attacker: Actor, request: Request) -> str:
    """Bare hands, where the ability named by an attack's `with`, or this turn's extra attack, helps nothing else."""
    parts: list[object] = [part for _, part in effects.parts(attacker, Extra) if world.fight_of(attacker)]
    if request.ability:
        parts += identify(world, attacker, request.ability)[1].effects
    return "punch" if any(isinstance(p, Modify | Extra | OnHit) and p.forms == ["unarmed"] for p in parts) else ""


def helps_attacks(mode: Mode) -> bool:
    return any(
        isinstance(part, Extra | OnHit) or (isinstance(part, Modify) and not {"attack", "damage"}.isdisjoint(part.on))
        for part in mode.effects
    )


def arm(world: World, casting: Casting) -> None:
    """Put an ability in place for the attack that follows, whose card explains it."""
    _pay(world, casting)
    lines = len(world.card.lines)
    world.card.say_and_log(f"{casting.user.name} uses {casting.name}")
    world.report("used", casting.user, what=casting.name)
    InstantEffects(world, casting.user, casting.spell, casting.targets).happen()
    del world.card.lines[lines:]
    reactions.leave_to_the_gm(world, casting.ability, casting.spell.level)
