"""The half of the system protocol that both systems answer alike."""

import json
from collections.abc import Mapping
from importlib import resources
from typing import ClassVar

from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.text import signed
from rules.content.moves import Move
from rules.fights import aims, moves
from rules.fights.moves import Moves
from rules.files import sheet_files
from rules.state.actors import Actor, Character, Npc
from rules.state.game import Fight
from rules.state.requests import Request
from rules.state.world import World
from rules.systems.protocol import Building, System
from rules.systems.scored import move_saves, rolls, scores

LARGEST_INITIATIVE = 1000


def choices(words: list[str]) -> list[Choice]:
    return [Choice(word, word) for word in words]


def stat_choices(actor: Actor | None) -> list[Choice]:
    sheet = scores.sheet_of(actor)
    if not sheet:
        return choices(list(scores.STATS.values()))
    return [
        Choice(f"{name} ({signed(scores.modifier(sheet.scores[stat]))})", name) for stat, name in scores.STATS.items()
    ]


def npc_numbers(npc: Npc, *first: str) -> list[tuple[str, str]]:
    numbers = [*first, f"rolls at {signed(npc.bonus)}", f"initiative {signed(npc.initiative or npc.bonus)}"]
    if npc.damage:
        numbers.append(f"damage {npc.damage}")
    if npc.attacks != 1:
        numbers.append(f"{npc.attacks} attacks")
    if npc.speed:
        numbers.append(f"speed {npc.speed} m")
    return [("Numbers", " · ".join(numbers))]


class ScoredSystem(Building, Moves, System):
    labels_conditions = True
    common_skills = rolls.COMMON_SKILLS
    saves_against: ClassVar[Mapping[str, str]]  # by a move's kind; one that is not listed is an attack

    def example(self, world: World) -> Character:
        file = resources.files("rules").joinpath("data", self.key, "example.json")
        return sheet_files.read(world, json.loads(file.read_bytes()))

    def values(self, actor: Actor) -> dict[str, int]:
        if isinstance(actor, Npc):
            return {"bonus": actor.bonus, "hp": actor.hp}
        sheet = scores.sheet_of(actor)
        assert sheet
        values = {"hp": actor.hp}
        for stat, score in sheet.scores.items():
            values[stat] = values[scores.STATS[stat].lower()] = scores.modifier(score)
        return values

    def reads_as_check(self, world: World, actor: Actor | None, text: str) -> bool:
        sheet = scores.sheet_of(actor)
        skilled = rolls.mentioned(text, [*(sheet.proficiencies if sheet else ()), *self.common_skills])
        return bool(scores.named_in(text) or skilled or world.content.vocabulary.read(text))

    def new_npc(self, world: World, name: str, number: int | None) -> Npc:
        if abs(number or 0) > LARGEST_INITIATIVE:
            raise Refusal(f"An initiative bonus can be at most {LARGEST_INITIATIVE}, up or down.")
        return Npc(name=name, initiative=number or 0)

    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        move_saves.claim(world, actor, request, self.saves_against)

    def meeting(self, world: World, foe: Npc, move: Move | None, victim: Actor) -> Request:
        if move and (move.kind or "melee") in self.saves_against:
            return Request(kind="save", actor=victim.id, what=move.name, opponents=[foe.id])
        made = [moves.coming(foe, move)] if move else []
        return Request(kind="attack", actor=foe.id, opponents=[victim.id], moves=made, by_gm=True)

    def foes_go(self, world: World, fight: Fight) -> None:
        aims.follow(world, fight)
