"""A scene's one card, which every press edits in place.

Its buttons carry the journal number of the step that drew them. Those numbers never run backwards, so a button
older than the scene is stale, while one that is newer comes from a step since undone, and still works.
"""

from bot.play import mending
from bot.play.marks import button
from bot.play.sitting import BY_HAND, Sitting
from rules.card import Card
from rules.errors import Refusal
from rules.procedures import chases, duels, investigations, scenes
from rules.state.scenes import Scene
from rules.world import World


def _draw(world: World, scene: Scene) -> Card:
    if scene.investigation:
        card = investigations.draw(world, scene, scene.investigation)
    elif scene.chase:
        card = chases.draw(world, scene, scene.chase)
    else:
        assert scene.duel, "a table's row has no card of its own"
        card = duels.draw(world, scene, scene.duel)
    card.footer += [BY_HAND] if scene.by_hand else []
    card.offer("Undo", "scene_undo", scene.id, scene.step)
    return card


def show(sitting: Sitting, scene: Scene) -> None:
    """End a step: what it said goes into the scene, and the scene's card is the answer."""
    world, said = sitting.world, sitting.card
    scene.step, scene.told = sitting.number, said.lines + said.notes
    world.card = _draw(world, scene)
    world.card.news, world.card.pings = said.news, said.pings
    sitting.undo_button, sitting.reply.replaces = False, not sitting.caller.command


def find(sitting: Sitting, id: str) -> Scene:
    scene = scenes.find(sitting.world, id)
    if scene is None:
        raise Refusal("That was undone, or is too old. Start afresh with /scene.")
    return scene


def stale(sitting: Sitting, scene: Scene, step: str, *, fits: bool = True) -> bool:
    """Whether the press comes too late, or does not fit how things stand. If so, it only redraws the card."""
    if int(step) >= scene.step and fits:
        return False
    _redraw(sitting, scene)
    return True


def _redraw(sitting: Sitting, scene: Scene) -> None:
    sitting.reply.spent = _draw(sitting.world, scene)
    sitting.card.say("That button was out of date, so nothing was done. The card now shows how things stand.")
    sitting.card.private, sitting.card.tone = True, "quiet"


@button("scene_undo")
async def undo(sitting: Sitting, id: str, step: str) -> None:
    """The usual Undo greys its card, and this one has to live on."""
    scene = find(sitting, id)
    if int(step) != scene.step:
        _redraw(sitting, scene)
        return
    await mending.undo_pressed(sitting, step)
    if earlier := scenes.find(sitting.world, id):
        sitting.reply.spent = _draw(sitting.world, earlier)
    else:
        sitting.card.offers.clear()  # Redo would bring the scene back without its card
