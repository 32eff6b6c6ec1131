"""Why a use would be refused, and why it would waste the role point."""

from rules.actors import effects
from rules.base.errors import Refusal
from rules.base.text import agreeing, listed
from rules.content import amounts
from rules.content.parts import Boost, Craft, Cure, Extra, Form, Lasting, Modify, Recharge, Restore, Tick
from rules.rolls.modifiers import Situation
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect, Spell
from rules.state.world import World
from rules.systems.intrigue.abilities import lasting, options
from rules.systems.intrigue.abilities.casting import Casting
from rules.systems.intrigue.rolls import plans
from rules.systems.intrigue.sheets import sheet as sheets


def refuse_the_impossible(world: World, casting: Casting) -> None:
    user, spell, mode = casting.user, casting.spell, casting.spell.mode
    if casting.points:
        sheets.check_points(user, casting.points)
    if mode.work and world.fight_of(user):
        raise Refusal(f"{casting.name} is long work, and cannot be done in a fight.")
    if any(isinstance(part, Craft) and part.makes != "dose" for part in mode.effects) and not spell.choice:
        raise Refusal(
            f"{user.name} has nothing for {casting.name} to work on: it needs a fitting ability or piece of gear."
        )
    if mode.needs.defeated and (standing := [target.name for target in casting.targets if not target.down]):
        raise Refusal(f"{casting.name} is for the fallen, and {agreeing(standing, 'is', 'are')} still standing.")
    if casting.unwilling and (fallen := [target.name for target in casting.targets if target.down]):
        raise Refusal(f"{agreeing(fallen, 'is', 'are')} already down. Nothing was spent: pick another target.")
    if mode.binds and not casting.targets and any(isinstance(part, Modify) for part in mode.effects):
        raise Refusal(f"{casting.name} needs a named target. The GM can add one with /npc add.")


def hindrance(casting: Casting) -> str:
    """What stops the user, unless the GM says otherwise."""
    user = casting.user
    if casting.spell.mode.dodge and (hold := effects.flagged(user, "cannot_dodge")):
        return f"{user.name} is {effects.as_state(hold)}, and cannot dodge."
    if casting.is_spell and (rage := effects.flagged(user, "no_magic")):
        return f"{user.name} cannot cast spells during {rage.name}."
    return ""


def _limits(spell: Spell) -> tuple[int | None, int | None]:
    """The highest Diff of one target, and of all together."""
    needs = spell.mode.needs
    most = amounts.work_out(needs.max_diff, None, spell.values()) if needs.max_diff else None
    return most, amounts.work_out(needs.total_diff, None, spell.values("targets")) if needs.total_diff else None


def past_limit(spell: Spell) -> bool:
    """Whether the Diff given for something untracked is too high."""
    return not spell.targets and any(limit is not None and (spell.diff or 0) > limit for limit in _limits(spell))


def unmarked(casting: Casting) -> str:
    """Says which targets are not known to be of the kind that it needs."""
    traits, barred = casting.spell.mode.needs.traits, casting.spell.mode.needs.not_traits
    for target in casting.targets:
        if marks := [trait for trait in barred if effects.has_trait(target, [trait])]:
            return f"{casting.name} does not work on anything marked {listed(marks, 'or')}, as {target.name} is."
    odd = [target.name for target in casting.targets if traits and not effects.has_trait(target, traits)]
    if not odd:
        return ""
    return f"{casting.name} needs the trait {listed(traits, 'or')}; {agreeing(odd, 'is', 'are')} not marked so."


def too_strong(spell: Spell, targets: list[Actor]) -> list[Actor]:
    """Those past the ability's limit by Diff. A total is spent on the targets in the order named."""
    most, budget = _limits(spell)
    past = []
    for target in targets:
        diff = sheets.diff_of(target)
        if (most is not None and diff > most) or (budget is not None and diff > budget):
            past.append(target)
        elif budget is not None:
            budget -= diff
    return past


