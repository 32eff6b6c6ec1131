"""Whom a typed name means."""

from typing import Protocol

from rules.base import groups, names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import agreeing, listed, shortened
from rules.state.actors import Actor, Character, Figure, ListedCharacter, ListedNpc, Npc
from rules.state.game import Fight
from rules.state.stored.records import Records

PARTY = "party"
_EVERYONE = ("everyone", "everybody", "allofus")


class Cast(Protocol):
    """The part of a World that knows who is there."""

    card: Card
    records: Records
    by_gm: bool

    @property
    def listed(self) -> list[Figure]: ...
    @property
    def ids_by_name(self) -> list[tuple[str, str]]: ...
    @property
    def party(self) -> list[Character]: ...
    @property
    def whole_party(self) -> list[Character]: ...
    @property
    def fights(self) -> list[Fight]: ...
    def present(self, id: str | None) -> Actor: ...
    def single_out(self, actor: Actor) -> Actor: ...


def nameable(world: Cast, typed: str) -> list[tuple[str, str]]:
    """Of `ids_by_name`, those that this can mean. A player knows an unmet NPC only by its whole name."""
    if world.by_gm:
        return world.ids_by_name
    everyone = world.listed
    known = [(one.name, one.id) for one in everyone if one.known]
    unmet = [(one.name, one.id) for one in everyone if not (one.known or one.concealed)]
    # With Hag 1 and Hag 2 at the table, Hag is not the one of whom they are copies.
    if not unmet or names.same(typed, known) is not None or groups.members(typed, known):
        return known
    meant = set(groups.wholly_named(typed, unmet))
    return [*known, *(pair for pair in unmet if pair[1] in meant)]


def _plainly_named(world: Cast, typed: str) -> Actor | None:
    """The usual case, straight from the index: the whole name of someone whom the table knows."""
    characters = world.records.called("character", ListedCharacter, Character, typed)
    called: list[Figure] = [one for one in characters if not one.retired]
    called += world.records.called("npc", ListedNpc, Npc, typed)
    return world.present(called[0].id) if len(called) == 1 and called[0].known else None


def find(world: Cast, typed: str) -> Actor:
    if named := _plainly_named(world, typed):
        return named
    one, *others = map(world.single_out, _meant(world, typed, nameable(world, typed)))
    if others:
        raise names.Ambiguous(typed, [actor.name for actor in (one, *others)], "Name one of them.")
    return one


def find_all(world: Cast, typed: str) -> list[Actor]:
    """A list of names, numbered groups such as `goblins`, `party`, or `party except Wren`."""
    if named := _plainly_named(world, typed):
        return [named]
    typed, excepted = groups.excepting(typed, (name for name, _ in world.ids_by_name))
    if excepted:
        return _except(world, find_all(world, typed), find_all(world, excepted))
    by_name = world.ids_by_name
    found: dict[str, Actor] = {}
    known = [name for name, _ in by_name]
    for name in groups.spelled_out(groups.entries(typed, known), known):
        if names.fold(name) in _EVERYONE and not names.matches(name, by_name):
            world.card.note(f"“{name}” is taken as the party. NPCs have to be named.")
            name = PARTY
        is_party = names.fold(names.without_article(name)) == PARTY and not names.same(name, by_name)
        found |= {
            actor.id: actor
            for actor in (_party_at_hand(world) if is_party else _meant(world, name, nameable(world, name)))
        }
    if not found:
        raise Refusal("Nobody is there. Name a character or an NPC, or make one with /character new.")
    return [world.single_out(actor) for actor in found.values()]


def _party_at_hand(world: Cast) -> list[Character]:
    if away := [character.name for character in world.whole_party if character.away]:
        if not world.party:
            raise Refusal("The whole party is away. Name someone, or bring them back with /away back:True.")
        world.card.note(f"{agreeing(away, 'is', 'are')} away, and so left out.")
    return world.party


def _except(world: Cast, named: list[Actor], excepted: list[Actor]) -> list[Actor]:
    if strangers := [actor.name for actor in excepted if actor not in (*named, *world.whole_party)]:
        raise Refusal(f"{agreeing(strangers, 'is', 'are')} not in the party. To add someone, name them first.")
    if left := [actor for actor in named if actor not in excepted]:
        return left
    raise Refusal("That leaves nobody.")


def _meant(world: Cast, typed: str, by_name: list[tuple[str, str]]) -> list[Actor]:
    if one := names.exactly(typed, by_name) or groups.remarked_on(typed, by_name) or groups.by_number(typed, by_name):
        return [world.present(one)]
    if counted_out := groups.all_or_range(typed, by_name):
        found = [world.present(id) for id in counted_out]
        if len(found) < groups.span_of(typed):
            world.card.note(f"“{shortened(typed, 60)}” finds only {listed(actor.name for actor in found)}.")
        return found
    if group := groups.plural_of(typed, by_name):
        return _at_hand(world, typed, [world.present(id) for id in group])
    return [world.present(names.find(typed, by_name, "character or NPC"))]


def _at_hand(world: Cast, typed: str, group: list[Actor]) -> list[Actor]:
    """Those of a group who are in the fight, if any is, and still standing, if any is."""
    sides = [side for fight in world.fights if (side := [actor for actor in group if actor.id in fight.seats])]
    if sides[1:]:
        example = f"{sides[0][0].name}–{groups.number(sides[0][-1].name)}"
        raise Refusal(f"“{shortened(typed, 60)}” are in more than one fight. Say which, such as {example}.")
    present = sides[0] if sides else group
    standing = [actor for actor in present if not actor.down]
    if standing and (fallen := [actor.name for actor in present if actor.down]):
        world.card.note(f"{agreeing(fallen, 'is', 'are')} down, and so left out.")
    return standing or present
