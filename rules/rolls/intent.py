"""Whether a check withstands its topic or deals it out ("scare the guard"), and what a defense meets."""

import tomllib
from importlib import resources
from itertools import pairwise

from pydantic import TypeAdapter

from rules.base.model import Model
from rules.content.parts import Form
from rules.content.vocabulary import topics
from rules.state.requests import Request


class _Signs(Model):
    resisting: frozenset[str]
    dealing: frozenset[str]
    objects: frozenset[str]
    links: frozenset[str]


_SIGNS = _Signs.model_validate(tomllib.loads(resources.files("rules").joinpath("data/intent.toml").read_text("utf-8")))
_THREATS: dict[Form, topics.Vocabulary] = {
    form: topics.Vocabulary((phrase, form) for phrase in phrases)
    for form, phrases in TypeAdapter(dict[Form, list[str]])
    .validate_python(tomllib.loads(resources.files("rules").joinpath("data/threats.toml").read_text("utf-8")))
    .items()
}


def threat_in(text: str) -> Form | None:
    """Ranged, for "an arrow"."""
    return next((form for form, vocabulary in _THREATS.items() if vocabulary.read(text)), None)


def resists(text: str) -> bool:
    """The first telling word decides. With none, a bare "dragon fear" is something to withstand and a deed is not."""
    pairs = list(pairwise([*topics.words(text), ""]))
    for word, following in pairs:
        forms = {word, f"{word} {following}"}
        if forms & (_SIGNS.resisting | _SIGNS.dealing):
            return bool(forms & _SIGNS.resisting)
    return not any(following in _SIGNS.objects and word not in _SIGNS.links for word, following in pairs)


def resisted(request: Request, about: list[str]) -> list[str]:
    """Which of its topics a roll withstands. One that the player added by its button is taken on trust."""
    return about if request.kind in ("save", "defense") or resists(request.what) else request.topics
