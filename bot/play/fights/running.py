"""Starting a fight, changing who is in it, moving it on and ending it."""

from bot.play.characters import npcs
from bot.play.core import lurkers
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from rules.actors import health
from rules.base import names
from rules.base.card_parts import Outcome
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import agreeing, bold, counted, large, listed, shortened
from rules.fights import board, foes, turns
from rules.fights.order import in_sight, order_of, seated
from rules.rolls import checks
from rules.state.actors import Actor, Npc
from rules.state.events import Event
from rules.state.game import Fight

LONGEST_TITLE = 100


def _running(context: Context) -> Fight | None:
    return context.world.records.get(f"fight:{context.caller.channel}", Fight)


def fight_here(context: Context, moment: str = "", *, whole_round: bool = False) -> Fight:
    """This channel's fight, which must still be at the moment that a pressed button was made for."""
    fight = _running(context)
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


def _tell_gm(context: Context, entering: list[Npc], news: str) -> None:
    """Of hidden ones, the table hears nothing."""
    world = context.world
    hidden = [actor for actor in (*entering, *world.singled_out.values()) if actor.concealed]
    world.singled_out.clear()
    context.card.say(news, *npcs.describe(world, entering))
    if hidden:
        way = (
            "Go makes its attack too, unless Targets says nobody"
            if world.has(Feature.FOES_TURN)
            else "It is passed over"
        )
        context.card.note(f"Hidden: {listed(foes.roll_call(hidden))}. {way}. An attack or /npc reveal shows it.")
    if entering or hidden:
        context.for_gm_only(news)


def start(context: Context, typed_foes: str, who: str) -> None:
    context.require_gm("start a fight")
    world = context.world
    if _running(context):
        raise Refusal("A fight is already running here. /init add brings more foes, and /init end ends it.")
    party, entering = turns.party_side(world, who), foes.read(world, typed_foes)
    everyone = list({actor.id: actor for actor in (*party, *entering)}.values())
    if not everyone:
        raise Refusal("There is nobody to fight. Name some foes, such as foes:5 goblin 1, ogre 4.")
    turns.start(world, context.caller.channel, everyone)
    opposition = listed(foes.roll_call(actor for actor in in_sight(everyone) if actor.foe), most=4)
    _tell_gm(context, entering, bold("A fight begins") + (f" against {opposition}" if opposition else ""))


def add(context: Context, typed_foes: str) -> None:
    context.require_gm("add foes")
    fight, entering = fight_here(context), foes.read(context.world, typed_foes)
    if not entering:
        raise Refusal("Name some foes, such as foes:2 wolf 2.")
    turns.join(context.world, fight, [*entering])
    seen = in_sight(entering)
    newcomers = listed(map(bold, foes.roll_call(seen)), most=4)
    _tell_gm(context, entering, f"{newcomers} {'join' if seen[1:] else 'joins'} the fight" if seen else "")


def join(context: Context, who: str) -> None:
    world, fight, joining = context.world, fight_here(context), context.subjects(who)
    turns.join(world, fight, joining)
    rolls = {roll.character: roll for roll in world.rolls}
    for actor in joining:
        arrival = f"{bold(actor.name)} joins the fight"
        if (made := rolls.get(actor.name)) and not made.veiled:
            context.card.say_and_log(f"{arrival} with initiative {bold(made.total)}")
            context.card.say(*checks.explain(made))
        else:
            context.card.say_and_log(arrival)


def in_fight(fight: Fight, actors: list[Actor]) -> list[Actor]:
    if absent := [actor.name for actor in actors if actor.id not in fight.seats]:
        raise Refusal(f"{agreeing(absent, 'is', 'are')} not in this fight. /init join adds a character.")
    return actors


def remove(context: Context, who: str) -> None:
    fight = fight_here(context)
    leaving = in_fight(fight, context.subjects(who))
    for actor in leaving:
        turns.leave(context.world, fight, actor)
    context.card.say(f"{agreeing((bold(actor.name) for actor in leaving), 'leaves', 'leave')} the fight")


