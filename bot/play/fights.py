"""Starting a fight, changing who is in it, moving it on and ending it."""

from bot.play import npcs
from bot.play.marks import button
from bot.play.sitting import Sitting
from rules import checks, health
from rules.errors import Refusal
from rules.fights import foes, turns
from rules.fights.order import seated
from rules.state.actors import Actor, Npc
from rules.state.game import Fight
from rules.text import agreeing, bold, counted, listed


def _running(sitting: Sitting) -> Fight | None:
    return sitting.world.records.get(f"fight:{sitting.caller.channel}", Fight)


def fight_here(sitting: Sitting, moment: str = "", *, whole_round: bool = False) -> Fight:
    """This channel's fight, which must still be at the moment that a pressed button was made for."""
    fight = _running(sitting)
    if not moment:
        if fight is None:
            raise Refusal("There is no fight in this channel. The GM starts one with /init start.")
        return fight
    fight_id, round, _ = moment.split(".")
    if fight is None or fight.id != fight_id:
        raise Refusal("That fight is over.")
    if int(round) != fight.round:
        raise Refusal(f"That was round {round}. The fight has moved on: use the board.")
    if moment != fight.moment and not whole_round:
        raise Refusal("That was an earlier turn. The fight has moved on: use the board.")
    return fight


def _tell_gm(sitting: Sitting, entering: list[Npc], news: str) -> None:
    sitting.card.say(news, *npcs.describe(sitting.world, entering))
    if entering:
        sitting.for_gm_only(news)


def start(sitting: Sitting, typed_foes: str, who: str) -> None:
    sitting.require_gm("start a fight")
    world = sitting.world
    if _running(sitting):
        raise Refusal("A fight is already running here. /init add brings more foes, and /init end ends it.")
    party, entering = turns.party_side(world, who), foes.read(world, typed_foes)
    everyone = list({actor.id: actor for actor in (*party, *entering)}.values())
    if not everyone:
        raise Refusal("There is nobody to fight. Name some foes, such as foes:5 goblin 1, ogre 4.")
    turns.start(world, sitting.caller.channel, everyone)
    opposition = listed(foes.roll_call(actor for actor in everyone if actor.foe), most=4)
    _tell_gm(sitting, entering, bold("A fight begins") + (f" against {opposition}" if opposition else ""))


def add(sitting: Sitting, typed_foes: str) -> None:
    sitting.require_gm("add foes")
    fight, entering = fight_here(sitting), foes.read(sitting.world, typed_foes)
    if not entering:
        raise Refusal("Name some foes, such as foes:2 wolf 2.")
    turns.join(sitting.world, fight, [*entering])
    newcomers = listed(map(bold, foes.roll_call(entering)), most=4)
    _tell_gm(sitting, entering, f"{newcomers} {'join' if entering[1:] else 'joins'} the fight")


def join(sitting: Sitting, who: str) -> None:
    world, fight, joining = sitting.world, fight_here(sitting), sitting.subjects(who)
    turns.join(world, fight, joining)
    rolls = {roll.character: roll for roll in world.rolls}
    for actor in joining:
        arrival = f"{bold(actor.name)} joins the fight"
        if (made := rolls.get(actor.name)) and not made.veiled:
            sitting.card.say(f"{arrival} with initiative {bold(made.total)}", *checks.explain(made))
        else:
            sitting.card.say(arrival)


def in_fight(fight: Fight, actors: list[Actor]) -> list[Actor]:
    if absent := [actor.name for actor in actors if actor.id not in fight.seats]:
        raise Refusal(f"{agreeing(absent, 'is', 'are')} not in this fight. /init join adds a character.")
    return actors


def remove(sitting: Sitting, who: str) -> None:
    fight = fight_here(sitting)
    leaving = in_fight(fight, sitting.subjects(who))
    for actor in leaving:
        turns.leave(sitting.world, fight, actor)
    sitting.card.say(f"{agreeing((bold(actor.name) for actor in leaving), 'leaves', 'leave')} the fight")


def set_initiative(sitting: Sitting, who: str, total: int) -> None:
    sitting.require_gm("set initiative")
    world, fight = sitting.world, fight_here(sitting)
    placed = in_fight(fight, world.find_all(who))
    for actor in placed:
        world.system.order.place(world, fight, actor, total)
    sitting.card.say(f"Initiative for {listed(bold(actor.name) for actor in placed)}: {bold(total)}")


@button("next")
def close_group(sitting: Sitting, moment: str = "") -> None:
    sitting.require_gm("move the fight on; players press Done")
    world, fight = sitting.world, fight_here(sitting, moment)
    skipped = [actor.name for actor in turns.waiting(world, fight)]
    turns.advance(world, fight)
    sitting.card.say(f"The GM moves on{f', past {listed(skipped, most=4)}' if skipped else ''}")
    sitting.card.tone = "quiet"


def show_board(sitting: Sitting) -> None:
    fight_here(sitting)
    sitting.repost_board, sitting.card.tone = True, "quiet"
    sitting.card.say("The board is below.")


def remember_board(sitting: Sitting, channel: int, message: int) -> None:
    sitting.world.meta.boards[channel] = message


@button("end_fight")
def end(sitting: Sitting, moment: str = "") -> None:
    sitting.require_gm("end the fight")
    world, fight = sitting.world, fight_here(sitting, moment)
    everyone = seated(world, fight)
    turns.finish(world, fight)
    sitting.card.say(f"{bold('The fight ends')} after {counted(fight.round, 'round')}")
    if fallen := [actor.name for actor in everyone if actor.foe and actor.down]:
        sitting.card.say(f"Defeated: {listed(fallen)}")
        sitting.card.offer("Clear the defeated", "clear_defeated")
    sitting.card.say(*(health.report(world, actor).rstrip(".") for actor in everyone if not actor.foe))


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
