"""The flow of a fight: turns begin and end, groups close, rounds pass."""

from collections.abc import Callable

from rules.actors import effects, endings
from rules.actors.protocol import Upkeep
from rules.base import groups, names
from rules.base.card import Card, Offer
from rules.base.errors import Refusal
from rules.base.text import bold, listed
from rules.campaign import clocks
from rules.content.parts import Extra, Tick
from rules.fights.order import AFTER, FOES, in_sight, order_of, seated
from rules.state import standing_orders
from rules.state.actors import Actor, Npc
from rules.state.game import MOST_FIGHTS, Fight, Seat
from rules.state.requests import Cost
from rules.state.world import PARTY, World

MOST_COMBATANTS = 150
MY_TURN = Offer("My turn", "help", (), "main")


def party_side(world: World, who: str) -> list[Actor]:
    """Those named, with their summons. The party, whole or less some, also brings the GM's allies."""
    named, excepted = groups.excepting(who, (name for name, _ in world.ids_by_name))
    whole = names.fold(names.without_article(named)) in ("", PARTY)
    staying = {actor.id for actor in world.find_all(excepted)} if excepted else set()
    free: list[Actor] = [c for c in world.party if not (c.dead or world.fight_of(c) or c.id in staying)]
    side = free if whole else world.find_all(who)
    leaders = {actor.id for actor in side}
    idle = [npc for npc in world.npcs if npc.ally and not (npc.down or world.fight_of(npc) or npc.id in staying)]
    return [*side, *(npc for npc in idle if npc.summoner in leaders or (whole and not npc.summoner))]


def start(world: World, channel: int, actors: list[Actor]) -> Fight:
    if len(world.fights) >= MOST_FIGHTS:
        raise Refusal(f"A game runs at most {MOST_FIGHTS} fights at once. End one with /init end.")
    fight = Fight(id=world.new_id(), channel=channel)
    world.records.put(f"fight:{channel}", fight)
    join(world, fight, actors)
    fight.up = next(iter(order_of(world).groups(world, fight)), "")
    _turns_come(world, fight)
    _open(world, fight)
    return fight


def join(world: World, fight: Fight, actors: list[Actor]) -> None:
    for actor in actors:
        if other := world.fight_of(actor):
            where = (
                "this fight"
                if other is fight
                else "another fight. Take them out there with /init remove, or end it with /init end"
            )
            raise Refusal(f"{actor.name} is already in {where}.")
        seat = fight.seats[actor.id] = fight.left.pop(actor.id, Seat())
        if owes := [foe for foe in seat.owes if foe in fight.seats]:
            fight.owed[actor.id] = owes
        seat.owes = []
        if isinstance(actor, Npc):
            actor.unmet = False
        world.report("joined", actor, what=actor.id)
        actor.recent.exchanges = {}
    if len(fight.seats) > MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    fight.seats = dict(sorted(fight.seats.items(), key=lambda pair: int(pair[0])))
    order_of(world).roll(world, fight, actors)


def leave(world: World, fight: Fight, actor: Actor) -> None:
    """This round is remembered, so that coming back brings no second turn and dodges no attack."""
    owes = fight.owed.get(actor.id, [])
    fight.left[actor.id] = fight.seats[actor.id].model_copy(
        update={"group": "", "total": None, "kept": False, "owes": owes}
    )
    world.unseat(actor)


def able(actor: Actor) -> bool:
    """Whether it has a turn to take. A paralyzed character can still think, and so keeps one."""
    if actor.down or effects.flagged(actor, "helpless"):
        return False
    if actor.absent:
        return False
    if isinstance(actor, Npc):
        return actor.attacks > 0 and not effects.flagged(actor, "cannot_act")
    return True


def waiting(world: World, fight: Fight) -> list[Actor]:
    """Those on whom the fight now waits."""
    owing = [victim for id in fight.owed if (victim := world.actor(id))]
    if fight.up == FOES and fight.launched:
        return owing
    due = [a for a in order_of(world).due(world, fight) if fight.seats[a.id].done != fight.round and able(a)]
    if fight.up != FOES:  # to stop for a hidden one would give it away
        due = in_sight(due)
    return due or (owing if fight.up == AFTER else [])


