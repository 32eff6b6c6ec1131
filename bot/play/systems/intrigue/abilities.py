"""What only Adventure and Intrigue has: role points, rests, abilities and their buttons."""

from dataclasses import replace

from bot.play.characters import conditions, stray_names
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.play.history.rewriting import follow_on
from bot.play.rolls import acting
from rules.actors import effects, gear, story_time, trackers
from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.text import agreeing, bold, counted, listed
from rules.content import amounts
from rules.fights import turns
from rules.state.actors import Actor, Character
from rules.state.effects import Known
from rules.state.requests import Request
from rules.state.rolls import Exchange
from rules.state.world import World
from rules.systems.intrigue import rest as resting
from rules.systems.intrigue.abilities import casting
from rules.systems.intrigue.rolls import reactions, splitting
from rules.systems.intrigue.sheets import sheet as sheets


def change_rp(context: Context, change: str, who: str) -> None:
    stray_names.check_change(context, "/rp", change)
    world = context.world
    for actor in context.subjects(who):
        sheet = sheets.sheet_of(actor)
        before = sheet.rp
        wanted, result = amounts.changed(change, before, world.dice)
        sheet.rp = min(max(wanted, 0), sheet.level)
        points = f"{sheet.rp}/{sheet.level} role points"
        world.card.say(f"{bold(actor.name)}: {before} → {bold(points)}{conditions.shown_dice(world, actor, result)}")
    world.card.log_every_line()


def rest(context: Context, hours: int, who: str, rolled: str = "") -> None:
    _rest(context, context.subjects(who or ("party" if context.is_gm else "")), hours, rolled)


@button("rested")
def count_as_rest(context: Context, action: str) -> Result:
    """The Rest button of `/time pass`."""
    context.require_gm("count that time as rest")
    lull = story_time.take_lull(context.world, int(action))
    resters = [actor for id in lull.who if (actor := context.world.actor(id))]
    if not resters:
        raise Refusal("Those for whom that time passed are no longer in the game.")
    _rest(context, resters, lull.hours, passed=True)
    return Result(follows=int(action))


def _rest(context: Context, resters: list[Actor], hours: int, rolled: str = "", *, passed: bool = False) -> None:
    world = context.world
    if fighting := [actor.name for actor in resters if world.fight_of(actor)]:
        raise Refusal(f"{listed(fighting)} cannot rest in the middle of a fight. The GM can end it with /init end.")
    if world.game.gms and not context.is_gm and (fallen := [actor.name for actor in resters if actor.down]):
        defeated = agreeing(fallen, "is defeated, and recovers", "are defeated, and recover")
        raise Refusal(f"{defeated} once the GM says so: the GM can run /rest, or heal with /hp.")
    with context.hand_dice(rolled):
        resting.rest(world, resters, hours, passed=passed)
    world.card.log_every_line()
    if any(map(world.hides, resters)):
        context.for_gm_only(world.card.lines[0])


@button("relieve")
def relieve(context: Context, tracker_id: str, character_id: str, stood_at: str, rest: str = "0") -> Result:
    if context.world.game.gms:
        context.require_gm("say that a rest eases that")
    world = context.world
    tracker, character = world.content.trackers.find(tracker_id), world.present(character_id)
    assert isinstance(character, Character)
    if trackers.points(world, character, tracker) != int(stood_at):
        raise Refusal(f"{tracker.name} has changed since that rest. Use /tracker.")
    trackers.mark(world, character, tracker, int(stood_at) - 1)
    return Result(follows=int(rest))


def learn(context: Context, ability: str, role: str, text: str, who: str) -> None:
    world, character = context.world, context.character(who)
    sheet = sheets.sheet_of(character)
    role = role and names.pick(role, sheet.roles, f"role of {character.name}'s")
    if text and not world.content.abilities.get(ability):
        known = Known(name=ability, role=role or sheets.best_role(sheet), text=text)
    else:
        known = sheets.choose_ability(world, sheet, ability, role or None)
        known.text = text
        if text:
            world.card.note(f"{known.name} keeps its usual rules, under your words. Another name makes it your own.")
    sheets.learn(world, sheet, known)
    sheets.warn_if_unusual(world, sheet)
    world.card.say(
        f"{bold(character.name)} learns {bold(known.name)} ({known.role})", sheets.text_of(world, sheet, known)
    )


