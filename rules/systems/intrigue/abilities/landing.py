"""Making an ability's parts happen."""

from rules import amounts, checks, dice, durations, effects, health
from rules.fights import foes, turns
from rules.packs import Row, Table
from rules.parts import (
    Ask,
    Craft,
    Cure,
    Damage,
    Dismiss,
    Inflict,
    Lasting,
    Modify,
    Outcome,
    Provoke,
    Recharge,
    Restore,
    RollTable,
    Span,
    State,
    Strike,
    Summon,
    Tell,
    Test,
)
from rules.requests import Request
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Spell
from rules.state.rolls import Modifier
from rules.systems.intrigue import blows, plans, reactions, resisting
from rules.systems.intrigue import sheet as sheets
from rules.systems.intrigue.abilities import crafting, options
from rules.text import bold, listed
from rules.world import World


def bearers(user: Actor, spell: Spell, targets: list[Actor]) -> list[Actor]:
    """Who gains the lasting parts."""
    mode = spell.mode
    if mode.target == "self" or mode.binds or any(isinstance(part, Strike) for part in mode.effects):
        return [user]
    return [user, *targets] if mode.and_self else targets


def lasting_effect(user: Actor, spell: Spell, outcome: Outcome, bearer: Actor, targets: list[Actor]) -> Effect:
    """Without its timer, which may need dice."""
    effect = Effect(
        name=spell.known.name,
        parts=[part for part in outcome.effects if isinstance(part, Lasting)],
        level=spell.values("damage")["LVL"],
        diff=0 if bearer.foe else sheets.diff_of(bearer),
        source=user.id,
        ability=spell.known.id or "own",
        role=spell.known.role,
        magic=spell.magic,
    )
    if outcome.uses and not amounts.parsed(outcome.uses).has_dice:
        effect.uses = amounts.work_out(outcome.uses, None, spell.values("targets"))
    if outcome is spell.mode and spell.mode.binds and targets:
        effect.bound, effect.only, effect.note = targets[0].id, spell.mode.binds == "only", f"on {targets[0].name}"
    return effect


