"""Protagonist d20, as the rest of the bot sees it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.actors import gear, health
from rules.base.card import Blank, Choice
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import bold, signed
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.together import projects
from rules.state.actors import Actor, Character, Npc
from rules.state.requests import Cost, Request
from rules.state.world import World
from rules.systems.protagonist import armor, attacks, builder, plans, saves
from rules.systems.protagonist import sheet as sheets
from rules.systems.protocol import Answers, Step, Tip
from rules.systems.scored import rolls, scores
from rules.systems.scored.system import ScoredSystem, choices, npc_numbers, stat_choices


class Protagonist(ScoredSystem):
    key = "protagonist"
    title = "Protagonist d20"
    features = frozenset(
        {
            Feature.ARMOR_CLASS,
            Feature.ATTACKS,
            Feature.CHECKS_WITHOUT_DICE,
            Feature.CHOOSING_TO_FAIL,
            Feature.HOPE,
            Feature.LEVELS,
            Feature.NAMED_SAVES,
            Feature.NPC_BONUS,
            Feature.NPC_TARGET_NUMBER,
            Feature.PASSIVE_CHECKS,
            Feature.PROJECTS,
        }
    )
    instead: ClassVar[Mapping[Feature, str]] = {
        Feature.ABILITIES: "Use bonus, edge or damage on a roll, /effect add, or /character edit.",
        Feature.AID: "Give edge or a bonus on the check, or use /effect add.",
        Feature.DEFENSE: "The GM attacks with /attack and as; anything else is a /save.",
        Feature.TAKE_10: "Use /check mode:passive.",
    }
    settings: tuple[str, ...] = ("major_failure", "foe_stats", "hand_rolls")
    save_names = saves.SAVE_NAMES
    saves_against: ClassVar[Mapping[str, str]] = {"hazard": "Reflex", "psychic": "Will"}
    example_name = "Cassia"
    tips: tuple[Tip, ...] = (
        Tip("/check Wis Perception", "An ability check. Its target number is a DC, or a DC's name"),
        Tip("/save Will", "Fortitude, Reflex or Will. hope counts your repeats"),
        Tip("/attack", "Melee, ranged, spell or a weapon, against AC"),
        Tip("/contest", "Your check against someone else's"),
        Tip("/hp, /condition add, /effect add, /gear add", "Keep the sheet true"),
    )

    def quick(self, world: World, calling: str, level: int) -> Character:
        return sheets.quick(world, calling, level)

    def build(self, world: World, answers: Answers) -> Step | Character:
        return builder.build(world, answers)

    def level_up(self, world: World, character: Character, answers: Answers) -> Step | None:
        sheet, gained = sheets.sheet_of(character), int(answers.get("hp", ["0"])[0])
        sheet.level += 1
        health.grow(character, gained)
        world.card.note(health.still_down(character))
        world.card.say(
            f"{bold(character.name)} reaches level {bold(sheet.level)}",
            *([f"{signed(gained)} hit points, now {character.hp}/{character.max_hp}"] if gained else []),
            f"Proficiency bonus {signed(sheets.proficiency(sheet))}. /character edit changes anything else.",
        )
        return None

    def edit(self, world: World, character: Character, field: str, value: str) -> str:
        return sheets.edit(world, sheets.sheet_of(character), field, value)

    def read_sheet(self, world: World, name: str, data: dict[str, Any]) -> Character:
        return sheets.read(world, name, data)

    def write_sheet(self, world: World, character: Character) -> dict[str, Any]:
        return sheets.write(sheets.sheet_of(character))

    def summary(self, world: World, character: Character) -> str:
        return f"Level {sheets.sheet_of(character).level} · AC {armor.armor_class(character)}"

    def readied(self, world: World, character: Character) -> list[str]:
        return attacks.readied_weapon(world, character)

    def describe(self, world: World, actor: Actor) -> list[tuple[str, str]]:
        if isinstance(actor, Npc):
            return npc_numbers(actor, f"AC {armor.armor_class(actor)}")
        sheet = sheets.sheet_of(actor)
        saving = [f"{save.title()} {bold(signed(sheets.save_bonus(sheet, save)))}" for save in sheets.SAVES]
        hoping = [f"Hope against {name}: {signed(bonus)}" for name, bonus in saves.hopes(actor).items()]
        ratings = [f"{stat.title()} {rolls.NO_DIE + scores.modifier(score)}" for stat, score in sheet.scores.items()]
        perception = plans.for_check(world, actor, Request(kind="check", what=plans.USUAL_PASSIVE, mode="passive"))
        bonus = signed(sheets.proficiency(sheet))
        trained = [*sheet.proficiencies, *(f"{save.title()} saves" for save in sheet.saves)]
        trained += [f"spells ({scores.STATS[sheet.casting]})"] if sheet.casting else []
        return [
            ("Ability scores", scores.table(sheet)),
            ("Saves", "\n".join([" · ".join(saving), *hoping])),
            (
                "Armor Class",
                f"{bold(armor.armor_class(actor))}: {sheet.base_ac}{modifiers.terms(armor.bonuses(actor))}",
            ),
            (f"Proficiencies ({bonus})", ", ".join(trained) or "None"),
            (
                f"Passive ratings ({bonus} if proficient)",
                f"Perception {bold(rolls.NO_DIE + modifiers.added(perception.modifiers))}\n{scores.in_rows(ratings)}",
            ),
        ]

    def values(self, actor: Actor) -> dict[str, int]:
        values = super().values(actor) | {"ac": armor.armor_class(actor)}
        if isinstance(actor, Character):
            sheet = sheets.sheet_of(actor)
            values |= {save: sheets.save_bonus(sheet, save) for save in sheets.SAVES}
            values |= dict.fromkeys(("prof", "proficiency"), sheets.proficiency(sheet)) | {"level": sheet.level}
        return values

    def words(self, world: World, actor: Actor | None, option: str, command: str) -> list[Choice]:
        if option == "using":
            named_saves = choices([save.title() for save in sheets.SAVES])
            if command == "save":
                return named_saves
            return stat_choices(actor) + (named_saves if command == "ask" else [])
        if option == "what":
            return self._subjects(world, actor, command) + self.words(world, actor, "using", command)
        if option == "tn" and command != "attack":
            return [Choice(f"{name} ({dc})", name) for name, dc in plans.DIFFICULTIES.items()]
        if option == "weapon":
            return [Choice(gear.describe(world, item), gear.title(item)) for item in attacks.arsenal(actor)]
        if option == "hope" and actor:
            return [Choice(f"{name} ({signed(bonus)})", name) for name, bonus in saves.hopes(actor).items()]
        if option == "project":
            return choices([project.name for project in projects.each(world) if not project.complete])
        return choices({"quick": list(sheets.CALLINGS), "field": sheets.FIELDS}.get(option, []))

    def _subjects(self, world: World, actor: Actor | None, command: str) -> list[Choice]:
        """What a roll may be about: the roller's own skills and effects, or the party's skills."""
        if not isinstance(actor, Character):
            return choices(
                scores.distinct(name for member in world.party for name in plans.skills(sheets.sheet_of(member)))
            )
        sheet = sheets.sheet_of(actor)
        skills = [] if command == "save" else plans.skills(sheet)
        own = [Choice(f"{name} ({signed(sheets.proficiency(sheet))})", name) for name in skills]
        return own + choices([topic for topic in rolls.effect_topics(actor) if not armor.names_ac(topic)])

    def target_number(self, request: Request) -> int | None:
        return plans.target_number(request.tn)

    def plan(self, world: World, actor: Actor, request: Request) -> Plan:
        if request.kind == "defense":
            raise Refusal(self.refusal(Feature.DEFENSE))
        rule = {"attack": attacks.plan, "save": saves.plan}.get(request.kind, plans.for_check)
        return rule(world, actor, request)

    def cost(self, world: World, actor: Actor, request: Request) -> Cost:
        return attacks.cost(world, actor, request) if request.kind == "attack" else Cost()

    def perform(self, world: World, actor: Actor, request: Request) -> None:
        rule = {"attack": attacks.attack, "save": saves.save}.get(request.kind, plans.check)
        rule(world, actor, request)

    def fixable(self, request: Request) -> list[Blank]:
        if request.kind == "use":
            return [Blank("targets", "Targets", request.targets)]
        if request.kind == "save":
            return rolls.blanks(request, "Save", "Fortitude, Reflex or Will", "DC")
        if request.kind == "check":
            return rolls.blanks(request, "Ability score", "Str, Dex, Con, Int, Wis or Cha", "DC")
        blanks = [
            Blank("tn", "AC", request.tn) if request.tn else Blank("targets", "Target", request.targets),
            Blank("weapon", "Weapon", request.weapon, "melee, ranged, spell, or one that you carry"),
            Blank("bonus", "Bonus", request.bonus, "+2, -1, 1d4"),
            Blank("damage", "Damage dice", request.damage, "1d8+3"),
        ]
        return blanks[2:] if request.opponents else blanks
