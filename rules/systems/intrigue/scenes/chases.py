"""Chases: a d20 a round moves the gap, until it closes or grows too wide."""

from typing import Literal

from rules.base.card import Card, Choice, Menu
from rules.base.text import bold, counted, signed
from rules.scenes import luck
from rules.state.rolls import Modifier
from rules.state.scenes import Chase, Leg, Scene
from rules.state.world import World
from rules.systems.intrigue.scenes.book import BOOK, band_of

LONGEST_RUN = 100  # rounds in one action
LEGS_SHOWN = 6
TRACK = 10  # cells, which fit on one line of a phone
PURSUER, EVADER, FINISH, CATCH = "🐺", "🐇", "🏁", "💥"


def begin(world: World, gap: int | None, pursuer: int | None, evader: int | None) -> Chase:
    pursuer, evader = pursuer or BOOK.chase.speed, evader or BOOK.chase.speed
    chase = Chase(gap=gap or int(max(pursuer, evader) * BOOK.chase.start), pursuer=pursuer, evader=evader)
    if chase.gap >= escape_gap(chase):
        world.card.note("The evader starts out of reach, and is gone unless the first round closes enough of the gap.")
    return chase


def escape_gap(chase: Chase) -> int:
    return max(chase.pursuer, chase.evader) * BOOK.chase.escape


def rounds_run(chase: Chase) -> int:
    return chase.legs[-1].round if chase.legs else 0


def ending(chase: Chase) -> Literal["caught", "escaped"] | None:
    if not chase.gap:
        return "caught"
    return "escaped" if chase.legs and chase.gap >= escape_gap(chase) else None


def run(world: World, chase: Chase, rounds: int) -> None:
    """Up to this many rounds. A nudge counts on the first."""
    for _ in range(min(rounds, LONGEST_RUN)):
        if ending(chase):
            return
        made = luck.throw(
            world, bonuses=[Modifier(source="nudge", kind="situation", value=chase.nudge)] if chase.nudge else []
        )
        pace = band_of(made.total, BOOK.chase.bands)
        chase.gap = max(chase.gap + int(pace.evader * chase.evader) - int(pace.pursuer * chase.pursuer), 0)
        leg = Leg(round=rounds_run(chase) + 1, die=made.base, nudge=chase.nudge, gap=chase.gap)
        chase.legs, chase.nudge = [*chase.legs, leg][-LEGS_SHOWN:], 0


def _length(world: World, meters: int) -> str:
    """Feet go in steps of five, as on the movement scale."""
    if world.game.settings.units == "metric":
        return f"{meters:,} m"
    feet = meters * 10 // 3
    return f"{feet - feet % 5 or feet:,} ft"


def _track(chase: Chase) -> str:
    if ending(chase) == "caught":
        return f"{PURSUER}{CATCH}{EVADER}{'▱' * TRACK}{FINISH}"
    if chase.gap >= escape_gap(chase):
        return f"{PURSUER}{'▰' * TRACK}{FINISH}{EVADER}"
    between = max(chase.gap * TRACK // escape_gap(chase), 1)
    return f"{PURSUER}{'▰' * between}{EVADER}{'▱' * (TRACK - between)}{FINISH}"


def _headline(world: World, chase: Chase) -> str:
    after = f"after {counted(rounds_run(chase), 'round')}"
    if ending(chase) == "caught":
        return f"{bold('The evader is caught')} {after}"
    if ending(chase) == "escaped":
        return f"{bold('The evader escapes')} {after}"
    return f"Chase: {bold(_length(world, chase.gap))} apart {after if chase.legs else 'at the start'}"


def _leg_line(world: World, leg: Leg) -> str:
    nudge = f" {signed(leg.nudge)} nudge in the {_favored(leg.nudge)}'s favor" if leg.nudge else ""
    pace = band_of(leg.die + leg.nudge, BOOK.chase.bands)
    return f"Round {leg.round}: d20 ({leg.die}){nudge}, {pace.text}: {_length(world, leg.gap)}"


def _favored(nudge: int) -> str:
    """A high roll closes the gap."""
    return "pursuer" if nudge > 0 else "evader"


def nudge_label(amount: int) -> str:
    if not amount:
        return "No nudge"
    return f"Favors the {_favored(amount)} ({signed(amount)} on the die)"


def draw(world: World, scene: Scene, chase: Chase) -> Card:
    card = Card([_headline(world, chase), _track(chase)], "quiet" if ending(chase) else "plain")
    card.say(*(_leg_line(world, leg) for leg in chase.legs), *scene.told)
    pursuer, evader = _length(world, chase.pursuer), _length(world, chase.evader)
    card.footer.append(f"{PURSUER} Pursuer {pursuer} a round · {EVADER} Evader {evader} a round")
    if ending(chase):
        return card
    card.footer.append(f"{FINISH} Out of reach at {_length(world, escape_gap(chase))}")
    if chase.nudge:
        card.say(f"Next roll: {bold(nudge_label(chase.nudge))}")
    card.offer("Next round", "chase_next", scene.id, scene.step, style="main")
    card.offer("Run to the end", "chase_run", scene.id, scene.step)
    nudges = [Choice(nudge_label(amount), str(amount)) for amount in BOOK.chase.nudges]
    card.menus.append(Menu("GM: nudge the next roll…", "chase_nudge", (scene.id, scene.step), nudges))
    return card
