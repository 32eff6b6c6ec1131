"""Deciding one use of an ability: which it is, at what level, in which mode, on whom. Nothing changes here."""

import re
from dataclasses import dataclass, field

from rules.actors import effects, gear
from rules.base import groups, names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.text import counted, listed
from rules.content import amounts
from rules.content.checking.bounds import models_in
from rules.content.packs import Ability, Mode
from rules.content.parts import Boost, Craft, Cure, Damage, Inflict, Restore, RollTable, Span, Strike, Summon
from rules.fights.order import around
from rules.state.actors import Actor, Npc
from rules.state.effects import DOSE, Effect, Item, Known, Spell
from rules.state.requests import UNTRACKED, Request, Undecided
from rules.state.world import World
from rules.systems.intrigue.abilities import modes, options
from rules.systems.intrigue.rolls import shares
from rules.systems.intrigue.sheets import sheet as sheets

_DIFF = re.compile(r"(?:diff ?)?(\d{1,3})", re.IGNORECASE)


@dataclass
class Casting:
    user: Actor
    ability: Ability
    spell: Spell
    targets: list[Actor]
    item: Item | None = None
    boosts: tuple[Effect, ...] = ()  # the one that counts comes first
    repeat: Effect | None = None  # an earlier use that this one goes on with
    shares: dict[str, int] = field(default_factory=dict)  # of healing that is divided, by target
    is_spell: bool = False  # cast by the user, and not drawn from an item

    @property
    def name(self) -> str:
        return self.spell.known.name

    @property
    def points(self) -> int:
        return 0 if self.item or self.repeat else self.ability.cost

    @property
    def is_boost(self) -> bool:
        return any(isinstance(part, Boost) for part in self.spell.mode.effects)

    @property
    def strike(self) -> Strike | None:
        return next((part for part in self.spell.mode.effects if isinstance(part, Strike)), None)

    @property
    def bottles(self) -> bool:
        """It puts an ability into a potion or an item."""
        return any(isinstance(part, Craft) and part.makes in ("potion", "item") for part in self.spell.mode.effects)

    @property
    def reach(self) -> str:
        """Its range, with formulas still in braces."""
        return self.ability.range or ("" if self.spell.mode.target == "self" else "{LVL*3} m")

    def grows_in(self, quality: str) -> bool:
        """Whether a higher LVL would give it more range, duration, targets or damage."""
        mode, parts = self.spell.mode, self.spell.mode.effects
        timer = [amount for _, amount in mode.lasts] if isinstance(mode.lasts, Span) else []
        formulas = {
            "range": amounts.formulas_in(self.reach),
            "duration": ["LVL"] if mode.lasts == "standard" else timer,
            "targets": [mode.most, mode.needs.total_diff or "", *(p.count for p in parts if isinstance(p, Summon))],
            "damage": [
                p.amount if isinstance(p, Damage) else p.damage for p in parts if isinstance(p, Damage | Strike)
            ],
        }
        return any("LVL" in formula.upper() for formula in formulas[quality])

    @property
    def grows(self) -> bool:
        """Whether a higher LVL would change it at all."""
        mode = self.spell.mode
        written = (value for _, model in models_in(mode) for _, value in model if isinstance(value, str))
        usual = mode.target != "self" or mode.lasts == "standard" or any(part.do == "test" for part in mode.effects)
        return usual or any("LVL" in text.upper() for text in (self.ability.text, *written))

    def is_willing(self, target: Actor) -> bool:
        return self.spell.mode.area and (target is self.user or (isinstance(target, Npc) and target.ally))

    @property
    def unwilling(self) -> bool:
        return self.spell.mode.target == "foe" or self.repeat is not None or bool(self.strike and self.targets)


def usable_items(user: Actor) -> list[Item]:
    return [item for item in user.gear.values() if item.charges is not None]


def identify(world: World, user: Actor, typed: str) -> tuple[Known, Ability, Item | None]:
    """An ability on the sheet, or an item that holds one."""
    items = [(item.name, item) for item in sorted(usable_items(user), key=lambda item: not item.charges)]
    item = names.exactly(typed, items)
    if not item:
        try:
            known = sheets.known_ability(world, user, typed)
        except Refusal as refusal:
            items += [(held.holds.name, held) for _, held in items if held.holds]
            items += [(groups.singular(name), held) for name, held in items]
            if not names.matches(typed, items):
                if (ability := world.content.abilities.get(typed)) and not user.foe:
                    raise Refusal(f"{user.name} does not know {ability.name}. /character learn adds it.") from None
                if isinstance(refusal, names.Unknown):
                    _refuse_plain_gear(user, typed)
                raise
            name = names.find(typed, [(word, held.name) for word, held in items], "item")
            item = next(held for _, held in items if held.name == name)
        else:
            return known, sheets.ability_of(world, known), None
    if not item.charges:
        raise Refusal(f"{gear.title(item)} has no charges left.")
    if item.holds:
        return item.holds, sheets.ability_of(world, item.holds), item
    dose = Ability(name=item.name, effects=[*item.gives], uses="1", magic=False)
    return Known(name=item.name, role=DOSE, level=item.level or 1), dose, item


