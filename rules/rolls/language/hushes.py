"""Words for a secret roll: `1d20 secret`, `sneak gm only`, `secret 1d20`, `perception to gm`.

`_WORD` finds them all. Where one stands then decides whether it asks for secrecy, may do so, or only says what is done.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Protocol, cast

from rapidfuzz.distance import OSA

from rules.base.card import Secrecy
from rules.base.errors import Refusal
from rules.base.text import code
from rules.dice.notation.spellings import EDGE_WORD, MARK, fold
from rules.rolls.language import clauses

Kind = Literal["plain", "to_gm", "gm", "vague", "secret"]

_PLAINLY = (
    r"(?:for |to )?(?:the )?[gd]m(?:['’]s)?(?: eyes)?[ -]only|[gd]m[ -]?roll"
    r"|(?:(?:as )?an? )?(?:secret|blind|hidden|private)[ -]roll"
)
_CLOSES = re.compile(rf"(?:{clauses.ENDS}|(?= ?#))")
_TO = r"whisper(?:ed)? (?:to )?|(?:only |just )?(?:to|for) "
_TO_GM = rf"(?:{_TO})(?:the )?(?!(?:{_PLAINLY}){_CLOSES.pattern})[gd]m"
_VAGUE = r"secretly|privately|private|hidden|blind(?:ly)?|whisper(?:ed)?"  # as in `fight blind` and `stay hidden`
_WORD = re.compile(
    rf"(?<![\w@+-])(?:(?P<plain>{_PLAINLY})|(?P<to_gm>{_TO_GM})|(?P<gm>[gd]m)|(?P<vague>{_VAGUE})"
    r"|(?P<secret>s[a-z]{4,8}))(?![\w'’-])"
)
_OTHER_WORDS = ("secrets", "secrete")
_WHICH = re.compile(rf"(?:: ?| (?=(?:gm|blind){clauses.ENDS}))(me|gm|blind)(?![\w-])")
_GAP = re.compile(r"(?:: ?(?:(me)|gm|(blind))\b)?[,:]? +")
_COLON = re.compile(r"(?::| -)(?= [^\W\d])")
_COMMENT_MARK = re.compile(rf"(?:{MARK}) ?")
_HEADS = re.compile(r" ?:| -(?= )|!+(?= |$)")
_QUESTION = re.compile(r" (?:is|are|am|was|do|does|did|can|has|if|whether|who|what|where|how|why)\b")
_EXCLAIMED = re.compile(r"!| +$")
_APART = re.compile(rf"(?:^|[,;(]|[0-9%!)\]}}]|@\w+|\b(?:[0-9]*df|{EDGE_WORD})) *$")
_AFTER_NOTATION = re.compile(rf"(?:^|[0-9%!#)\]}}]|\b(?:[0-9]*df|{EDGE_WORD})) ?$")
_WHOSE = "the|an?|my|your|his|her|its|our|their|this|that"
_OWNER = re.compile(rf"(?:\b(?:{_WHOSE}|it)|['’]s) $")  # as in `learn his secret`
_ABOUT = re.compile(
    rf"(?:\b(?:{_WHOSE}|any|some|no|for|of|about|past|through|from"
    r"|find|spot|seek|detect|notice|open|discover|learn)|['’]s) $"
)
# As in `save against blind` and `find what is hidden`, which say nothing of who sees the roll.
_DESCRIBES = re.compile(r"\b(?:against|vs\.?|versus|is|are|am|was|be|being|of|spot|anything|something|anyone) $")
_OPENLY = re.compile(rf"(?:, ?| \()(?:public(?:ly)?|openly)(?:{_CLOSES.pattern}|(?=!))\)?")
_LABEL = re.compile(r"(?:[^\W\d]+ ?){1,6}")


class Names(Protocol):
    """The game's names for its rolls."""

    def is_listed(self, word: str) -> bool: ...

    def is_named(self, word: str) -> bool: ...

    def is_skill(self, word: str) -> bool: ...


@dataclass(frozen=True)
class Hush:
    start: int
    end: int
    word: str
    kind: Kind
    which: str = ""  # `me`, `gm` or `blind`, where the words say
    sure: bool = True  # if not, it may as well be a label

    @property
    def secret(self) -> Secrecy:
        return cast("Secrecy", self.which or "gm")


class UnsureSecret(Refusal):
    """Words may have asked for a secret roll."""


def hush_refusal(word: str, *, is_label: bool = False) -> Refusal:
    label = f"# {word}" if " " in word else f"[{word}]"  # alone after a comment mark, it would ask for secrecy
    openly = f"write it last, as {code(label)}" if is_label else f"end with {code(', public')}"
    return UnsureSecret(
        f"“{word}” could say who sees the roll, or what it is about. For a secret roll, end with {code('secret')}, "
        f"or with {code('secret:blind')} for the GM's eyes alone. For an open one, {openly}."
    )


