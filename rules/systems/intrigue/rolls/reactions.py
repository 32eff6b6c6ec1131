"""Abilities that answer a roll or a hit after it is seen. They are offered only where they would change it."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rules import dice
from rules.actors import effects, health, riders
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content import amounts
from rules.content.packs import Ability, Mode
from rules.content.parts import Guard, Lasting, Modify
from rules.dice.cup import Tape
from rules.fights import turns
from rules.rolls import checks, d20, modifiers
from rules.rolls.together import asks
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Known
from rules.state.rolls import Exchange, Modifier
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, plans, resisting
from rules.systems.intrigue.sheets import sheet as sheets

MOST_KEPT = 30
MOST_OFFERED = 12
_UNTRACKED = Npc(name="the foe")


@dataclass(frozen=True)
class Reaction:
    user: Character
    known: Known
    ability: Ability
    mode_name: str
    bearer: Actor
    effect: Effect

    @property
    def key(self) -> str:
        """Short enough for a button."""
        return f"{zlib.crc32(f'{self.known.id}/{self.known.role}/{self.mode_name}'.encode()):x}"


class Changes(NamedTuple):
    """What a reaction adds to an exchange."""

    on_roll: list[Modifier]
    on_damage: list[Modifier]
    cuts: list[Modifier]
    guards: list[Guard]


def leave_to_the_gm(world: World, ability: Ability, level: int) -> None:
    """Say in small print what the bot cannot judge."""
    if part := amounts.fill(ability.gm, {"LVL": level}).rstrip("."):
        world.card.footer.append(f"With the GM: {part[0].lower()}{part[1:]}")


def keep(world: World, holder: Actor, blow: Exchange) -> None:
    """Leave a blow open to answers until its holder next acts."""
    if not blow.id:
        # No new id: a Fix of someone else's roll in the same action must not change this one.
        earlier = sum(other.action == world.action for other in holder.recent.exchanges.values())
        blow.id, blow.action = f"{world.action}.{earlier}", world.action
        _hold_damage(world, blow)
    holder.recent.exchanges = dict([*holder.recent.exchanges.items(), (blow.id, blow)][-MOST_KEPT:])


def _hold_damage(world: World, blow: Exchange) -> None:
    """Drawn with the attack, so that they are the same dice whether a reaction or a Fix makes it hit."""
    if blow.damage and not blow.harm and not damage.defended(blow):
        with suppress(Refusal):  # a spare face that was never meant for damage
            drawn = dice.evaluate(dice.formula(blow.damage), world.dice)
            entered = world.dice.claim_entered(len(drawn.faces))
            blow.held = Tape(by_hand=entered > 0)
            for sides, face in zip(drawn.sides, drawn.faces, strict=True):
                blow.held.faces.setdefault(sides, []).append(face)


def offer(world: World, holder: Actor, exchanges: list[Exchange]) -> None:
    """A button for each reaction, on the exchange where it does the most good."""
    if not world.attended:
        return
    best: dict[tuple[str, str], tuple[int, Reaction, Exchange]] = {}
    helpful = [(worth, reaction, blow) for blow in exchanges for worth, reaction in _helpful(world, blow)]
    if not helpful:
        return
    for worth, reaction, blow in helpful:
        key = (reaction.user.id, reaction.known.name)
        if turns.may_use_ability(world, reaction.user, blow.round) and (key not in best or worth > best[key][0]):
            best[key] = (worth, reaction, blow)
    for blow in exchanges:
        keep(world, holder, blow)
    for _, reaction, blow in list(best.values())[:MOST_OFFERED]:
        label = f"{reaction.user.name}: {reaction.known.name}" + (
            "" if reaction.user is holder else f" for {holder.name}"
        )
        world.card.offer(label, "react", holder.id, blow.id, reaction.user.id, reaction.key, style="main")


def _helpful(world: World, blow: Exchange) -> Iterator[tuple[int, Reaction]]:
    for reaction in _possible(world, blow):
        user, known = reaction.user, reaction.known
        if f"{user.id}/{known.id}" in blow.answered:
            continue
        if sheets.sheet_of(user).rp >= reaction.ability.cost and (worth := _worth(world, blow, reaction)) > 0:
            yield worth, reaction


def _possible(world: World, blow: Exchange) -> Iterator[Reaction]:
    sides = [actor for id in dict.fromkeys((blow.roller, blow.victim, blow.attacker)) if (actor := world.actor(id))]
    friend = next((actor for actor in sides if not actor.foe), None)
    if friend is None:
        return
    foe = next((actor for actor in sides if actor is not friend), _UNTRACKED)
    for user in _near(world, friend):
        for known, ability, name, mode in _reaction_modes(world, user):
            if (mode.target == "self" and user is not friend) or (mode.target == "ally" and user is friend):
                continue
            bearer = foe if mode.target == "foe" else friend
            if not _may_bear(mode, blow, bearer):
                continue
            if (mode.target == "foe" and not _has_enemy(blow)) or not _free_to(world, user, known, mode, blow):
                continue
            parts = [part for part in mode.effects if isinstance(part, Lasting)]
            level = sheets.level_of(sheets.sheet_of(user), known)
            effect = Effect(name=known.name, parts=parts, level=level, ability=known.id)
            yield Reaction(user, known, ability, name, bearer, effect)


def _near(world: World, friend: Actor) -> list[Character]:
    """The friend, and those with them who know a reaction."""
    own = [friend] if isinstance(friend, Character) else []
    if len(world.records.keys("character")) == len(own):  # the game has no other
        return own
    fight = world.fight_of(friend)
    listed = world.listed_characters if fight else world.listed_party
    helpers = [c for c in listed if c.id != friend.id and _knows_a_reaction(world, c.ability_ids)]
    nearby = [world.present(c.id) for c in helpers if world.fight_of(c) is fight]
    return own + [helper for helper in nearby if isinstance(helper, Character)]


def _may_bear(mode: Mode, blow: Exchange, bearer: Actor) -> bool:
    """Saves a dry run in the commonest case: a defense is no use to someone who is making an attack."""
    attacks = blow.roll is not None and blow.roll.kind == "attack" and bearer.id == blow.roller
    if not attacks or bearer.id == blow.victim:
        return True
    return any(isinstance(part, Modify) and {"attack", "damage"} & {*part.kinds} for part in mode.effects)


def _knows_a_reaction(world: World, ability_ids: list[str]) -> bool:
    return not world.content.reactions.isdisjoint(map(names.fold, ability_ids))


def _reaction_modes(world: World, user: Character) -> list[tuple[Known, Ability, str, Mode]]:
    ways = world.content.reaction_modes
    return [(known, *way) for known in sheets.sheet_of(user).abilities for way in ways(known.id)]


def _free_to(world: World, user: Character, known: Known, mode: Mode, blow: Exchange) -> bool:
    if mode.dodge and effects.flagged(user, "cannot_dodge"):
        return False
    return _alert(user, blow) and not (effects.flagged(user, "no_magic") and sheets.is_spell(world, known))


def _has_enemy(blow: Exchange) -> bool:
    """A cliff or a rockfall is nobody."""
    if blow.attacker or not blow.roll:
        return bool(blow.attacker)
    return blow.roll.kind != "check" and "hazard" not in blow.forms


def _alert(user: Character, blow: Exchange) -> bool:
    """The blow that fells someone can still be answered by them."""
    felled = blow.lost > 0 and user.id == (blow.taker or blow.victim)
    felled |= user.id == blow.roller and blow.roll is not None and blow.roll.kind == "check"  # by what was at stake
    return not (user.dead or (user.down and not felled) or effects.flagged(user, "helpless"))


def _changes(world: World, blow: Exchange, reaction: Reaction) -> Changes:
    bearer, among = reaction.bearer, [reaction.effect]
    attacker, victim, roller = world.actor(blow.attacker), world.actor(blow.victim), world.actor(blow.roller)
    on_roll = []
    if blow.roll and roller and blow.roll.natural:
        kind, about = blow.roll.kind, blow.roll.topics
        if bearer is roller:
            on_roll = modifiers.gather(
                bearer, plans.situation(kind, blow.forms, about, victim if roller is attacker else attacker), among
            )
        else:
            on_roll = modifiers.mirrored(
                bearer, modifiers.gather(bearer, plans.opposing(kind, blow.forms, about, roller), among)
            )
    attacking = bearer is (attacker or _UNTRACKED)
    as_struck = victim
    if victim and blow.woke:
        as_struck = victim.model_copy(update={"effects": victim.effects | {blow.woke.id: blow.woke}})
    on_damage = damage.boosts(bearer, as_struck, blow.forms, among) if attacking and blow.damage else []
    if bearer is not victim:
        return Changes(on_roll, on_damage, [], [])
    guards = [part for part in reaction.effect.parts if isinstance(part, Guard)]
    return Changes(on_roll, on_damage, [] if blow.taker else damage.cuts(blow, bearer, attacker, among), guards)


def _apply(world: World, blow: Exchange, reaction: Reaction) -> bool:
    """Add the reaction to the exchange. True: the defense is to be rolled again."""
    on_roll, on_damage, cuts, guards = _changes(world, blow, reaction)
    stacking, reroll = plans.stacking(world), False
    if blow.roll and on_roll:
        blow.roll.modifiers += on_roll
        d20.recount(blow.roll, stacking)
    (blow.harm.modifiers if blow.harm else blow.boosts).extend(on_damage)
    if blow.harm:
        d20.recount(blow.harm, stacking)
    blow.cuts += cuts
    for guard in guards:
        if guard.how == "cover" and not blow.taker:
            blow.taker = reaction.user.id
            blow.cuts = [*cuts, *damage.cuts(blow, reaction.user, world.actor(blow.attacker))]
        elif guard.how == "block" and blocks(guard, blow):
            blow.blocked = True
        elif guard.how == "block":
            reroll = bool(blow.roll and blow.roll.natural and not blow.roll.succeeded)
    return reroll


def blocks(guard: Guard, blow: Exchange) -> bool:
    """An ability's damage, or a save of which nothing at all is said, counts as a spell."""
    if not blow.forms and not (blow.roll and (blow.types or blow.condition)):
        return True
    about = blow.roll.topics if blow.roll else []
    listed = {*guard.forms, *guard.topics} & {*blow.forms, *about}
    return bool(listed) or ("melee" not in blow.forms and modifiers.names_one(guard.words, blow.types))