def doubt(world: World, casting: Casting) -> str:
    """Why to ask before taking the role point, if there is a reason."""
    spell, needs, name = casting.spell, casting.spell.mode.needs, casting.name
    if casting.repeat:
        return ""
    if past := too_strong(spell, casting.targets):
        return f"{name} is not strong enough for {listed(target.name for target in past)}."
    if past_limit(spell):
        return f"{name} is not strong enough for Diff {spell.diff}."
    # Where the GM plays out the result anyway, an NPC who was given no traits is taken on trust.
    trusted = not spell.mode.effects and all(isinstance(t, Npc) and not t.traits for t in casting.targets)
    if not trusted and (odd_ones := unmarked(casting)):
        return odd_ones
    if needs.conditions and (
        odd := [t.name for t in casting.targets if not effects.has_condition(t, needs.conditions)]
    ):
        return f"{name} needs a target that is {listed(needs.conditions, 'or')}, and {agreeing(odd, 'is', 'are')} not."
    if needs.rested and not sheets.sheet_of(casting.user).rested:
        return f"{name} follows a rest, once, and {casting.user.name} has not had a new one."
    for boost, part in effects.parts(casting.user, Boost):
        if boost in casting.boosts and boost.uses and part.doubles and not casting.grows_in(part.doubles):
            return f"{boost.name} would be spent for nothing: {name} has no {part.doubles} that LVL raises."
        if boost in casting.boosts and boost.uses and part.levels and not casting.grows:
            return f"{boost.name} would be spent for nothing: {name} is the same at any LVL."
    if spell.mode.work:
        return ""
    bearers = lasting.bearers(casting.user, spell, casting.targets)
    reasons = [_idle(world, casting, bearer) for bearer in bearers]
    return reasons[0] if reasons and all(reasons) else ""


def _idle(world: World, casting: Casting, bearer: Actor) -> str:
    """Why no part of it would do anything for this bearer."""
    spell, name = casting.spell, casting.name
    effect = lasting.effect_of(casting.user, spell, spell.mode, bearer, casting.targets)
    reasons = []
    for part in spell.mode.effects:
        if isinstance(part, Restore) and part.rp == "0":
            if _nothing(part.hp, effect):
                reasons.append(f"{name} heals 0 at LVL {spell.level}.")
            elif bearer.dead and not part.revive:
                reasons.append(f"{bearer.name} is dead, and past healing.")
            else:
                reasons.append(f"{bearer.name} has no wounds to heal." if bearer.hp >= bearer.max_hp else "")
        elif isinstance(part, Cure):
            ends = options.curable(casting.user, bearer, part).get(spell.choice)
            if ends and part.max_level and ends[0].level > amounts.work_out(part.max_level, None, effect.values):
                reasons.append(f"{spell.choice} comes from a source above LVL {spell.level}, so {name} cannot end it.")
            else:
                reasons.append("" if ends else f"{bearer.name} has nothing that {name} can end.")
        elif isinstance(part, Recharge):
            reasons.append("" if spell.choice else f"{bearer.name} holds no item that is missing a charge.")
        elif isinstance(part, Tick) and part.heal and _nothing(part.heal, effect):
            reasons.append(f"{name} heals 0 at LVL {spell.level}.")
        elif isinstance(part, Extra) and lasting.comes_too_late(world, bearer, part):
            kind = f"{listed(part.forms, 'or')} attack".strip()
            return f"{name} cannot add to this turn: {bearer.name}'s action was no {kind}."
        elif isinstance(part, Modify):
            reasons.append(_beaten(world, bearer, effect, part))
        else:
            reasons.append("")
    if reasons and all(reasons):
        return reasons[0]
    if spell.mode.effects and all(isinstance(part, Lasting) for part in spell.mode.effects):
        earlier = effects.twin(bearer, effect)
        if earlier and earlier.uses and effect.uses and earlier.uses >= effect.uses and spell.mode.lasts is None:
            return f"{name} is already waiting on {bearer.name}."
    return ""


def _nothing(amount: str, effect: Effect) -> bool:
    return not amounts.parsed(amount).has_dice and amounts.work_out(amount, None, effect.values) == 0


def _beaten(world: World, bearer: Actor, effect: Effect, part: Modify) -> str:
    """A bonus is wasted if, on every roll that it could help, one at least as high counts already."""
    if part.keep or amounts.parsed(part.value).has_dice:
        return ""
    value = amounts.work_out(part.value, None, effect.values)
    if value <= 0:
        return "" if value else f"{effect.name} gives +0 at LVL {effect.level}."
    every_form: list[Form] = part.forms or ["melee"]
    rivals = []
    for kind in part.kinds:
        for form in every_form:
            forms = tuple(plans.forms_of(form)) if kind in ("attack", "defense", "damage", "reduction") else ()
            roll = Situation((kind,), tuple(part.topics), forms, resisted=tuple(part.against))
            found = plans.candidates(world, bearer, roll)
            if world.game.settings.armor_stacks == "on":
                found = [other for other in found if (other.group == "armor") == part.armor]
            # Using it again renews its time, and a bonus that gets used up leaves room behind it.
            standing = [m for m in found if m.applied and not m.spends and m.source != effect.name]
            rivals.append(next((other for other in standing if other.value >= value), None))
    if not (all(rivals) and rivals[0]):
        return ""
    rival = f"{rivals[0].source} gives +{rivals[0].value}"
    return f"{effect.name} +{value} would not count for {bearer.name}: only the highest bonus does, and {rival}."
