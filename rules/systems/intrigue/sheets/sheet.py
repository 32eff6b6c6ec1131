"""Making a character, and its roles, levels and abilities."""

from rules.actors import effects, gear, health
from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import HIGHEST_LEVEL
from rules.base.text import counted
from rules.content import amounts
from rules.content.packs import Ability, Role
from rules.content.parts import Form
from rules.content.shelves import lists
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Known
from rules.state.sheets import MOST_ABILITIES, MOST_ROLES, IntrigueSheet
from rules.state.world import World


def sheet_of(actor: Actor) -> IntrigueSheet:
    if not (isinstance(actor, Character) and isinstance(actor.sheet, IntrigueSheet)):
        raise Refusal(f"{actor.name} is an NPC, and so has no roles, role points or abilities.")
    return actor.sheet


def diff_of(actor: Actor) -> int:
    """A character's Diff is their total level."""
    return actor.diff if isinstance(actor, Npc) else sheet_of(actor).level


def tn_of(actor: Actor) -> int:
    return actor.tn if isinstance(actor, Npc) and actor.tn is not None else diff_of(actor) + 10


def tn_against(attack_bonus: int) -> int:
    """What a character defends against when another character attacks."""
    return max(10 + attack_bonus, 0)


def usual_hp(diff: int) -> int:
    return max(4 * diff, 1)


def usual_damage(diff: int) -> str:
    return str(1 + diff)


def damage_of(npc: Npc) -> str:
    return npc.damage or usual_damage(npc.diff)


def form_of(npc: Npc) -> Form:
    return "ranged" if effects.has_trait(npc, ["ranged"]) else "melee"


def best_role(sheet: IntrigueSheet) -> str:
    return max(sheet.roles, key=sheet.roles.__getitem__)


def level_of(sheet: IntrigueSheet, known: Known) -> int:
    return known.level or sheet.roles.get(known.role, 1)


def role_hit_points(sheet: IntrigueSheet) -> int:
    return sum(sheet.role_hp[role] * level for role, level in sheet.roles.items())


def create(name: str, sheet: IntrigueSheet) -> Character:
    sheet.rp = sheet.level
    hp = max(role_hit_points(sheet), 1)
    return Character(name=name, sheet=sheet, hp=hp, max_hp=hp)


def novice(role: Role, level: int, attack: int) -> Character:
    roles, role_hp = {role.name: level}, {role.name: role.hp}
    return create(role.name, IntrigueSheet(roles=roles, role_hp=role_hp, attack=attack, defense=level - attack))


def usual_attack(role: Role, level: int) -> int:
    lesser = level // 3
    return level - lesser if role.favors == "attack" else lesser


def offered(world: World, role: str) -> list[Ability]:
    """A role's abilities, its usual picks first."""
    entry, abilities = world.content.roles.get(role), world.content.abilities_of(role)
    rank = {names.fold(name): place for place, name in enumerate(entry.picks if entry else [])}
    return sorted(abilities, key=lambda ability: rank.get(names.fold(ability.name), len(rank)))


def quick(world: World, role: Role, level: int) -> Character:
    character = novice(role, level, usual_attack(role, level))
    sheet_of(character).abilities = [know(ability, role.name) for ability in offered(world, role.name)[:level]]
    for name in role.gear:
        gear.give(world, character, gear.named(world, name))
    return character


def know(ability: Ability, role: str) -> Known:
    return Known(name=ability.name, id=ability.id, role=role)


def choose_ability(world: World, sheet: IntrigueSheet, typed: str, role: str | None) -> Known:
    """An ability by name, under the given role or else the highest that lists it and lacks it so far."""
    shelf = world.content.abilities
    # Two abilities may share a name, so the name is settled first and the role then picks between them.
    name = names.find(typed, ((name, ability.name) for name, ability in shelf.named), "ability")
    namesakes = [ability for ability in shelf if ability.name == name]
    roles = [role] if role else sorted(sheet.roles, key=lambda held: -sheet.roles[held])
    fitting = [know(ability, held) for held in roles for ability in namesakes if lists(ability, held)]
    fresh = [known for known in fitting if not _has(sheet, known)]
    known = (fresh or fitting or [know(namesakes[0], roles[0])])[0]
    # An alias that someone chose in full stays as their name for it.
    known.name = names.exactly(typed, ((alias, alias) for alias in namesakes[0].aliases)) or known.name
    return known


def _has(sheet: IntrigueSheet, known: Known) -> bool:
    return any(_same(other, known) and other.role == known.role for other in sheet.abilities)


def _same(one: Known, other: Known) -> bool:
    return one.id == other.id if one.id else names.fold(one.name) == names.fold(other.name)


