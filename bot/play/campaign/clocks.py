"""`/clock`. Only a GM changes one."""

from bot.play.core import meeting
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.campaign import clocks
from rules.campaign.clocks import Clock
from rules.content import amounts


def _tell(context: Context, clock: Clock) -> None:
    card = context.card
    card.say(clocks.drawn(clock))
    card.summary = f"The clock {clock.name} is at {clock.filled}/{clock.size}"
    if clock.filled < clock.size:
        card.offer("Tick", "clock_tick", clock.id)
    if clock.hidden:
        context.for_gm_only()
        card.offer("Reveal", "clock_reveal", clock.id)


def add(context: Context, name: str, size: int, hidden: bool | None = None, every: str = "") -> None:
    context.require_gm("start a clock")
    is_new = not names.same(name, ((clock.name, clock) for clock in clocks.each(context.world)))
    backstage = hidden is None and is_new and meeting.is_backstage(context)
    context.do(_start, name, size, backstage or hidden, every)


def _start(context: Context, name: str, size: int, hidden: bool | None, every: str) -> None:
    _tell(context, clocks.start(context.world, name, size, hidden=hidden, every=every))


def tick(context: Context, name: str, change: str = "+1") -> None:
    context.require_gm("tick a clock")
    world, clock = context.world, clocks.find(context.world, name)
    wanted, result = amounts.changed(change, clock.filled, world.dice)
    filled = clocks.fill(world, clock, wanted)
    _tell(context, clock)
    if result.faces:
        world.card.say(f"From {world.log_dice('dice', None, result).detail}")
    if wanted != clock.filled:
        world.card.note(f"It stops at {clock.filled}.")
    if filled:
        world.card.tone = "dire"
        if not clock.hidden:
            world.ping_gms(f"{clock.name} is full")


def _pressed(context: Context, id: str) -> Clock:
    context.require_gm("change a clock")
    if clock := context.world.records.get(f"{clocks.KIND}:{id}", Clock):
        return clock
    raise Refusal("That clock has been removed.")


@button("clock_tick")
def tick_pressed(context: Context, id: str) -> None:
    tick(context, _pressed(context, id).name)


@button("clock_reveal")
def reveal(context: Context, id: str) -> None:
    clock = _pressed(context, id)
    if not clock.hidden:
        raise Refusal("That clock has been revealed already.")
    clock.hidden = False
    _tell(context, clock)


def remove(context: Context, name: str) -> None:
    context.require_gm("remove a clock")
    clock = clocks.find(context.world, name)
    clocks.remove(context.world, clock)
    context.card.say(f"The clock {bold(clock.name)} is removed")
    if clock.hidden:
        context.for_gm_only()


@reads
def list_all(context: Context) -> None:
    shown = [clocks.drawn(clock) for clock in clocks.each(context.world) if context.shows(clock.fact)]
    context.card.title = "Clocks"
    context.card.say(*shown or ["None is running. The GM starts one with /clock add."])


def clock_names(context: Context) -> list[str]:
    return [clock.name for clock in clocks.each(context.world) if context.reader.may_see(clock.fact)]
