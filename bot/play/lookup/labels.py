"""Discord may send a suggestion's label in place of its value, so every label is read back as that value."""

import re

from rules.base.card import Choice
from rules.base.text import clean, plain

CUT_SHORT = "…"
_REMARK = re.compile(rf" \(|: | [→/] |{CUT_SHORT}$")


def may_be_label(typed: str) -> bool:
    """So that most commands need no look at their suggestions."""
    return bool(_REMARK.search(typed))


def shown(choice: Choice) -> str:
    """The value itself, or a label that `may_be_label` knows for one."""
    label = clean(plain(choice.label))
    return label if label == choice.value or may_be_label(label) else f"{choice.value} ({label})"


def value_of(typed: str, choices: list[Choice], *, several: bool = False) -> str:
    """`several`: a list with commas, any of whose items may be a label, which may itself hold commas."""
    by_label = {shown(choice).casefold(): choice.value for choice in reversed(choices)}
    by_label |= {choice.value.casefold(): choice.value for choice in choices}
    pieces = typed.split(",") if several else [typed]
    values = []
    while pieces:
        readings = ((size, _value(",".join(pieces[:size]).strip(), by_label)) for size in range(len(pieces), 0, -1))
        size, value = next(((size, value) for size, value in readings if value), (1, pieces[0].strip()))
        values.append(value)
        pieces = pieces[size:]
    return ", ".join(values)


def _value(text: str, by_label: dict[str, str]) -> str | None:
    key = text.casefold()
    if key in by_label or not key.endswith(CUT_SHORT):
        return by_label.get(key)
    begun = {value for label, value in by_label.items() if label.startswith(key.removesuffix(CUT_SHORT))}
    return begun.pop() if len(begun) == 1 else None
