"""A scene's one card, which every press edits in place.

Its buttons carry the journal number of the step that drew them. Those numbers never run backwards, so a button
older than the scene is stale, while one that is newer comes from a step since undone, and still works.
"""

from bot.play.core.context import BY_HAND, Context
from bot.play.core.registry import button
from bot.play.history.undo import undo_pressed
from rules.base.card import Card
from rules.scenes import scenes
from rules.state.scenes import Scene
from rules.state.world import World
from rules.systems.intrigue.scenes import chases, duels, investigations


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


def show(context: Context, scene: Scene) -> None:
    """End a step: what it said goes into the scene, and the scene's card is the answer."""
    world, said = context.world, context.card
    scene.step, scene.told = context.number, said.lines + said.notes
    world.card = _draw(world, scene)
    world.card.news, world.card.pings = said.news, said.pings
    context.undo_button, context.reply.replaces = False, not context.caller.command


def find(context: Context, id: str) -> Scene:
    return scenes.kept(context.world, id)


def stale(context: Context, scene: Scene, step: str, *, fits: bool = True) -> bool:
    """Whether the press comes too late, or does not fit how things stand. If so, it only redraws the card."""
    if int(step) >= scene.step and fits:
        return False
    _redraw(context, scene)
    return True


def _redraw(context: Context, scene: Scene) -> None:
    context.reply.spent = _draw(context.world, scene)
    context.card.say("That button was out of date, so nothing was done. The card now shows how things stand.")
    context.card.private, context.card.tone = True, "quiet"


@button("scene_undo")
async def undo(context: Context, id: str, step: str) -> None:
    """The usual Undo greys its card, and this one has to live on."""
    scene = find(context, id)
    if int(step) != scene.step:
        _redraw(context, scene)
        return
    await undo_pressed(context, step)
    if earlier := scenes.find(context.world, id):
        context.reply.spent = _draw(context.world, earlier)
    else:
        context.card.offers.clear()  # Redo would bring the scene back without its card
