"""The questions that make a character, and that raise one a level."""

from collections import Counter

from rules.actors import gear, health
from rules.base import names
from rules.base.card import MENU_SIZE, Blank, Choice
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, counted, listed, signed
from rules.content import amounts
from rules.content.packs import Ability, Role
from rules.state.actors import Character
from rules.state.effects import Known
from rules.state.sheets import MOST_ROLES, IntrigueSheet
from rules.state.world import World
from rules.systems.intrigue.sheets import sheet as sheets
from rules.systems.protocol import Answers, Step

NO_ARMOR = "no armor"
OTHER_ROLES = "other_roles"  # each answer moves some of the first role's levels: `Rogue 2`


def _role_step(world: World, prompt: str, held: dict[str, int]) -> Step:
    others = [role for role in world.content.roles if role.name not in held]
    choices = [Choice(f"{role} {level} → {level + 1}", role) for role, level in held.items()]
    choices += [Choice(role.name, role.name, _about(world, role)) for role in others]
    return Step("role", prompt, choices, default=[choices[0].value])


def _about(world: World, role: Role) -> str:
    abilities = world.content.abilities_of(role.name)
    kinds = dict.fromkeys(kind for ability in abilities for kind in _sub_lists(ability, role.name))
    also = f" Also {listed(kinds, 'or')}." if kinds else ""
    hit_points = f"{role.hp} hit points a level."
    return f"{hit_points} {role.text.removesuffix(hit_points).strip()}".strip() + also


def _sub_lists(ability: Ability, role: str) -> list[str]:
    split = (held.partition("/") for held in ability.roles)
    return [kind for parent, _, kind in split if kind and names.fold(parent) == names.fold(role)]


def _ability_choices(abilities: list[Ability], role: str, level: int) -> list[Choice]:
    """The sub-list leads the description, so that a search finds it."""
    choices = []
    for ability in abilities:
        kinds, text = listed(_sub_lists(ability, role)), amounts.fill(ability.text, {"LVL": level})
        choices.append(Choice(ability.name, ability.name, f"{kinds}: {text}" if kinds else text))
    return choices


def build(world: World, answers: Answers) -> Step | Character:
    if "name" not in answers:
        return Step("name", "What is your character called?", blanks=[Blank("name", "Name", required=True)])
    if "role" not in answers:
        return _role_step(world, "Choose your first role. Later levels can go to others.", {})
    first = world.content.roles.find(answers["role"][0])
    if "level" not in answers:
        levels = [
            Choice(f"Level {n}", str(n), f"{counted(n, 'ability', 'abilities')} and {counted(n, 'role point')}")
            for n in range(1, 21)
        ]
        return Step("level", "What level do you start at? A novice is level 1.", levels, default=["1"])
    level = int(answers["level"][0])
    roles = _levels(world, first, {first.name: level}, answers.get(OTHER_ROLES, []))
    picked = {role: answers.get(_abilities_key(role, first), []) for role in roles}
    if step := _ability_step(world, first, roles, picked) or _attack_step(first, level, answers):
        return step
    if step := _gear_step(world, first, answers):
        return step
    attack = int(answers["attack"][0])
    role_hp = {role: world.content.roles.find(role).hp for role in roles}
    sheet = IntrigueSheet(roles=roles, role_hp=role_hp, attack=attack, defense=level - attack)
    for role, abilities in picked.items():
        for name in abilities:
            sheets.learn(world, sheet, sheets.choose_ability(world, sheet, name, role))
    character = sheets.create(first.name, sheet)
    for name in [*answers["weapon"], *answers["armor"][0].split(" and ")]:
        if name != NO_ARMOR:
            gear.give(world, character, gear.named(world, name))
    return character


def _levels(world: World, first: Role, before: dict[str, int], moves: list[str]) -> dict[str, int]:
    roles = Counter(before)
    for move in moves:
        role, _, count = move.rpartition(" ")
        roles[first.name] -= int(count)
        roles[world.content.roles.find(role).name] += int(count)
    return dict(roles)


def _spelled(roles: dict[str, int]) -> str:
    return ", ".join(f"{role} {level}" for role, level in roles.items())


def _abilities_key(role: str, first: Role) -> str:
    return "abilities" if role == first.name else f"{role} abilities"


def _ability_step(world: World, first: Role, roles: dict[str, int], picked: dict[str, list[str]]) -> Step | None:
    for role, level in roles.items():
        left = [ability for ability in sheets.offered(world, role) if ability.name not in picked[role]]
        if wanted := min(level - len(picked[role]), len(left)):
            count = counted(wanted, "ability", "abilities")
            prompt = f"You are {_spelled(roles)}. Choose {count} from the {role} list. Each use costs a role point."
            choices = _ability_choices(left, role, level)
            usual = [choice.value for choice in choices[:wanted]]
            mixing = _mixing_step(world, first, roles, len(picked[first.name]))
            return Step(_abilities_key(role, first), prompt, choices, wanted, default=usual, aside=mixing)
    return None