def _worth(world: World, blow: Exchange, reaction: Reaction) -> int:
    """Roughly the damage that it turns; above 0 only if it helps."""
    if not any(_changes(world, blow, reaction)):
        return 0
    after = blow.model_copy(deep=True)
    reroll = _apply(world, after, reaction)
    failed = blow.roll is not None and not blow.roll.succeeded
    turned = failed and (reroll or after.blocked or (after.roll is not None and after.roll.succeeded))
    shift = damage.due(world, after) - blow.dealt
    if blow.roll and blow.roll.kind == "attack":
        victim = world.actor(blow.victim)
        return turned or (0 if victim and victim.down else shift)
    if blow.damage and not (blow.dealt or blow.given):
        return 0
    return turned + (blow.dealt if after.taker != blow.taker else -shift)


def chosen(world: World, holder: Actor, exchange_id: str, user: Actor, key: str) -> tuple[Exchange, Reaction]:
    """What a button stands for, if it can still do any good."""
    blow = holder.recent.exchanges.get(exchange_id)
    if blow is None:
        raise Refusal(f"That moment has passed: {holder.name} has acted since, or the roll was changed.")
    reaction = next((r for r in _possible(world, blow) if r.user is user and r.key == key), None)
    if reaction and f"{user.id}/{reaction.known.id}" in blow.answered:
        raise Refusal(f"{reaction.known.name} has already answered that.")
    if reaction is None or _worth(world, blow, reaction) <= 0:
        raise Refusal("That would change nothing now, so no role point was spent.")
    sheets.check_points(user, reaction.ability.cost)
    return blow, reaction


