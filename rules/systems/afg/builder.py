"""The questions that make a character."""

from rules.card import Blank, Choice
from rules.errors import Refusal
from rules.model import checked_name
from rules.state.actors import Character
from rules.state.sheets import AfgSheet
from rules.systems.afg import sheet as sheets
from rules.systems.protocol import Answers, Step
from rules.systems.scored import scores
from rules.systems.scored.system import choices
from rules.text import counted, listed, signed
from rules.world import World

OTHER_RACE = "Another race"


def build(world: World, answers: Answers) -> Step | Character:
    if "name" not in answers:
        return Step("name", "What is your character called?", blanks=[Blank("name", "Name", required=True)])
    ranked: list[str] = []
    for score in scores.STANDARD_ARRAY[:-1]:  # the last goes to what is left
        key, left = f"score_{score}", [name for name in scores.STATS.values() if name not in ranked]
        if key not in answers:
            prompt = (
                f"Give out 15, 14, 13, 12, 10 and 8. Which ability gets {score} ({signed(scores.modifier(score))})?"
            )
            return Step(key, prompt, choices(left), default=left[:1])
        ranked += answers[key]
    if "race" not in answers:
        races = [Choice(race, race, f"Extra roll: {listed(on)}") for race, on in sheets.RACES.items()]
        return Step("race", "Choose a race.", [*races, Choice(OTHER_RACE, OTHER_RACE)], default=["Human"])
    if answers["race"] == [OTHER_RACE] and "own_race" not in answers:
        return Step("own_race", "What is your race called?", blanks=[Blank("race", "Race", required=True)])
    race = sheets.race_named(answers.get("own_race", answers["race"])[0])
    if "class" not in answers:
        blank = Blank("class", "Class", hint="Miner, Knight, Hedge Witch…", required=True)
        return Step("class", "Name your class: any job or calling.", blanks=[blank], default=["Adventurer"])
    calling, picked = checked_name(answers["class"][0]), answers.get("class_abilities", [])
    if wanted := sheets.CLASS_STATS - len(picked):
        prompt = f"Choose {counted(wanted, 'ability', 'abilities')} for your class. Each gets an extra roll."
        left = [name for name in scores.STATS.values() if name not in picked]
        best = [name for name in ranked if name in left]
        return Step("class_abilities", prompt, choices(left), wanted, default=best[:wanted])
    if "proficiencies" not in answers:
        blanks = [
            Blank("first", "First proficiency", hint="Stonework", required=True),
            Blank("second", "Second proficiency", hint="Climbing", required=True),
        ]
        prompt = "Name two proficiencies outside combat. Each gives +5."
        return Step("proficiencies", prompt, blanks=blanks, default=sheets.CALLINGS["Adventurer"][1])
    proficiencies = scores.distinct(map(checked_name, answers["proficiencies"]))
    if len(proficiencies) != sheets.PROFICIENCIES:
        raise Refusal("Name two different proficiencies.")
    sheet = AfgSheet(
        race=race,
        calling=calling,
        scores=scores.arrayed(map(scores.find, ranked)),
        class_stats=sheets.class_stats(picked),
        proficiencies=proficiencies,
    )
    sheets.warn_if_unusual(world, sheet)
    return Character(name=answers["name"][0], sheet=sheet)