def to_act(world: World, fight: Fight) -> list[Actor]:
    """Those of them who have a turn to take, and not only a defense to make. In a decided fight, nobody has."""
    if (fight.up == FOES and fight.launched) or won(world, fight) or lost(world, fight):
        return []
    return [actor for actor in waiting(world, fight) if fight.seats[actor.id].done != fight.round and able(actor)]


def has_order(world: World, fight: Fight, actor: Actor) -> bool:
    """Whether a standing order will take this turn. One is made again only in a fight that stops for someone."""
    action = standing_orders.of(world.records, actor).action
    return bool(action and action.made_in != fight.round and (not action.made_in or stops_for_someone(world, fight)))


def stops_for_someone(world: World, fight: Fight) -> bool:
    fighters = filter(able, in_sight(seated(world, fight)))
    return any(not standing_orders.of(world.records, actor).action for actor in fighters)


def ahead_of_time(fight: Fight) -> str | None:
    """Someone who has acted in a later round than the fight is in: an undo has gone back too far."""
    for id, seat in fight.seats.items():
        if max(seat.started, seat.done, *seat.abilities) > fight.round:
            return id
    return None


def won(world: World, fight: Fight) -> bool:
    foes = [actor for actor in in_sight(seated(world, fight)) if actor.foe]
    return bool(foes) and all(foe.down for foe in foes)


def lost(world: World, fight: Fight) -> bool:
    party = [actor for actor in in_sight(seated(world, fight)) if not actor.foe]
    return bool(party) and all(actor.down for actor in party)


def begin_turn(world: World, fight: Fight, actor: Actor) -> bool:
    """Run what happens at the start of a turn, once a round. False: the turn is lost."""
    seat = fight.seats[actor.id]
    if seat.started == fight.round:
        return True
    seat.started, was_down = fight.round, actor.down
    endings.at_turn(world, fight, [actor.id], seated(world, fight))
    if not actor.effects:
        return True
    with world.in_passing(actor), world.rolling(scope=fight.dice_of("turn", actor.id)):
        kept = effects.tick(world, actor, None)
    felled = actor.down and not was_down
    if kept and not felled:
        return True
    seat.done = fight.round
    return False


def end_turn(world: World, fight: Fight, actor: Actor) -> None:
    begin_turn(world, fight, actor)
    fight.seats[actor.id].done = fight.round


def check_ability(world: World, actor: Actor, *, by_gm: bool, round: int | None = None) -> None:
    """One ability a round, unless the GM says otherwise."""
    if not may_use_ability(world, actor, round):
        if not by_gm:
            raise Refusal(
                f"{actor.name} has already used an ability this round, and a fight allows one. "
                "The GM can use it for you with /use as, or turn off one_ability_per_round."
            )
        world.card.note("A second ability this round, by the GM's leave.")


def may_use_ability(world: World, actor: Actor, round: int | None = None) -> bool:
    fight = world.fight_of(actor)
    if not fight or world.game.settings.one_ability_per_round == "off":
        return True
    return (round or fight.round) not in fight.seats[actor.id].abilities


def count_ability(world: World, actor: Actor, round: int | None = None) -> None:
    if fight := world.fight_of(actor):
        seat = fight.seats[actor.id]
        seat.abilities = sorted({*seat.abilities, round or fight.round})[-2:]


def take_action(world: World, fight: Fight, actor: Actor, cost: Cost) -> None:
    """Count an action. One out of turn is accepted, with a note."""
    seat = fight.seats[actor.id]
    world.report_step("acted", fight, actor)
    if seat.done == fight.round:
        world.card.note(f"{actor.name} had already acted this round.")
    elif actor not in order_of(world).due(world, fight):
        world.card.note(f"Out of turn: this is {actor.name}'s action for the round.")
    earlier = seat.acts[1] if seat.acts[0] == fight.round else 0
    seat.acts = (fight.round, earlier + 1)
    # A seat stored without its forms is taken to have done the same before.
    seat.forms = [*(seat.forms[:earlier] or [[*cost.forms]] * earlier), [*cost.forms]]
    actions = actor.attacks if isinstance(actor, Npc) and cost.forms else 1
    unused = 0
    for _, extra in effects.parts(actor, Extra):
        fitting = sum(map(extra.fits, seat.forms))
        actions += extra.actions + min(extra.attacks, max(fitting - 1, 0))
        unused += max(extra.attacks + 1 - fitting, 0) if fitting else 0
    _check_forms(world, actor, cost, overreaches=seat.done != fight.round and seat.acts[1] > actions)
    if seat.acts[1] >= actions + unused:
        seat.done = fight.round
    else:
        world.card.note(f"{actor.name} may act again this turn.")