def react(world: World, holder: Actor, exchange_id: str, user: Actor, key: str, *, by_gm: bool) -> None:
    """Spend the role point, take the result back, and settle it again with the same dice."""
    blow, reaction = chosen(world, holder, exchange_id, user, key)
    turns.check_ability(world, user, by_gm=by_gm, round=blow.round)
    turns.count_ability(world, user, blow.round)
    sheets.pay(world, user, reaction.ability.cost)
    blow.answered.append(f"{user.id}/{reaction.known.id}")
    world.card.say(f"{bold(user.name)} reacts with {bold(reaction.known.name)}")
    _settle_again(world, holder, blow, reaction)
    leave_to_the_gm(world, reaction.ability, reaction.effect.level)
    offer(world, holder, list(holder.recent.exchanges.values()))
    if blow.roll and blow.roller == holder.id:
        asks.revise(world, blow.action, holder, blow.roll)


def _settle_again(world: World, holder: Actor, blow: Exchange, reaction: Reaction) -> None:
    before, hit = blow.roll.model_copy() if blow.roll else None, damage.connects(blow)
    earlier_taker = _take_back(world, blow)
    if _apply(world, blow, reaction) and blow.roll:
        d20.throw(world, blow.roll, plans.stacking(world))
        d20.recount(blow.roll, plans.stacking(world))
        world.log(blow.roll.model_copy())
    elif blow.roll and before and (blow.roll.total, blow.roll.tn) != (before.total, before.tn):
        world.log(blow.roll.model_copy(update={"dice": [], "sides": []}))  # its dice are logged already
    with world.rolling(blow.held):
        damage.land(world, blow)
    if earlier_taker:
        _carry_over(world, holder, blow, earlier_taker)
        earlier_taker.hp = min(earlier_taker.hp, earlier_taker.max_hp)
    if blow.roll and before and blow.roll.model_dump(exclude={"modifiers"}) != before.model_dump(exclude={"modifiers"}):
        with world.card.headed():
            checks.tell(world, blow.roll)
    world.card.say(*damage.tell(world, blow))
    world.card.tone = "good"
    if earlier_taker and blow.damage and (blow.taker or not damage.connects(blow)):
        world.card.say(f"{'Blocked.' if blow.blocked else 'Spared.'} {health.report(world, earlier_taker)}")
    attacker, victim = world.actor(blow.attacker), world.actor(blow.victim)
    if not hit and blow.harm and attacker and victim and not damage.defended(blow):
        effects.use_up(world, blow.harm.modifiers)
        resisting.on_hit(world, attacker, victim, blow.forms)