def forget(context: Context, ability: str, who: str) -> None:
    character = context.character(who)
    known = sheets.known_ability(context.world, character, ability)
    sheets.sheet_of(character).abilities.remove(known)
    context.card.say(f"{bold(character.name)} forgets {bold(known.name)}")


def usable(context: Context, actor: Actor) -> list[Choice]:
    """Abilities with their text, then items."""
    world, choices = context.world, {}
    if isinstance(actor, Character):
        sheet = sheets.sheet_of(actor)
        for known in sorted(sheet.abilities, key=lambda known: known.name):
            choices[known.name] = Choice(known.name, known.name, sheets.text_of(world, sheet, known))
    items = {
        item.name: Choice(item.name, item.name, gear.describe(world, item)) for item in casting.usable_items(actor)
    }
    return list((choices | items).values())


@button("abilities")
@reads
def ability_menu(context: Context) -> None:
    character = context.me()
    choices, sheet = usable(context, character), sheets.sheet_of(character)
    context.card.private = True
    context.card.say(
        f"{bold(character.name)} has {counted(sheet.rp, 'role point')}{'.' if choices else ', and no ability to use.'}"
    )
    context.card.paged_menu("Use an ability…", "use", (character.id,), choices)


@button("use")
def use_chosen(context: Context, actor_id: str, _page: str, ability: str) -> Result:
    return acting.attempt(
        context, context.control(context.world.present(actor_id)), Request(kind="use", ability=ability)
    )


@button("strike")
def strike_again(context: Context, actor_id: str, effect_id: str) -> Result:
    """Spring a trap or repeat a barrage, which must never start a new one."""
    actor = context.control(context.world.present(actor_id))
    if effect_id not in actor.effects:
        raise Refusal("That is over. /use begins another, for a role point.")
    return acting.attempt(context, actor, Request(kind="use", ability=actor.effects[effect_id].name))


@button("react")
async def react(context: Context, holder_id: str, exchange_id: str, user_id: str, key: str) -> Result:
    world = context.world
    holder, user = world.present(holder_id), context.control(world.present(user_id))
    blow, _ = reactions.chosen(world, holder, exchange_id, user, key)
    turns.check_ability(world, user, by_gm=context.is_gm, round=blow.round)
    over = _round_over(world, holder, blow)
    return await follow_on(context, blow.action, _react, holder_id, exchange_id, user_id, key, round_over=over)


def _react(context: Context, holder_id: str, exchange_id: str, user_id: str, key: str) -> None:
    world = context.world
    reactions.react(world, world.present(holder_id), exchange_id, world.present(user_id), key, by_gm=context.is_gm)


def _round_over(world: World, holder: Actor, blow: Exchange) -> bool:
    fight = world.fight_of(holder)
    return blow.round != (fight.round if fight else 0)


@button("spill")
async def spill(context: Context, attacker_id: str, exchange_id: str, foe_id: str) -> Result:
    world = context.world
    attacker = context.control(world.present(attacker_id))
    blow = splitting.spare_for(world, attacker, exchange_id, world.present(foe_id))
    over = _round_over(world, attacker, blow)
    return await follow_on(context, blow.action, _spill, attacker_id, exchange_id, foe_id, round_over=over)


def _spill(context: Context, attacker_id: str, exchange_id: str, foe_id: str) -> None:
    world = context.world
    splitting.spill(world, world.present(attacker_id), exchange_id, world.present(foe_id))


@button("free_attack")
async def free_attack(context: Context, victim_id: str, foe_id: str, number: str, picker: str) -> Result:
    if picker == "gm" and context.world.game.gms:
        context.require_gm("say which foe is nearest")
    victim = context.control(context.world.present(victim_id))
    await context.once(number, "free_attack", "The free attack has been made.")
    defense = Request(kind="defense", actor=victim.id, opponents=[foe_id], extra=True)
    return replace(context.do(acting.resume, defense), follows=int(number))


@button("answered")
def answered(context: Context, asker_id: str, effect_id: str, left: str) -> Result:
    asker = context.control(context.world.present(asker_id))
    effect = asker.effects.get(effect_id)
    if effect is None or effect.uses != int(left):
        raise Refusal("That question has been counted. /sheet shows how many are left.")
    effects.use(context.world, asker, effect)
    context.card.say(f"{bold(asker.name)}, {effect.name}: {bold(counted(effect.uses or 0, 'question'))} left")
    context.card.footer.append("A question that cannot be answered does not count")
    if effect.uses:
        context.card.offer("Answered", "answered", asker_id, effect_id, effect.uses, style="main")
    return Result(replaces=True)
