"""What an action about an NPC whom the table does not know comes to.

A hidden one keeps the whole action from the players. An unmet one is met by being on a public card.
"""

from bot.play.core.context import Context
from bot.play.core.results import Result
from rules.base.audience import Audience, Fact
from rules.base.errors import Refusal
from rules.base.text import agreeing
from rules.state.actors import Actor
from rules.state.world import World


def _hidden(world: World) -> list[str]:
    return [npc.name for npc in world.singled_out.values() if npc.hidden]


def _refuse_hidden(hidden: list[str]) -> None:
    if hidden:
        raise Refusal(f"{agreeing(hidden, 'is', 'are')} hidden, and that card is for everyone. Use /npc reveal first.")


def openly(world: World, *actors: Actor) -> None:
    """For a card that players must answer, and that names these."""
    _refuse_hidden([actor.name for actor in actors if actor.concealed])
    for actor in actors:
        world.reveal(actor)


def check(context: Context, result: Result, *, writing: bool) -> None:
    """A look introduces nobody, and a live card cannot be kept from the table."""
    world = context.world
    if result.shows:
        _refuse_hidden(_hidden(world))
    world.card.private |= not writing and bool(world.singled_out)


def is_backstage(context: Context) -> bool:
    """Whether a GM is acting in a room that those at the game's own channel cannot look into."""
    caller = context.caller
    table = Audience(caller.layout.room(context.world.game.home), caller.layout)
    return context.is_gm and not table.may_see(Fact(room=caller.room))


def _without(names: list[str], lines: list[str]) -> list[str]:
    return [line for line in lines if not any(name in line for name in names)]


def settle(context: Context, *, backstage: bool) -> None:
    world, card = context.world, context.card
    if hidden := _hidden(world):
        context.for_gm_only()
        card.notes += [*card.news, f"Only a GM sees this, since {agreeing(hidden, 'is', 'are')} hidden."]
        card.news, card.pings = [], {}
    elif not backstage:
        unmet = [npc.name for npc in world.singled_out.values() if npc.unmet and not world.fight_of(npc)]
        if card.private and unmet and context.is_gm:  # what the GM does in private introduces nobody
            card.news = _without(unmet, card.news)
            card.cover = "\n".join(_without(unmet, card.cover.splitlines()))
        told = [card.cover, *card.news]
        for npc in world.singled_out.values():
            if not (card.private or card.secret) or any(npc.name in line for line in told):
                npc.unmet = False
