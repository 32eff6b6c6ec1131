"""The forms that make a character: a name, and then each stat."""

from rules.base.card import Blank
from rules.base.errors import within
from rules.base.text import listed
from rules.content import amounts
from rules.content.declared import Stat
from rules.content.shelves import Content
from rules.dice.detail import minus
from rules.state.actors import Character
from rules.systems.custom import sheet as sheets
from rules.systems.protocol import Answers, Step

FORM_SIZE = 5  # Discord's limit
_NAME = Blank("name", "Name", required=True)


def _blank(stat: Stat) -> Blank:
    """Its key starts with a capital, and so is no argument of the form's use case."""
    key = stat.name[0].upper() + stat.name[1:]
    return Blank(key, f"{stat.name} ({minus(stat.min)} to {minus(stat.max)})", str(stat.usual), stat.text)


def build(content: Content, answers: Answers) -> Step | Character:
    blanks = [(stat, _blank(stat)) for stat in content.stats]
    stats = {}
    for stat, blank in blanks:
        if blank.key in answers:
            with within(stat.name):
                number = amounts.whole(answers[blank.key][0] or blank.value)
            stats[sheets.key_of(stat)] = sheets.checked(stat, number)
    wanted = [blank for blank in (_NAME, *(blank for _, blank in blanks)) if blank.key not in answers][:FORM_SIZE]
    if not wanted:
        return sheets.new(content, answers[_NAME.key][0], stats)
    first = wanted[0]
    prompt = f"Give your {listed(blank.key for blank in wanted)}."
    return Step(first.key, prompt, blanks=wanted, default=[first.value] if first.value else [])
