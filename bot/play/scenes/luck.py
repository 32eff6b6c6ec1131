"""The rolls that are over at once: chance, percent odds, reactions and tables."""

from bot.play.marks import button
from bot.play.scenes import cards
from bot.play.sitting import Sitting
from bot.play.suggestions import Found
from rules.card import Choice
from rules.errors import Refusal
from rules.packs import Table
from rules.procedures import luck, scenes, tables
from rules.state.actors import Actor
from rules.state.scenes import Drawn, Scene
from rules.world import PARTY


def chance(sitting: Sitting, pick: luck.Pick, who: str, rolled: str) -> None:
    sitting.require_gm("call for a chance roll")
    with sitting.hand_dice(rolled):
        luck.chance(sitting.world, sitting.world.find_all(who or PARTY), pick)


def percent(sitting: Sitting, odds: int, rolled: str) -> None:
    sitting.require_gm("roll percent odds")
    with sitting.hand_dice(rolled):
        luck.percent(sitting.world, odds)


def reaction(sitting: Sitting, bonus: str, rolled: str) -> None:
    sitting.require_gm("roll a reaction")
    _roll(sitting, sitting.world.content.tables.find(tables.REACTIONS), None, bonus, rolled)


def table(sitting: Sitting, name: str, who: str, bonus: str, rolled: str) -> None:
    sitting.require_gm("roll on a table")
    world = sitting.world
    if not world.content.tables.names():
        raise Refusal("This game has no tables. /homebrew add brings your own.")
    found = world.content.tables.find(name)
    _roll(sitting, found, world.find(who) if who else None, bonus, rolled)
    sitting.card.note(found.text)


@button("table")
async def crisis_table(sitting: Sitting, table_id: str, actor_id: str, number: str) -> None:
    sitting.require_gm("roll on a table")
    await sitting.once(number, f"table:{actor_id}", "That has been rolled: see /log show. /scene table rolls afresh.")
    world = sitting.world
    _roll(sitting, world.content.tables.find(table_id), world.present(actor_id) if actor_id else None)


def _roll(sitting: Sitting, table: Table, subject: Actor | None, bonus: str = "", rolled: str = "") -> None:
    world, card = sitting.world, sitting.card
    with sitting.hand_dice(rolled):
        row = tables.roll(world, table, bonus, subject)
    sitting.for_gm_only()
    sitting.sealed = True
    card.offer("Reveal", "reveal", sitting.number, style="main")
    if not tables.can_apply(world, row):
        return
    scene = scenes.keep(world, Scene(drawn=Drawn(table=table.name, row=row)))
    if subject:
        card.offer(f"Apply to {subject.name}", "row_apply", scene.id, subject.id, style="danger")
    else:
        anyone = {actor.id: actor.name for actor in (*world.party, *world.actors)}
        choices = [Choice(name, id) for id, name in anyone.items()]
        card.paged_menu("Apply it to…", "row_apply", (scene.id,), choices)


@button("row_apply")
def apply_row(sitting: Sitting, id: str, *picked: str) -> None:
    actor_id = picked[-1]  # a menu sends its page first
    sitting.require_gm("apply a table's result")
    world, drawn = sitting.world, cards.find(sitting, id).drawn
    assert drawn
    if drawn.applied:
        raise Refusal("That has been applied already. Undo it to apply it to someone else.")
    subject = world.present(actor_id)
    tables.apply(world, drawn, subject)
    if world.hides(subject):  # the amounts may come from its Diff
        sitting.for_gm_only(sitting.card.lines[0])


def table_names(sitting: Sitting) -> Found:
    return sitting.world.content.tables.names()
