"""The questions that make a character."""

from rules.base.card import Blank, Choice
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import signed
from rules.content import amounts
from rules.state.actors import Character
from rules.state.sheets import ProtagonistSheet, Stat
from rules.state.world import World
from rules.systems.protagonist import sheet as sheets
from rules.systems.protocol import Answers, Step
from rules.systems.scored import forms, scores
from rules.systems.scored.book import USUAL_CALLING
from rules.systems.scored.system import choices

NONE = "None"
_ORDER = ", ".join(stat.title() for stat in scores.STATS)
_USUAL_SCORES = " ".join(map(str, scores.STANDARD_ARRAY))
_TYPED = [
    Blank("scores", f"Scores: {_ORDER}", _USUAL_SCORES, "Six numbers from 1 to 30", required=True),
    Blank(
        "proficiencies",
        "Skills, tools and weapons",
        hint="Perception, melee, longbow",
    ),
]


def _scores(world: World, typed: str) -> dict[Stat, int]:
    numbers = scores.short_words(typed)
    if len(numbers) != len(scores.STATS):
        raise Refusal(f"Give six scores in the order {_ORDER}, such as {_USUAL_SCORES}.")
    return scores.read(world, dict(zip(scores.STATS, map(amounts.whole, numbers), strict=True)))


def build(world: World, answers: Answers) -> Step | Character:
    usual = [_USUAL_SCORES, ", ".join(sheets.CALLINGS[USUAL_CALLING].proficiencies)]
    if step := forms.opening(answers, _TYPED, usual):
        return step
    # Read at once, so that a slip is refused at its own step.
    forms.hit_points(answers)
    sheet = ProtagonistSheet(
        scores=_scores(world, answers["scores"][0]),
        proficiencies=[checked_name(word) for word in scores.word_list(answers["proficiencies"][0])],
    )
    if "level" not in answers:
        levels = [
            Choice(f"Level {n}", str(n), f"Proficiency {signed(sheets.usual_proficiency(n))}") for n in range(1, 21)
        ]
        return Step("level", "What level do you start at?", levels, default=["1"])
    sheet.level = int(answers["level"][0])
    if "saves" not in answers:
        saves = [Choice(save.title(), save.title(), scores.spelled(stats)) for save, stats in sheets.SAVES.items()]
        prompt = "Which saves are you proficient in?"
        return Step("saves", prompt, [*saves, Choice(NONE, NONE)], len(saves), default=["Fortitude"])
    sheet.saves = [sheets.find_save(save) for save in answers["saves"] if save != NONE]
    if "casting" not in answers:
        abilities = choices([NONE, *scores.STATS.values()])
        return Step("casting", "Which ability do you cast spells with?", abilities, default=[NONE])
    sheet.casting = None if answers["casting"] == [NONE] else scores.find(answers["casting"][0])
    sheets.warn_if_unusual(world, sheet)
    return forms.character(answers, sheet)
