"""Those whom an ability brings into the game: summoned creatures, and the dead in new bodies."""

from rules import dice
from rules.actors import effects
from rules.base.model import LONGEST_NAME
from rules.base.text import bold, listed, shortened
from rules.content import amounts, durations
from rules.content.parts import Outcome, Reborn, Summon
from rules.fights import foes, turns
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Spell
from rules.state.world import World
from rules.systems.intrigue.abilities import lasting
from rules.systems.intrigue.sheets import sheet as sheets


def summon(world: World, user: Actor, spell: Spell, outcome: Outcome, part: Summon) -> None:
    most = max(amounts.work_out(part.diff, world.dice, spell.values()), 1)
    diff = min(most, spell.diff or most)
    if spell.diff and spell.diff > most:
        world.card.note(f"Diff {most} is the most that it can bring.")
    hp = max(amounts.work_out(part.hp, world.dice, spell.values()), 1) if part.hp else sheets.usual_hp(diff)
    name = shortened(spell.choice[:1].upper() + spell.choice[1:], LONGEST_NAME) or part.name
    pattern = Npc(name=name, diff=diff, hp=hp, max_hp=hp, traits=part.traits, ally=True)
    pattern.owner, pattern.summoner, pattern.attacks = user.owner, user.id, int(part.fights)
    arrivals = foes.spawn(world, pattern, max(amounts.work_out(part.count, world.dice, spell.values("targets")), 1))
    rounds = lasting.rounds_of(world, spell, outcome, diff)
    if fight := world.fight_of(user):
        turns.join(world, fight, [*arrivals])
        for npc in arrivals:  # they first act with their summoner's next turn
            fight.seats[npc.id].done = fight.seats[user.id].done
    for npc in arrivals:
        stay = lasting.effect_of(user, spell, Outcome(), npc, [])
        stay.rounds, stay.summoned = rounds, True
        effects.add(world, npc, stay)
    facts = [f"Diff {diff}" if part.fights else "", f"{hp} hp", f"for {durations.spoken(rounds)}" if rounds else ""]
    who = listed((bold(npc.name) for npc in arrivals), most=3)
    arrival = f"{who} appear{'' if arrivals[1:] else 's'}"
    world.card.say_and_log(f"{arrival}: {', '.join(filter(None, facts))}.", arrival)
    if part.fights:
        world.card.footer.append(f"To fight: /attack as:{arrivals[0].name}")


def reborn(world: World, user: Actor, spell: Spell, part: Reborn, fallen: Actor | None) -> None:
    """The new body gets a sheet of its own, and the old one stays as it was."""
    old_level = sheets.diff_of(fallen) if fallen else spell.diff
    made = world.log_dice("table", user, dice.evaluate(amounts.parsed(part.levels), world.dice, spell.values()))
    level = max(min(made.total, old_level or made.total), 1)
    world.card.say(f"Its level is {bold(level)}: {made.detail}, and never above the old one.")
    if fallen is None:
        return
    name = world.free_names(f"{fallen.name[: LONGEST_NAME - len(' Reborn')]} Reborn")[0]
    if isinstance(fallen, Npc):
        hp = sheets.usual_hp(level)
        world.add(Npc(name=name, diff=level, hp=hp, max_hp=hp, ally=fallen.ally, owner=fallen.owner))
        world.card.say_and_log(f"{bold(name)} rises.")
        return
    world.add(_lesser_self(fallen, name, level))
    world.card.say_and_log(
        f"{bold(name)} rises, and {fallen.name}'s sheet is kept. Their player takes over with /character switch, "
        "and can choose other levels to keep with /character edit.",
        f"{name} rises",
    )


def _lesser_self(fallen: Actor, name: str, level: int) -> Character:
    """Levels are kept from the highest role down, with the abilities that were learned first."""
    old = sheets.sheet_of(fallen)
    roles: dict[str, int] = {}
    for role in sorted(old.roles, key=lambda role: -old.roles[role]):
        if kept := min(old.roles[role], level - sum(roles.values())):
            roles[role] = kept
    sheet = old.model_copy(deep=True)
    learned, sheet.abilities = sheet.abilities, []
    for role, kept in roles.items():
        sheet.abilities += [known for known in learned if known.role == role][:kept]
    sheet.roles, sheet.role_hp = roles, {role: old.role_hp[role] for role in roles}
    sheet.attack = min(old.attack * level // old.level, level)
    sheet.defense = level - sheet.attack
    character = sheets.create(name, sheet)
    character.owner = fallen.owner
    return character
