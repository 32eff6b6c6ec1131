"""The questions that make a character."""

from itertools import permutations

from rules.base.card import Blank, Choice
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import counted, listed, signed
from rules.state.actors import Character
from rules.state.sheets import AfgSheet
from rules.state.world import World
from rules.systems.afg import sheet as sheets
from rules.systems.protocol import Answers, Step
from rules.systems.scored import forms, scores
from rules.systems.scored.book import USUAL_CALLING
from rules.systems.scored.system import choices

OTHER_RACE = "Another race"
# The low scores have few enough arrangements to share one menu.
_HIGH_SCORES, _LOW_SCORES = scores.STANDARD_ARRAY[:3], scores.STANDARD_ARRAY[3:]
_TYPED = [
    Blank("class", "Class", hint="Any job: Miner, Knight, Spy…", required=True),
    Blank("first_skill", "First proficiency", hint="Not combat: Stonework…", required=True),
    Blank("second_skill", "Second proficiency", hint="Not combat: Climbing…", required=True),
]


def build(world: World, answers: Answers) -> Step | Character:
    if step := forms.opening(answers, _TYPED, [USUAL_CALLING, *sheets.CALLINGS[USUAL_CALLING].proficiencies]):
        return step
    # Read at once, so that a slip is refused at its own step.
    forms.hit_points(answers)
    calling, *skills = (checked_name(answers[blank.key][0]) for blank in _TYPED)
    if len(scores.distinct(skills)) != sheets.PROFICIENCIES:
        raise Refusal("Name two different proficiencies.")
    ranked = _ranked(answers)
    if isinstance(ranked, Step):
        return ranked
    if "race" not in answers:
        races = [Choice(race, race, f"Extra roll against {listed(on)}") for race, on in sheets.RACES.items()]
        return Step("race", "Choose a race.", [*races, Choice(OTHER_RACE, OTHER_RACE)], default=["Human"])
    if answers["race"] == [OTHER_RACE] and "own_race" not in answers:
        return Step("own_race", "What is your race called?", blanks=[Blank("race", "Race", required=True)])
    race = sheets.race_named(answers.get("own_race", answers["race"])[0])
    picked = answers.get("class_abilities", [])
    if wanted := sheets.CLASS_STATS - len(picked):
        prompt = f"Choose {counted(wanted, 'ability', 'abilities')} for your class. Each gets an extra roll."
        left = [name for name in ranked if name not in picked]
        return Step("class_abilities", prompt, choices(left), wanted, default=left[:wanted])
    sheet = AfgSheet(
        race=race,
        calling=calling,
        scores=scores.arrayed(map(scores.find, ranked)),
        class_stats=sheets.class_stats(picked),
        proficiencies=skills,
    )
    sheets.warn_if_unusual(world, sheet)
    return forms.character(answers, sheet)


def _ranked(answers: Answers) -> Step | list[str]:
    """The six abilities, best first."""
    ranked: list[str] = []
    left = list(scores.STATS.values())
    for score in _HIGH_SCORES:
        key = f"score_{score}"
        if key not in answers:
            prompt = f"Share out {sheets.ARRAY_IN_WORDS}. " if not ranked else ""
            prompt += f"Which ability gets {score} ({signed(scores.modifier(score))})?"
            return Step(key, prompt, choices(left), default=left[:1])
        ranked += answers[key]
        left.remove(ranked[-1])
    orders = {
        ", ".join(f"{name} {score}" for name, score in zip(order, _LOW_SCORES, strict=True)): order
        for order in permutations(left)
    }
    if "the_rest" not in answers:
        return Step("the_rest", "And the other three?", choices(list(orders)), default=list(orders)[:1])
    return [*ranked, *orders[answers["the_rest"][0]]]