def _check_forms(world: World, actor: Actor, cost: Cost, *, overreaches: bool) -> None:
    """The turn that an extra attack holds open is for that kind of attack alone."""
    for effect, extra in effects.parts(actor, Extra):
        if extra.attacks and extra.forms and cost.forms and not extra.fits(cost.forms):
            limit = f"{effect.name} is for {listed(extra.forms, 'or')} attacks only"
            if overreaches and not world.by_gm:
                raise Refusal(f"{limit}, and {actor.name} has no other action left. Attack that way, or end the turn.")
            world.card.note(f"{limit}, and adds none to this one.")


def settle(world: World, fight: Fight) -> bool:
    """Close a group in which everyone has acted. A fight that is decided, or in which nobody can act, stays put.

    False: it changed nothing in the game.
    """
    defenders = len(fight.owed)
    if fallen := _drop_attacks(world, fight, lambda foe: not able(foe)):
        world.card.news.append(f"The attack of {listed(fallen)} is dropped.")
    if ending := decision(world, fight):
        _announce_last_blow(world, fight, ending)
    elif not waiting(world, fight) and _anyone_able(world, fight):
        advance(world, fight)
        return True
    return bool(fallen) or len(fight.owed) < defenders


def decision(world: World, fight: Fight) -> str:
    """Why the fight is over, if it is."""
    if won(world, fight):
        return "No foe is left standing."
    return "The whole party is down." if lost(world, fight) else ""


def _announce_last_blow(world: World, fight: Fight, ending: str) -> None:
    """The board says so too, but may have scrolled away."""
    fallen = {event.who for event in world.events if event.kind == "defeated"}
    if any(actor.name in fallen for actor in in_sight(seated(world, fight))):
        world.card.news.append(bold(ending))
        offer_end(world.card, fight)


def _anyone_able(world: World, fight: Fight) -> bool:
    return any(map(able, in_sight(seated(world, fight))))


def _drop_attacks(world: World, fight: Fight, of: Callable[[Actor], bool]) -> list[str]:
    """Gives the names of the attackers."""
    dropped: dict[str, None] = {}
    for victim, attackers in list(fight.owed.items()):
        for foe in filter(of, [foe for id in attackers if (foe := world.actor(id))]):
            world.report("dropped", foe, what=world.present(victim).name)
            dropped[foe.name] = None
            attackers.remove(foe.id)
            world.present(victim).facing[:] = [one for one in world.present(victim).facing if one.foe != foe.id]
        if not any(map(world.actor, attackers)):
            del fight.owed[victim]
    return list(dropped)


def advance(world: World, fight: Fight) -> None:
    """Close the group that is up, and open the next in which someone can act."""
    if fight.up == FOES:
        _drop_attacks(world, fight, lambda foe: True)
    _close(world, fight)
    _open(world, fight)


def catch_up(world: World, moment: str) -> bool:
    """Let turns pass until a fight is at that moment, with what is owed still owed. False if it never will be."""
    id, round, _ = moment.split(".")
    fight = next((fight for fight in world.fights if fight.id == id), None)
    if fight is None or fight.moment == moment:
        return False
    while fight.moment != moment and fight.round <= int(round):
        _close(world, fight)
    return fight.moment == moment


def _close(world: World, fight: Fight) -> None:
    order = order_of(world)
    for actor in order.due(world, fight):
        end_turn(world, fight, actor)
    places = order.groups(world, fight)
    keys = list(places)
    if order.rerolls and fight.up in places:
        later = keys[keys.index(fight.up) + 1 :]
    else:  # a turn list goes on with the first who has not acted
        later = [key for key in keys if any(fight.seats[actor.id].done != fight.round for actor in places[key])]
    if later:
        fight.up = later[0]
    else:
        _next_round(world, fight)
    _turns_come(world, fight)


