"""The GM's side of the foes' turn: a private view of what they will do, its menus and its form, and Go."""

from collections import Counter

from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.play.fights.running import fight_here
from bot.play.rolls import offers
from rules.base.card import Blank, Choice, Form, Menu
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import bold, listed
from rules.content.moves import Move
from rules.fights import aims, moves, order_lists
from rules.fights.aims import Strike
from rules.fights.order import FOES, in_sight, order_of, seated
from rules.state.actors import Npc
from rules.state.game import Fight
from rules.state.world import World

LONGEST_PROPOSAL = 900  # of the 1,000 characters that a form's blank holds
# In a menu's value, in place of a move's name. No name is empty or starts with a space.
_PLAIN, _HOLD = "", " hold"
_WHOLE_PARTY = "all"


def _foes_up(context: Context, moment: str) -> Fight:
    context.require_gm("run the foes' turn")
    fight = fight_here(context, moment)
    due = order_of(context.world).due(context.world, fight)
    if fight.up != FOES and not any(foe in due for foe in aims.ready(context.world, fight)):
        raise Refusal("The foes are not up. /init next closes the group that is.")
    if fight.up == FOES and fight.launched:
        raise Refusal("The foes have attacked this round. Defend rolls for the absent, and Next drops the attacks.")
    return fight


@button("go")
def go(context: Context, moment: str = "", attacks: str = "") -> None:
    world, fight = context.world, _foes_up(context, moment)
    aims.read(world, fight, attacks)
    moves.Moves.of(world).foes_go(world, fight)
    context.card.apart = bool(attacks) and any(actor.concealed for actor in seated(world, fight))
    context.card.offers += offers.for_moves(world)


@button("targets")
@reads
def targets_form(context: Context, moment: str) -> Result:
    world, fight = context.world, _foes_up(context, moment)
    plans = aims.planned(world, fight)
    proposal = ", ".join(
        order_lists.written(foe, strike.move, strike.victims)
        for foe in aims.ready(world, fight)
        for strike in _as_orders(fight, foe, plans[foe.id])
    )
    shown = proposal if len(proposal) <= LONGEST_PROPOSAL else ""
    blank = Blank("attacks", "Foe > target, or foe: move > targets", shown, "Dragon: Bite > Wren, Ogre > nobody")
    return Result(form=Form("Choose targets, and go", "go", (moment,), [blank]))


def _as_orders(fight: Fight, foe: Npc, strikes: list[Strike]) -> list[Strike]:
    """The shortest list that gives these attacks."""
    if not strikes:
        return [Strike(None, [])] if foe.id in fight.aims else []
    if len(strikes) < aims.attacks_left(fight, foe) and moves.repeats(strikes[-1].move):
        return [*strikes, Strike(None, [])]
    alike = all(strike == strikes[0] for strike in strikes)
    return strikes[:1] if alike and moves.repeats(strikes[0].move) else strikes


@button("moves")
@reads
def show(context: Context, moment: str) -> None:
    _draw(context, _foes_up(context, moment), "")


@button("pick_foe")
@reads
def pick_foe(context: Context, moment: str, _page: str, foe_id: str) -> Result:
    _draw(context, _foes_up(context, moment), foe_id)
    return Result(replaces=True)


@button("pick_move")
def pick_move(context: Context, moment: str, picked: str) -> Result:
    world, fight = context.world, _foes_up(context, moment)
    foe_id, _, name = picked.partition(":")
    foe = _still_up(world, fight, foe_id)
    move = None if name in (_PLAIN, _HOLD) else moves.find(foe, name)
    return _order(context, fight, foe, Strike(move, [] if name == _HOLD else aims.likely(world, fight, foe, move)))


@button("pick_targets")
def pick_targets(context: Context, moment: str, foe_id: str, *ids: str) -> Result:
    world, fight = context.world, _foes_up(context, moment)
    foe = _still_up(world, fight, foe_id)
    everyone = moves.opponents(world, foe) if _WHOLE_PARTY in ids else []
    victims = [actor for actor in seated(world, fight) if actor.id in ids or actor in everyone]
    return _order(context, fight, foe, Strike(_first_move(aims.planned(world, fight)[foe.id]), victims))


