"""Which action some words are. Its verb says so, or the name of a weapon or a save; other words are a check."""

import re
from dataclasses import dataclass
from typing import Literal

from rules import dice
from rules.base import names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import clean, code, listed, shortened
from rules.dice.errors import LONGEST_TEXT
from rules.dice.notation import words
from rules.dice.notation.spellings import fold
from rules.rolls.language import attacks, blows, clauses, hushes, implied, mentions, resisting, uses, wording
from rules.rolls.language.closing import Closing
from rules.rolls.language.said_options import Reader, described, offered, without
from rules.rolls.language.sentences import Reading, Sentence, refuse_dice, without_owner
from rules.rolls.protocol import Rolls
from rules.rolls.together import ask_words
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

Kind = Literal["attack", "defense", "save", "use", "check"]

NEEDED = {"attack": Feature.ATTACKS, "defense": Feature.DEFENSE}
_VERBS: dict[Kind, str] = {
    "attack": "attack(?:s|ing)?",
    "defense": "defend(?:s|ing)?|defen[cs]e",
    "save": "saving throw|saves?",
    "use": "uses?|casts?|casting",
    "check": "checks?",
}
_MEANING_TO = r"(?:will|(?:try|tries|attempts?|wants?|rolls?|(?:am )?going) to|(?:rolls?|makes?)(?: an?)?)"
_COMMAND = re.compile(
    rf"/?(?:i(?:['’]ll|['’]m| am)? )?(?:{_MEANING_TO} )??"
    rf"(?:{'|'.join(f'(?P<{kind}>{verbs})' for kind, verbs in _VERBS.items())})(?:[:,]? |(?=[-+][0-9d])|$)"
)
_MODE = re.compile(r"/?(take 10|passive)(?::? |$)")
_VERB_LAST = re.compile(
    r"(.+?) (attack|save|saving throw)((?:,? (?:(?:with|against|vs\.?|on|at|to|for|or) .+|[0-9].*))?)", re.IGNORECASE
)
_FIRST_CLAUSE = re.compile(r"(?: (?:with|using|against|vs\.?|and|on|at) |,|$)", re.IGNORECASE)
_RESCUE = re.compile(r"(?!.*\b(?:against|vs)\b)(?:(?:the|an?|my|our|him|her|them|us)\b|\S.* from )")
_LOOKING = re.compile(r"(?:for|if|whether|the|that|my|his|her|their|on|in|out|under|behind)\b")
_NOT_A_SAVE = ("i", "we", "you", "he", "she", "it", "they", "the", "a", "this", "that", "my")  # after `will`
_QUOTES = str.maketrans("", "", '"“”„«»')
_REPEATED = re.compile(r"[0-9]+(?:#|x )")  # `2#fireball` asks for two rolls, and a check is one


@dataclass(frozen=True)
class _Command:
    kind: Kind
    verb: str
    rest: str


def verb_of(text: str) -> Kind | None:
    """Going by the words alone."""
    command = _command(text, None)
    return command.kind if command else None


def in_words(text: str) -> bool:
    """Whether it is neither dice nor a slip in typing them."""
    if len(text) > LONGEST_TEXT or _parsing(text) is None:
        return False
    return bool(verb_of(text)) or isinstance(_parsing(words.described(text).what), dice.NotDice)


def is_action(world: World, actor: Actor | None, text: str) -> bool:
    """Of text that is `in_words`: whether the game knows any of it. Chatter is no action."""
    if _REPEATED.match(text):
        return False
    if _command(text, actor) or _is_check(world, actor, text) or implied.is_attempt(actor, text):
        return True
    return bool(
        actor and (_is_called_for(world, actor, text) or _aimed(world, actor, text) or _implied(world, actor, text))
    )


def what_would_work(world: World, actor: Actor, text: str) -> str:
    """For words that are no action."""
    deed = implied.deed_in(actor, clean(text))
    slip = implied.slip(deed)
    if slip and (slip[0] not in NEEDED or world.has(NEEDED[slip[0]])):
        return f"Did you mean {code(shortened(' '.join(slip).strip(), 100))}?"
    for name, whom in implied.unused(world, actor, deed).items():
        return f"To use {name}, write {code(f'use {name}' + f' on {whom}' * bool(whom))}."
    about = shortened(deed, 60) if deed[:1].isalpha() else "open the door"
    ways = [f"check {about}", *["attack ogre"] * world.has(Feature.ATTACKS)]
    return f"Write dice, such as {code('1d20+5')}, or start with a verb, as in {listed(map(code, ways), 'or')}."


