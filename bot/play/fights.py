"""Running a fight. A board's buttons carry the moment that they were made for."""

from bot.play import acting, npcs
from bot.play.marks import button, reads
from bot.play.sitting import Sitting
from rules import health
from rules.card import Blank, Form
from rules.errors import Refusal
from rules.fights import foes, turns
from rules.fights.order import FOES, seated
from rules.requests import Request
from rules.state.actors import Actor, Npc
from rules.state.game import Fight
from rules.systems.intrigue import defense, foes_turn
from rules.text import bold, counted, listed


def _here(sitting: Sitting) -> Fight | None:
    return sitting.world.records.get(f"fight:{sitting.caller.channel}", Fight)


def _fight(sitting: Sitting, moment: str = "") -> Fight:
    fight = _here(sitting)
    if moment and (fight is None or fight.id != moment.split(".")[0]):
        raise Refusal("That fight is over.")
    if fight is None:
        raise Refusal("There is no fight in this channel. The GM starts one with /init start.")
    if moment and moment != fight.moment:
        then = int(moment.split(".")[1])
        when = f"round {then}" if then != fight.round else "an earlier turn"
        raise Refusal(f"That was {when}. The fight has moved on: use the board.")
    return fight


def _tell_gm(sitting: Sitting, entering: list[Npc], news: str) -> None:
    sitting.card.say(news, *npcs.describe(sitting.world, entering))
    if entering:
        sitting.for_gm_only(news)


def start(sitting: Sitting, typed_foes: str, who: str) -> None:
    sitting.require_gm("start a fight")
    world = sitting.world
    if _here(sitting):
        raise Refusal("A fight is already running here. /init add brings more foes, and /init end ends it.")
    party = world.find_all(who) if who else [c for c in world.party if not world.fight_of(c) and not c.dead]
    ids = {actor.id for actor in party}
    allies = [npc for npc in world.npcs if npc.summoner in ids and not npc.down and not world.fight_of(npc)]
    entering = foes.read(world, typed_foes)
    everyone = list({actor.id: actor for actor in (*party, *allies, *entering)}.values())
    if not everyone:
        raise Refusal("There is nobody to fight. Name some foes, such as foes:5 goblin 1, ogre 4.")
    turns.start(world, sitting.caller.channel, everyone)
    _tell_gm(
        sitting,
        entering,
        bold("A fight begins") + (f" against {listed((npc.name for npc in entering), most=4)}" if entering else ""),
    )


def add(sitting: Sitting, typed_foes: str) -> None:
    sitting.require_gm("add foes")
    fight, entering = _fight(sitting), foes.read(sitting.world, typed_foes)
    if not entering:
        raise Refusal("Name some foes, such as foes:2 wolf 2.")
    turns.join(sitting.world, fight, [*entering])
    _tell_gm(
        sitting,
        entering,
        f"{listed((bold(npc.name) for npc in entering), most=4)} join{'' if entering[1:] else 's'} the fight",
    )


def join(sitting: Sitting, who: str) -> None:
    fight, joining = _fight(sitting), sitting.subjects(who)
    turns.join(sitting.world, fight, joining)
    for actor in joining:
        total = fight.seats[actor.id].total
        sitting.card.say(
            f"{bold(actor.name)} joins the fight{'' if total is None else f' with initiative {bold(total)}'}"
        )


def _seated(sitting: Sitting, fight: Fight, actors: list[Actor]) -> list[Actor]:
    if absent := [actor.name for actor in actors if actor.id not in fight.seats]:
        raise Refusal(
            f"{listed(absent)} {'are' if absent[1:] else 'is'} not in this fight. /init join adds a character."
        )
    return actors


def remove(sitting: Sitting, who: str) -> None:
    fight = _fight(sitting)
    leaving = _seated(sitting, fight, sitting.subjects(who))
    for actor in leaving:
        sitting.world.unseat(actor)
    sitting.card.say(f"{listed(bold(actor.name) for actor in leaving)} leave{'' if leaving[1:] else 's'} the fight")


def set_initiative(sitting: Sitting, who: str, total: int) -> None:
    sitting.require_gm("set initiative")
    world, fight = sitting.world, _fight(sitting)
    placed = _seated(sitting, fight, world.find_all(who))
    for actor in placed:
        world.system.order.place(world, fight, actor, total)
    sitting.card.say(f"Initiative for {listed(bold(actor.name) for actor in placed)}: {bold(total)}")


@button("next")
def close_group(sitting: Sitting, moment: str = "") -> None:
    sitting.require_gm("move the fight on; players press Done")
    world, fight = sitting.world, _fight(sitting, moment)
    skipped = [actor.name for actor in turns.waiting(world, fight)]
    turns.advance(world, fight)
    sitting.card.say(f"The GM moves on{f', past {listed(skipped, most=4)}' if skipped else ''}")
    sitting.card.tone = "quiet"