def hush_remark(word: str) -> str:
    """For a saved roll, which is not refused. A secret can be revealed, and an open roll cannot be taken back."""
    return (
        f"“{word}” in the saved roll could say who sees it, so it is secret. For an open roll, end with "
        f"{code(', public')}. To settle it, save it again with that or {code('secret')} at its end."
    )


def agreed(given: Secrecy | None, said: Secrecy | None) -> Secrecy | None:
    """A plain `secret` among the words gives way to one that names who sees the roll."""
    if given and said not in (None, "gm", given):
        raise Refusal(f"The words say {said}, and secret says {given}. Give one of them.")
    return given or said


def holds_one(text: str) -> bool:
    return any(_words(fold(text)))


def among_words(text: str, names: Names, *, ends_action: bool) -> Iterator[Hush]:
    """Those that are sure, the surest first. They may overlap."""
    text = fold(text)
    if not (words := list(_words(text))):
        return
    for hush in _secrets(text, words):
        if hush.which or clauses.qualifies_roll(text, hush.start, hush.end, names.is_listed):
            yield hush
        elif (ends_action or text[: hush.start].endswith((" #", " # "))) and _is_last(text, hush):
            yield _with_in(text, hush)
    yield from (hush for hush in _closing(text, words) if _is_sure_at_end(text, hush, names))
    yield from (hush for hush in _within(text, names) if hush.sure)


def unsure_among_words(text: str, names: Names) -> str:
    """Of words whose options have been taken. `hidden` counts last or before a roll's name: elsewhere it is a deed."""
    folded = fold(text).rstrip(".! ")
    for hush in _closing(folded, list(_words(folded))):
        if hush.end == len(folded) and _may_be_at_end(folded, hush):
            return hush.word
    for hush in _within(fold(text), names):
        following = text[hush.end :].split()[:1]
        if hush.kind != "vague" or hush.word.endswith("ly") or any(map(names.is_named, following)):
            return text[hush.start : hush.end]
    return ""


def left_as_words(what: str) -> str:
    """One that stays in a `what` option, though whoever typed it may have meant the roll."""
    text = fold(what)
    for hush in () if says_openly(text) else _words(text):
        if hush.word in ("secret", "private") and _with_in(text, hush) != hush:
            return f"in {hush.word}"
        if _says_how(text, hush) or (hush.word == "secret" and _is_last(text, hush) and _may_be_at_end(text, hush)):
            return hush.word
    return ""


def ending_dice(text: str, names: Names) -> Hush | None:
    """The one that only other options, or a comment, follow."""
    text = fold(text)
    words = list(_words(text))
    for hush in _secrets(text, words):
        if hush.which or _is_last(text, hush):
            return _with_in(text, hush)
    for hush in _closing(text, words):
        if _OPENLY.match(text, hush.end):
            continue
        if _AFTER_NOTATION.search(text, 0, hush.start) or _is_sure_at_end(text, hush, names):
            return hush
        if _may_be_at_end(text, hush) and hush.start <= clauses.comment_start(text):
            return replace(hush, sure=False)
    return None


def within_dice(text: str, names: Names) -> Hush | None:
    """One that more words follow. If it is not sure, its `word` is the whole label that it starts."""
    found = list(_within(fold(text), names))
    hush = next((hush for hush in found if hush.sure), found[0] if found else None)
    label = _LABEL.match(text, hush.start) if hush and not hush.sure else None
    return replace(hush, word=label[0].strip()) if hush and label else hush


def leading(text: str) -> tuple[Hush, str] | None:
    """The one that the text starts with, and what follows it."""
    folded = fold(text)
    hush = next(_words(folded), None)
    if not hush or hush.start:
        return None
    colon = _COLON.match(folded, hush.end)
    if not (gap := _GAP.match(folded, colon.end() if colon else hush.end)):
        return None
    return replace(hush, end=gap.end(), which=gap[1] or gap[2] or hush.which), text[gap.end() :]


def says_openly(text: str) -> bool:
    return bool(_OPENLY.search(fold(text)))


def without_openly(text: str) -> str:
    found = _OPENLY.search(fold(text))
    return text[: found.start()] + text[found.end() :] if found else text


def _words(text: str) -> Iterator[Hush]:
    """In `secret`, a slip of one letter counts."""
    for found in _WORD.finditer(text):
        word, kind = found[0], cast("Kind", found.lastgroup)
        if kind != "secret" or (
            word not in _OTHER_WORDS and min(OSA.distance(word, meant) for meant in ("secret", "secretly")) <= 1
        ):
            yield Hush(*found.span(), word, kind, "blind" * ("blind" in word))


