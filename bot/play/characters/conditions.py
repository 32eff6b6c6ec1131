"""Changing hit points, conditions and effects by hand."""

import re
from functools import partial

from bot.play.characters import sheets, stray_names
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from rules import dice
from rules.actors import effects, endings, health, typed_effects
from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import agreeing, bold, code, listed, shortened, signed
from rules.content import amounts
from rules.rolls import modifiers, typed_damage
from rules.state.actors import Actor
from rules.state.effects import Effect
from rules.state.rolls import Modifier
from rules.state.world import World

# The hyphen of `Stage-2 fever` is no sign.
_BONUS = re.compile(r"(?:\+ ?|(?<!\w)[-−–])d?[0-9]|(?<![\w-])[0-9]*d[0-9]|\b(?:dis)?adv(?:antage)?\b", re.IGNORECASE)
_LENGTH = re.compile(r"(.+?),? (?:for )?([0-9]+(?:d[0-9]+)? [a-z]+)", re.IGNORECASE)


def change_hp(context: Context, change: str, who: str) -> None:
    stray_names.check_change(context, "/hp", change)
    world, subjects = context.world, context.subjects(who)
    for actor in subjects:
        _change_hp(world, actor, change)
    world.card.log_every_line()
    if any(map(world.hides, subjects)):
        context.for_gm_only(*filter(None, (health.report(world, actor) for actor in subjects)))


def _change_hp(world: World, actor: Actor, change: str) -> None:
    before = actor.hp
    wanted, result = amounts.changed(change, before, world.dice)
    if not actor.max_hp and not (change.startswith("=") and wanted):
        raise Refusal(f"{actor.name} has no hit points yet. Set them first, such as /hp =10.")
    actor.max_hp = actor.max_hp or wanted
    less = ""
    if (
        wanted < before
        and not change.startswith("=")
        and (cut := _resistance(world, actor, change[1:].strip(), result))
    ):
        wanted, less = min(wanted + cut.value, before), f", less {cut.value} {cut.source}"
    if wanted < before:
        health.hurt(world, actor, before - wanted)
    else:
        health.heal(actor, wanted - before)
    if wanted > actor.hp and actor.dead:
        world.card.note(f"{actor.name} is marked dead, and is not healed.")
    elif wanted > actor.hp:
        world.card.note(f"{actor.max_hp} is the most for {actor.name}.")
    now = bold(health.state(world, actor, openly=True))
    world.card.say(f"{bold(actor.name)}: {before} → {now}{shown_dice(world, actor, result)}{less}")
    world.card.tone = "bad" if actor.hp < before else "good"


def _resistance(world: World, actor: Actor, damage: str, result: dice.Result) -> Modifier | None:
    """The best against the type of `5 fire`. A bare number is taken as it stands."""
    sizes = typed_damage.by_type(damage, result.faces)
    cuts = modifiers.gather(actor, modifiers.Situation(("reduction",))) if sizes else []
    cuts = [cut for cut in cuts if not set(map(names.fold, cut.topics)).isdisjoint(sizes)]
    for cut in cuts:
        cut.value = cut.value or amounts.work_out(cut.formula or "0", world.dice, {})
    best = max(typed_damage.resist(cuts, sizes), key=lambda cut: cut.value, default=None)
    effects.use_up(world, [best] if best else [])
    return best


def shown_dice(world: World, actor: Actor | None, result: dice.Result) -> str:
    """And the working of a sum, whose total is rounded down."""
    if result.total < 0:
        world.card.note(f"That comes to {signed(result.total)}, and under 0 counts as 0.")
    if result.faces:
        world.log_dice("dice", actor, result)
    return f", from {result.detail}" if result.faces or not result.detail.isdecimal() else ""


def add_condition(context: Context, name: str, who: str, duration: str = "", diff: int | None = None) -> None:
    _check_only_a_name(context, "/condition add", name, who, labels=context.world.system.labels_conditions)
    _afflict(context, context.subjects(who), name, endings.read(context.world, duration), diff)


def _check_only_a_name(context: Context, command: str, typed: str, who: str, *, labels: bool) -> None:
    """`prone wren`, `prone for 3 rounds`. Where any name is a label, giving `who` keeps the words as they are."""
    world = context.world
    if " " not in typed or (labels and who) or stray_names.works(world.content.conditions.find, typed):
        return
    otherwise = stray_names.ALL_ONE_NAME * labels
    timed = _with_length(world, typed)
    given = stray_names.other_options(context, "name", "who", *(["duration"] if timed else []))
    name = timed[0] if timed else typed
    lasting = f" duration:{timed[1]}" if timed else ""
    for stray in stray_names.found_in(context, name, surely=labels):
        if labels or stray_names.works(world.content.conditions.find, stray.rest):
            raise stray.refusal_of_giving(context, f"{command} name:{stray.rest}{lasting}{given}", who, otherwise)
    if timed:
        mended = f"{command} name:{name}{lasting}{given}" + f" who:{who}" * bool(who)
        raise Refusal(f"A length goes in duration: {code(shortened(mended, 200))}.{otherwise}")


