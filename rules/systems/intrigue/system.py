"""Adventure and Intrigue, as the rest of the bot sees it."""

import json
from collections.abc import Mapping
from importlib import resources
from typing import Any, ClassVar

from rules.actors import effects, gear
from rules.actors.protocol import Upkeep
from rules.base import names
from rules.base.card import Blank, Choice
from rules.base.card_parts import Gauge, Talent
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import HIGHEST_DIFF
from rules.base.text import listed, signed
from rules.content import amounts
from rules.content.moves import Move
from rules.content.packs import Ability
from rules.fights.moves import Moves
from rules.fights.order import Order, ThreeGroups, Turns
from rules.files import sheet_files
from rules.lookup.abilities import AbilityPages
from rules.rolls.checks import Plan
from rules.scenes.protocol import Procedures
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Spell
from rules.state.game import Fight
from rules.state.requests import Cost, Request, Undecided
from rules.state.scenes import Drawn, Scene
from rules.state.world import World
from rules.systems.intrigue import describing, foes_turn, ticks
from rules.systems.intrigue.abilities import casting, chances, lapsing, use
from rules.systems.intrigue.rolls import actions, attack, defense, hits, plans
from rules.systems.intrigue.scenes import duels, rows
from rules.systems.intrigue.scenes.book import BOOK
from rules.systems.intrigue.sheets import builder, pages, quick_characters, sheet_file
from rules.systems.intrigue.sheets import sheet as sheets
from rules.systems.protocol import Answers, Building, Step, System, Tip