def read(
    world: World,
    actor: Actor,
    text: str,
    given: Request,
    rolled: str = "",
    *,
    supposing: bool = False,
    settled: bool = False,
) -> Reading:
    """`given` holds the options that came beside the words. `supposing`: it is for the odds, and nothing is spent.

    `settled`: the words were saved, so any that might mean `secret` are taken so, and not refused.
    """
    text = clean(text)
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"An action has at most {LONGEST_TEXT} characters, and this has {len(text):,}.")
    reading = Reading(given.model_copy(deep=True), rolled)
    if not supposing and _is_called_for(world, actor, text):
        command = _as_answer(world, actor, text)
    else:
        command = _meant(world, actor, text, reading, supposing=supposing)
        if not (supposing or given.secret) and (word := _unsure_secret(world, actor, command)):
            if not settled:
                raise hushes.hush_refusal(word)
            reading.request.secret = "gm"
            reading.remarks.append(hushes.hush_remark(word))
    if command.kind in NEEDED:
        world.require(NEEDED[command.kind])
    reading.request.kind, rest, comment = command.kind, command.rest, ""
    if command.kind in ("attack", "use"):
        rest, comment = clauses.without_comment(rest)
    if command.kind == "check":
        _check(world, actor, command, reading)
    else:
        rule = {"attack": attacks.read, "use": uses.read}.get(command.kind, resisting.read)
        rule(world, actor, rest, reading)
    if command.verb in blows.VERBS:
        blows.arm(world, actor, command.verb, reading.request)
    if comment:
        _take_comment(world, comment, reading)
    return reading


def _take_comment(world: World, comment: str, reading: Reading) -> None:
    """It may ask for secrecy. The rest of it goes on the card."""
    closing = Closing(world)
    left = closing.taken_from(f" # {comment}").removeprefix(" #").strip(" ,")
    reading.request.secret = hushes.agreed(reading.request.secret, closing.secret)
    reading.remarks += [shortened(left, 200)] * bool(left)


def _is_called_for(world: World, actor: Actor, text: str) -> bool:
    return any(ask_words.says(call, _bare(world, actor, text)) for call in ask_words.waiting_on(world, actor))


def _as_answer(world: World, actor: Actor, text: str) -> _Command:
    """The GM may call for `shoot the target`, and that is then no attack."""
    said = _command(text, actor) or _implied(world, actor, text)
    return said if said and said.kind in ("check", "save") else _Command("check", "", text)


def _unsure_secret(world: World, actor: Actor, command: _Command) -> str:
    if not hushes.holds_one(command.rest):
        return ""
    known = [*filter(hushes.holds_one, offered(world, actor, "what", "check"))]
    known += uses.usable(world, actor) if command.kind in ("attack", "use") else []
    return Sentence(world, actor, command.rest, Reading(Request(kind="check")), known).unsure_hush()


def _meant(world: World, actor: Actor, text: str, reading: Reading, *, supposing: bool) -> _Command:
    as_check = _Command("check", "", text)
    if command := _command(text, actor):
        if not _is_prose(world, actor, command, text):
            return command
        if command.kind == "use" and uses.usable(world, actor):
            reading.remarks.append(f"Taken as a check, since it names nothing that {actor.name} can /use.")
        return as_check
    if supposing and (mode := _MODE.match(fold(text))):
        world.require(Feature.CHECKS_WITHOUT_DICE)
        reading.request.mode = "passive" if mode[1] == "passive" else "take 10"
        return _Command("check", mode[1], text[mode.end() :])
    if aimed := _aimed(world, actor, text):
        return aimed
    named = _implied(world, actor, text)
    if named and named.kind == "attack" and not supposing and _is_check(world, actor, text):
        # An attack spends the turn, so words that also make a check do not make one unasked.
        wanted = code(f"attack with {shortened(_first_clause(named.rest), 50)}")
        reading.remarks.append(f"Taken as a check. For an attack, write {wanted}.")
        return as_check
    return named or as_check


def _aimed(world: World, actor: Actor, text: str) -> _Command | None:
    """Words that are aimed at someone in the game leave no doubt of what is done."""
    deed = implied.deed_in(actor, text)
    if rest := implied.attack(world, actor, deed):
        return _Command("attack", "", rest)
    verb, rest = blows.split(deed)
    is_blow = verb and implied.someone_in(world, actor, rest)
    if is_blow and (world.has(Feature.ATTACKS) or not _is_check(world, actor, deed)):
        return _Command("attack", verb, rest)
    if found := implied.ability(world, actor, deed):
        name, link, whom = found
        # A role point is not spent on words that also make a check, such as `charm the guard`.
        if link in ("on", "upon") or not _is_check(world, actor, deed):
            return _Command("use", "", f"{name} on {whom}")
    if world.has(Feature.AID) and implied.sway(world, actor, deed):
        return _Command("check", "aid", deed)
    slip = implied.slip(deed)
    if slip and slip[0] in ("attack", "defend", "shoot") and implied.someone_in(world, actor, slip[1]):
        raise Refusal(what_would_work(world, actor, text))
    return None