def _with_length(world: World, typed: str) -> tuple[str, str] | None:
    found = _LENGTH.fullmatch(typed)
    return (found[1], found[2]) if found and stray_names.works(partial(endings.check, world), found[2]) else None


def afflict(
    context: Context, subjects: list[Actor], name: str, rounds: int | None = None, diff: int | None = None
) -> None:
    _afflict(context, subjects, name, endings.Duration(rounds), diff)


def _afflict(context: Context, subjects: list[Actor], name: str, lasts: endings.Duration, diff: int | None) -> None:
    world, card = context.world, context.card
    for actor in subjects:
        effect = effects.add(world, actor, lasts.condition(world, name, diff))
        card.say(f"{bold(actor.name)} is {bold(effects.label(effect))}")
        if effect not in effects.active(actor):
            card.note(f"Something keeps {effect.name} from affecting {actor.name} for now.")
        if not actor.foe:
            sheets.offer_next(context, actor)
    if condition := world.content.conditions.get(effect.name):
        card.note(amounts.fill(condition.text, None))
    card.tone = "bad"
    card.log_every_line()


@button("afflict")
@reads
def offer_conditions(context: Context, actor_id: str) -> None:
    context.require_gm("give that condition")
    choices = [Choice(c.name, c.name, c.text) for c in context.world.content.conditions]
    context.card.private = True
    context.card.say(f"Which condition does {bold(context.world.present(actor_id).name)} get?")
    context.card.paged_menu("Choose", "afflicted", (actor_id,), choices)


@button("afflicted")
def afflict_chosen(context: Context, actor_id: str, _page: str, name: str) -> None:
    context.require_gm("give that condition")
    afflict(context, [context.world.present(actor_id)], name)


def _check_only_an_effect(context: Context, typed: str, who: str, noun: str) -> None:
    """`prone wren`."""
    world = context.world
    if who or world.content.conditions.get(typed):
        return
    own = [(effect.name, effect.name) for effect in context.active.effects.values()] if context.active else []
    if not names.matches(typed, own) and (stray := next(stray_names.found_in(context, typed), None)):
        raise stray.refusal(f"{'/condition remove' if noun == 'condition' else '/effect end'} name:{stray.rest}")


def end_effect(context: Context, name: str, who: str, noun: str) -> None:
    """Of several people, those who do not have it are passed over."""
    _check_only_an_effect(context, name, who, noun)
    world, subjects = context.world, context.subjects(who)
    held = {effect.name: effect.name for actor in subjects for effect in actor.effects.values()}
    if not names.exactly(name, held.items()) and (condition := world.content.conditions.get(name)):
        name = condition.name
    if not held or (world.content.conditions.get(name) and not names.exactly(name, held.items())):
        whom = agreeing((actor.name for actor in subjects), "has", "have")
        raise Refusal(f"{whom} no such {noun}." + (f" They have {listed(held)}." if held else ""))
    meant = names.spelling(names.exactly(name, held.items()) or names.pick(name, held, f"{noun} of theirs"))
    for actor in subjects:
        ending = [effect for effect in actor.effects.values() if names.spelling(effect.name) == meant]
        for effect in ending:
            effects.end(world, actor, effect)
        world.card.say(effects.ended_line(actor, [effect.name for effect in ending[:1]]))
    world.card.log_every_line()


def add_effect(context: Context, name: str, bonus: str, on: str, duration: str, who: str) -> None:
    world = context.world
    if not world.content.abilities.get(name):
        _check_only_a_name(context, "/effect add", name, who, labels=True)
    lasts = endings.read(world, duration)
    if on and not bonus:
        raise Refusal("Give a bonus, such as +2, to go with on.")
    parts = typed_effects.read(world, bonus, on or lasts.scope) if bonus else []
    for actor in context.subjects(who):
        by_hand = [
            (effect.name, effect)
            for effect in actor.effects.values()
            if not (effect.condition or effect.ability or effect.uses)
        ]
        if earlier := names.same(name, by_hand):
            effects.end(world, actor, earlier)
        effect = effects.add(world, actor, lasts.limit(Effect(name=checked_name(name), parts=[*parts])))
        world.card.say(f"{bold(actor.name)} gains {bold(effects.label(effect))}")
    world.card.log_every_line()
    world.card.note(effects.gist(effect, world.system.every_roll))
    if not bonus and _BONUS.search(name):
        world.card.note(f"Its name changes no roll. For that, give {code('bonus')}, and {code('on')} for which rolls.")
