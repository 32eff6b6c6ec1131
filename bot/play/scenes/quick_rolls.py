"""The rolls that are over at once: chance, percent odds, reactions and tables."""

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.content.packs import Table
from rules.scenes import luck, scenes, tables
from rules.scenes.protocol import Procedures
from rules.state.actors import Actor
from rules.state.scenes import Drawn, Scene
from rules.state.world import PARTY


def chance(context: Context, pick: luck.Pick, who: str, rolled: str) -> None:
    context.require_gm("call for a chance roll")
    with context.hand_dice(rolled):
        luck.chance(context.world, context.world.find_all(who or PARTY), pick)


def percent(context: Context, odds: int, rolled: str) -> None:
    context.require_gm("roll percent odds")
    with context.hand_dice(rolled):
        luck.percent(context.world, odds)


def reaction(context: Context, bonus: str, rolled: str) -> None:
    context.require_gm("roll a reaction")
    _roll(context, context.world.content.tables.find(tables.REACTIONS), None, bonus, rolled)


def table(context: Context, name: str, who: str, bonus: str, rolled: str) -> None:
    context.require_gm("roll on a table")
    world = context.world
    if not world.content.tables.names():
        raise Refusal("This game has no tables. /homebrew add brings your own.")
    found = world.content.tables.find(name)
    _roll(context, found, world.find(who) if who else None, bonus, rolled)
    context.card.note(found.text)


@button("table")
async def crisis_table(context: Context, table_id: str, actor_id: str, number: str) -> Result:
    context.require_gm("roll on a table")
    await context.once(number, f"table:{actor_id}", "That has been rolled: see /log show. /scene table rolls afresh.")
    context.do(_roll_crisis, table_id, actor_id)
    return Result(follows=int(number))


def _roll_crisis(context: Context, table_id: str, actor_id: str) -> None:
    world = context.world
    _roll(context, world.content.tables.find(table_id), world.present(actor_id) if actor_id else None)


def _roll(context: Context, table: Table, subject: Actor | None, bonus: str = "", rolled: str = "") -> None:
    world, card = context.world, context.card
    with context.hand_dice(rolled):
        row = tables.roll(world, table, bonus, subject)
    context.for_gm_only()
    card.sealed = True
    card.offer("Reveal", "reveal", context.number, style="main")
    if not tables.can_apply(world, row):
        return
    scene = scenes.keep(world, Scene(drawn=Drawn(table=table.name, row=row)))
    if subject:
        card.offer(f"Apply to {subject.name}", "row_apply", scene.id, subject.id, style="danger")
    else:
        anyone = {actor.id: actor.name for actor in (*world.party, *world.actors) if not actor.concealed}
        choices = [Choice(name, id) for id, name in anyone.items()]
        card.paged_menu("Apply it to…", "row_apply", (scene.id,), choices)


@button("row_apply")
def apply_row(context: Context, id: str, *picked: str) -> None:
    actor_id = picked[-1]  # a menu sends its page first
    context.require_gm("apply a table's result")
    world, drawn = context.world, scenes.kept(context.world, id).drawn
    assert drawn
    if drawn.applied:
        raise Refusal("That has been applied already. Undo it to apply it to someone else.")
    subject = world.present(actor_id)
    Procedures.of(world).apply_row(world, drawn, subject)
    if world.hides(subject):  # the amounts may come from its Diff
        context.for_gm_only(context.card.lines[0])


def table_names(context: Context) -> list[str]:
    return context.world.content.tables.names()