class Landing:
    """One outcome of one spell, on the targets that it reached."""

    def __init__(
        self, world: World, user: Actor, spell: Spell, targets: list[Actor], outcome: Outcome | None = None
    ) -> None:
        self.world, self.user, self.spell, self.targets = world, user, spell, targets
        self.outcome = outcome or spell.mode
        self.own = outcome is not None or spell.mode.target == "self"
        self.subjects = [user] if self.own else targets

    def happen(self) -> None:
        self._last()
        for part in self.outcome.effects:
            match part:
                case Damage():
                    self._damage(part)
                case Restore():
                    self._restore(part)
                case Inflict():
                    self._inflict(part)
                case Cure():
                    self._cure(part)
                case Summon():
                    self._summon(part)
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

    def _rounds(self, diff: int) -> int | None:
        lasts, values = self.outcome.lasts, self.spell.values("duration", diff)
        if isinstance(lasts, Span):
            return durations.measure(lasts, self.world.dice, values)
        return resisting.standard_duration(values["LVL"], diff) if lasts == "standard" else None

    def _opposing(self, target: Actor) -> int:
        """A willing target sets no Diff against an ability."""
        if self.spell.mode.target == "foe" and target is not self.user:
            return sheets.diff_of(target)
        return sheets.diff_of(self.targets[0]) if self.spell.mode.binds and self.targets else self.spell.diff or 0

    def _last(self) -> None:
        world, outcome = self.world, self.outcome
        timer_only = outcome.lasts is not None and not any(
            isinstance(part, Inflict | Summon) for part in outcome.effects
        )
        if not (timer_only or any(isinstance(part, Lasting) for part in outcome.effects)):
            return
        told: dict[str, list[str]] = {}
        # With no tracked target, the timer sits on the user so that it is not forgotten.
        for bearer in [self.user] if self.own else bearers(self.user, self.spell, self.targets) or [self.user]:
            effect = lasting_effect(self.user, self.spell, outcome, bearer, self.targets)
            if not (self.own or self.targets or bearer in bearers(self.user, self.spell, [])):
                effect.parts, effect.note = [], "on someone else"
            if isinstance(outcome, Row) and outcome.name:
                effect.name = outcome.name
            elif isinstance(outcome, Row):
                effect.name = f"{effect.name[:40]} (rolled)"
            if outcome.uses and effect.uses is None:
                effect.uses = max(amounts.work_out(outcome.uses, world.dice, self._values("targets")), 1)
            effect.rounds = self._rounds(self._opposing(bearer))
            effect = effects.add(world, bearer, effect)
            summary = ", ".join(filter(None, [effects.gist(effect), effect.note, effects.left(effect)]))
            told.setdefault(summary or effect.name, []).append(bearer.name)
            self._offer_next(bearer, effect)
        world.card.say(*(f"{listed(who)}: {bold(summary)}" for summary, who in told.items()))

    def _offer_next(self, bearer: Actor, effect: Effect) -> None:
        card = self.world.card
        if bearer is not self.user:
            return
        if any(isinstance(part, Ask) for part in effect.parts):
            card.offer("Answered", "answered", bearer.id, effect.id, effect.uses or 0, style="main")
        for part in effect.parts:
            if isinstance(part, Modify) and part.topics and not part.on:
                card.offer(f"Roll {part.topics[0]}", "check", bearer.id, part.topics[0], effect.id, style="main")

    def _damage(self, part: Damage) -> None:
        world, user = self.world, self.user
        victims = {"target": self.subjects, "self": [user], "ally": self._nearest_ally()}[part.to]
        formula = amounts.settled(part.amount, self._values("damage"))
        boosts = blows.boosts(user, victims[0] if len(victims) == 1 else None, []) if part.to == "target" else []
        harm = world.log(checks.roll_damage(world, user, formula, boosts, plans.stacking(world)))
        effects.use_up(world, harm.modifiers)
        kind = self.spell.choice if self.spell.choice in part.types else "".join(part.types[:1])
        how = f": {checks.working(harm)}" if harm.dice or any(modifier.applied for modifier in boosts) else ""
        amount = " ".join(filter(None, [str(harm.total), kind, "damage"]))
        world.card.say(f"{bold(amount)}{' each' if victims[1:] else ''}{how}")
        for victim in victims:
            blow = blows.deal(world, user, victim, harm.total, [kind])
            less = (
                f"{victim.name} takes {blow.dealt} ({blows.working(world, blow)}). " if blow.dealt != harm.total else ""
            )
            world.card.say(less + health.report(world, victim))
            if part.drain:
                world.card.say(f"{user.name} heals {bold(health.heal(user, blow.lost))}. {health.report(world, user)}")
            if not victim.foe:
                reactions.offer(world, victim, [blow])

    def _nearest_ally(self) -> list[Actor]:
        fight = self.world.fight_of(self.user)
        friends = [c for c in self.world.party if c is not self.user and not c.down and self.world.fight_of(c) is fight]
        return [*self.targets, *friends][:1]

    def _restore(self, part: Restore) -> None:
        world = self.world
        result = dice.evaluate(amounts.parsed(part.hp), world.dice, self._values())
        if result.faces:
            world.log_dice("rest", self.user, result)
        shares = _divided(result.total, self.subjects) if part.shared else [result.total] * len(self.subjects)
        if part.hp != "0" and not self.subjects:
            world.card.say(f"It heals {bold(result.total)}.")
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
                    world.card.say(f"{subject.name}: {sheet.rp}/{sheet.level} role points.")

    def _inflict(self, part: Inflict) -> None:
        world, condition = self.world, self.world.content.conditions.find(part.condition)
        told: dict[str, list[str]] = {}
        for subject in self.subjects:
            effect = effects.from_condition(world, condition, self._rounds(self._opposing(subject)), self.spell.level)
            effect.source, effect.magic, effect.escape = self.user.id, self.spell.magic, part.escape
            effect.note = f"from {self.spell.known.name}"
            if part.wakes:
                effect.parts = [*effect.parts, State(do="state", flags=["wakes"])]
            told.setdefault(effects.label(effects.add(world, subject, effect)), []).append(subject.name)
        if not self.subjects:
            rounds = self._rounds(self.spell.diff or 0)
            told[condition.name + (f" ({durations.spoken(rounds)})" if rounds else "")] = ["The target"]
        world.card.say(*(f"{listed(who)} {'are' if who[1:] else 'is'} {bold(label)}." for label, who in told.items()))

    def _cure(self, part: Cure) -> None:
        most = amounts.work_out(part.max_level, self.world.dice, self._values()) if part.max_level else None
        for subject in self.subjects:
            chosen = [e for e in options.curable(self.user, subject, part) if e.name == self.spell.choice]
            if chosen and (most is None or chosen[0].level <= most):
                effects.end(self.world, subject, chosen[0])
                self.world.card.say(effects.ended_line(subject, [chosen[0].name]))
            else:
                self.world.card.say(f"Nothing ends for {subject.name}.")

    def _summon(self, part: Summon) -> None:
        world, user, values = self.world, self.user, self.spell.values()
        diff = amounts.work_out(part.diff, world.dice, values)
        diff = max(min(diff, self.spell.diff or diff), 1)
        hp = max(amounts.work_out(part.hp, world.dice, values), 1) if part.hp else diff * 4
        pattern = Npc(name=self.spell.choice or part.name, diff=diff, hp=hp, max_hp=hp, traits=part.traits, ally=True)
        pattern.owner, pattern.summoner, pattern.attacks = user.owner, user.id, int(part.fights)
        arrivals = foes.spawn(
            world, pattern, max(amounts.work_out(part.count, world.dice, self.spell.values("targets")), 1)
        )
        rounds = self._rounds(diff)
        if fight := world.fight_of(user):
            turns.join(world, fight, [*arrivals])
            for npc in arrivals:  # they first act with their summoner's next turn
                fight.seats[npc.id].done = fight.seats[user.id].done
        for npc in arrivals:
            stay = lasting_effect(user, self.spell, Outcome(), npc, [])
            stay.rounds, stay.summoned = rounds, True
            effects.add(world, npc, stay)
        numbers = f"{f'Diff {diff}, ' if part.fights else ''}{hp} hp{f', {durations.spoken(rounds)}' if rounds else ''}"
        world.card.say(
            f"{listed((bold(npc.name) for npc in arrivals), most=4)} appear{'' if arrivals[1:] else 's'}: {numbers}."
        )

    def _dismiss(self) -> None:
        for subject in self.subjects:
            if isinstance(subject, Npc):
                self.world.remove(subject)
            self.world.card.say(f"{bold(subject.name)} is gone.")

    def _test(self, part: Test) -> None:
        start = Modifier(source="LVL", value=self.spell.level, group="base")
        request = Request(kind="check", tn=str(part.tn))
        made = checks.roll(self.world, plans.d20(self.world, self.user, "check", request, start=start))
        effects.use_up(self.world, made.modifiers)
        self.world.card.say(
            (part.success if made.succeeded else part.failure).rstrip(".") + checks.score(made), *checks.explain(made)
        )
        self.world.card.tone = checks.TONES[made.outcome]

    def _provoke(self) -> None:
        fight = self.world.fight_of(self.user)
        standing = [
            foe
            for id in (fight.seats if fight else ())
            if (foe := self.world.actor(id)) and foe.foe and turns.able(foe)
        ]
        standing.sort(key=lambda foe: foe.id != self.user.recent.target)
        self.world.card.note("The nearest foe gets a free attack at once. The GM says which.")
        for foe in standing[:4]:
            self.world.card.offer(
                f"Free attack: {foe.name}", "free_attack", self.user.id, foe.id, self.world.meta.entries + 1
            )

    def _table(self, part: RollTable) -> None:
        row = roll_row(self.world, self.world.content.tables.find(part.table), self.user)
        Landing(self.world, self.user, self.spell, self.targets, row).happen()


def roll_row(world: World, table: Table, roller: Actor | None) -> Row:
    faces = [row for row in table.rows for _ in range(row.weight)]
    made = world.log_dice("table", roller, dice.evaluate(dice.formula(f"1d{len(faces)}"), world.dice))
    row = faces[made.total - 1]
    world.card.say(f"{made.detail}: {bold(row.text)}")
    return row


def _divided(total: int, among: list[Actor]) -> list[int]:
    """A point at a time to each who still has wounds."""
    shares = [0] * len(among)
    while total > 0 and (hurt := [n for n, actor in enumerate(among) if actor.hp + shares[n] < actor.max_hp]):
        for place in hurt[:total]:
            shares[place] += 1
        total -= len(hurt)
    return shares
