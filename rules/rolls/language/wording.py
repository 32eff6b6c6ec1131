"""Options typed among the words of a roll. Each is used, refused, or named as not counted."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import HIGHEST_DIFF
from rules.base.text import code
from rules.dice.notation import words
from rules.dice.notation.spellings import EDGE_WORD, WITH
from rules.dice.text import not_counted
from rules.rolls import modifiers
from rules.rolls.language import hushes, mentions, said_options
from rules.rolls.language.said_options import Option, Reader, Said
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import World

TARGET: frozenset[Option] = frozenset({"diff", "tn"})
OF_ANY_ROLL: frozenset[Option] = frozenset({"secret", "rolled"})
_BY_KIND: dict[str, frozenset[Option]] = {
    "check": OF_ANY_ROLL | TARGET | {"mode", "targets"},
    "save": OF_ANY_ROLL | TARGET,
    "defense": OF_ANY_ROLL | TARGET | {"damage"},
}
_MODES = {"take 10": Feature.TAKE_10, "passive": Feature.PASSIVE_CHECKS}
_BARE_KEY = re.compile(r"\b(diff|difficulty|dc|tn|target number|vs|rolled)(?: ?[:=.]| of| is)?$", re.IGNORECASE)
_EDGE = re.compile(rf",? ?\(?\b{WITH}?{EDGE_WORD}\b\)?", re.IGNORECASE)


class Worded(NamedTuple):
    request: Request
    rolled: str  # faces by hand


def options_of(request: Request) -> frozenset[Option]:
    """To aid or accost has a target number of its own."""
    usual = _BY_KIND.get(request.kind, frozenset())
    return usual - TARGET if request.option else usual


def read(
    world: World,
    actor: Actor | None,
    request: Request,
    takes: Collection[Option],
    rolled: str = "",
    *,
    ends_action: bool = False,
) -> Worded:
    """The request, with what its words say of these options, and any bonus or edge, moved to its own field."""
    if not (request.what or request.bonus):
        return Worded(request, rolled)
    fields: dict[str, Any] = request.model_dump() | {"rolled": rolled}
    if edge := words.described(request.bonus).edge:  # as in `bonus:adv`
        fields["bonus"] = _EDGE.sub("", request.bonus).strip(" ,")
        _give(fields, "edge", edge)
    found = Reader(world, actor, ends_action).options_in(request.what) if request.what and takes else []
    taken = [said for said in found if said.option in takes]
    if request.kind == "attack":  # it is about nothing, so a type of damage goes with the damage
        taken = [replace(said, value=said.value + said.stays, stays="") for said in taken]
    for said in taken:
        _give(fields, str(said.option), _value(world, request, said))
    last = said_options.described(world, said_options.without(request.what, taken))
    _give(fields, "edge", last.edge)
    if last.bonus and (key := _BARE_KEY.search(said_options.masked(world, last.what))):
        raise signed_refusal(key[1])
    fields["what"] = last.what.removesuffix(" #") if taken else last.what
    if "targets" in takes and not request.targets and (against := mentions.opponent(world, last.what)):
        fields["what"], fields["targets"] = said_options.without(last.what, [against]), against.value
    fields["bonus"] = modifiers.APART.join(filter(None, [fields["bonus"], last.bonus]))
    rolled = fields.pop("rolled")
    return Worded(Request.model_validate(fields), rolled)


def signed_refusal(key: str) -> Refusal:
    """In `diff -1`, the number is not a bonus that happens to follow the word."""
    return Refusal(
        f"“{key}” takes a number with no sign. For a bonus or a penalty as well, write {code(f'{key} 2 -1')}."
    )


def _value(world: World, request: Request, said: Said) -> str | int:
    if said.option == "diff":
        world.require(Feature.DIFF)
        if int(said.value) > HIGHEST_DIFF:
            raise Refusal(f"A Diff runs from 0 to {HIGHEST_DIFF}.")
        return int(said.value)
    if said.option == "mode":
        if said.value not in _MODES:
            raise Refusal("This game has no Take 20. Roll, or let the GM say that it works in time.")
        world.require(_MODES[said.value])
    if said.option == "secret":
        return said.value or request.secret or "gm"
    return said.value


def _give(fields: dict[str, Any], option: str, value: str | int | None) -> None:
    if value is None:
        return
    if fields[option] not in (None, "", value):
        raise Refusal(f"The words say {value}, and {option} says {fields[option]}. Give one of them.")
    fields[option] = value


def name_unrolled(world: World, request: Request, rolls: list[Roll]) -> None:
    """What was said for the d20 of an ability that turns out to need none."""
    pieces = [f"tn {request.tn}" * bool(request.tn), request.bonus.replace(modifiers.APART, " "), request.edge or ""]
    if request.kind == "use" and any(pieces) and not any(roll.kind in ("resist", "attack") for roll in rolls):
        world.card.note(not_counted([*filter(None, pieces)], f"{request.ability} makes no roll that takes it."))


def name_open(world: World, request: Request) -> None:
    if not request.secret and request.what and (word := hushes.left_as_words(request.what)):
        world.card.note(f"“{word}” is read as description, so this roll is open. The secret option hides one.")


def as_command(request: Request, *, with_numbers: bool, rolled: str = "") -> str:
    """The command that does the same."""
    options: dict[str, object] = {
        "ability": request.ability if request.kind == "use" else "",
        {"attack": "target", "use": "targets"}.get(request.kind, "against"): request.targets,
        "weapon": request.weapon,
        "with": request.ability if request.kind == "attack" else "",
        "kind": request.form,
        **request.model_dump(include={"what", "using", "option", "level", "range", "hope", "mode"}),
    }
    if with_numbers:
        options |= request.model_dump(include={"diff", "tn", "damage", "bonus", "edge"})
        options |= {"condition": request.inflicts, "duration": request.duration, "rolled": rolled}
    options["secret"] = request.secret
    given = (f"{name}:{value}" for name, value in options.items() if value not in (None, ""))
    return " ".join([f"/{'defend' if request.kind == 'defense' else request.kind}", *given])


def name_unread(world: World, request: Request) -> None:
    """Whatever still looks like an option. It is said where the roll is made, so that Again and Fix say it too."""
    if not request.what:
        return
    actor = world.actor(request.actor)
    mentions.name_opponents(world, request)
    for ability in mentions.as_means(world, actor, request.what) if actor else ():
        world.card.note(mentions.not_used(ability))
    found = Reader(world, actor).options_in(request.what)
    pieces = [request.what[said.start : said.end] for said in found]
    pieces += said_options.uncounted_in(world, said_options.without(request.what, found))
    if pieces:
        advice = f"A bonus goes last, as a bare number or dice, as in {code('stealth +2')}."
        if any(said.option for said in found):
            advice = "That cannot be set here."
        elif found:
            advice = f"Say what it is, as in {code('tn 15')}, {code('+2')} or {code('rolled 15')}, or use an option."
        world.card.note(not_counted(pieces, advice))