def _turns_come(world: World, fight: Fight) -> None:
    due = (actor.id for actor in order_of(world).due(world, fight))
    endings.at_turn(world, fight, due, [*seated(world, fight), *world.party])


def _open(world: World, fight: Fight) -> None:
    last_round = fight.round + 1
    while not waiting(world, fight) and fight.round <= last_round and _anyone_able(world, fight):
        _close(world, fight)
    announce(world, fight)


def announce(world: World, fight: Fight) -> None:
    """Tell those who are up."""
    up = waiting(world, fight)
    if not up:
        return
    if fight.up == FOES and fight.launched:
        world.card.news.append(f"{bold(f'Round {fight.round}')}: {listed(a.name for a in up)} must defend.")
        world.card.offer("Defend", "defend", fight.moment, style="main")
        return
    who = "The foes" if fight.up == FOES else listed((actor.name for actor in up), most=6)
    are = "are" if fight.up == FOES or up[1:] else "is"
    world.card.news.append(f"{bold(f'Round {fight.round}')}: {who} {are} up.")
    for actor in up:
        if not has_order(world, fight, actor):
            world.card.pings |= dict.fromkeys(actor.players or world.game.gms, "your turn")
    if fight.up == FOES:
        offer_go(world.card, fight)
    elif any(actor.foe for actor in up):
        offer_moves(world.card, fight)
    elif any(actor.players and not has_order(world, fight, actor) for actor in up):
        world.card.offers.append(MY_TURN)  # the other buttons here are someone else's


def offer_end(card: Card, fight: Fight) -> None:
    card.offer("End the fight (GM)", "end_fight", fight.moment, style="main")


def offer_go(card: Card, fight: Fight, *, leads: bool = False) -> None:
    """It leads only on the board, since any other card may be a player's own."""
    card.offer("Go (GM)", "go", fight.moment, style="main" if leads else "plain")
    card.offer("Targets (GM)", "targets", fight.moment)
    offer_moves(card, fight)


def offer_moves(card: Card, fight: Fight) -> None:
    """Whether or not a foe has any, which players may not learn."""
    card.offer("Moves (GM)", "moves", fight.moment)


def _next_round(world: World, fight: Fight) -> None:
    for actor in seated(world, fight):
        end_turn(world, fight, actor)
        _age(world, actor)
        endings.at_rounds_end(world, fight, actor)
    clocks.pass_time(world, 1)
    fight.round += 1
    fight.launched = False
    fight.aims = {}
    fight.further_aims = {}
    fight.aimed_moves = {}
    fight.left = {id: seat for id, seat in fight.left.items() if seat.owes}
    order = order_of(world)
    if order.rerolls:
        order.roll(world, fight, seated(world, fight))
    fight.up = next(iter(order.groups(world, fight)), "")
    _remind(world, fight)


def _age(world: World, actor: Actor) -> None:
    with world.in_passing(actor):
        if line := effects.ended_line(actor, effects.age(world, actor, 1, fighting=True)):
            world.card.news.append(line)


def _remind(world: World, fight: Fight) -> None:
    """As the round opens, while there is still a choice to make."""
    for actor in filter(able, in_sight(seated(world, fight))):
        for effect, tick in effects.parts(actor, Tick):
            if tick.remind and fight.round % tick.every == 0:
                world.card.news.append(f"{actor.name} is {effect.name}. {tick.remind}")


def finish(world: World, fight: Fight) -> None:
    """End the fight. Its last round counts for those who had their turn in it."""
    for actor in seated(world, fight):
        if fight.seats[actor.id].done == fight.round:
            _age(world, actor)
        if ended := endings.at_scenes_end(world, actor):
            world.card.news.append(ended)
        actor.recent.exchanges = {}
        actor.facing = []
        standing_orders.drop_action(world.records, actor)
        if isinstance(actor, Npc):
            actor.recharging = {}
    if upkeep := Upkeep.find(world):
        upkeep.after_fight(world, seated(world, fight))
    world.records.drop(f"fight:{fight.channel}")