class Intrigue(Building, Turns, Moves, Upkeep, Procedures, AbilityPages, System):
    key = "intrigue"
    title = "Adventure and Intrigue"
    order: Order = ThreeGroups()
    features = frozenset(
        {
            Feature.ABILITIES,
            Feature.ATTACKS,
            Feature.BENCHMARKS,
            Feature.CHASES,
            Feature.CHECKS_AGAINST_NPCS,
            Feature.DEFENSE,
            Feature.DIFF,
            Feature.DUELS,
            Feature.FOES_TURN,
            Feature.INVESTIGATIONS,
            Feature.LEVELS,
            Feature.NPC_TARGET_NUMBER,
            Feature.RANGE_BANDS,
            Feature.REACTION_TABLE,
            Feature.REST,
            Feature.ROLE_POINTS,
            Feature.ROLES,
            Feature.TRACKERS,
            Feature.WAITING,
        }
    )
    instead: ClassVar[Mapping[Feature, str]] = {
        Feature.AID: "Help with an ability (/use), or a bonus (/effect add).",
        Feature.ARMOR_CLASS: "Use diff, or tn to override the target number.",
        Feature.CHECKS_WITHOUT_DICE: "It always rolls: use /check without mode.",
        Feature.PASSIVE_CHECKS: "Those belong to Protagonist d20. Here, use /check with secret.",
        Feature.PROJECTS: "Those belong to Protagonist d20. Here, use /check for each try.",
        Feature.HOPE: "Use /save with what and diff.",
        Feature.NAMED_SAVES: "A save here is a defense roll, with no role. Use /save with what and diff.",
    }
    settings: tuple[str, ...] = (
        "armor_stacks",
        "penalties",
        "role_fit",
        "one_ability_per_round",
        "heat",
        "auto_defend",
        "foe_stats",
        "hand_rolls",
        "units",
    )
    answer = "Defend"
    example_name = "Robin Hood"
    tips: tuple[Tip, ...] = (
        Tip("/check sneak past the guard", "An action roll. Your bonuses apply by themselves"),
        Tip("/attack, /defend, /save", "Combat rolls, with the damage counted"),
        Tip("/use, /rest", "Spend role points on abilities, and get them back"),
        Tip("/hp -3, /condition add, /tracker, /gear add, /money", "Keep the sheet true"),
    )

    def example(self, world: World) -> Character:
        printed = resources.files("rules").joinpath("data/intrigue/example.json")
        return sheet_files.read(world, json.loads(printed.read_bytes()))

    def quick(self, world: World, calling: str, level: int) -> Character:
        return quick_characters.make(world, calling, level)

    def build(self, world: World, answers: Answers) -> Step | Character:
        return builder.build(world, answers)

    def level_up(self, world: World, character: Character, answers: Answers) -> Step | None:
        return builder.level_up(world, character, answers)

    def edit(self, world: World, character: Character, field: str, value: str) -> str:
        sheet = sheets.sheet_of(character)
        if field in ("attack", "defense"):  # a bonus is written with its sign, so a sign does not add
            number = amounts.whole(value)
            said = f"{field.title()} {signed(number)}, in place of {signed(getattr(sheet, field))}"
            setattr(sheet, field, number)
        else:
            role, hp = sheets.find_role(world, sheet, field)
            number = amounts.adjusted(value, sheet.roles.get(role, 0))
            sheet.role_hp[role] = hp
            lost = [] if number else [known.name for known in sheet.abilities if known.role == role]
            sheets.set_level(character, role, number)
            said = f"{role} {number}" + (f", which takes away {listed(lost)}" if lost else "")
        sheets.warn_if_unusual(world, sheet)
        return said

    def read_sheet(self, world: World, name: str, data: dict[str, Any]) -> Character:
        return sheet_file.read(world, name, data)

    def write_sheet(self, world: World, character: Character) -> dict[str, Any]:
        return sheet_file.write(world, character)

    def summary(self, world: World, character: Character) -> str:
        return describing.summary(world, character)

    def byline(self, world: World, character: Character) -> str:
        return describing.roles(character)

    def gauges(self, world: World, character: Character) -> list[Gauge]:
        return describing.gauges(world, character)

    def readied(self, world: World, character: Character) -> list[str]:
        return describing.readied_weapon(world, character)

    def abilities(self, world: World, character: Character) -> list[Talent]:
        return describing.abilities(world, character)

    def describe(self, world: World, actor: Actor) -> list[tuple[str, str]]:
        return describing.describe(world, actor)

    def values(self, actor: Actor) -> dict[str, int]:
        if isinstance(actor, Npc):
            return dict.fromkeys(("diff", "attack", "defense", "level"), actor.diff) | {"hp": actor.hp}
        sheet = sheets.sheet_of(actor)
        roles = {names.fold(role): level for role, level in sheet.roles.items()}
        return roles | {
            "attack": sheet.attack,
            "defense": sheet.defense,
            "level": sheet.level,
            "hp": actor.hp,
            "rp": sheet.rp,
        }

    def words(self, world: World, actor: Actor | None, option: str, command: str) -> list[Choice]:
        roles = sheets.sheet_of(actor).roles if isinstance(actor, Character) else {}
        if option == "what":
            return actions.topic_choices(world, actor)
        if option == "weapon":
            held = gear.weapons(actor) if actor else []
            carried = [Choice(gear.describe(world, item), gear.title(item)) for item in held]
            book = [Choice(f"{weapon.name} ({weapon.damage})", weapon.name) for weapon in world.content.weapons]
            return [*carried, *book, Choice(hits.PSYCHIC.name, hits.PSYCHIC.name)]
        if option == "ability" and actor:
            known = [known.name for known in sheets.sheet_of(actor).abilities] if isinstance(actor, Character) else []
            items = casting.usable_items(actor)
            stored = [*(item.name for item in items), *(item.holds.name for item in items if item.holds)]
            return [Choice(name, name) for name in dict.fromkeys([*known, *stored])]
        every_role = list(dict.fromkeys([*roles, *world.content.roles.names()]))
        words = {
            "using": [*(roles or every_role), plans.NO_ROLE],
            "quick": quick_characters.callings(world),
            "role": every_role,
            "field": ["attack", "defense", *every_role],
        }
        return [Choice(word, word) for word in words.get(option, [])]

    def reads_as_check(self, world: World, actor: Actor | None, text: str) -> bool:
        return bool(world.content.vocabulary.read(text) or (actor and plans.role_named(actor, text)))

    def new_npc(self, world: World, name: str, number: int | None) -> Npc:
        example = world.content.creatures.get(name) or world.content.creatures.get(name.removesuffix("s"))
        diff = number if number is not None else example.diff if example else None
        if diff is None:
            diff = 1
            world.card.note(f"{name} was given no Diff, and so is ordinary: Diff 1. /npc edit changes it.")
        if not 0 <= diff <= HIGHEST_DIFF:
            raise Refusal(f"A Diff runs from 0 to {HIGHEST_DIFF}.")
        hp = sheets.usual_hp(diff)
        return Npc(name=name, diff=diff, hp=hp, max_hp=hp, traits=example.traits if example else [])

    def target_number(self, request: Request) -> int | None:
        return plans.target_number(request, None)

    def plan(self, world: World, actor: Actor, request: Request) -> Plan:
        if request.kind == "attack":
            return attack.plan(world, actor, request)
        if request.kind in ("defense", "save"):
            return defense.plan(world, actor, request, defense.threats(world, request)[0])
        if request.kind == "use":
            return chances.plan(world, actor, request)
        if request.kind == "initiative":
            return plans.d20(world, actor, "initiative", request)
        return actions.plan(world, actor, request)

    def cost(self, world: World, actor: Actor, request: Request) -> Cost:
        if request.kind == "use":
            try:
                decided = casting.decide(world, actor, request)
            except Undecided:  # no question is asked whose every answer would be refused
                _check_able(world, actor, request, physical=False)
                casting.check_points(world, actor, request.ability)
                raise
            _check_able(world, actor, request, physical=False)
            return use.check(world, decided, request)
        if request.kind != "attack":
            return Cost(action=request.kind == "check" and actions.hold_on(actor, request) is not None)
        request.weapon = request.weapon or use.weapon_needed(world, actor, request)
        weapon, targets = hits.weapon_for(world, actor, request.weapon), hits.targets_for(world, actor, request)
        _check_able(world, actor, request, physical=weapon.form != "psychic")
        spent = Cost()
        if request.ability:
            spent = use.check(world, use.for_attack(world, actor, request, weapon, targets), request)
        forms = tuple(plans.forms_of(weapon.form))
        return Cost(action=True, ability=spent.ability, forms=forms, victims=tuple(targets))

    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        if request.kind == "check" and (stopped := effects.flagged(actor, "cannot_act")):  # in a contest too
            world.card.note(f"{actor.name} is {effects.as_state(stopped)}: the GM decides whether this can be tried.")
        if request.kind == "defense":
            foes_turn.claim_owed(world, actor, request)
            for attacker in defense.attackers(world, request):
                world.reveal(attacker)
        elif request.kind != "save":
            actor.recent.exchanges = {}
        if request.kind == "attack" and request.ability:
            weapon, targets = hits.weapon_for(world, actor, request.weapon), hits.targets_for(world, actor, request)
            use.arm(world, use.for_attack(world, actor, request, weapon, targets))

    def perform(self, world: World, actor: Actor, request: Request) -> None:
        rule = {"attack": attack.attack, "use": use.use, "check": actions.check}.get(request.kind, defense.defend)
        own = [effect for effect in actor.effects.values() if effect.ability and effect.source == actor.id]
        earlier = len(world.rolls)
        rule(world, actor, request)
        # The roll on which an armed ability counts is where its player looks for the cost.
        spent = {m.spends for made in world.rolls[earlier:] for m in made.modifiers if m.applied}
        if isinstance(actor, Character) and any((actor.id, effect.id) in spent for effect in own):
            sheets.show_points(world, actor)

    def fixable(self, request: Request) -> list[Blank]:
        what = Blank("what", "What it is about", request.what, "stealth, fear, fire…")
        bonus = Blank("bonus", "Bonus", request.bonus, "+2, -1, 1d4")
        diff = Blank("diff", "Diff", "" if request.diff is None else str(request.diff))
        target = Blank("targets", "Target", request.targets, "Goblin 2, or to share damage: Goblin 1=3, Goblin 2=1")
        if request.kind == "use":
            return [Blank("targets", "Targets", request.targets), Blank("option", "Option", request.option)]
        if request.kind == "attack":
            return [target, Blank("weapon", "Weapon", request.weapon), bonus, diff]
        against = Blank("targets", "Against", request.targets) if request.targets else diff
        if request.kind == "check":
            return [Blank("using", "Role", request.using, "a role, or none"), what, bonus, against]
        return [what, bonus] if request.opponents else [what, bonus, against]

    def meeting(self, world: World, foe: Npc, move: Move | None, victim: Actor) -> Request:
        return Request(kind="defense", actor=victim.id, opponents=[foe.id])

    def foes_go(self, world: World, fight: Fight) -> None:
        foes_turn.go(world, fight)

    def await_answer(self, world: World, foe: Npc, victim: Actor) -> None:
        foes_turn.await_defense(world, foe, victim)

    def usual_action(self, actor: Actor) -> Request:
        if effects.flagged(actor, "held") and effects.flagged(actor, "cannot_dodge"):
            return Request(kind="check", actor=actor.id, what=actions.BREAK_FREE)
        return super().usual_action(actor)

    def tick(self, world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
        return ticks.tick(world, bearer, effect, rounds)

    def after_fight(self, world: World, fighters: list[Actor]) -> None:
        lapsing.lapse(world, fighters)

    def stand_in(self, world: World, fight: Fight, actor: Actor) -> None:
        if actor.id in fight.owed:
            foes_turn.defend_owed(world, fight, actor)

    def finish_work(self, world: World, worker: Actor, spell: Spell) -> None:
        use.finish_work(world, worker, spell)

    def part_with(self, world: World, actor: Actor) -> None:
        duels.call_off(world, actor)

    def apply_row(self, world: World, drawn: Drawn, subject: Actor) -> None:
        rows.apply(world, drawn, subject)

    def check_scene(self, scene: Scene) -> None:
        for outcomes in scene.duel.suffered.values() if scene.duel else ():
            outcomes[:] = [names.pick(outcome, BOOK.duel.outcomes, "outcome of a duel") for outcome in outcomes]

    def own_abilities(self, world: World, reader: Character | None) -> list[Ability]:
        return pages.own_abilities(world, reader)

    def level_for(self, reader: Character | None, ability: Ability) -> tuple[int | None, str]:
        return pages.level_for(reader, ability)


def _check_able(world: World, actor: Actor, request: Request, *, physical: bool) -> None:
    """Someone who is out of it does not act, unless the GM says so."""
    stopped = effects.flagged(actor, "cannot_act" if physical else "helpless")
    if not (actor.down or stopped):
        return
    state = f"{actor.name} is {effects.as_state(stopped) if stopped else 'dead' if actor.dead else 'defeated'}"
    if not request.by_gm:
        raise Refusal(f"{state}, and cannot do that. If the story says otherwise, the GM can do it with the as option.")
    world.card.note(f"{state}, and acts by the GM's leave.")
