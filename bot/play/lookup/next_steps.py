"""What this person would do next, most pressing first."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.play.core.context import Context
from bot.play.waiting import todo
from rules.actors.protocol import Sheets
from rules.base.card import Offer
from rules.base.features import Feature
from rules.base.text import code, counted, plain
from rules.campaign import encounters
from rules.fights import turns
from rules.fights.order import AFTER, FOES
from rules.state.actors import Character
from rules.state.game import Fight


@dataclass(frozen=True)
class Step:
    """One whose command the game lacks is passed over."""

    command: str
    why: str
    offer: Offer | None = None
    pressing: bool = False  # the table is waiting on it


_DICE = Step("roll", f"Roll any dice, such as {code('2d6+3')}")
_RULES = Step("rules", "Look up any rule")
_UNDO = Step("undo", "Take back a mistake")
_WITHOUT_A_GAME = (
    _DICE,
    Step("odds", "See the exact odds of a roll"),
    Step("macro save", "Save a roll under a name"),
    _RULES,
    Step("privacy export", "See what is kept about you"),
)


async def steps(context: Context) -> list[Step]:
    if context.caller.place is None:
        return [*_WITHOUT_A_GAME]
    return sorted([*await _waiting(context), *_in_a_game(context)], key=lambda step: not step.pressing)


async def _waiting(context: Context) -> list[Step]:
    """Such as a call for a roll. The fight here and a level have commands of their own."""
    caller = context.caller
    return [
        Step("todo", plain(wait.what), next(iter(todo.buttons(wait)), None), pressing=True)
        for wait, _ in await todo.known_waits(context)
        if caller.user in wait.users(context.world)
        and not (wait.on_sheet or (wait.fight and wait.fight.channel == caller.channel))
    ]


def _in_a_game(context: Context) -> Iterator[Step]:
    world, character = context.world, context.active
    fight = world.records.get(f"fight:{context.caller.channel}", Fight)
    if character:
        yield from _owed(context, character, fight)
    elif not context.is_gm:
        ready_made = Sheets.of(world).example_name
        play = Offer(f"Play {ready_made}", "example", style="main")
        yield Step("character example", f"Play {ready_made}, and roll at once", play)
        yield Step("character new", "Make a character of your own", Offer("Make a character", "build"))
    if not world.game.gms:
        yield Step("game start", "Become the GM: there is none yet")
    if context.is_gm:
        yield from _running(context, fight) if fight else _preparing(context)
    elif character:
        yield from _playing(context)
    yield from (_DICE, Step("party", "See who is playing"), _RULES, _UNDO)


def _owed(context: Context, character: Character, fight: Fight | None) -> Iterator[Step]:
    world = context.world
    if fight and (attacks := fight.owed.get(character.id)):
        defend = Offer("Defend", "defend", (fight.moment,), "main")
        yield Step("defend", f"Defend against {counted(len(attacks), 'attack')}", defend, pressing=True)
    elif fight and character in turns.waiting(world, fight):
        yield Step(
            "attack", "It is your turn: attack", Offer("Attack", "attack", (fight.moment,), "main"), pressing=True
        )
        yield Step("check", "Try anything with your turn", pressing=not world.has(Feature.ATTACKS))
        yield Step("init done", "Done: end your turn", Offer("Done", "done", (fight.moment,)))
        if world.has(Feature.ABILITIES):
            yield Step("use", "Use an ability", Offer("Ability", "abilities"))
        if world.has(Feature.WAITING) and fight.up not in (FOES, AFTER):
            yield Step("init wait", "Wait: act after the foes", Offer("Wait", "wait", (fight.moment,)))
    elif fight and character.id not in fight.seats:
        yield Step("init join", "Join the fight that is going on here", pressing=True)
    if character.levels_granted:
        yield Step("character levelup", "Take the level that you have earned", Offer("Level up", "levelup"))


def _playing(context: Context) -> Iterator[Step]:
    yield Step("check", "Try something: your sheet does the sums")
    yield Step("attack", "Hit a foe, damage and all")
    if context.world.has(Feature.ABILITIES):
        yield Step("use", "Use an ability")
    yield from (Step("sheet", "See how you stand"), _DICE, _UNDO)


def _running(context: Context, fight: Fight) -> Iterator[Step]:
    world = context.world
    if turns.decision(world, fight):
        yield Step("init end", "The fight is decided: end it", pressing=True)
    elif fight.up == FOES and not fight.launched:
        yield Step("init foes", "The foes are up: make their attacks", pressing=True)
    elif any(actor.foe for actor in turns.waiting(world, fight)):
        yield Step("attack", f"A foe is up: name it with {code('as')}", pressing=True)
    yield Step("init next", "Move on, without waiting any longer")
    yield Step("condition add", "Give anyone a condition")
    yield Step("init add", "Bring in more foes")
    yield Step("undo", "Take back the game's last action")
    yield Step("init end", "End the fight")


def _preparing(context: Context) -> Iterator[Step]:
    world = context.world
    if not world.listed_party:
        yield Step("character example", "Nobody has a character yet: try one yourself")
    if not world.listed_npcs:
        yield Step("npc add", "Make your first foe or ally, in private")
    if saved := encounters.each(world):
        yield Step("encounter list", f"Start a fight that you have prepared ({len(saved)})")
    yield Step("ask", "Ask everyone for a roll, on one card")
    foes = f"{code('3 goblin 1')} is three of Diff 1" if world.has(Feature.DIFF) else f"name foes as {code('3 goblin')}"
    yield Step("init start", f"Start a fight: {foes}")
    yield Step("encounter save", "Prepare a fight for later")
    yield Step("party", "See how everyone stands")
    yield Step("game settings", "Choose the house rules")
