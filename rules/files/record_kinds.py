"""The kinds of record that a game file lists beside its characters, NPCs and fights.

To put a new kind in the file, add it to `KINDS`. A record with an `id`, which refers to nobody, needs only its line.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import Field

from rules import dice
from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import HIGHEST_DIFF, HIGHEST_LEVEL, Model, Name
from rules.base.text import plain
from rules.campaign import chapters, clocks, encounters, notes
from rules.campaign.chapters import Chapter
from rules.campaign.clocks import Clock
from rules.campaign.encounters import Encounter
from rules.campaign.notes import Note
from rules.content.checking import bounds
from rules.files.sheet_files import NOBODY, FileId, Ids
from rules.rolls.together import asks, projects
from rules.rolls.together.asks import Ask
from rules.scenes.protocol import Procedures
from rules.state import standing_orders, unseen
from rules.state.actors import MOST_EFFECTS
from rules.state.effects import Hope
from rules.state.projects import Project
from rules.state.requests import Request
from rules.state.scenes import Scene
from rules.state.standing_orders import Action, Orders
from rules.state.unseen import SecretHope, Unseen
from rules.state.world import MOST_CHARACTERS, MOST_NPCS, World

M = TypeVar("M", bound=Model)
Object = dict[str, Any]

MOST_SCENES = 100


@dataclass(frozen=True)
class Kind(Generic[M]):
    """Records `<kind>:<id>`, as a list under `key`. `ids` swaps the ids of characters and NPCs, either way."""

    key: str
    noun: str  # for a fault's place
    kind: str
    model: type[M]
    most: int
    relinked: Callable[[M, Ids], M] = lambda record, ids: record
    check: Callable[[World, M], None] = lambda world, record: None  # on its way in: refuses it, or tidies it
    wanted: Callable[[World, M], bool] = lambda world, record: True  # on its way out
    brief: bool = False  # values that are the default are left out
    content: bool = True  # a game that has one is not empty

    def write(self, world: World, ids: Ids) -> list[Object]:
        return [
            self.relinked(record, ids).model_dump(mode="json", exclude={"id"}, exclude_defaults=self.brief)
            for record in world.records.each(self.kind, self.model)
            if self.wanted(world, record)
        ]

    def read(self, world: World, data: Object, ids: Ids) -> None:
        id = world.new_id()
        record = self.relinked(self.model.model_validate(data | {"id": id}), ids).model_copy(update={"id": id})
        self.check(world, record)
        world.records.put(f"{self.kind}:{id}", record)


def _check_project(world: World, project: Project) -> None:
    if names.same(project.name, ((other.name, other) for other in projects.each(world))):
        raise Refusal(f"two projects are called {project.name}.")
    project.thresholds.sort(key=lambda threshold: threshold.at)
    project.reached = min(project.reached, len(project.thresholds))


def relinked(scene: Scene, ids: Ids) -> Scene:
    """A copy with its ids swapped for others, and without what belongs to its last card."""
    scene = scene.model_copy(deep=True, update={"id": "", "step": 0, "told": [], "fixes": []})
    if search := scene.investigation:
        search.actor, search.roll.detail = ids.get(search.actor, NOBODY), plain(search.roll.detail)
        for modifier in search.roll.modifiers:
            modifier.spends = None
    if duel := scene.duel:
        duel.attacker, duel.defender = ids.get(duel.attacker, NOBODY), ids.get(duel.defender, NOBODY)
        duel.suffered = {ids[id]: outcomes for id, outcomes in duel.suffered.items() if id in ids}
    return scene


def _check_scene(world: World, scene: Scene) -> None:
    if sum(part is not None for part in (scene.investigation, scene.chase, scene.duel, scene.drawn)) != 1:
        raise Refusal("it must hold one of investigation, chase, duel and drawn.")
    if procedures := Procedures.find(world):
        procedures.check_scene(scene)
    if scene.drawn:
        bounds.Scope((0, HIGHEST_LEVEL), (0, HIGHEST_DIFF)).check(scene.drawn, "drawn")


def _relinked_ask(ask: Ask, ids: Ids) -> Ask:
    """Its answers stand, though Fix and reactions no longer reach them."""
    ask = ask.model_copy(deep=True, update={"action": 0})
    request = ask.request
    request.actor, request.opponents, request.agreed, request.ask = "", [], [], ""
    ask.asked = [ids[id] for id in dict.fromkeys(ask.asked) if id in ids]
    ask.helpers = {ids[id]: True for id in ask.helpers if id in ids}
    ask.answers = {ids[id]: answer for id, answer in ask.answers.items() if id in ids}
    for answer in ask.answers.values():
        answer.lines, answer.readings = [*map(plain, answer.lines)], [*map(plain, answer.readings)]
        answer.entry, answer.fixable, answer.offers = 0, False, []
        answer.lost, answer.given, answer.ended = 0, "", []
    return ask


def _check_ask(world: World, ask: Ask) -> None:
    if ask.request.kind not in ("check", "save", "defense"):
        raise Refusal("request.kind should be check, save or defense.")
    if not 1 <= len(ask.asked) <= asks.MOST_ASKED:
        raise Refusal(f"asked should hold the ids of 1 to {asks.MOST_ASKED} characters or NPCs of this file.")
    if not all(answer.lines for answer in ask.answers.values()):
        raise Refusal("each answer needs its lines.")
    for damage in filter(None, (ask.damage, ask.request.damage)):
        dice.formula(damage)


def _is_open(world: World, ask: Ask) -> bool:
    return bool(asks.unanswered(world, ask) or asks.may_repeat(world, ask))


class UnseenFile(Model):
    on: FileId
    sways: dict[Name, bool] = Field({}, max_length=2)
    hopes: dict[str, Hope] = Field({}, max_length=MOST_EFFECTS)  # by the name of the effect


class _UnseenKind(Kind[Unseen]):
    """These are kept under their bearer's id, and name effects, whose ids no file holds."""

    def write(self, world: World, ids: Ids) -> list[Object]:
        written = []
        for key in world.records.keys(self.kind):
            actor, left = world.actor(key.partition(":")[2]), world.records.get(key, Unseen)
            if actor and left:
                hopes = {name: one.hope for name, one in left.hopes.items() if set(one.effects) <= actor.effects.keys()}
                if hopes or left.sways:
                    written.append(UnseenFile(on=ids[actor.id], sways=left.sways, hopes=hopes).model_dump(mode="json"))
        return written

    def read(self, world: World, data: Object, ids: Ids) -> None:
        file = UnseenFile.model_validate(data)
        actor = world.actor(ids.get(file.on))
        if actor is None:
            raise Refusal(f"on is {file.on}, and no character or NPC in the file has that id.")
        left = Unseen(sways=file.sways)
        for name, hope in file.hopes.items():
            against = [id for id, effect in actor.effects.items() if names.fold(effect.name) == names.fold(name)]
            left.hopes[names.fold(name)] = SecretHope(hope=hope, effects=against)
        world.records.put(f"{self.kind}:{actor.id}", left)