def _mixing_step(world: World, first: Role, roles: dict[str, int], chosen: int) -> Step | None:
    """Any level but the first can go to another role, until an ability has been chosen for it."""
    spare = roles[first.name] - max(chosen, 1)
    open_roles = [role for role in world.content.roles.names() if role in roles or len(roles) < MOST_ROLES]
    moves = [f"{role} {count}" for count in range(1, spare + 1) for role in open_roles if role != first.name]
    choices = [Choice(_spelled(_levels(world, first, roles, [move])), move) for move in moves[:MENU_SIZE]]
    return Step(OTHER_ROLES, "Or give levels to another role…", choices) if choices else None


def _attack_step(role: Role, level: int, answers: Answers) -> Step | None:
    if "attack" in answers:
        return None
    splits = [Choice(f"Attack +{n}, Defense +{level - n}", str(n)) for n in range(level, -1, -1)]
    usual = str(sheets.usual_attack(role, level))
    return Step("attack", "Share your levels between Attack and Defense.", splits, default=[usual])


def _gear_step(world: World, role: Role, answers: Answers) -> Step | None:
    usual = [gear.named(world, name) for name in role.gear]
    if "weapon" not in answers:
        first = [item.name for item in usual if item.damage]
        fitting = [weapon for weapon in world.content.weapons if weapon.starting or weapon.name in first]
        weapons = [Choice(w.name, w.name, gear.describe(world, gear.from_entry(w))) for w in fitting]
        weapons.sort(key=lambda choice: choice.value not in first)
        return Step("weapon", "Choose a weapon. Add more later with /gear add.", weapons, default=[weapons[0].value])
    if "armor" not in answers:
        worn = " and ".join(item.name for item in usual if item.armor is not None)
        outfits = _outfits(world)
        return Step(
            "armor", "Choose armor.", outfits, default=[worn if any(o.value == worn for o in outfits) else NO_ARMOR]
        )
    return None


def _outfits(world: World) -> list[Choice]:
    suits = [(NO_ARMOR, 0), *((armor.name, armor.bonus) for armor in world.content.armor if not armor.shield)]
    shields = [armor for armor in world.content.armor if armor.shield]
    outfits = [*suits, *((f"{name} and {s.name}", bonus + s.bonus) for name, bonus in suits for s in shields)]
    return [Choice(name, name, f"{signed(bonus)} against melee and ranged attacks") for name, bonus in outfits]


def level_up(world: World, character: Character, answers: Answers) -> Step | None:
    sheet = sheets.sheet_of(character)
    if "role" not in answers:
        return _role_step(world, f"Which role does {character.name} gain a level in?", sheet.roles)
    role, hp = _role_gained(world, sheet, answers)
    level = sheet.roles.get(role, 0) + 1
    held = {known.id for known in sheet.abilities if known.role == role}
    open_abilities = [ability for ability in sheets.offered(world, role) if ability.id not in held]
    if "ability" not in answers and open_abilities:
        choices = _ability_choices(open_abilities, role, level)
        return Step("ability", f"Choose a new {role} ability.", choices, default=[choices[0].value])
    known = sheets.choose_ability(world, sheet, answers["ability"][0], role) if "ability" in answers else None
    if known and known.id in held:
        raise Refusal(f"{known.name} is already known as a {role} ability. Choose another.")
    gains = f"{role} {level}, {character.max_hp + hp} hit points, {counted(sheet.level + 1, 'role point')}"
    gains += f", {known.name}" if known else ""
    if "raise" not in answers:
        bonuses = (("Attack", sheet.attack), ("Defense", sheet.defense))
        choices = [Choice(f"{name} {signed(now)} → {signed(now + 1)}", name.lower()) for name, now in bonuses]
        return Step("raise", f"This gives {gains}. Last, raise one bonus.", choices, default=["attack"])
    _raise(world, character, role, hp, known, answers["raise"][0], gains)
    return None


def _role_gained(world: World, sheet: IntrigueSheet, answers: Answers) -> tuple[str, int]:
    """Its name and its hit points per level. Given `hp`, a name that nobody knows is the player's own role."""
    typed = answers["role"][0]
    known = world.content.roles.get(typed) or names.exactly(typed, ((role, role) for role in sheet.roles))
    if "hp" in answers and not known:
        return checked_name(typed), int(answers["hp"][0])
    role, hp = sheets.find_role(world, sheet, typed)
    if "hp" in answers and int(answers["hp"][0]) != hp:
        world.card.note(
            f"Not counted: hp {answers['hp'][0]}. A level of {role} gives {hp}; /character edit sets max_hp."
        )
    return role, hp


def _raise(world: World, character: Character, role: str, hp: int, known: Known | None, bonus: str, gains: str) -> None:
    sheet = sheets.sheet_of(character)
    sheet.role_hp[role] = hp
    sheets.set_level(character, role, sheet.roles.get(role, 0) + 1)
    if known:
        sheets.learn(world, sheet, known)
    sheet.attack += bonus == "attack"
    sheet.defense += bonus == "defense"
    world.card.say(
        f"{bold(character.name)} reaches level {bold(sheet.level)}",
        f"{gains}. Attack {signed(sheet.attack)}, Defense {signed(sheet.defense)}.",
    )
    world.card.note(health.still_down(character))