def _command(text: str, actor: Actor | None) -> _Command | None:
    text = clean(text.translate(_QUOTES)).rstrip(".! ")
    for name in (actor.name, actor.name.split()[0]) if actor else ():
        if fold(text).startswith(f"{fold(name)} ") and _COMMAND.match(fold(text), len(name) + 1):
            text = text[len(name) + 1 :]
    found = _COMMAND.match(fold(text))
    if not found or fold(text).startswith("will sav"):  # which is a Will save
        return None
    kind = next(kind for kind in _VERBS if found[kind])
    return _Command(kind, found[kind], text[found.end() :])


def _is_prose(world: World, actor: Actor, command: _Command, text: str) -> bool:
    """Whether the verb is only a part of what a check is about: `check for traps`, `use the rope to climb`."""
    rest, topics_in = fold(command.rest), world.content.vocabulary.read
    if world.content.declaring and world.content.moves.get(_bare(world, actor, text)):
        return True
    if command.kind in NEEDED:
        return not world.has(NEEDED[command.kind]) and _is_check(world, actor, text)
    if command.kind == "use" and uses.names_something(world, actor, command.rest):
        return False
    if names.exactly(_bare(world, actor, text), ((name, name) for name in offered(world, actor, "what", "check"))):
        return True
    if command.kind == "check":
        return bool(_LOOKING.match(rest)) or not set(topics_in(text)) <= set(topics_in(command.rest))
    if command.kind == "save":
        return bool(_RESCUE.match(rest))
    if command.verb.startswith("cast"):  # which is itself a word for magic
        aimed = Sentence(world, actor, command.rest, Reading(Request(kind="use")), ()).clauses()
        return _is_check(world, actor, command.rest) and not any(clause.holds_name for clause in aimed)
    return _is_check(world, actor, text)


def _implied(world: World, actor: Actor, text: str) -> _Command | None:
    """A weapon's name is an attack, and that of a save or of an effect with Hope is a save."""
    bare = _bare(world, actor, text)
    if world.has(Feature.ATTACKS):
        for name in (bare, _first_clause(text), _first_clause(bare)):
            if attacks.is_weapon(world, actor, without_owner(name)) or attacks.is_aid(world, name):
                return _Command("attack", "", text)
    last = _VERB_LAST.fullmatch(bare)
    if last and text.startswith(f"{last[1]} {last[2]}"):
        rest = last[1] + text[last.end(2) :]
        if last[2].lower() != "attack":
            return _Command("save", "", rest)
        if world.has(Feature.ATTACKS) and attacks.is_weapon(world, actor, last[1]):
            return _Command("attack", "", rest)
    return _Command("save", "", text) if _names_a_save(world, actor, bare) else None


def _names_a_save(world: World, actor: Actor, text: str) -> bool:
    saves = set(offered(world, actor, "using", "save")) - set(offered(world, actor, "using", "check"))
    first, second, *_ = *names.words(text), "", ""
    by_name = any(
        name.startswith(first) and first in (name, *world.system.save_names) for name in map(names.fold, saves)
    )
    hoped = names.exactly(_first_clause(text), ((name, name) for name in offered(world, actor, "hope", "save")))
    asked = world.has(Feature.HOPE) and resisting.HOPE.match(text)
    return bool((by_name and second not in _NOT_A_SAVE) or hoped or asked)


def _check(world: World, actor: Actor, command: _Command, reading: Reading) -> None:
    said = reading.request.model_copy(update={"what": command.rest})
    deed = implied.deed_in(actor, command.rest)
    if sway := implied.sway(world, actor, deed):
        if command.verb in implied.SWAYS:
            said.option, said.targets, said.what = sway
        elif not world.has(Feature.AID):
            reading.remarks.append(f"Taken as your own check. {world.system.refusal(Feature.AID)}")
    takes = wording.options_of(said)
    reading.request, reading.rolled = wording.read(world, actor, said, takes, reading.rolled, ends_action=True)
    if command.verb:
        refuse_dice(reading.request.what)
    what = reading.request.what
    for name, whom in implied.unused(world, actor, implied.deed_in(actor, what)).items():
        if name not in mentions.as_means(world, actor, what):  # of which the roll itself tells
            reading.remarks.append(mentions.not_used(name, whom))


def _is_check(world: World, actor: Actor | None, text: str) -> bool:
    return Rolls.of(world).reads_as_check(world, actor, described(world, text).what)


def _bare(world: World, actor: Actor, text: str) -> str:
    """Without its options."""
    options = [said for said in Reader(world, actor, ends_action=True).options_in(text) if said.option]
    return described(world, without(text, options)).what.rstrip(".!")


def _first_clause(text: str) -> str:
    return _FIRST_CLAUSE.split(text, maxsplit=1)[0]


def _parsing(text: str) -> dice.DiceError | None:
    try:
        dice.parse(text)
    except dice.DiceError as error:
        return error
    return None