def _secrets(text: str, words: list[Hush]) -> Iterator[Hush]:
    """`secret` itself, with any `:blind`."""
    for hush in words:
        if hush.word == "secret":
            which = _WHICH.match(text, hush.end)
            starts_label = which and " " in which[0] and not _CLOSES.match(text, which.end())
            if starts_label and hush.start > clauses.comment_start(text):  # as in `# secret: me and Tuck sneak`
                which = None
            yield replace(hush, end=which.end(), which=which[1]) if which else hush


def _closing(text: str, words: list[Hush]) -> Iterator[Hush]:
    """The other words for it that end a clause."""
    for hush in words:
        if hush.kind in ("plain", "vague") and _CLOSES.match(text, hush.end):
            yield _with_in(text, hush) if hush.word == "private" else hush


def _within(text: str, names: Names) -> Iterator[Hush]:
    """Wherever they stand, but in square brackets, or in a comment that they do not head."""
    if heading := _heading(text):
        yield heading
    text = re.sub(r"\[[^\[\]]*\]", lambda label: "]" * len(label[0]), text[: clauses.comment_start(text)])
    for hush in _words(text):
        if hush.word == "private" and names.is_named(clauses.word_after(text, hush.end)):
            hush = _with_in(text, hush)
        colon = _COLON.match(text, hush.end)
        hush = replace(hush, end=colon.end()) if colon else hush
        if _is_sure_within(text, hush, names, colon=bool(colon)):
            yield hush
        elif not (_ABOUT.search(text, 0, hush.start) or _OPENLY.search(text)) and _may_be_within(text, hush):
            yield replace(hush, sure=False)


def _heading(text: str) -> Hush | None:
    """As in `# secret: a lie`. After `# hidden:`, `# blind:` or `# gm:` comes how or by whom a thing is done."""
    mark = _COMMENT_MARK.match(text, clauses.comment_start(text))
    hush = next((hush for hush in _words(text) if hush.start == mark.end()), None) if mark else None
    if not hush or not (heads := _HEADS.match(text, hush.end)) or _OPENLY.search(text):
        return None
    may_describe = hush.kind in ("gm", "vague") and not hush.word.startswith(("private", "secret"))
    return None if may_describe else replace(hush, end=heads.end())


def _with_in(text: str, hush: Hush) -> Hush:
    if clauses.word_before(text, hush.start) != "in":
        return hush
    return replace(hush, start=hush.start - len("in "), word=f"in {hush.word}")


def _says_how(text: str, hush: Hush) -> bool:
    """`I secretly lie`, but not `notice who secretly follows`."""
    return hush.word in ("secretly", "privately") and text[: hush.start] in ("", "i ", "we ")


def _is_last(text: str, hush: Hush) -> bool:
    return bool(_CLOSES.match(text, hush.end)) and not _OWNER.search(text, 0, hush.start)


def _is_sure_at_end(text: str, hush: Hush, names: Names) -> bool:
    """Beside the name of a roll, `hidden` and `whisper` may still be what is looked or listened for."""
    if hush.kind == "plain":
        return True
    if not hush.start or _OPENLY.match(text, hush.end):
        return False
    if clauses.stands_apart(text, hush.start, hush.end):
        return True
    before = clauses.word_before(text, hush.start)
    return not hush.word.startswith(("hidden", "whisper")) and (before.isdecimal() or names.is_skill(before))


def _may_be_at_end(text: str, hush: Hush) -> bool:
    return not (_OWNER.search(text, 0, hush.start) or _DESCRIBES.search(text, 0, hush.start))


def _is_sure_within(text: str, hush: Hush, names: Names, *, colon: bool) -> bool:
    if hush.kind in ("plain", "vague"):
        return hush.kind == "plain"
    apart, ends = bool(_APART.search(text, 0, hush.start)), _ends(text, hush)
    if hush.kind == "to_gm":
        return apart or ends
    if not (apart or names.is_listed(clauses.word_before(text, hush.start))):
        return False
    leads_name = apart and names.is_listed(clauses.word_after(text, hush.end))
    return ends or colon or leads_name or bool(_QUESTION.match(text, hush.end))


def _may_be_within(text: str, hush: Hush) -> bool:
    """In the midst of other words, only `secret` itself, `I secretly`, or what a question follows."""
    if hush.kind in ("secret", "to_gm") or _says_how(text, hush) or _QUESTION.match(text, hush.end):
        return True
    return bool(_APART.search(text, 0, hush.start)) or (hush.kind == "gm" and _ends(text, hush))


def _ends(text: str, hush: Hush) -> bool:
    if clauses.word_after(text, hush.end) == "secret":  # as in `gm secret door`
        return False
    return clauses.ends_at(text, hush.end) or bool(_EXCLAIMED.match(text, hush.end))