def learn(world: World, sheet: IntrigueSheet, known: Known) -> None:
    """Unusual picks get a warning."""
    if _has(sheet, known):
        raise Refusal(f"{known.name} is already known as a {known.role} ability. Choose another.")
    if len(sheet.abilities) >= MOST_ABILITIES:
        raise Refusal(f"A sheet holds at most {MOST_ABILITIES} abilities. /character forget makes room.")
    ability = world.content.abilities.get(known.id) if known.id else None
    if ability and not lists(ability, known.role):
        world.card.note(f"{known.name} is not on the {known.role} list. It works at the {known.role} LVL.")
    if any(_same(other, known) for other in sheet.abilities):
        world.card.note(f"{known.name} is now known through two roles; the higher LVL is used.")
    sheet.abilities.append(known)


def warn_if_unusual(world: World, sheet: IntrigueSheet) -> None:
    for role, level in sheet.roles.items():
        if (count := sum(known.role == role for known in sheet.abilities)) > level:
            world.card.note(f"{role} {level} usually has {counted(level, 'ability', 'abilities')}, not {count}.")
    if sheet.attack + sheet.defense != sheet.level:
        world.card.note(f"Attack and Defense usually add up to the level, {sheet.level}.")


def set_level(character: Character, role: str, level: int) -> None:
    """Hit points and role points follow, the present ones as well as the most."""
    sheet = sheet_of(character)
    if not 0 <= level <= HIGHEST_LEVEL:
        raise Refusal(f"A role's level runs from 0 to {HIGHEST_LEVEL}.")
    if role not in sheet.roles and len(sheet.roles) >= MOST_ROLES:
        raise Refusal(f"A character can have at most {MOST_ROLES} roles.")
    gain = level - sheet.roles.get(role, 0)
    health.grow(character, max(gain * sheet.role_hp[role], 1 - character.max_hp))
    sheet.rp += max(gain, 0)
    sheet.roles[role] = level
    if not level:
        if len(sheet.roles) == 1:
            raise Refusal("A character needs at least one role.")
        del sheet.roles[role], sheet.role_hp[role]
        sheet.abilities = [known for known in sheet.abilities if known.role != role]


def find_role(world: World, sheet: IntrigueSheet, typed: str) -> tuple[str, int]:
    """A role of the sheet or of the game: its name, and its hit points per level."""
    held = [(role, (role, hp)) for role, hp in sheet.role_hp.items()]
    others = [(name, (role.name, sheet.role_hp.get(role.name, role.hp))) for name, role in world.content.roles.named]
    return names.find(typed, [*held, *others], "role")


def known_ability(world: World, actor: Actor, typed: str) -> Known:
    """Of one known through two roles, the higher."""
    sheet = sheet_of(actor)
    best: dict[str, Known] = {}
    for known in sorted(sheet.abilities, key=lambda known: -level_of(sheet, known)):
        best.setdefault(names.fold(known.name), known)
    by_name = [(name, known) for known in best.values() for name in _names_of(world, known)]
    by_role = [(f"{known.name} ({known.role})", known) for known in sheet.abilities]
    return names.exactly(typed, by_role) or names.find(typed, by_name, f"ability of {actor.name}'s")


def _names_of(world: World, known: Known) -> list[str]:
    ability = world.content.abilities.get(known.id) if known.id else None
    return [known.name, *([ability.name, *ability.aliases] if ability else [])]


def ability_of(world: World, known: Known) -> Ability:
    """A player's own ability, or one whose pack has gone, is just its text. The book's may bear the player's words."""
    ability = world.content.abilities.get(known.id) if known.id else None
    own_text = known.text.replace("{", "(").replace("}", ")")
    if ability:
        return ability.model_copy(update={"text": own_text}) if own_text else ability
    gone = "Its homebrew pack has been removed, so the GM decides what it does." if known.id else ""
    return Ability(name=known.name, text=own_text, gm=gone)


def text_of(world: World, sheet: IntrigueSheet, known: Known) -> str:
    return amounts.fill(ability_of(world, known).text, {"LVL": level_of(sheet, known)})


def is_magic(world: World, known: Known) -> bool:
    ability = ability_of(world, known)
    return _of_a_caster(world, known) if ability.magic is None else ability.magic


def is_spell(world: World, known: Known) -> bool:
    """A Paladin's powers and Ki Strike are magic, but no spells."""
    return is_magic(world, known) and _of_a_caster(world, known)


def _of_a_caster(world: World, known: Known) -> bool:
    """A pick from off the list keeps the nature of the roles that do list it."""
    ability = ability_of(world, known)
    homes = [known.role] if lists(ability, known.role) else [role.split("/")[0] for role in ability.roles]
    return all((role := world.content.roles.get(home)) and role.magic for home in homes)


def check_points(actor: Actor, cost: int) -> None:
    if (held := sheet_of(actor).rp) < cost:
        has = f"only {counted(held, 'role point')}" if held else "no role points left"
        raise Refusal(f"{actor.name} has {has}. /rest brings back a d6 of them each hour.")


def pay(world: World, actor: Actor, cost: int) -> None:
    check_points(actor, cost)
    sheet_of(actor).rp -= cost
    show_points(world, actor)


def show_points(world: World, actor: Actor) -> None:
    sheet = sheet_of(actor)
    world.card.read_out("rp", f"Role points {sheet.rp}/{sheet.level}")
