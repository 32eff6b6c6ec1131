"""Duels of honor: initiative, then attacks in turn, each hit buying one of five outcomes."""

from rules.actors import effects, endings, gear, health
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.fights.order import ACTS_FIRST
from rules.rolls import checks, d20
from rules.scenes import scenes
from rules.scenes.luck import MOST_THROWS
from rules.state.actors import Actor, Character
from rules.state.effects import Item
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.scenes import Duel, Scene, Style
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, defense, hits, plans
from rules.systems.intrigue.scenes.book import BOOK
from rules.systems.intrigue.sheets import sheet as sheets


def begin(world: World, one: Actor, other: Actor, style: Style) -> Duel:
    if one is other:
        raise Refusal(f"A duel takes two, and {one.name} was named twice.")
    if not isinstance(one, Character):
        one, other = other, one
    if not isinstance(one, Character):
        raise Refusal("Players make the rolls, so one side of a duel must be a character. Use /attack between NPCs.")
    if fallen := next((duelist for duelist in (one, other) if duelist.down), None):
        raise Refusal(f"{fallen.name} is down, and cannot duel. Heal them first.")
    for duelist in (one, other):
        _check_able(duelist, "End that first.")
    first, second = (one, other) if _wins_initiative(world, one, other) else (other, one)
    return Duel(attacker=first.id, defender=second.id, style=style)


def _check_able(duelist: Actor, advice: str = "End that, or withdraw.") -> None:
    if stopped := effects.flagged(duelist, "helpless") or effects.flagged(duelist, "cannot_act"):
        raise Refusal(f"{duelist.name} is {effects.as_state(stopped)}, and cannot duel. {advice}")


def _initiative(world: World, duelist: Actor) -> Roll:
    deed = world.deed(Request(kind="initiative", actor=duelist.id), "bonus")
    with world.performing(deed):
        made = checks.roll_and_spend(world, plans.d20(world, duelist, "initiative", deed.request))
    working, *remarks = checks.explain(made)
    world.card.say(f"Initiative, {duelist.name}: {working} = {bold(made.total)}", *remarks)
    return made


def _wins_initiative(world: World, one: Character, other: Actor) -> bool:
    if not isinstance(other, Character):
        return d20.judge(_initiative(world, one), ACTS_FIRST) in ("success", "critical")
    for _ in range(MOST_THROWS):
        if lead := _initiative(world, one).total - _initiative(world, other).total:
            return lead > 0
    return True


def sides(world: World, duel: Duel) -> tuple[Actor, Actor]:
    """The attacker and the defender."""
    return world.present(duel.attacker), world.present(duel.defender)


def mover(world: World, duel: Duel) -> Actor:
    """Whose press the duel waits for. Players make the rolls, so a character under attack defends."""
    attacker, defender = sides(world, duel)
    return defender if duel.phase == "attack" and isinstance(defender, Character) else attacker


def _pass_turn(duel: Duel) -> None:
    duel.attacker, duel.defender, duel.phase = duel.defender, duel.attacker, "attack"


def attack_first(world: World, duel: Duel) -> None:
    attacker, _ = sides(world, duel)
    duel.phase = "attack"
    if mover(world, duel) is attacker:
        exchange(world, duel)
    else:
        world.card.say(f"{attacker.name} attacks first.")


def make_speak(world: World, duel: Duel) -> None:
    winner, other = sides(world, duel)
    world.card.say(f"{winner.name} makes {other.name} speak first, and so make the first move.")
    _pass_turn(duel)


def _weapon(duel: Duel, attacker: Actor) -> Item:
    """The best that they carry for this kind of duel. Only its form and its magic matter."""
    form = BOOK.duel.styles[duel.style]
    if any(BOOK.duel.outcomes[key].disarms for key in duel.suffered.get(attacker.id, ())):
        return Item(name="bare hands", form="psychic" if form == "psychic" else "unarmed")
    fitting = [item for item in gear.weapons(attacker) if item.form == form]
    return max(fitting, key=lambda item: item.plus, default=Item(name=duel.style, form=form))


def exchange(world: World, duel: Duel) -> None:
    """One attack. A hit waits for its outcome, and a miss passes the turn."""
    attacker, defender = sides(world, duel)
    _check_able(attacker)
    weapon = _weapon(duel, attacker)
    hits.break_vows(world, attacker, [defender])
    strike = _defend if isinstance(defender, Character) else _attack
    made, hit = strike(world, attacker, defender, weapon)
    result = f"{bold(attacker.name)} {'hits' if hit else 'misses'} {bold(defender.name)}"
    if made is None:
        world.card.say(result)
    else:
        natural = f" (natural {made.natural})" if made.outcome in ("critical", "fumble") else ""
        who = f". {defender.name} defends" if made.kind != "attack" and made.dice else ""
        world.card.say(f"{result}{who}{natural}{checks.score(made)}", *checks.explain(made))
    if hit:
        duel.phase = "outcome"
    else:
        _pass_turn(duel)


