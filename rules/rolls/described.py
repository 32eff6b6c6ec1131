"""The roll that some words describe: `longbow`, `attack Ogre with Strike to Kill`, `save Will against Hold Person`."""

import re

from rules.actors import gear, item_names
from rules.actors.protocol import Sheets
from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.content.parts import Modify
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

COMMAND = re.compile(
    r"/?(?:(?P<attack>attack)|(?P<defense>defend|defen[cs]e)|(?P<save>save|saving throw)"
    r"|check|(?P<mode>take 10|passive))(?::? (?P<rest>.+))?",
    re.IGNORECASE,
)
NEEDED = {"attack": Feature.ATTACKS, "defense": Feature.DEFENSE}
_LINK = re.compile(r"(?:^| )(?:with|using|against|vs\.?|and)(?: |: ?)|(?:^| )(?:weapon|target): ?|, ?", re.IGNORECASE)
_LEAD = re.compile(r"^(?:with|against|vs\.?) ", re.IGNORECASE)
_HOPE = re.compile(r"(?:^| )(?:with )?hope(?:: ?| against |$| )(.*)", re.IGNORECASE)
_LAST_WORD = re.compile(r"(.+) (attack|save|saving throw)((?: (?:with|against|vs\.?) .+)?)", re.IGNORECASE)
_OWN = re.compile(r"(?:my|his|her|their) ", re.IGNORECASE)
_FORMS = ("melee", "ranged", "psychic", "hazard")


def request_for(world: World, actor: Actor, text: str, given: Request) -> Request:
    """`given` holds the options."""
    abilities = _attack_abilities(world)
    command = COMMAND.fullmatch(text) or COMMAND.fullmatch(_as_command(world, actor, text, abilities))
    assert command
    kind = next((kind for kind in ("attack", "defense", "save") if command[kind]), "check")
    if kind in NEEDED:
        world.require(NEEDED[kind])
    rest = command["rest"] or ""
    if kind == "attack":
        fields = _attack(world, actor, rest, abilities)
    elif kind == "check":
        fields = {"what": rest}
    else:
        fields = _resisting(world, actor, kind, _LEAD.sub("", rest))
    if command["mode"]:
        world.require(Feature.CHECKS_WITHOUT_DICE)
        fields["mode"] = command["mode"].lower()
    if given.targets and fields.get("targets"):
        raise Refusal("The target is named twice. Leave against out, or name it only there.")
    return Request.model_validate(given.model_dump() | fields | {"kind": kind})


def _attack_abilities(world: World) -> list[str]:
    """The names of those that add to an attack roll, and leave the action free for it."""
    return [
        name
        for name, ability in world.content.abilities.named
        if not ability.action and any(isinstance(part, Modify) and "attack" in part.on for part in ability.effects)
    ]


def _offered(world: World, actor: Actor, option: str, command: str) -> list[str]:
    return [choice.value for choice in Sheets.of(world).words(world, actor, option, command)]


def _one_of(typed: str, known: list[str]) -> str | None:
    return names.exactly(typed, ((name, name) for name in known))


def _as_command(world: World, actor: Actor, text: str, abilities: list[str]) -> str:
    """A weapon's name is an attack, and that of a save or of an effect with Hope is a save."""
    first = next(iter(_parts(text, abilities)), "")
    if world.has(Feature.ATTACKS) and (_is_weapon(world, actor, first) or _one_of(first, abilities)):
        return f"attack {text}"
    last = _LAST_WORD.fullmatch(text)
    if last and (last[2].lower() != "attack" or _is_weapon(world, actor, last[1])):
        return f"{last[2]} {last[1]}{last[3]}"
    saves = set(_offered(world, actor, "using", "save")) - set(_offered(world, actor, "using", "check"))
    if _one_of(first, [*saves, *_offered(world, actor, "hope", "save")]):
        return f"save {text}"
    return f"save {text}" if world.has(Feature.HOPE) and _HOPE.match(text) else f"check {text}"


def _is_weapon(world: World, actor: Actor, typed: str) -> bool:
    """By its whole name, or as the kind of one that is carried."""
    if _one_of(typed, _offered(world, actor, "weapon", "attack")) or world.content.weapons.get(typed):
        return True
    carried = [item for item in actor.gear.values() if gear.can_attack_with(world, item)]
    bare = item_names.without_bonus(typed)[0]
    return any(_one_of(bare, [item.name]) or item_names.is_a(item.name, bare) for item in carried)


def _is_someone(typed: str, others: list[tuple[str, Actor]]) -> bool:
    return bool(names.matches(typed, others)) or bool(groups.plural_of(typed, others))


def _parts(text: str, known: list[str]) -> list[str]:
    """What the linking words divide. A known name stays whole."""
    return groups.entries(text if _one_of(text, known) else _LINK.sub(",", text), known)


def _others(world: World) -> list[tuple[str, Actor]]:
    return [(other.name, other) for other in world.actors if world.by_gm or not other.concealed]


def _attack(world: World, actor: Actor, rest: str, abilities: list[str]) -> dict[str, str]:
    others = _others(world)
    weapons = _offered(world, actor, "weapon", "attack")
    fields: dict[str, str] = {}
    for part in _parts(rest, [*abilities, *weapons, *(name for name, _ in others)]):
        name = part if names.exactly(part, others) else _OWN.sub("", names.without_article(part), count=1)
        if _is_weapon(world, actor, name):
            field = "weapon"
        elif names.exactly(name, others):
            field = "targets"
        elif world.content.abilities.get(name):
            field = "ability"
        elif _is_someone(name, others):
            field = "targets"
        else:
            field = "ability" if names.matches(name, ((known, known) for known in abilities)) else "weapon"
        if field in fields:
            raise Refusal(f"“{fields[field]}” and “{name}” do not fit one attack. Give one weapon, ability and target.")
        fields[field] = name
    return fields


def _resisting(world: World, actor: Actor, kind: str, rest: str) -> dict[str, str]:
    others = _others(world)
    if names.exactly(names.without_article(rest), others) or names.exactly(rest, others):
        return {"targets": rest}
    if kind == "defense":
        form, _, beyond = rest.partition(" ")
        if form.lower() in _FORMS:
            return {"form": form.lower()} | _resisting(world, actor, kind, _LEAD.sub("", beyond))
        several = _is_someone(rest, others)
        return {"targets": rest} if several and not world.content.vocabulary.read(rest) else {"what": rest}
    return _with_hope(world, actor, rest) if world.has(Feature.HOPE) else {"what": rest}


def _with_hope(world: World, actor: Actor, rest: str) -> dict[str, str]:
    """An effect that the actor has Hope against counts wherever it is named."""
    held = _offered(world, actor, "hope", "save")
    named = [name for name in held if set(names.words(name)) <= set(names.words(rest))]
    asked = _HOPE.search(rest)
    what = rest[: asked.start()] if asked else rest
    if named:
        return {"what": what, "hope": max(named, key=len)}
    if asked and asked[1]:
        begun = names.matches(asked[1], ((name, name) for name in held))
        return {"what": what, "hope": names.pick(asked[1], held, "effect") if begun else asked[1]}
    if asked and len(held) != 1:
        raise Refusal("Name the effect that the Hope is against, such as save hope:Hold Person.")
    return {"what": what, "hope": held[0] if asked else ""}