class OrdersFile(Orders):
    on: FileId


class _OrdersKind(Kind[Orders]):
    """These are kept under the id of whoever has them."""

    def write(self, world: World, ids: Ids) -> list[Object]:
        written = []
        for key in world.records.keys(self.kind):
            if orders := world.records.get(key, Orders):
                file = OrdersFile(on=ids[key.partition(":")[2]], action=_unlinked(orders.action), defend=orders.defend)
                written.append(file.model_dump(mode="json", exclude_defaults=True))
        return written

    def read(self, world: World, data: Object, ids: Ids) -> None:
        file = OrdersFile.model_validate(data)
        actor = world.actor(ids.get(file.on))
        if actor is None:
            raise Refusal(f"on is {file.on}, and no character or NPC in the file has that id.")
        if file.action and file.action.request.kind == "initiative":
            raise Refusal("action.request.kind should be attack, use, check, save, defense or dice.")
        standing_orders.keep(world.records, actor, Orders(action=_unlinked(file.action), defend=file.defend))


def _unlinked(action: Action | None) -> Action | None:
    """With only what words can say: no id, consent or leave of the GM's."""
    if action is None:
        return None
    said = action.request.model_dump(exclude={"actor", "opponents", "moves", "ask", "agreed", "confirmed", "by_gm"})
    return action.model_copy(update={"request": Request.model_validate(said), "given": 0, "by": None})


def _check_clock(world: World, clock: Clock) -> None:
    if names.same(clock.name, ((other.name, other) for other in clocks.each(world))):
        raise Refusal(f"two clocks are called {clock.name}.")
    if clock.filled > clock.size:
        raise Refusal(f"filled is {clock.filled}, which is more than size, {clock.size}.")


def _check_encounter(world: World, encounter: Encounter) -> None:
    if names.same(encounter.name, encounters.by_name(world)):
        raise Refusal(f"two encounters are called {encounter.name}.")


KINDS: tuple[Kind[Any], ...] = (
    Kind("encounters", "Encounter", encounters.KIND, Encounter, encounters.MOST_KEPT, check=_check_encounter),
    Kind("notes", "Note", notes.KIND, Note, notes.MOST_KEPT),
    Kind("clocks", "Clock", clocks.KIND, Clock, clocks.MOST_KEPT, check=_check_clock),
    Kind("chapters", "Chapter", chapters.KIND, Chapter, chapters.MOST_KEPT),
    Kind("projects", "Project", projects.KIND, Project, projects.MOST_KEPT, check=_check_project),
    Kind("scenes", "Scene", "scene", Scene, MOST_SCENES, relinked, _check_scene, brief=True),
    Kind("asks", "Ask", asks.KIND, Ask, asks.MOST_KEPT, _relinked_ask, _check_ask, _is_open, brief=True, content=False),
    _UnseenKind("unseen", "Unseen", unseen.KIND, Unseen, MOST_CHARACTERS + MOST_NPCS, content=False),
    _OrdersKind("orders", "Orders", standing_orders.KIND, Orders, MOST_CHARACTERS + MOST_NPCS, content=False),
)
