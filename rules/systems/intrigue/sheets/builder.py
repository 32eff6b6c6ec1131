"""The questions that make a character, and that raise one a level."""

from rules.actors import gear
from rules.base import names
from rules.base.card import Blank, Choice
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, counted, signed
from rules.content import amounts
from rules.content.packs import Ability
from rules.state.actors import Character
from rules.state.effects import Known
from rules.state.sheets import IntrigueSheet
from rules.state.world import World
from rules.systems.intrigue.sheets import sheet as sheets
from rules.systems.protocol import Answers, Step

NO_ARMOR = "no armor"


def _role_step(world: World, prompt: str, held: dict[str, int]) -> Step:
    others = [role for role in world.content.roles if role.name not in held]
    choices = [Choice(f"{role} {level} → {level + 1}", role) for role, level in held.items()]
    choices += [Choice(role.name, role.name, f"{role.hp} hit points a level. {role.text}") for role in others]
    return Step("role", prompt, choices, default=[choices[0].value])


def _ability_choices(abilities: list[Ability], level: int) -> list[Choice]:
    return [Choice(ability.name, ability.name, amounts.fill(ability.text, {"LVL": level})) for ability in abilities]


def build(world: World, answers: Answers) -> Step | Character:
    if "name" not in answers:
        return Step("name", "What is your character called?", blanks=[Blank("name", "Name", required=True)])
    if "role" not in answers:
        return _role_step(world, "Choose a role. You can add others as you level up.", {})
    role = world.content.roles.find(answers["role"][0])
    if "level" not in answers:
        levels = [
            Choice(f"Level {n}", str(n), f"{role.hp * n} hit points, {counted(n, 'role point')}") for n in range(1, 21)
        ]
        return Step("level", "What level do you start at? A novice is level 1.", levels, default=["1"])
    level, picked = int(answers["level"][0]), answers.get("abilities", [])
    open_abilities = [ability for ability in sheets.offered(world, role.name) if ability.name not in picked]
    if wanted := min(level - len(picked), len(open_abilities)):
        prompt = f"Choose {counted(wanted, 'ability', 'abilities')}. Each use costs a role point."
        choices = _ability_choices(open_abilities, level)
        return Step("abilities", prompt, choices, wanted, default=[choice.value for choice in choices[:wanted]])
    if "attack" not in answers:
        splits = [Choice(f"Attack +{n}, Defense +{level - n}", str(n)) for n in range(level, -1, -1)]
        return Step(
            "attack",
            "Share your levels between Attack and Defense.",
            splits,
            default=[str(sheets.usual_attack(role, level))],
        )
    usual = [gear.named(world, name) for name in role.gear]
    if "weapon" not in answers:
        weapons = [Choice(w.name, w.name, gear.describe(world, gear.from_entry(w))) for w in world.content.weapons]
        first = [item.name for item in usual if item.damage]
        weapons.sort(key=lambda choice: choice.value not in first)
        return Step("weapon", "Choose a weapon. Add more later with /gear add.", weapons, default=[weapons[0].value])
    if "armor" not in answers:
        worn = " and ".join(item.name for item in usual if item.armor is not None)
        outfits = _outfits(world)
        return Step(
            "armor", "Choose armor.", outfits, default=[worn if any(o.value == worn for o in outfits) else NO_ARMOR]
        )
    character = sheets.novice(role, level, int(answers["attack"][0]))
    sheet = sheets.sheet_of(character)
    sheet.abilities = [sheets.choose_ability(world, sheet, name, role.name) for name in picked]
    for name in [*answers["weapon"], *answers["armor"][0].split(" and ")]:
        if name != NO_ARMOR:
            gear.give(world, character, gear.named(world, name))
    return character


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
        choices = _ability_choices(open_abilities, level)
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
    return sheets.find_role(world, sheet, typed)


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