def _take_back(world: World, blow: Exchange) -> Actor | None:
    victim = damage.ridden(world, blow)
    if blow.rider and blow.rider.unconfirmed:
        riders.withdraw(world, blow.action)
    if victim and victim.effects.pop(blow.given or "", None) and blow.displaced:
        victim.effects[blow.displaced.id] = blow.displaced
    if taker := world.actor(blow.taker or blow.victim):
        # Past the maximum for a moment, so that healing which came in between is not lost.
        taker.hp += 0 if taker.dead else blow.lost
        if blow.dealt:
            world.report("taken_back", taker, blow.dealt)
        taker.effects |= {effect.id: effect for effect in (blow.woke, *blow.ended) if effect}
    blow.given = blow.displaced = blow.woke = None
    blow.ended = []
    blow.lost = 0
    return taker


def _carry_over(world: World, holder: Actor, answered: Exchange, taker: Actor) -> None:
    """Other blows that stopped at 0 hit points now have more to take."""
    for blow in holder.recent.exchanges.values():
        if blow is not answered and blow.round == answered.round and (blow.taker or blow.victim) == taker.id:
            if blow.dealt > blow.lost:
                world.report("taken_back", taker, blow.dealt - blow.lost)
            blow.lost += health.hurt(world, taker, blow.dealt - blow.lost)