def _refuse_plain_gear(user: Actor, typed: str) -> None:
    named = [(name, item) for item in user.gear.values() for name in (item.name, groups.singular(item.name))]
    if found := names.matches(typed, named):
        name = found[0][1].name
        raise Refusal(
            f"{user.name} carries {name}, with no ability in it to use. /gear remove takes one away, and "
            f"/gear add item:{name} ability:Heal makes one that /use spends."
        ) from None


def _of_level(user: Actor, item: Item, level: int | None) -> Item:
    """Of several that differ only in LVL, the one asked for."""
    assert item.holds
    alike = (other for other in usable_items(user) if other.charges and other.name == item.name)
    by_level = {other.holds.level: other for other in alike if other.holds and other.holds.name == item.holds.name}
    if len(by_level) == 1:
        return item
    if level not in by_level:
        raise Refusal(
            f"{user.name} has {item.name} at LVL {listed(map(str, by_level))}. Say which with the level option."
        )
    return by_level[level]


def decide(world: World, user: Actor, request: Request) -> Casting:
    known, ability, item = identify(world, user, request.ability)
    if item and item.holds:
        item = _of_level(user, item, request.level)
        known = item.holds or known
    full = known.level or sheets.level_of(sheets.sheet_of(user), known)
    if request.level is not None and not 1 <= request.level <= full:
        raise Refusal(f"{user.name} can use {known.name} at LVL 1 to {full}.")
    if request.targets and not _means_someone(world, user, request.targets):
        request.option, request.targets = f"{request.option} {request.targets}".strip(), ""
    untracked = names.fold(request.targets) == names.fold(UNTRACKED)
    named = world.find_all(shares.without(request.targets)) if request.targets and not untracked else []
    mode, choice = modes.choose(world, user, known, ability, named, request.option)
    if request.by_gm:
        mode = _with_gms_leave(world, mode, choice)
    magic = sheets.is_magic(world, known) and not (item and not item.holds)
    spell = Spell(known=known, level=request.level or full, mode=mode, magic=magic, choice=choice, diff=request.diff)
    if any(isinstance(part, Summon) for part in mode.effects) and (wanted := _DIFF.fullmatch(choice)):
        spell.choice, spell.diff = "", int(wanted[1])
    casting = Casting(user, ability, spell, [], item, shares=shares.asked(world, request.targets))
    casting.is_spell = not item and sheets.is_spell(world, known)
    if casting.shares and not any(isinstance(part, Restore) and part.shared for part in mode.effects):
        raise Refusal(f"{known.name} has nothing to share out. Name its targets without numbers.")
    casting.repeat = _going_on(user, known)
    if casting.repeat:
        spell.level = casting.repeat.level
    elif not item and not casting.is_boost and not (casting.bottles and request.level):
        _boost(casting)
    if casting.bottles and spell.level > full:
        raise Refusal(
            f"{known.name} holds at most {user.name}'s own LVL, and {casting.boosts[0].name} would raise it past that. "
            f"Add level:{full} to work without the boost."
        )
    casting.targets = _targets(world, casting, named, untracked=untracked or request.diff is not None)
    if casting.unwilling and casting.targets and not named:
        request.targets = ", ".join(target.name for target in casting.targets)
    spell.targets = [target.id for target in casting.targets]
    spell.choice = options.settle(world, user, spell, casting.targets, request.option)
    return casting


def _going_on(user: Actor, known: Known) -> Effect | None:
    return next((e for e, _ in effects.parts(user, Strike) if (e.ability, e.role) == (known.id, known.role)), None)


def check_points(world: World, user: Actor, typed: str) -> None:
    known, ability, item = identify(world, user, typed)
    if ability.cost and not (item or _going_on(user, known)):
        sheets.check_points(user, ability.cost)


def _means_someone(world: World, user: Actor, typed: str) -> bool:
    """A piece of the user's gear given as the target is the thing to work on."""
    carried = names.exactly(typed, ((item.name, item) for item in user.gear.values()))
    return not carried or bool(names.matches(typed, world.nameable(typed)))