def _still_up(world: World, fight: Fight, id: str) -> Npc:
    if foe := next((foe for foe in aims.ready(world, fight) if foe.id == id), None):
        return foe
    raise Refusal("That foe has no turn left to take. Press Moves again.")


def _first_move(strikes: list[Strike]) -> Move | None:
    return strikes[0].move if strikes else None


def _order(context: Context, fight: Fight, foe: Npc, strike: Strike) -> Result:
    aims.give(context.world, fight, foe, [strike])
    _draw(context, fight, foe.id)
    context.card.summary = f"Orders: {order_lists.written(foe, strike.move, strike.victims)}"
    context.for_gm_only()
    return Result(replaces=True, undo="command")


def _draw(context: Context, fight: Fight, chosen_id: str) -> None:
    world, card, moment = context.world, context.card, fight.moment
    up, plans = aims.ready(world, fight), aims.planned(world, fight)
    card.private, card.title = True, f"The foes' turn (round {fight.round})"
    card.say(*(f"{bold(foe.name)}: {_intent(world, fight, foe, plans[foe.id])}" for foe in up))
    card.offer("Go", "go", moment, style="main")
    card.offer("Targets as text", "targets", moment)
    if not up:
        card.say("No foe has a turn left to take.")
        return
    chosen = max(up, key=lambda foe: (foe.id == chosen_id, bool(foe.moves)))
    card.sections.append((f"{chosen.name}'s moves", "\n".join(moves.describe(world, chosen))))
    card.menus.append(Menu("Choose a move…", "pick_move", (moment,), _move_choices(world, chosen, up)))
    card.menus.append(_target_menu(world, fight, chosen, _first_move(plans[chosen.id])))
    if up[1:]:
        card.paged_menu("Another foe…", "pick_foe", (moment,), [Choice(f"Orders for {foe.name}", foe.id) for foe in up])


def _intent(world: World, fight: Fight, foe: Npc, strikes: list[Strike]) -> str:
    said = Counter(
        f"{strike.move.name if strike.move else order_lists.PLAIN} → {listed(one.name for one in strike.victims)}"
        for strike in strikes
    )
    idle = "tries to break free" if aims.struggle(fight, foe) else "holds back"
    return "; ".join(line + (f" ({times} times)" if times > 1 else "") for line, times in said.items()) or idle


def _move_choices(world: World, chosen: Npc, up: list[Npc]) -> list[Choice]:
    """All that one foe can do and then, as far as there is room, the others' moves."""

    def ready(foe: Npc) -> list[Choice]:
        usable = [move for move in foe.moves if moves.is_ready(foe, move)]
        return [Choice(f"{foe.name}: {m.name}", f"{foe.id}:{m.name}", moves.gist(world, foe, m)) for m in usable]

    plain = [Choice(f"{chosen.name}: plain attack", f"{chosen.id}:{_PLAIN}")] if world.has(Feature.ATTACKS) else []
    own = [*ready(chosen), *plain, Choice(f"{chosen.name}: hold back", f"{chosen.id}:{_HOLD}")]
    return own + [choice for foe in up if foe is not chosen for choice in ready(foe)]


def _target_menu(world: World, fight: Fight, foe: Npc, move: Move | None) -> Menu:
    standing = [actor for actor in in_sight(seated(world, fight)) if actor is not foe and not actor.down]
    choices = [Choice(actor.name, actor.id) for actor in sorted(standing, key=lambda actor: actor.foe)]
    most = moves.reach(move) * (max(aims.attacks_left(fight, foe), 1) if moves.repeats(move) else 1)
    if most >= len(moves.opponents(world, foe)) > 1:
        choices.insert(0, Choice("The whole party", _WHOLE_PARTY))
    prompt = f"{foe.name}'s {'targets' if most > 1 else 'target'}…"
    return Menu(prompt, "pick_targets", (fight.moment, foe.id), choices, most)
