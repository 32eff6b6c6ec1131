"""Making the parts of an ability happen that are over at once."""

from collections.abc import Callable

from rules import dice
from rules.actors import effects, health
from rules.base.text import agreeing, bold, listed
from rules.content import amounts
from rules.content.packs import Row, Table
from rules.content.parts import (
    Craft,
    Cure,
    Damage,
    Dismiss,
    Inflict,
    Outcome,
    Provoke,
    Reborn,
    Recharge,
    Restore,
    RollTable,
    State,
    Summon,
    Tell,
    Test,
)
from rules.fights import turns
from rules.fights.order import around
from rules.rolls import checks
from rules.scenes.tables import filled
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Spell
from rules.state.requests import Request
from rules.state.rolls import Modifier
from rules.state.world import World
from rules.systems.intrigue.abilities import crafting, lasting, options, summons
from rules.systems.intrigue.rolls import damage, plans, reactions
from rules.systems.intrigue.sheets import sheet as sheets

MOST_FREE_ATTACKERS = 8


class InstantEffects:
    """One outcome of one spell, on the targets that it reached."""

    def __init__(
        self, world: World, user: Actor, spell: Spell, targets: list[Actor], outcome: Outcome | None = None
    ) -> None:
        self.world, self.user, self.spell, self.targets = world, user, spell, targets
        self.outcome = outcome or spell.mode
        self.subjects = [user] if outcome is not None or spell.mode.target == "self" else targets

    def happen(self, shares: dict[str, int] | None = None) -> None:
        lasting.place(self.world, self.user, self.spell, self.outcome, self.targets)
        self._inflict([part for part in self.outcome.effects if isinstance(part, Inflict)])
        for part in self.outcome.effects:
            match part:
                case Damage():
                    self._damage(part)
                case Restore():
                    self._restore(part, shares or {})
                case Cure():
                    self._cure(part)
                case Summon():
                    summons.summon(self.world, self.user, self.spell, self.outcome, part)
                case Reborn():
                    summons.reborn(self.world, self.user, self.spell, part, next(iter(self.targets), None))
                case Dismiss():
                    self._dismiss()
                case Craft():
                    crafting.craft(self.world, self.user, self.spell, part)
                case Recharge():
                    crafting.recharge(self.world, self.subjects, self.spell.choice)
                case Test():
                    self._test(part)
                case Provoke():
                    self._provoke()
                case Tell():
                    self.world.card.say(amounts.fill(part.text, self._values(), self.world.dice))
                case RollTable():
                    self._table(part)

    def _values(self, purpose: str = "") -> dict[str, int]:
        return self.spell.values(purpose, sheets.diff_of(self.targets[0]) if self.targets else self.spell.diff or 0)

    def _damage(self, part: Damage) -> None:
        world, user = self.world, self.user
        victims = {"target": self.subjects, "self": [user], "ally": self._nearest_ally()}[part.to]
        formula = amounts.settled(part.amount, self._values("damage"))
        boosts = self._damage_boosts(part, victims)
        harm = world.log(checks.roll_damage(world, user, formula, boosts, plans.stacking(world)))
        effects.use_up(world, harm.modifiers)
        kind = self.spell.choice if self.spell.choice in part.types else "".join(part.types[:1])
        how = f": {checks.working(harm)}" if harm.dice or any(modifier.applied for modifier in boosts) else ""
        amount = " ".join(filter(None, [str(harm.total), kind, "damage"]))
        landed = [damage.deal(world, user, victim, harm.total, [kind]) for victim in victims]
        if not victims:
            world.report("dealt", amount=harm.total)
        reports = []
        for victim, blow in zip(victims, landed, strict=True):
            if blow.dealt != harm.total:
                reports.append(f"{victim.name} takes {blow.dealt} ({damage.working(world, blow)}).")
            reports.append(health.report(world, world.actor(blow.taker) or victim))
            if not victim.foe:
                reactions.offer(world, victim, [blow])
        world.card.say(" ".join([f"{bold(amount)}{' each' if victims[1:] else ''}{how}.", *reports]))
        if part.drain:
            drained = sum(blow.dealt for blow in landed) if landed else harm.total
            world.card.say(f"{user.name} heals {bold(health.heal(user, drained))}. {health.report(world, user)}")

    def _damage_boosts(self, part: Damage, victims: list[Actor]) -> list[Modifier]:
        """An ability is no attack, so what other abilities add to attacks stays out of it, and stays unspent."""
        if part.to != "target":
            return []
        rolled = amounts.parsed(part.amount).has_dice
        among = [e for e in effects.active(self.user) if (rolled if e.condition else e.bound or not e.ability)]
        return damage.boosts(self.user, victims[0] if len(victims) == 1 else None, [], among)

    def _nearest_ally(self) -> list[Actor]:
        fight = self.world.fight_of(self.user)
        friends = [c for c in self.world.party if c is not self.user and not c.down and self.world.fight_of(c) is fight]
        return [*(target for target in self.targets if not target.foe), *friends][:1]

    def _restore(self, part: Restore, asked: dict[str, int]) -> None:
        world = self.world
        result = dice.evaluate(amounts.parsed(part.hp), world.dice, self._values())
        if result.faces:
            world.log_dice("rest", self.user, result)
        shares = _divided(result.total, self.subjects, asked) if part.shared else [result.total] * len(self.subjects)
        if part.hp != "0" and not self.subjects:
            world.card.say_and_log(f"It heals {bold(result.total)}.")
        for subject, share in zip(self.subjects, shares, strict=True):
            subject.dead &= not part.revive
            if part.hp != "0":
                world.card.say(
                    f"{subject.name} heals {bold(health.heal(subject, share))}. {health.report(world, subject)}"
                )
            if part.rp != "0" and isinstance(subject, Character):
                sheet = sheets.sheet_of(subject)
                sheet.rp = min(max(sheet.rp + amounts.work_out(part.rp, world.dice, self._values()), 0), sheet.level)
                if subject is self.user:
                    sheets.show_points(world, subject)
                else:
                    world.card.say_and_log(f"{subject.name}: {sheet.rp}/{sheet.level} role points.")

    def _inflict(self, parts: list[Inflict]) -> None:
        world, user, spell = self.world, self.user, self.spell
        parts = [part for part in parts if self._still_exists(part.condition, world.content.conditions.get)]
        if not parts:
            return
        if not self.subjects:
            conditions = listed(world.content.conditions.find(part.condition).name for part in parts)
            left = effects.left(lasting.remember(world, user, spell, []))
            world.card.say_and_log(f"The target is {bold(conditions)}{f' for {left}' if left else ''}.")
        told: dict[str, list[str]] = {}
        for subject in self.subjects:
            given = [self._give_condition(part, subject) for part in parts]
            left = effects.left(given[0])
            state = bold(listed(effect.name for effect in given)) + (f" for {left}" if left else "")
            told.setdefault(state, []).append(subject.name)
        world.card.say(*(f"{agreeing(who, 'is', 'are')} {state}." for state, who in told.items()))

    def _give_condition(self, part: Inflict, subject: Actor) -> Effect:
        world, spell = self.world, self.spell
        rounds = lasting.rounds_of(
            world, spell, self.outcome, lasting.opposing(self.user, spell, subject, self.targets)
        )
        effect = effects.from_condition(world, world.content.conditions.find(part.condition), rounds, spell.level)
        effect.source, effect.magic, effect.escape = self.user.id, spell.magic, part.escape
        effect.cause = spell.known.name
        effect.note = options.FROM + effect.cause
        if part.wakes:
            effect.parts = [*effect.parts, State(do="state", flags=["wakes"])]
        return effects.add(world, subject, effect)

    def _cure(self, part: Cure) -> None:
        world = self.world
        most = amounts.work_out(part.max_level, world.dice, self._values()) if part.max_level else None
        if not self.subjects:
            world.card.say("It is not strong enough." if most and (self.spell.diff or 0) > most else "It is ended.")
        for subject in self.subjects:
            chosen = options.curable(self.user, subject, part).get(self.spell.choice, [])
            ending = [effect for effect in chosen if most is None or effect.level <= most]
            for effect in ending:
                effects.end(world, subject, effect)
            if not world.actor(subject.id):
                world.card.say_and_log(f"{bold(subject.name)} is gone.")
            else:
                ended = effects.ended_line(subject, [effect.name for effect in ending])
                world.card.say(ended or f"Nothing ends for {subject.name}.")

    def _dismiss(self) -> None:
        for subject in self.subjects:
            if isinstance(subject, Npc):
                self.world.remove(subject)
            self.world.card.say_and_log(f"{bold(subject.name)} is gone.")

    def _test(self, part: Test) -> None:
        start = Modifier(source="LVL", value=self.spell.level, group="base")
        request = Request(kind="check", tn=str(part.tn))
        made = checks.roll_and_spend(self.world, plans.d20(self.world, self.user, "check", request, start=start))
        self.world.card.say_and_log((part.success if made.succeeded else part.failure).rstrip(".") + checks.score(made))
        self.world.card.say(*checks.explain(made))
        self.world.card.tone = checks.TONES[made.outcome]

    def _provoke(self) -> None:
        world, user = self.world, self.user
        standing = [actor for actor in around(world, user) if actor.foe and turns.able(actor)]
        standing.sort(key=lambda foe: foe.id != user.recent.target)
        world.card.note(f"The nearest foe gets a free attack at once.{' The GM picks which.' if standing[1:] else ''}")
        picker, number = "gm" if standing[1:] else "any", world.action
        for foe in standing[:MOST_FREE_ATTACKERS]:
            world.card.offer(f"Free attack: {foe.name}", "free_attack", user.id, foe.id, number, picker)

    def _table(self, part: RollTable) -> None:
        tables = self.world.content.tables
        if self._still_exists(part.table, tables.get):
            row = roll_row(self.world, tables.find(part.table), self.user)
            InstantEffects(self.world, self.user, self.spell, self.targets, row).happen()

    def _still_exists(self, name: str, look_up: Callable[[str], object]) -> bool:
        """Long work can outlive the pack that it came from."""
        if look_up(name) is None:
            self.world.card.note(f"{name} is no longer in this game.")
            return False
        return True


def roll_row(world: World, table: Table, roller: Actor | None) -> Row:
    made = world.log_dice("table", roller, dice.evaluate(dice.formula(table.notation), world.dice))
    row, workings = filled(world, table.row_for(made.total)[1], roller)
    world.card.say_and_log(f"{made.detail}: {bold(row.text)}", row.text)
    world.card.say(workings)
    return row


def _divided(total: int, among: list[Actor], asked: dict[str, int]) -> list[int]:
    """The shares asked for, and then a point at a time to each of the others who still has wounds."""
    shares = []
    for actor in among:
        shares.append(min(asked.get(actor.id, 0), actor.max_hp - actor.hp, total))
        total -= shares[-1]
    others = [(n, actor) for n, actor in enumerate(among) if actor.id not in asked]
    while total > 0 and (hurt := [n for n, actor in others if actor.hp + shares[n] < actor.max_hp]):
        for place in hurt[:total]:
            shares[place] += 1
        total -= len(hurt)
    return shares
