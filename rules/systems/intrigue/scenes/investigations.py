"""Investigations: one roll buys a number of questions, and each answer takes story time."""

import re
from dataclasses import replace

from rules.actors import effects, story_time
from rules.base import names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold, counted, shortened
from rules.content import durations
from rules.rolls import checks
from rules.scenes import scenes
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.scenes import Investigation, Scene
from rules.state.world import World
from rules.systems.intrigue.rolls import plans
from rules.systems.intrigue.scenes.book import BOOK, Budget, band_of

LONGEST_SUBJECT = 200
_ARTICLE = re.compile(r"^(the|an?) ", re.IGNORECASE)


def begin(world: World, actor: Actor, subject: str) -> Investigation:
    subject = shortened(subject, LONGEST_SUBJECT)
    if stopped := effects.flagged(actor, "helpless"):
        raise Refusal(f"{actor.name} is {effects.as_state(stopped)}, and cannot investigate. End that first.")
    if actor.down:
        raise Refusal(f"{actor.name} is down, and cannot investigate. Heal them first.")
    _check_new(world, actor, subject)
    deed = world.deed(Request(kind="check", actor=actor.id, using=plans.NO_ROLE), "what", "bonus")
    plan = plans.d20(world, actor, "check", deed.request, implied=(BOOK.investigation.topic,))
    no_role = [modifier for modifier in plan.modifiers if modifier.group != "base"]
    with world.performing(deed):
        made = checks.roll_and_spend(
            world, replace(plan, kind="table", modifiers=no_role, tn=None, naturals=False, veiled=False)
        )
    return Investigation(actor=actor.id, subject=subject, roll=made)


def _gist(subject: str) -> str:
    return names.fold(_ARTICLE.sub("", subject))


def _check_new(world: World, actor: Actor, subject: str) -> None:
    """Two rolls with no subject cannot be told apart, and so are never refused."""
    for earlier in (scene.investigation for scene in scenes.every(world)) if subject else ():
        if earlier and earlier.actor == actor.id and _gist(earlier.subject) == _gist(subject):
            raise Refusal(
                f"{actor.name} has already investigated {earlier.subject} ({counted(left(earlier), 'question')} left). "
                "Each character gets one roll on a subject: name a new one, or let someone else try."
            )


def budget(study: Investigation) -> Budget:
    return band_of(study.roll.total, BOOK.investigation.bands)


def left(study: Investigation) -> int:
    return max(budget(study).questions - study.answered, 0)


def rounds_each(study: Investigation) -> int:
    return durations.measure(budget(study).each, None, {})


def answer(world: World, study: Investigation) -> None:
    study.answered += 1
    world.card.say(f"Answered, after {durations.spoken(rounds_each(study))} of study.")
    story_time.pass_for_all(world, rounds_each(study))


def give_back(world: World, study: Investigation) -> None:
    study.unanswered += 1
    world.card.say("No answer can be had, so that question does not count.")


def draw(world: World, scene: Scene, study: Investigation) -> Card:
    made, allowed = study.roll, budget(study).questions
    about = f" {study.subject}" if study.subject else ""
    gained = f"{allowed} questions, {durations.spoken(rounds_each(study))} each" if allowed else "nothing new"
    card = Card(tone="quiet" if allowed else "bad")
    card.say(f"{bold(made.character)} investigates{about}: {bold(gained)}")
    working, *remarks = checks.explain(made)
    counts_as = min(max(made.total, 1), 20)
    clamped = f", which counts as {counts_as}" if counts_as != made.total else ""
    card.say(f"{working} = {bold(made.total)}{clamped}", *remarks)
    if allowed:
        card.say(f"{'●' * left(study)}{'○' * study.answered} {bold(counted(left(study), 'question'))} left")
    card.say(*scene.told)
    if study.answered:
        card.footer.append(f"Time spent: {durations.spoken(study.answered * rounds_each(study))}")
    if left(study):
        card.tone = "good"
        prompts = (f"{bold(kind)}: {prompt}" for kind, prompt in BOOK.investigation.prompts.items())
        card.sections.append(("Ask the GM, who answers truly", "\n".join(prompts)))
        card.offer("Answered", "study_answer", scene.id, scene.step, style="main")
        card.offer("No answer", "study_blank", scene.id, scene.step)
    return card