def _attack(world: World, attacker: Actor, defender: Actor, weapon: Item) -> tuple[Roll | None, bool]:
    deed = world.deed(Request(kind="attack", actor=attacker.id), "bonus")
    with world.performing(deed):
        made = checks.roll(world, hits.plan(world, attacker, deed.request, weapon, defender))
    effects.use_up(world, made.modifiers)
    endings.after_roll(world, attacker, "attack")
    endings.after_roll(world, defender, "defense")
    return made, made.succeeded


def _defend(world: World, attacker: Actor, defender: Actor, weapon: Item) -> tuple[Roll | None, bool]:
    request = Request(kind="defense", actor=defender.id)
    if isinstance(attacker, Character):
        request.tn = str(sheets.tn_against(sheets.sheet_of(attacker).attack))
    deed = world.deed(request, "what", "bonus")
    with world.performing(deed):
        threat = defense.Threat(attacker, plans.forms_of(weapon.form), damage="")
        blow = defense.meet(world, defender, deed.request, threat)
    return (blow.roll, damage.connects(blow)) if blow else (None, False)


def inflict(world: World, duel: Duel, key: str) -> None:
    """Its damage is exact: no bonus adds to it, and nothing takes from it."""
    winner, loser = sides(world, duel)
    outcome = BOOK.duel.outcomes[key]
    world.card.say(outcome.text.format(winner=bold(winner.name), loser=bold(loser.name)) + ".")
    health.hurt(world, loser, outcome.damage, winner)
    if outcome.leaves and key not in duel.suffered.setdefault(loser.id, []):
        duel.suffered[loser.id].append(key)
    if outcome.ends or loser.down:
        end(world, duel, loser)
    else:
        _pass_turn(duel)


def end(world: World, duel: Duel, loser: Actor | None) -> None:
    """With no loser, it is called off."""
    duel.phase, duel.ending = "over", "The duel is called off"
    if loser:
        winner = world.present(duel.defender if loser.id == duel.attacker else duel.attacker)
        duel.ending = f"{winner.name} wins the duel against {loser.name}"
    if loser and loser.down:
        world.card.note("Killing the wrong person can bring Dishonor, even to the winner: /tracker marks it.")


def call_off(world: World, leaver: Actor) -> None:
    for duel in (scene.duel for scene in scenes.every(world)):
        if duel and duel.phase != "over" and leaver.id in (duel.attacker, duel.defender):
            duel.phase, duel.ending = "over", f"The duel is off: {leaver.name} has left the game"
            world.card.news.append(f"{duel.ending}.")


def _standing(world: World, duel: Duel, duelist: Actor) -> str:
    marks = [BOOK.duel.outcomes[key].leaves for key in duel.suffered.get(duelist.id, ())]
    return f"{duelist.name}: {', '.join(filter(None, [health.state(world, duelist), *marks]))}"


def draw(world: World, scene: Scene, duel: Duel) -> Card:
    attacker, defender = world.actor(duel.attacker), world.actor(duel.defender)
    if not (attacker and defender):
        return Card([duel.ending or "The duel is off: one side has left the game"], "quiet")
    pair = sorted((attacker, defender), key=lambda duelist: (not isinstance(duelist, Character), duelist.name))
    card = Card(title=f"A duel of {duel.style}: {pair[0].name} and {pair[1].name}")
    card.footer = [" · ".join(_standing(world, duel, duelist) for duelist in pair)]
    at = (scene.id, scene.step)
    if duel.phase == "over":
        card.say(bold(duel.ending), *scene.told)
        card.tone = "quiet"
        return card
    if duel.phase == "opening":
        card.say(f"{bold(attacker.name)} wins initiative, and chooses who goes first", *scene.told)
        card.offer("Attack first", "duel_open", *at, "attack", style="main")
        card.offer("Make them speak first", "duel_open", *at, "speak")
    elif duel.phase == "outcome":
        card.say(*scene.told, f"▶ {bold(attacker.name)} chooses what the hit does.")
        for key, outcome in BOOK.duel.outcomes.items():
            card.offer(outcome.label, "duel_outcome", *at, key, style="main")
    elif isinstance(defender, Character):
        card.say(*scene.told, f"▶ {attacker.name} attacks, and {bold(defender.name)} must defend.")
        card.offer("Defend", "duel_roll", *at, style="main")
    else:
        card.say(*scene.told, f"▶ It is {bold(attacker.name)}'s attack.")
        card.offer("Attack", "duel_roll", *at, style="main")
    card.offer("Withdraw", "duel_leave", *at, style="danger")
    return card
