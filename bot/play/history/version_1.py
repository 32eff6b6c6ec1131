"""Actions that version 1 journaled. It kept a request and its dice, from which a call can be made up for Fix."""

from collections.abc import Iterator

from bot.play.core.calls import Call
from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind
from bot.store import Entry
from rules.dice.cup import Tape
from rules.rolls.together.contests import Contest
from rules.state.game import Fight
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.scenes import Scene
from rules.state.trace import Deed

CONTESTS = "aside:contest"  # by the number of their entry


def replayable(context: Context, entry: Entry) -> Rewind:
    rewind, world = Rewind.of(entry), context.world
    if rewind.phased or entry.user is None:
        return rewind

    def call(rule: str, *args: object) -> Call:
        return Call(rule=f"bot.play.{rule}", args=[*args], user=entry.user or 0, channel=entry.channel)

    trace = rewind.trace
    if (request := rewind.request) and request.kind != "dice":
        request.agreed = [character.id for character in world.characters if character.name in request.targets]
        rewind.call = call("rolls.acting:resume", request.model_dump(mode="json"))
        trace.deeds[request.actor] = Deed(request=request)
        trace.tapes[f"{request.actor}#1"] = rewind.tape or Tape()
    elif contest := world.records.get(f"{CONTESTS}:{entry.number}", Contest):
        challenge = next((key.partition(":")[2] for key, _ in _whole(rewind, "contest")), "")
        rewind.call = call("rolls.contests:settle", contest.model_dump(mode="json"), challenge)
        for side in contest.sides:
            trace.deeds[side.request.actor] = Deed(request=side.request, fields=["using", "what", "bonus"])
    for scene in (Scene.model_validate(made) for _, made in _whole(rewind, "scene") if made):
        if (study := scene.investigation) and study.roll.character:
            rewind.call = call("systems.intrigue.investigations:start", study.subject, study.roll.character, "")
            request = Request(kind="check", actor=study.actor)
            trace.deeds[study.actor] = Deed(request=request, fields=["what", "bonus"])
            trace.tapes[f"{study.actor}#1"] = _tape(study.roll)
            trace.ids = [scene.id]
    _keep_initiative(context, rewind, Body.of(entry).rolls)
    return rewind


def _whole(rewind: Rewind, kind: str) -> Iterator[tuple[str, object]]:
    """The records of a kind that it made or dropped."""
    changes = (change for step in rewind.steps for change in step)
    return ((path[0], after) for path, _, after in changes if len(path) == 1 and path[0].startswith(f"{kind}:"))


def _tape(roll: Roll) -> Tape:
    tape = Tape(by_hand=roll.entered > 0)
    for sides, face in zip(roll.sides, roll.dice, strict=True):
        tape.faces.setdefault(sides, []).append(face)
    return tape


def _keep_initiative(context: Context, rewind: Rewind, rolls: list[Roll]) -> None:
    """A round that the action ended ends again on the same dice."""
    world = context.world
    ids = {actor.name: actor.id for actor in world.actors}
    for (key, *field), _, round in (change for step in rewind.steps for change in step):
        if field == ["round"] and (fight := world.records.get(key, Fight)):
            then = fight.model_copy(update={"round": round})
            for roll in (roll for roll in rolls if roll.kind == "initiative" and roll.character in ids):
                rewind.trace.tapes[f"{then.dice_of('initiative', ids[roll.character or ''])}#1"] = _tape(roll)
