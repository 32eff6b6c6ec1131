"""Words with no verb of ours that still say what is done to someone: `longbow ogre`, `Heal on Robin`, `aid Pell`."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from rules.base import names
from rules.base.features import Feature
from rules.content.vocabulary.spelling import stem
from rules.rolls.language import attacks, mentions, uses
from rules.rolls.language.sentences import AIMS, Reading, Sentence, without_owner
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

SWAYS = ("aid", "accost")
_VERBS = ("attack", "defend", "shoot", "check")
# What anyone may try in any game, whether or not it lists a topic for it.
_ATTEMPTS = (
    "sneak creep hide climb jump leap swim dive balance crawl tumble dodge run sprint ride lift push pull force break "
    "bend pick steal disarm search listen spot notice examine inspect investigate track forage recall decipher "
    "persuade convince bluff lie deceive intimidate haggle disguise escape"
)
_ATTEMPTED = frozenset(map(stem, _ATTEMPTS.split()))
_LINK = re.compile(rf"(?:attacks? )?(?:(?P<link>{'|'.join(AIMS)})\.? )?", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r"(?: (?:with|using|and|to|at) |,| \(|$)", re.IGNORECASE)
_SELF = re.compile(r"me|myself", re.IGNORECASE)
_MOST_WORDS = 6  # in a name


def deed_in(actor: Actor | None, text: str) -> str:
    """Without `I`, `I try to` or the doer's name."""
    subjects = "|".join(map(re.escape, ("i", *((actor.name, actor.name.split()[0]) if actor else ()))))
    lead = re.match(rf"(?:(?:{subjects})(?:['’]ll| will)? )?(?:(?:try|tries|attempts?) to )?", text, re.IGNORECASE)
    return text[lead.end() if lead else 0 :].rstrip(".! ")


def is_attempt(actor: Actor | None, text: str) -> bool:
    return any(stem(word) in _ATTEMPTED for word in names.words(deed_in(actor, text))[:1])


def attack(world: World, actor: Actor, deed: str) -> str:
    """A weapon or an attack's ability, and then someone: what would follow `attack`."""
    for head, rest in _splits(deed) if world.has(Feature.ATTACKS) else ():
        means = without_owner(head)
        if attacks.is_weapon(world, actor, means) or attacks.is_aid(world, means):
            aimed = _aimed(rest)[1]
            if someone_in(world, actor, aimed):
                return f"with {means} at {aimed}"
    return ""


def ability(world: World, actor: Actor, deed: str) -> tuple[str, str, str] | None:
    """One of the actor's own, the word that aims it if any, and the rest, which starts with someone."""
    own = [(name, name) for name in uses.usable(world, actor)]
    for head, rest in _splits(deed) if own else ():
        if name := names.exactly(head, own) or names.exactly(head.removesuffix("s"), own):
            link, aimed = _aimed(rest)
            if someone_in(world, actor, aimed):
                return name, link, aimed
    return None


def unused(world: World, actor: Actor, deed: str) -> dict[str, str]:
    """The abilities that the words of a check name, each with whom it is aimed at: `heal wren`, `blast the orc`."""
    found = dict.fromkeys(mentions.idle_abilities(world, actor, deed), "")
    own = [(name, name) for name in uses.usable(world, actor)]
    for head, rest in _splits(deed) if own else ():
        for name, _ in names.matches(head, own) or names.matches(head.removesuffix("s"), own):
            in_words = {word.removesuffix("s") for word in names.words(name)}
            if all(word.removesuffix("s") in in_words for word in names.words(head)):
                whom = someone_in(world, actor, _aimed(rest)[1])
                if whom and not found.get(name) and mentions.idle_abilities(world, actor, name):
                    found[name] = whom
    return found


def sway(world: World, actor: Actor, deed: str) -> tuple[str, str, str] | None:
    """`aid` or `accost`, whom, and what the check is about."""
    first, _, rest = deed.partition(" ")
    verb = first.lower().removesuffix("s")
    if verb not in SWAYS:
        return None
    sentence = _sentence(world, actor, rest)
    whom = sentence.take_first_name()
    if whom:
        return verb, whom, sentence.text.removeprefix(",").strip()
    whom, _, about = without_owner(rest).partition(" ")
    whom = re.sub(r"['’]s$|,$", "", whom)
    return (verb, whom, about) if whom and sentence.names_someone(whom) else None


def slip(deed: str) -> tuple[str, str] | None:
    """The verb that the first word is one slip from, and the rest."""
    first, _, rest = deed.partition(" ")
    near = (verb for verb in _VERBS if OSA.distance(first.lower(), verb) == 1 and first[:1].lower() == verb[0])
    return next(((verb, rest) for verb in near), None)


def someone_in(world: World, actor: Actor, text: str) -> str:
    """Whom the text starts with: by a whole name, or by a part of one that only options follow."""
    sentence = _sentence(world, actor, text)
    if name := sentence.take_first_name():
        return name
    first = _AFTER_A_NAME.split(text, maxsplit=1)[0]
    starts = [first, *(head for head, rest in _splits(first) if sentence.is_only_options(rest))]
    return next((name for name in starts if name and (_SELF.fullmatch(name) or sentence.names_someone(name))), "")


def _aimed(rest: str) -> tuple[str, str]:
    found = _LINK.match(rest)
    assert found, "each part of it is optional"
    return (found["link"] or "").lower(), rest[found.end() :]


def _sentence(world: World, actor: Actor, text: str) -> Sentence:
    return Sentence(world, actor, text, Reading(Request(kind="attack")), ())


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Into its first words and the others, the longest start first."""
    said = text.split()
    for count in range(min(len(said) - 1, _MOST_WORDS), 0, -1):
        yield " ".join(said[:count]), " ".join(said[count:])
