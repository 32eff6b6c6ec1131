"""Deciding one use of an ability: which it is, at what level, in which mode, on whom. Nothing changes here."""

from dataclasses import dataclass

from rules import amounts, effects, gear, names
from rules.card import Choice
from rules.errors import Refusal
from rules.fights.order import seated
from rules.packs import Ability, Mode
from rules.parts import Boost, Strike
from rules.requests import UNTRACKED, Request, Undecided
from rules.state.actors import Actor
from rules.state.effects import Effect, Item, Known, Spell
from rules.systems.intrigue import sheet as sheets
from rules.systems.intrigue.abilities import options
from rules.text import counted
from rules.world import World


@dataclass
class Casting:
    user: Actor
    ability: Ability
    spell: Spell
    targets: list[Actor]
    item: Item | None = None
    boosts: tuple[Effect, ...] = ()  # the one that counts comes first
    repeat: Effect | None = None  # an earlier use that this one goes on with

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
    def unwilling(self) -> bool:
        return self.spell.mode.target == "foe" or self.repeat is not None


def usable_items(user: Actor) -> list[Item]:
    return [item for item in user.gear.values() if item.charges is not None]


def identify(world: World, user: Actor, typed: str) -> tuple[Known, Ability, Item | None]:
    """An ability on the sheet, or an item that holds one."""
    items = [(item.name, item) for item in sorted(usable_items(user), key=lambda item: not item.charges)]
    item = names.exactly(typed, items)
    if not item:
        try:
            known = sheets.known_ability(user, world, typed)
        except Refusal:
            if not names.matches(typed, items):
                if (ability := world.content.abilities.get(typed)) and not user.foe:
                    raise Refusal(f"{user.name} does not know {ability.name}. /character learn adds it.") from None
                raise
            item = names.find(typed, items, "item")
        else:
            return known, sheets.ability_of(world, known), None
    if not item.charges:
        raise Refusal(f"{gear.title(item)} has no charges left.")
    if item.holds:
        return item.holds, sheets.ability_of(world, item.holds), item
    dose = Ability(name=item.name, effects=[*item.gives], uses="1", magic=False)
    return Known(name=item.name, role="item", level=item.level or 1), dose, item


def decide(world: World, user: Actor, request: Request) -> Casting:
    known, ability, item = identify(world, user, request.ability)
    full = known.level or sheets.level_of(sheets.sheet_of(user), known)
    if request.level is not None and not 1 <= request.level <= full:
        raise Refusal(f"{user.name} can use {known.name} at LVL 1 to {full}.")
    untracked = names.fold(request.targets) == names.fold(UNTRACKED)
    named = world.find_all(request.targets) if request.targets and not untracked else []
    mode, choice = options.choose(world, user, known, ability, named, request.option)
    magic = sheets.is_magic(world, known) and not (item and not item.holds)
    spell = Spell(known=known, level=request.level or full, mode=mode, magic=magic, choice=choice, diff=request.diff)
    casting = Casting(user, ability, spell, [], item)
    casting.repeat = next(
        (e for e, _ in effects.parts(user, Strike) if (e.ability, e.role) == (known.id, known.role)), None
    )
    if casting.repeat:
        spell.level = casting.repeat.level
    elif not item and not casting.is_boost:
        _boost(casting)
    casting.targets = _targets(world, casting, named, ask=not untracked and request.diff is None)
    spell.targets = [target.id for target in casting.targets]
    spell.choice = options.settle(world, user, spell, casting.targets, request.option)
    return casting


def _boost(casting: Casting) -> None:
    """Of several boosts only the highest counts."""
    spell = casting.spell
    waiting = [pair for pair in effects.parts(casting.user, Boost) if pair[0].role == spell.known.role]
    waiting.sort(key=lambda pair: -max(pair[1].levels, spell.level if pair[1].doubles else 0))
    if waiting:
        casting.boosts = tuple(effect for effect, _ in waiting)
        spell.level += waiting[0][1].levels
        spell.doubled = waiting[0][1].doubles or ""


def most_targets(spell: Spell) -> int | None:
    return None if spell.mode.most == "all" else amounts.work_out(spell.mode.most, None, spell.values("targets"))


def around(world: World, user: Actor) -> list[Actor]:
    """Those in the user's fight or, outside one, the party and the NPCs who are in none."""
    if fight := world.fight_of(user):
        return seated(world, fight)
    return [actor for actor in (*world.party, *world.npcs) if not world.fight_of(actor)]


def _targets(world: World, casting: Casting, named: list[Actor], *, ask: bool) -> list[Actor]:
    user, mode, most = casting.user, casting.spell.mode, most_targets(casting.spell)
    others = [actor for actor in named if actor is not user]
    if casting.unwilling:
        if named and not others:
            raise Refusal(f"{casting.name} is aimed at someone else.")
        targets = others or (_ask(world, casting) if ask else [])
    elif mode.target == "self":
        if others and options.needs_no_target(mode):
            raise Refusal(f"{casting.name} works only on {user.name}. Leave targets out.")
        return others[:1] if others else []
    elif mode.target == "anyone":
        targets = named or [user]
    elif named and not others and not mode.and_self:
        raise Refusal(f"{casting.name} is for others: {user.name} cannot be its target.")
    elif others or mode.and_self:
        targets = others
    elif most is None:
        targets = [actor for actor in around(world, user) if actor is not user and not actor.foe and not actor.dead]
    else:
        targets = _ask(world, casting) if ask else []
    if most is not None and len(targets) > most:
        raise Refusal(f"{casting.name} takes at most {counted(most, 'target')} here, and {len(targets)} were named.")
    return targets


def _ask(world: World, casting: Casting) -> list[Actor]:
    """Offer a menu if anyone fits. With nobody to offer, the target is someone whom the bot does not track."""
    mode = casting.spell.mode
    near = [actor for actor in around(world, casting.user) if actor is not casting.user]
    fitting = [a for a in near if a.down == mode.needs.defeated and (mode.needs.defeated or a.foe == casting.unwilling)]
    if fitting:
        group = max(
            (_reach(casting.spell, other) for other in casting.ability.modes.values()),
            default=_reach(casting.spell, mode),
        )
        choices = [*(Choice(actor.name, actor.name) for actor in fitting[:24]), Choice("Someone else", UNTRACKED)]
        raise Undecided(f"On whom does {casting.user.name} use {casting.name}?", "targets", choices, max(group, 1))
    return []


def _reach(spell: Spell, mode: Mode) -> int:
    most = most_targets(spell.model_copy(update={"mode": mode}))
    return 25 if most is None else most
