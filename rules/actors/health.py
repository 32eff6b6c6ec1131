"""Hit points: losing them, getting them back, and saying how someone is."""

from rules.actors import effects
from rules.base.card_parts import bar
from rules.base.text import bold
from rules.content.parts import State
from rules.state.actors import Actor, Figure, Npc
from rules.state.world import World

_WOUNDS = ((1.0, "unhurt"), (0.75, "scratched"), (0.4, "hurt"), (0.0, "badly hurt"))
_AS_DRAWN = {"unhurt": 100, "scratched": 80, "hurt": 60, "badly hurt": 20}  # percent


def hurt(world: World, victim: Actor, damage: int, by: Actor | None = None) -> int:
    """Gives the hit points lost."""
    lost = min(damage, victim.hp)
    victim.hp -= lost
    if damage:
        world.report("harmed", victim, damage)
    if lost and victim.down:
        world.report("defeated", victim)
    if damage and (sleep := effects.flagged(victim, "wakes")):
        effects.end(world, victim, sleep)
        world.card.note(f"The blow ends {sleep.name} on {victim.name}.")
    if damage and by:
        _break_truces(world, by, victim)
        _break_charms(world, by, victim)
    return lost


def _break_truces(world: World, attacker: Actor, victim: Actor) -> None:
    for effect, part in effects.parts(attacker, State):
        if "breaks" in part.flags and effects.has_trait(victim, part.traits):
            effects.end(world, attacker, effect)
            world.card.note(f"{effect.name} ends: {attacker.name} harmed {victim.name}.")


def _break_charms(world: World, attacker: Actor, victim: Actor) -> None:
    for effect, part in effects.parts(victim, State):
        if "friendly" not in part.flags:
            continue
        if effect.source == attacker.id:
            effects.end(world, victim, effect)
            world.card.note(f"{victim.name} is no longer {effect.name}: {attacker.name} harmed them.")
        elif effect.source is None and not victim.down:
            world.card.note(f"If {attacker.name} is why {victim.name} is {effect.name}, that ends: /condition remove.")


def vanish_if_broken(world: World, actor: Actor) -> None:
    """A conjured thing, unlike a creature, leaves no body behind."""
    conjured = any(effect.summoned for effect in actor.effects.values())
    if conjured and actor.down and isinstance(actor, Npc) and not actor.attacks:
        world.remove(actor)
        world.card.news.append(f"{actor.name} breaks, and vanishes.")


def heal(patient: Actor, amount: int) -> int:
    """Gives the hit points regained. The dead regain none."""
    gained = 0 if patient.dead else max(min(amount, patient.max_hp - patient.hp), 0)
    patient.hp += gained
    return gained


def grow(actor: Actor, gain: int) -> None:
    """Change the most hit points. A gain raises the present ones too, but puts nobody back on their feet."""
    standing = not actor.down
    actor.max_hp += gain
    if standing:
        heal(actor, gain)


def still_down(actor: Actor) -> str:
    return f"{actor.name} is still {'dead' if actor.dead else 'defeated'}: this heals nobody." if actor.down else ""


def state(world: World, actor: Figure, *, openly: bool = False) -> str:
    """`26/31 hp`, or words where the numbers are hidden."""
    fallen = "dead" if actor.dead else "defeated" if actor.down else ""
    if not actor.max_hp:
        return fallen
    if world.hides(actor) and not openly:
        return fallen or next(word for share, word in _WOUNDS if actor.hp >= share * actor.max_hp)
    return f"{actor.hp}/{actor.max_hp} hp" + (f", {fallen}" if fallen else "")


def meter(world: World, actor: Figure, *, openly: bool = False) -> str:
    """A bar. Where the numbers are hidden it is drawn from the word alone, and so tells no more than that."""
    if not actor.max_hp:
        return ""
    if actor.down:
        return bar(0, actor.max_hp)
    if world.hides(actor) and not openly:
        return bar(_AS_DRAWN[state(world, actor)], 100)
    return bar(actor.hp, actor.max_hp)


def report(world: World, actor: Actor) -> str:
    """`Ogre is badly hurt.`"""
    words = state(world, actor)
    if not words:
        return ""
    if not world.hides(actor):
        return f"{actor.name}: {words}."
    return f"{actor.name} is {bold(words) if actor.down else words}."
