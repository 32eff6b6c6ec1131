"""The board: a whole fight on one card."""

from rules import effects, health
from rules.card import Card
from rules.fights import foes, turns
from rules.fights.order import FOES, stem
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.text import bold, counted, listed, strike
from rules.world import World

ROOM = 3400  # characters for the groups, which leaves room for escaping within Discord's 4,096
LISTED_ONE_BY_ONE = 8


def draw(world: World, fight: Fight) -> Card:
    up = turns.waiting(world, fight)
    card = Card(title=f"Round {fight.round}", tone="bad" if fight.up == FOES else "good")
    card.say(_state(world, fight, up))
    for detail in (2, 1, 0):
        lines = _groups(world, fight, {actor.id for actor in up}, detail)
        if sum(map(len, lines)) + len(lines) <= ROOM:
            break
    card.lines += lines
    _offer(world, fight, card)
    return card


def _state(world: World, fight: Fight, up: list[Actor]) -> str:
    if turns.won(world, fight):
        return bold("No foe is left standing.")
    if not up:
        return "Nobody can act. The GM can add someone, press Next, or end the fight."
    who = bold(listed((actor.name for actor in up), most=6))
    if fight.up != FOES:
        return f"Waiting on {who}."
    return f"Waiting on {who} to defend." if fight.launched else f"{bold('The foes are up.')} The GM presses Go."


def _groups(world: World, fight: Fight, up: set[str], detail: int) -> list[str]:
    order, lines = world.system.order, []
    aims = {} if fight.up != FOES or fight.launched else {foe.id: victim for foe, victim in foes.proposed(world, fight)}
    for key, members in order.groups(world, fight).items():
        if order.rerolls and members:
            lines += ["", bold(f"{order.title(key, members)}{' ◀ now' if key == fight.up else ''}")]
        rows: dict[tuple[str, str, str], list[Actor]] = {}
        for actor in members:
            merged = actor.foe and (len(members) > LISTED_ONE_BY_ONE or detail < 2)
            mark = "▶" if actor.id in up else "✓" if fight.seats[actor.id].done == fight.round else "·"
            facts = _facts(world, fight, actor, detail, aims.get(actor.id))
            rows.setdefault((mark, stem(actor.name) if merged else actor.name, facts), []).append(actor)
        for (mark, name, facts), alike in rows.items():
            shown = alike[0].name if len(alike) == 1 else f"{name} {_numbers(alike, name)}"
            lines.append(f"{mark} {strike(shown) if alike[0].down else shown}{facts}")
    return lines


def _facts(world: World, fight: Fight, actor: Actor, detail: int, aim: Actor | None) -> str:
    total = fight.seats[actor.id].total
    initiative = "" if total is None or (world.hides(actor) and world.system.order.rerolls) else f" ({total})"
    if not detail:
        return initiative
    facts = [health.state(world, actor)]
    if not actor.down:
        shown = [effects.label(effect) if detail > 1 else effect.name for effect in actor.effects.values()]
        facts.append(listed(shown, "·", most=3 * detail + 1).replace(", ", " · ") if len(shown) > 1 else "".join(shown))
    if owed := fight.owed.get(actor.id):
        facts.append(f"{counted(len(owed), 'attack')} to meet")
    said = " · ".join(filter(None, facts))
    return initiative + (f": {said}" if said else "") + (f" → {aim.name}" if aim else "")


def _numbers(alike: list[Actor], name: str) -> str:
    """`1–4, 7`."""
    runs: list[list[int]] = []
    for number in sorted(int(actor.name.removeprefix(name).strip() or 1) for actor in alike):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _offer(world: World, fight: Fight, card: Card) -> None:
    lacks, moment = world.system.lacks, fight.moment
    if turns.won(world, fight):
        card.offer("End the fight", "end_fight", moment, style="main")
    elif fight.up == FOES and fight.launched:
        card.offer("Defend", "defend", moment, style="main")
    elif fight.up == FOES:
        card.offer("Go", "go", moment, style="main")
        card.offer("Targets", "targets", moment)
    elif "attack" not in lacks:
        card.offer("Attack", "attack", moment, style="main")
    if "use" not in lacks:
        card.offer("Ability", "abilities")
    if fight.up != FOES:
        if "init wait" not in lacks and fight.up != "after":
            card.offer("Wait", "wait", moment)
        card.offer("Done", "done", moment)
    card.offer("Next", "next", moment)
    card.offer("X-Card", "xcard", style="danger")