def _own(sitting: Sitting, fight: Fight, who: str = "") -> list[Actor]:
    """The caller's combatants who have yet to act, those who are up first. A GM with none means whoever is up."""
    world = sitting.world
    up = turns.waiting(world, fight)
    own = (
        _seated(sitting, fight, sitting.subjects(who))
        if who
        else [a for a in seated(world, fight) if sitting.caller.user in a.players]
    )
    if sitting.is_gm and not who and not any(actor in up for actor in own):
        own = [actor for actor in up if not actor.players] or own
    if not own:
        raise Refusal(
            "You have no character in this fight. "
            + ("Use who or as to act for one." if sitting.is_gm else "/init join adds yours.")
        )
    left = [actor for actor in own if fight.seats[actor.id].done != fight.round]
    if not left:
        raise Refusal(f"{listed(actor.name for actor in own)} {'have' if own[1:] else 'has'} already acted this round.")
    return [actor for actor in left if actor in up] or left


@button("wait")
def wait(sitting: Sitting, moment: str = "", who: str = "") -> None:
    fight = _fight(sitting, moment)
    actor = _own(sitting, fight, who)[0]
    sitting.card.say(f"{bold(actor.name)} waits {sitting.world.system.order.wait(sitting.world, fight, actor)}")
    sitting.card.tone = "quiet"


@button("done")
def done(sitting: Sitting, moment: str = "", who: str = "") -> None:
    fight = _fight(sitting, moment)
    own = _own(sitting, fight, who)
    for actor in own:
        turns.end_turn(sitting.world, fight, actor)
    sitting.card.say(f"{listed((bold(actor.name) for actor in own), most=4)} {'are' if own[1:] else 'is'} done")
    sitting.card.tone = "quiet"


@button("attack")
def attack(sitting: Sitting, moment: str) -> None:
    own = _own(sitting, _fight(sitting, moment))
    acting.attempt(sitting, next(filter(turns.able, own), own[0]), Request(kind="attack"))


def _foes_up(sitting: Sitting, moment: str) -> Fight:
    sitting.require_gm("run the foes' turn")
    fight = _fight(sitting, moment)
    if fight.up != FOES:
        raise Refusal("The foes are not up. /init next closes the group that is.")
    if fight.launched:
        raise Refusal("The foes have attacked this round. Defend rolls for the absent, and Next drops the attacks.")
    return fight


@button("go")
def go(sitting: Sitting, moment: str = "", attacks: str = "") -> None:
    fight = _foes_up(sitting, moment)
    foes.aim(sitting.world, fight, attacks)
    foes_turn.go(sitting.world, fight)


@button("targets")
@reads
def targets_form(sitting: Sitting, moment: str) -> None:
    pairs = foes.proposed(sitting.world, _foes_up(sitting, moment))
    listed_now = ", ".join(f"{foe.name} > {victim.name}" for foe, victim in pairs)
    blank = Blank(
        "attacks",
        "Foe > target, or foe > nobody",
        listed_now if len(listed_now) <= 900 else "",
        "Goblin > Wren, Ogre > nobody",
    )
    sitting.reply.form = Form("Choose targets, and go", "go", (moment,), [blank])


@button("defend")
def defend(sitting: Sitting, moment: str) -> None:
    """All of one player's defenses. A GM who owes none rolls for everyone who is left."""
    world, fight = sitting.world, _fight(sitting, moment)
    owing = [world.present(id) for id in fight.owed]
    own = [victim for victim in owing if sitting.caller.user in victim.players] or (owing if sitting.is_gm else [])
    if not own:
        raise Refusal("No attack is waiting on you.")
    if not own[1:]:
        acting.attempt(sitting, own[0], Request(kind="defense", opponents=list(fight.owed[own[0].id])))
        return
    for victim in own:
        defense.defend(world, victim, foes_turn.owed_request(fight, victim))
    if any(sitting.caller.user not in victim.players for victim in own):
        sitting.card.footer.append("Rolled by the GM")


def show_board(sitting: Sitting) -> None:
    _fight(sitting)
    sitting.repost_board = sitting.card.private = True
    sitting.card.say("The board is below.")


def remember_board(sitting: Sitting, channel: int, message: int) -> None:
    sitting.world.meta.boards[channel] = message


@button("end_fight")
def end(sitting: Sitting, moment: str = "") -> None:
    sitting.require_gm("end the fight")
    world, fight = sitting.world, _fight(sitting, moment)
    everyone = seated(world, fight)
    world.records.drop(f"fight:{fight.channel}")
    sitting.card.say(f"{bold('The fight ends')} after {counted(fight.round, 'round')}")
    if fallen := [actor.name for actor in everyone if actor.foe and actor.down]:
        sitting.card.say(f"Defeated: {listed(fallen)}")
        sitting.card.offer("Clear the defeated", "clear_defeated")
    sitting.card.say(*(health.report(world, actor) for actor in everyone if not actor.foe))
    for actor in everyone:
        for effect in actor.effects.values():
            effect.fresh = False


@button("clear_defeated")
def clear_defeated(sitting: Sitting) -> None:
    sitting.require_gm("remove NPCs")
    fallen = [npc for npc in sitting.world.npcs if npc.foe and npc.down and not sitting.world.fight_of(npc)]
    if not fallen:
        raise Refusal("No defeated foe is left to clear.")
    for npc in fallen:
        sitting.world.remove(npc)
    sitting.card.say(f"Removed {listed(npc.name for npc in fallen)}")
    sitting.for_gm_only()
