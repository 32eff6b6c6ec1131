"""Reading an ability's `option` for its mode, in whatever plain words the player chose."""

from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.text import listed, shortened
from rules.content import amounts
from rules.content.packs import Ability, Mode
from rules.content.parts import Craft, Cure, Damage, Immune, Inflict, Modify, OnHit, Restore, Summon
from rules.content.vocabulary import topics
from rules.state.actors import Actor
from rules.state.effects import Known
from rules.state.requests import Undecided
from rules.state.world import World
from rules.systems.intrigue.abilities import options
from rules.systems.intrigue.sheets import sheet as sheets

_OTHER_NAMES = {
    "one": ("single", "merge"),
    "group": ("many", "several", "multiple", "multi", "all", "area", "nearby", "swarm"),
    "ignore": ("immune", "immunity", "endure", "hunger", "thirst", "disease", "exhaustion"),
    "light": ("glow", "object", "torch"),
    "open": ("unlock",),
    "shut": ("close", "lock", "seal"),
    "roll": ("attack", "defense", "save", "tn"),
    "subtle": ("silent", "hidden", "quiet", "words", "gestures"),
    "targets": ("target",),
    "summon": ("call",),
    "attack": ("attacks", "attack rolls", "hit"),
    "defense": ("defence", "defend", "defense rolls"),
    "saves": ("save", "save rolls", "saving throws"),
}
_FILLER = frozenset({"a", "an", "the", "of", "on", "to", "number", "mode", "target", "targets", "damage", "condition"})


def choose(
    world: World, user: Actor, known: Known, ability: Ability, targets: list[Actor], option: str
) -> tuple[Mode, str]:
    """The mode, and whatever else the option names."""
    modes = dict(sorted(options.modes_of(ability).items(), key=lambda pair: _misfit(pair[1], user, targets)))
    usual = next(iter(modes.values()))
    values = {"LVL": known.level or sheets.level_of(sheets.sheet_of(user), known)}
    if not option:
        if ability.choose:
            choices = [Choice(name, name, amounts.fill(mode.label, values)) for name, mode in modes.items()]
            raise Undecided(f"How does {user.name} use {known.name}?", "option", choices)
        return usual, ""
    things = [(word, mode) for mode in modes.values() for word, _ in options.things(world, user, known, mode, targets)]
    titles = _titles(world, ability, modes)
    if mode := names.exactly(option, things):
        return mode, option
    words = option.replace(":", " ").replace(",", " ").split()
    for size in range(len(words), 0, -1):
        for title, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if mode := names.exactly("".join(title), titles):
                thing = "" if _FILLER.issuperset(map(names.fold, rest)) else " ".join(rest)
                if other := names.exactly(thing, things) if title[0].casefold() in _FILLER else None:
                    return other, thing
                if _takes_words(mode):
                    return mode, thing
                _account_for(world, known, ability, mode, thing, titles, amounts.fill(mode.label, values))
                return mode, ""
    if begun := names.matches(option, things):
        return begun[0][1], option
    curing = [mode for mode in modes.values() if any(isinstance(part, Cure) for part in mode.effects)]
    if curing and world.content.conditions.get(option):
        return curing[0], option
    labels = [(amounts.fill(mode.label, values), mode) for mode in modes.values()]
    if not names.matches(option, titles) and len(labelled := names.matches(option, labels)) == 1:
        return labelled[0][1], ""
    if not names.matches(option, titles) and _takes_words(usual) and not options.picks_a_thing(usual):
        return usual, option  # a creature's name, or a few words on what is done
    if len(modes) == 1 and not options.picks_a_thing(usual) and _restates(ability, option):
        return usual, ""
    if len(modes) == 1 and not things:
        raise Refusal(f"{known.name} has no option “{shortened(option, 40)}” just now. Leave option out.")
    known_by = titles if names.matches(option, titles) else [(name, mode) for name, mode in modes.items() if name]
    return names.find(option, [*known_by, *things], f"option of {known.name}"), ""


def _account_for(
    world: World, known: Known, ability: Ability, mode: Mode, rest: str, titles: list[tuple[str, Mode]], label: str
) -> None:
    """Words beside a mode's name that do more than restate it are refused, or named as not counted."""
    restating = {*_FILLER, *topics.words(label), *(word for t, m in titles if m is mode for word in topics.words(t))}
    left = [word for word in topics.words(rest) if word not in restating]
    others = [name for name, other in ability.modes.items() if other is not mode and names.fold(name) in left]
    if others and ability.choose:
        own = next(name for name, other in ability.modes.items() if other is mode)
        raise Refusal(f"{known.name} takes one option at a time. Choose {listed([own, *others], 'or')}.")
    if left:
        why = " Its numbers go by its LVL, which the level option can lower." if any(map(str.isdecimal, left)) else ""
        world.card.note(f"Not counted: “{shortened(rest, 40)}” in option.{why}")


def _misfit(mode: Mode, user: Actor, targets: list[Actor]) -> tuple[bool, bool]:
    """Whether it takes the wrong number of targets, and whether they are on the wrong side."""
    others = [target for target in targets if target is not user]
    if mode.target == "self":
        return bool(others), False
    too_many = len(targets if mode.target == "anyone" else others) > 1 and mode.most == "1"
    return too_many, mode.target != "foe" and any(target.foe for target in others)


def _titles(world: World, ability: Ability, modes: dict[str, Mode]) -> list[tuple[str, Mode]]:
    """Every word for a mode: its name, then other names for that, then words for what it does."""
    titles = [(name, mode) for name, mode in modes.items() if name]
    titles += [(name[1:], mode) for name, mode in modes.items() if name.startswith("+")]
    titles += [(other, mode) for name, mode in modes.items() for other in _OTHER_NAMES.get(name, ())]
    for mode in modes.values():
        titles += [(word, mode) for word in _deeds(world, mode) if not (ability.choose and word in _FILLER)]
    return titles


def _deeds(world: World, mode: Mode) -> list[str]:
    words: list[str] = []
    doses = [given for craft in mode.effects if isinstance(craft, Craft) for given in craft.gives]
    for part in [*mode.effects, *doses]:
        match part:
            case Restore():
                words += ["heal", "healing", "hp", "hit points", "restore"]
            case Cure():
                words += ["cure", "condition", "remove", "end"]
            case Damage():
                words += ["damage"]
            case Inflict() | OnHit():
                words += options.condition_names(world, part.condition)
            case Immune():
                words += [*part.conditions, *part.topics]
            case Modify(on=["reduction"]):
                words += ["damage", "reduction", "damage reduction"]
    return words


def _takes_words(mode: Mode) -> bool:
    """Free words mean something to it: it works on a thing, names a creature, or is all story."""
    if options.picks_a_thing(mode):
        return True
    return all(isinstance(part, Summon) or part.do in ("ask", "tell") for part in mode.effects)


def _restates(ability: Ability, option: str) -> bool:
    """The option only repeats something that the ability does anyway."""
    said = topics.words(f"{ability.text} {ability.ruling}")
    said += [kind for part in ability.effects if isinstance(part, Modify) for kind in part.on]
    typed = topics.words(option)
    return bool(typed) and all(any(word.startswith(one.removesuffix("s")) for word in said) for one in typed)