def set_initiative(context: Context, who: str, total: int, keep: bool = False) -> None:
    context.require_gm("set initiative")
    world, fight = context.world, fight_here(context)
    placed = in_fight(fight, world.find_all(who))
    for actor in placed:
        fight.seats[actor.id].kept = keep
        order_of(world).place(world, fight, actor, total)
    whose = listed(bold(actor.name) for actor in placed)
    context.card.say(f"Initiative for {whose}: {bold(total)}{', every round' if keep else ''}")


@button("next")
def close_group(context: Context, moment: str = "") -> None:
    context.require_gm("move the fight on; players press Done")
    world, fight = context.world, fight_here(context, moment)
    skipped = [actor.name for actor in in_sight(turns.waiting(world, fight))]
    world.report_step("moved_on", fight, what=fight.up)
    turns.advance(world, fight)
    context.card.say(f"The GM moves on{f', past {listed(skipped, most=4)}' if skipped else ''}")
    context.card.tone = "quiet"


@button("foe_stats")
@reads
def foe_stats(context: Context) -> None:
    context.require_gm("see the foes' numbers")
    context.card.private = True
    board.draw_for_gm(context.world, fight_here(context), context.card)


def show_board(context: Context) -> Result:
    fight_here(context)
    context.card.tone = "quiet"
    context.card.say("The board is below.")
    return Result(repost_board=True)


def remember_board(context: Context, channel: int, message: int) -> None:
    context.world.meta.boards[channel] = message


def endable(context: Context) -> dict[str, Fight]:
    """For a GM: the game's fights, each called after those who are in it."""
    found = {}
    for fight in context.world.fights if context.is_gm else []:
        fighters = listed((actor.name for actor in in_sight(seated(context.world, fight))), most=3)
        found[shortened(fighters, LONGEST_TITLE) or f"Fight {fight.id}"] = fight
    return found


def _fight_to_end(context: Context, typed: str) -> Fight:
    """The one named, or else the one here, or else the only one."""
    fights = endable(context)
    if typed:
        return names.find(typed, fights.items(), "fight")
    if fights and not _running(context):
        if len(fights) > 1:
            raise Refusal(f"There is no fight in this channel. Name one with the fight option: {'; '.join(fights)}.")
        return next(iter(fights.values()))
    return fight_here(context)


@button("end_fight")
def end(context: Context, moment: str = "", which: str = "") -> Result:
    context.require_gm("end the fight")
    world, fight = context.world, fight_here(context, moment) if moment else _fight_to_end(context, which)
    everyone = in_sight(seated(world, fight))
    ending = "won" if turns.won(world, fight) else "lost" if turns.lost(world, fight) else "broken off"
    opposition = listed(foes.roll_call(actor for actor in everyone if actor.foe), most=4)
    world.events.append(Event(kind="fought", who=opposition, amount=fight.round, what=ending))
    warnings = lurkers.warnings(world, fight, "To fight on, Undo, and then attack with it or use /npc reveal.")
    turns.finish(world, fight)
    after = f"after {counted(fight.round, 'round')}"
    context.card.say(f"{bold('The fight ends')} {after}")
    context.card.outcome = Outcome([*context.card.lines], "", [large(f"🏁 The fight ends {after}")])
    if fallen := [actor.name for actor in everyone if actor.foe and actor.down]:
        context.card.say_and_log(f"Defeated: {listed(fallen)}")
        context.card.offer("Clear the defeated from the NPC list", "clear_defeated")
    for actor in everyone:
        if not actor.foe:
            context.card.say(f"{health.meter(world, actor)} {health.report(world, actor).rstrip('.')}".strip())
    if fight.channel != context.caller.channel:  # which may be more private than this one
        context.card.say(*context.card.news)
        context.card.news, context.card.pings = [], {}
        context.for_gm_only()
    return Result(follow_ups=warnings)


@button("clear_defeated")
def clear_defeated(context: Context) -> None:
    context.require_gm("remove NPCs")
    fallen = [npc for npc in context.world.npcs if npc.foe and npc.down and not context.world.fight_of(npc)]
    if not fallen:
        raise Refusal("No defeated foe is left to clear.")
    for npc in fallen:
        context.world.remove(npc)
    context.card.say(f"Removed {listed(npc.name for npc in fallen)}")
    context.for_gm_only()
