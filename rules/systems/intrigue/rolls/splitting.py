"""One attack's damage on several targets."""

from rules.actors import effects, endings, health, riders
from rules.base.errors import Refusal
from rules.base.text import bold, listed
from rules.fights.order import around
from rules.rolls import checks, modifiers
from rules.state.actors import Actor
from rules.state.effects import Item
from rules.state.requests import Request
from rules.state.rolls import Exchange
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, hits, plans, reactions, resisting, shares

MOST_SPILLS_OFFERED = 2


def _own_share(world: World, blow: Exchange) -> int:
    """How much of the damage bonus belongs to this blow's target alone."""
    chosen = blow.harm.modifiers if blow.harm else blow.boosts
    general = [modifier.model_copy() for modifier in chosen if not modifier.personal]
    for side in (chosen, general):
        modifiers.stack(side, plans.stacking(world))
    return modifiers.added(chosen) - modifiers.added(general)


def split(world: World, attacker: Actor, targets: list[Actor], request: Request, weapon: Item) -> None:
    """One roll, and its damage divided among those that it hits."""
    made = checks.roll(world, hits.plan(world, attacker, request, weapon, targets[0]))
    borne = {id for target in targets for id in target.effects}
    forms = plans.forms_of(weapon.form)
    hit = [target for target in targets if resisting.beats(world, made, attacker, target, request, forms)]
    hits.tell(world, attacker, hit or targets, made, weapon, hit=bool(hit))
    counted = list(made.modifiers)
    if hit:
        aimed = [hits.blow_of(world, attacker, target, made, request, weapon) for target in hit]
        own = [_own_share(world, blow) for blow in aimed]
        critical, stacking = made.outcome == "critical", plans.stacking(world)
        harm = world.log(
            checks.roll_damage(world, attacker, aimed[0].damage, aimed[0].boosts, stacking, maximize=critical)
        )
        world.card.say(
            f"{bold(f'{harm.total} damage')} to share: {checks.working(harm)}", modifiers.left_out(harm.modifiers)
        )
        common = max(harm.total - own[0], 0)
        divided = _shared_out(world, common, hit, own, shares.asked(world, request.targets))
        for target, blow, share, extra in zip(hit, aimed, divided, own, strict=True):
            blow.harm = harm
            part = damage.pass_on(world, attacker, target, share, blow, common + extra)
            world.card.say(
                f"{part.dealt} to {target.name}{damage.reduced(world, part)}. {health.report(world, target)}"
            )
            resisting.on_hit(world, attacker, target, forms)
            riders.land(world, request.rider, target)
            counted += blow.boosts
        if missed := [target.name for target in targets if target not in hit]:
            world.card.say_and_log(f"The roll is too low for {listed(missed)}.")
        world.card.footer.append("Fix can share it otherwise: Goblin 1=3, Goblin 2=1")
    effects.use_up(world, counted)
    endings.after_roll(world, attacker, "attack")
    for target in targets:
        endings.after_roll(world, target, "defense", among=borne)


def _shared_out(world: World, common: int, hit: list[Actor], own: list[int], asked: dict[str, int]) -> list[int]:
    """A share that was typed is the most that its target takes, and includes any bonus against them alone."""
    extras = {target.id: extra for target, extra in zip(hit, own, strict=True)}
    divided = _divided(common, hit, {id: max(share - extras.get(id, 0), 0) for id, share in asked.items()})
    given = []
    for target, share, extra in zip(hit, divided, own, strict=True):
        wanted = asked.get(target.id, share + extra)
        given.append(min(share + extra, wanted))
        if given[-1] < wanted:
            world.card.note(f"Only {given[-1]} was left for {target.name}, not {wanted}.")
    if (rest := common + sum(own) - sum(given)) > 0:
        world.card.note(f"The other {rest} damage goes to nobody. A target with no number takes the rest.")
    return given


def _divided(total: int, hit: list[Actor], asked: dict[str, int]) -> list[int]:
    """Those with a share take that much, as far as it goes. The others divide the rest evenly."""
    given = dict.fromkeys((target.id for target in hit), 0)
    for id in given:
        given[id] = min(asked.get(id, 0), total - sum(given.values()))
    rest = [id for id in given if id not in asked]
    each, odd = divmod(total - sum(given.values()), len(rest) or 1)
    for place, id in enumerate(rest):
        given[id] += each + (place < odd)
    return list(given.values())


def _in_reach(world: World, attacker: Actor, blow: Exchange) -> list[Actor]:
    """Other foes whom the same roll would hit. Sleepers come last, since damage wakes them."""
    if not blow.roll:
        return []
    request = Request(kind="attack")
    standing = [other for other in around(world, attacker) if other.foe and not other.down and other is not attacker]
    reached = [foe for foe in standing if resisting.beats(world, blow.roll, attacker, foe, request, blow.forms)]
    return sorted(reached, key=lambda foe: effects.flagged(foe, "wakes") is not None)


def offer_spill(world: World, attacker: Actor, blow: Exchange) -> None:
    victim = world.actor(blow.victim)
    if not (world.attended and victim and victim.down and blow.dealt > blow.lost):
        return
    spare = min(blow.dealt - blow.lost, blow.dealt - _own_share(world, blow))
    if spare <= 0:
        return
    for foe in _in_reach(world, attacker, blow)[:MOST_SPILLS_OFFERED]:
        blow.spare = spare
        reactions.keep(world, attacker, blow)
        world.card.offer(f"Spill {spare} damage → {foe.name}", "spill", attacker.id, blow.id, foe.id, style="main")
    if blow.spare:
        world.card.footer.append("Spill gives the spare damage to another foe")


def spare_for(world: World, attacker: Actor, exchange_id: str, foe: Actor) -> Exchange:
    blow = attacker.recent.exchanges.get(exchange_id)
    if blow is None or not blow.spare:
        raise Refusal("That damage has been spent, or its moment has passed.")
    if foe not in _in_reach(world, attacker, blow):
        raise Refusal(f"{foe.name} can no longer take it.")
    return blow


def spill(world: World, attacker: Actor, exchange_id: str, foe: Actor) -> None:
    """Carry damage that a fallen target did not need over to another."""
    blow = spare_for(world, attacker, exchange_id, foe)
    del attacker.recent.exchanges[exchange_id]
    hits.break_vows(world, attacker, [foe])
    carried = damage.pass_on(world, attacker, foe, blow.spare, blow, damage.incoming(blow) - _own_share(world, blow))
    dealt = bold(f"{carried.dealt} damage")
    whom = bold(foe.name) + damage.reduced(world, carried)
    world.card.say_and_log(
        f"{bold(attacker.name)} carries {dealt} over to {whom}. {health.report(world, foe)}",
        f"{attacker.name} carries the blow over",
    )
    world.card.tone = "good"
    carried.roll = blow.roll
    offer_spill(world, attacker, carried)
