"""How the pieces of notation are spelled, for the parser and for whatever looks for notation among words."""

import re
from string import ascii_lowercase, ascii_uppercase

# One character for one, so that a position in the folded text is a position in what was typed.
_FULL_WIDTH = {point: chr(point - 0xFEE0).lower() for point in range(0xFF01, 0xFF5F)}
_FOLD = str.maketrans(ascii_uppercase + "КД−–—‐‑‒―﹣➖﹢➕×✕✖∗÷➗", ascii_lowercase + "кд---------++****//")

LETTER = r"[^\W\d_]"
FUNCTION = "floor|ceil|round|abs|min|max"
COMPARISON = ">=|<=|==|[<>=≥≤]"
KEEP = "k[hl]?|[dp][hl]"
COMPARING = "!!|!p|!|ie|[ex]o?|ir|r[or]?|cs|tl?|f"
PLAIN = f"{KEEP}|d|min?|max?|>>|<<"
MODIFIER = f"{PLAIN}|{COMPARING}"
# German and Russian. Swedish `t` and Polish `k` are modifiers here.
OTHER_D = "wкд"

DIE = rf"(?:d ?[0-9]|d[%{{]|df(?:{MODIFIER}){{0,4}}(?![a-z])|[{OTHER_D}][0-9%])"
NUMBER = r"(?:[0-9]*\.[0-9]+|[0-9]+)"
OPERAND = rf"(?:[-+({{ ]|\[\[)*(?:(?![0-9]+(?:st|nd|rd|th)\b)\.?[0-9]|{DIE}|@\w|(?:{FUNCTION}) ?\()"
OPERATOR = r"(?://|[-+*/]|\b(?:plus|minus) )"
MARK = r" ?#| !(?: |(?!p\b)(?=[^\W\d]))"
# These also come before a count, as in `against 3 goblins`, and so need a number that no word follows.
_SAID_TARGET = r"(?:against|versus|needs?|needing|(?:to )?beat|target|under|below|over|above) (?:(?:ac|dc|tn|an?) )?"
TARGET = rf"vs\.? ?(?:(?:ac|dc|tn) ?)?|dc ?|{_SAID_TARGET}(?=[0-9]+(?:$| ?[;#]| (?:with |at )?(?:adv|dis)))"
EDGE_WORD = "(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)"
KEEPING = "keep(?:ing)?|tak(?:e|ing)|us(?:e|ing)|pick|choose"
DROPPING = "drop(?:ping)?|remov(?:e|ing)|discard|ignore|minus"
HIGH = "high(?:est|er)?|best|better|top"
LOW = "low(?:est|er)?|worst|worse|bottom"
WITH = "(?:with |w/ ?|at )"
DAMAGE_TYPE = (
    "(?:acid|bludgeoning|cold|damage|dmg|fire|force|healing|lightning|necrotic|piercing|poison|psychic|radiant"
    r"|slashing|thunder)\b"
)
# What may follow a number that is part of the roll, and not the start of words such as `+1 sword`.
ENDING = (
    rf"(?=$|{MARK}| ?(?:[;\[)}}]|{OPERATOR}{OPERAND}|(?:{COMPARISON}|{TARGET}) ?[-0-9@(])"
    rf"|,? \(?{WITH}?{EDGE_WORD}[1-9]?\b| (?:{MODIFIER})[0-9])"
)
# `(Attack) 1d20` and `Attack: 1d20`.
HEADING = rf"(?!{OPERAND})(?:\(({LETTER}[^()#;]*)\)|({LETTER}[^:#;!]*):) ?(?=[-+({{ 0-9#x]*{DIE})"

STARTS_AS_DICE = re.compile(OPERAND)
MARKED_COMMENT = re.compile(MARK)


def without_full_stop(text: str) -> str:
    """Phones end a line with one."""
    return text[:-1].rstrip() if text.endswith(".") and not text.endswith("..") else text


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return text.translate(_FULL_WIDTH).translate(_FOLD)
