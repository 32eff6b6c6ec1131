"""A turn in a fight: the board's buttons for the players, and for the foes."""

from bot.play import acting
from bot.play.fights import fight_here, in_fight
from bot.play.marks import button, reads
from bot.play.sitting import BY_GM, Sitting
from rules.card import Blank, Form
from rules.errors import Refusal
from rules.fights import aims, turns
from rules.fights.order import FOES, seated
from rules.requests import Request
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.systems.intrigue import actions, defense, foes_turn
from rules.text import agreeing, bold, listed

LONGEST_PROPOSAL = 900  # of the 1,000 characters that a form's blank holds


def _own(sitting: Sitting, fight: Fight) -> list[Actor]:
    """The caller's combatants. A GM with none of their own up means the NPCs that are."""
    up = turns.waiting(sitting.world, fight)
    own = [actor for actor in seated(sitting.world, fight) if sitting.caller.user in actor.players]
    if sitting.is_gm and not any(actor in up for actor in own):
        own = [actor for actor in up if not actor.players] or own
    if not own:
        way = "Use who or as to act for one." if sitting.is_gm else "/init join adds yours."
        raise Refusal(f"You have no character in this fight. {way}")
    return own


def _to_act(sitting: Sitting, fight: Fight, who: str = "") -> list[Actor]:
    """Those named or, of the caller's own, those who are up. Out of turn, any who have yet to act."""
    up = sitting.world.system.order.due(sitting.world, fight)
    own = in_fight(fight, sitting.subjects(who)) if who else _own(sitting, fight)
    meant = own if who else [actor for actor in own if actor in up] or own
    left = [actor for actor in meant if fight.seats[actor.id].done != fight.round]
    if not left:
        raise Refusal(f"{agreeing((actor.name for actor in meant), 'has', 'have')} already acted this round.")
    return left


@button("wait")
def wait(sitting: Sitting, moment: str = "", who: str = "") -> None:
    world, fight = sitting.world, fight_here(sitting, moment)
    waiting = _to_act(sitting, fight, who)
    for actor in waiting if who else waiting[:1]:
        sitting.card.say(f"{bold(actor.name)} waits {world.system.order.wait(world, fight, actor)}")
    sitting.card.tone = "quiet"


@button("done")
def done(sitting: Sitting, moment: str = "", who: str = "") -> None:
    fight = fight_here(sitting, moment)
    own = _to_act(sitting, fight, who)
    for actor in own:
        turns.end_turn(sitting.world, fight, actor)
    sitting.card.say(f"{listed((bold(actor.name) for actor in own), most=4)} {'are' if own[1:] else 'is'} done")
    sitting.card.tone = "quiet"


@button("attack")
def attack(sitting: Sitting, moment: str) -> None:
    own = _to_act(sitting, fight_here(sitting, moment))
    acting.attempt(sitting, next(filter(turns.able, own), own[0]), Request(kind="attack"))


@button("break_free")
def break_free(sitting: Sitting, actor_id: str, hold_id: str) -> None:
    world = sitting.world
    actor = sitting.control(world.present(actor_id))
    if hold_id not in actor.effects:
        raise Refusal(f"{actor.name} is free of that already.")
    if (fight := world.fight_of(actor)) and fight.seats[actor.id].done == fight.round:
        raise Refusal(f"{actor.name} has already acted this round, and breaking free takes an action.")
    acting.attempt(sitting, actor, Request(kind="check", what=actions.BREAK_FREE))


def _foes_up(sitting: Sitting, moment: str) -> Fight:
    sitting.require_gm("run the foes' turn")
    fight = fight_here(sitting, moment)
    if fight.up != FOES:
        raise Refusal("The foes are not up. /init next closes the group that is.")
    if fight.launched:
        raise Refusal("The foes have attacked this round. Defend rolls for the absent, and Next drops the attacks.")
    return fight


@button("go")
def go(sitting: Sitting, moment: str = "", attacks: str = "") -> None:
    fight = _foes_up(sitting, moment)
    aims.read(sitting.world, fight, attacks)
    foes_turn.go(sitting.world, fight)


@button("targets")
@reads
def targets_form(sitting: Sitting, moment: str) -> None:
    world = sitting.world
    victims = aims.proposed(world, _foes_up(sitting, moment))
    proposal = ", ".join(f"{world.present(foe).name} > {victim.name}" for foe, victim in victims.items())
    shown = proposal if len(proposal) <= LONGEST_PROPOSAL else ""
    blank = Blank("attacks", "Foe > target, or foe > nobody", shown, "Goblin > Wren, Ogre > nobody")
    sitting.reply.form = Form("Choose targets, and go", "go", (moment,), [blank])


@button("defend")
def defend(sitting: Sitting, moment: str) -> None:
    """All of one player's defenses. A GM who owes none rolls for everyone who is left."""
    # An undone defense is owed again even after the foes' turn has closed, so the whole round will do.
    world, fight = sitting.world, fight_here(sitting, moment, whole_round=True)
    owing = [world.present(id) for id in fight.owed]
    own = [victim for victim in owing if sitting.caller.user in victim.players]
    victims = own or (owing if sitting.is_gm else [])
    if not victims:
        raise Refusal("No attack is waiting on you.")
    if len(victims) == 1:
        acting.attempt(sitting, victims[0], Request(kind="defense", opponents=list(fight.owed[victims[0].id])))
        return
    for victim in victims:  # Fix redoes one character's roll, so a card with several has only Undo
        defense.defend(world, victim, foes_turn.owed_request(fight, victim))
    if not own:
        sitting.card.footer.append(BY_GM)