def _with_gms_leave(world: World, mode: Mode, choice: str) -> Mode:
    """The GM may let a cure end a condition that is not on its list."""
    condition = world.content.conditions.get(choice) if choice else None
    parts = [
        part.model_copy(update={"conditions": [*part.conditions, condition.name]})
        if condition and isinstance(part, Cure) and part.conditions
        else part
        for part in mode.effects
    ]
    return mode.model_copy(update={"effects": parts})


def _boost(casting: Casting) -> None:
    """Of several boosts only the highest counts."""
    spell = casting.spell
    waiting = [pair for pair in effects.parts(casting.user, Boost) if pair[0].role == spell.known.role]

    def worth(boost: Boost) -> int:
        return max(boost.levels, spell.level if boost.doubles and casting.grows_in(boost.doubles) else 0)

    waiting.sort(key=lambda pair: -worth(pair[1]))
    if waiting:
        casting.boosts = tuple(effect for effect, _ in waiting)
        spell.level += waiting[0][1].levels
        spell.doubled = waiting[0][1].doubles or ""


def most_targets(spell: Spell) -> int | None:
    return None if spell.mode.most == "all" else amounts.work_out(spell.mode.most, None, spell.values("targets"))


def _targets(world: World, casting: Casting, named: list[Actor], *, untracked: bool) -> list[Actor]:
    user, mode, most = casting.user, casting.spell.mode, most_targets(casting.spell)
    others = [actor for actor in named if actor is not user]
    if casting.unwilling:
        # What nobody can resist is an area as well, and the user may stand in it too.
        area = mode.area or (not mode.resist and any(isinstance(part, Inflict) for part in mode.effects))
        if named and not others and not area:
            raise Refusal(f"{casting.name} is aimed at someone else.")
        targets = (named if area else others) or ([] if untracked else _ask(world, casting))
    elif mode.target == "self":
        if not all(other.foe for other in others) and _concerns_only_its_user(mode):
            raise Refusal(f"{casting.name} works only on {user.name}. Leave targets out.")
        targets, most = others, None if mode.most == "1" and not casting.strike else most
    elif mode.target == "anyone":
        curing = any(isinstance(part, Cure) for part in mode.effects)
        targets = named or ([] if untracked and curing else [user])
    elif named and not others and not (mode.and_self and mode.effects):
        raise Refusal(f"{casting.name} is for others: {user.name} cannot be its target.")
    elif others or (mode.and_self and mode.effects):
        targets = others
    elif most is None:
        targets = [actor for actor in around(world, user) if actor is not user and _is_companion(actor)]
    else:
        targets = [] if untracked else _ask(world, casting)
    if most is not None and len(targets) > most:
        raise Refusal(f"{casting.name} takes at most {counted(most, 'target')} here, and {len(targets)} were named.")
    return targets


def _concerns_only_its_user(mode: Mode) -> bool:
    """A story-only use may name whom it concerns, a table may call for the nearest ally, and a trap has a victim."""
    return bool(mode.effects) and mode.most == "1" and not any(isinstance(p, RollTable | Strike) for p in mode.effects)


def _is_companion(actor: Actor) -> bool:
    """A summoned wall is on the party's side, but cannot be cheered on."""
    return not (actor.foe or actor.dead or (isinstance(actor, Npc) and actor.summoner and not actor.attacks))


def _ask(world: World, casting: Casting) -> list[Actor]:
    """Offer a menu if anyone fits. With nobody to offer, the target is someone whom the bot does not track."""
    mode = casting.spell.mode
    near = [actor for actor in around(world, casting.user) if actor is not casting.user]
    fitting = [actor for actor in near if actor.down == mode.needs.defeated]
    if not (mode.needs.defeated or (casting.strike and not casting.strike.at_once)):  # a trap takes no sides
        fitting = [actor for actor in fitting if actor.foe == casting.unwilling]
    if len(fitting) == 1 and casting.unwilling and world.fight_of(casting.user):
        return fitting
    if fitting:
        group = max(
            (_reach(casting.spell, other) for other in casting.ability.modes.values()),
            default=_reach(casting.spell, mode),
        )
        choices = [*(Choice(actor.name, actor.name) for actor in fitting[:24]), Choice("Someone else", UNTRACKED)]
        most = min(max(group, 1), len(choices))
        raise Undecided(f"On whom does {casting.user.name} use {casting.name}?", "targets", choices, most)
    return []


def _reach(spell: Spell, mode: Mode) -> int:
    most = most_targets(spell.model_copy(update={"mode": mode}))
    return 25 if most is None else most
