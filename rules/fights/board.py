"""The board: a whole fight on one card."""

from rules.actors import effects
from rules.actors.protocol import Sheets
from rules.base.card import Card
from rules.base.card_parts import Outcome
from rules.base.features import Feature
from rules.base.groups import stem
from rules.base.text import bold, large, listed
from rules.fights import foes, moves, roster, turns
from rules.fights.order import AFTER, FOES, seated
from rules.state.actors import Actor, Npc
from rules.state.game import Fight
from rules.state.world import World

MOST_ESCAPES_OFFERED = 3


def draw(world: World, fight: Fight) -> Card:
    up = turns.waiting(world, fight)
    state = _state(world, fight, up)
    card = Card([state], "bad" if fight.up == FOES else "good")
    face = up[0].portrait if up and not turns.decision(world, fight) else ""
    card.outcome = Outcome([state], state, [large(f"⚔️ Round {fight.round}")], face)
    roster.draw(world, fight, up, card)
    _offer(world, fight, up, card)
    return card


def draw_for_gm(world: World, fight: Fight, card: Card) -> None:
    """With every foe, and their numbers: once for those who are alike."""
    up = turns.waiting(world, fight)
    card.title = f"Round {fight.round}, as the GM sees it"
    roster.draw(world, fight, up, card, openly=True)
    alike: dict[tuple[str, str], list[Actor]] = {}
    for npc in seated(world, fight):
        if isinstance(npc, Npc) and not npc.down:
            numbers = [text for _, text in Sheets.of(world).describe(world, npc)] + moves.describe(world, npc)
            alike.setdefault((stem(npc.name), "\n".join(numbers)), []).append(npc)
    for (name, block), npcs in alike.items():
        card.sections.append((f"{name} {foes.numbers(npcs, name)}" if npcs[1:] else npcs[0].name, block))


def _state(world: World, fight: Fight, up: list[Actor]) -> str:
    if ending := turns.decision(world, fight):
        return bold(ending)
    if not up:
        return "Nobody can act. The GM can add someone, press Next, or end the fight."
    who = bold(listed((actor.name for actor in up), most=6))
    if fight.up != FOES:
        return f"Waiting on {who}."
    return f"Waiting on {who} to defend." if fight.launched else f"{bold('The foes are up.')} The GM presses Go."


def _offer(world: World, fight: Fight, up: list[Actor], card: Card) -> None:
    moment = fight.moment
    foes_up = fight.up == FOES
    decided = turns.decision(world, fight)
    if decided:
        turns.offer_end(card, fight)
    elif foes_up and not fight.launched:
        turns.offer_go(card, fight, leads=True)
    elif not foes_up and any(actor.foe for actor in up):
        turns.offer_moves(card, fight)
    if fight.owed:
        card.offer("Defend", "defend", moment, style="main")
    if world.has(Feature.ATTACKS) and not decided:
        card.offer("Attack", "attack", moment, style="plain" if foes_up else "main")
    if world.has(Feature.ABILITIES):
        card.offer("Ability", "abilities")
    if not foes_up:
        if world.has(Feature.WAITING) and fight.up != AFTER:
            card.offer("Wait", "wait", moment)
        card.offer("Done", "done", moment)
        for actor in [actor for actor in up if effects.flagged(actor, "held")][:MOST_ESCAPES_OFFERED]:
            offer_escape(card, actor)
    card.offer("Next (GM)", "next", moment)
    if world.game.gms:
        card.offer("Foe stats (GM)", "foe_stats")
    card.offer("X-Card", "xcard", style="danger")


def offer_escape(card: Card, actor: Actor) -> None:
    if hold := effects.flagged(actor, "held"):
        card.offer(f"Break free ({actor.name})", "break_free", actor.id, hold.id)
