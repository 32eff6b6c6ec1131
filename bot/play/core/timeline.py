"""Changing the past: wind the game back, make one change, and play everything since over again.

Undo, Redo, Fix and reactions are all this. The game ends as it would have been, or `Depends` names the action that
would not have come out as the table saw it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from pydantic import ValidationError

from bot.play.core import journal, phases
from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind, Shown
from bot.play.core.pacing import Pacer
from bot.play.core.results import USUAL, Result
from bot.store import Entry
from bot.store.transaction import REWINDS_KEPT
from rules.base.audience import Audience
from rules.base.errors import Refusal
from rules.base.text import listed
from rules.dice.cup import Tape
from rules.fights import turns
from rules.state.rolls import Roll
from rules.state.stored import patches
from rules.state.stored.records import Records, differences
from rules.state.trace import OF_THE_FIGHT

Snapshot = dict[str, str]


class Depends(Refusal):
    def __init__(self, entries: Iterable[Entry], reader: Audience) -> None:
        named = listed((f"action #{e.number} ({journal.quoted(e, reader, 80)})" for e in entries), most=4)
        super().__init__(
            f"Later actions depend on that one: {named}. /log show lists them by those numbers. "
            "Undo those first, newest first, or set things right by hand."
            if named
            else "What that action changed has since been changed for good, as when someone deletes their data. "
            "Set things right with /hp, /rp, /condition or /init."
        )


@dataclass(eq=False)
class Step:
    """One action in the past."""

    entry: Entry | None  # none yet, for one that is being put in
    rewind: Rewind
    # `same` must come out as it did. `changed` is the point of the press. A `follow_on` is dropped if it is refused.
    role: Literal["same", "changed", "follow_on"] = "same"
    found: Snapshot | None = None  # the game as it found it, once that is known
    replay: Context | None = None
    result: Result = USUAL
    dropped: bool = False
    passing_dice: dict[str, Tape] = field(default_factory=dict)  # of turns that passed before it
    fresh_rolls: list[Roll] = field(default_factory=list)  # of the fight moving on where it had not

    @property
    def logged(self) -> Entry:
        assert self.entry, "only a step that is being put in has no entry"
        return self.entry


class Timeline:
    """The standing actions from one place on."""

    def __init__(self, context: Context, steps: list[Step]) -> None:
        self._context = context
        self.steps = steps
        self.before = context.world.records.snapshot()  # the game as the press found it
        self.passed_for: list[Step] = []  # later steps of the fight, which keep a turn from being reopened
        self._may_pass_turns = True
        self._pacer = Pacer()

    @classmethod
    async def since(cls, context: Context, place: list[int]) -> "Timeline":
        root = place[0]
        if context.number - root > REWINDS_KEPT:
            raise Refusal(journal.TOO_OLD)
        entries = await context.transaction.entries(limit=REWINDS_KEPT, after=root - 1, rewinds=True)
        steps = [Step(entry, Rewind.of(entry)) for entry in entries if entry.rewind and not entry.undone]
        standing = [step for step in steps if not step.rewind.undid and step.rewind.place[0] >= root]
        return cls(context, sorted(standing, key=lambda step: step.rewind.place))

    def step(self, entry: Entry) -> Step:
        return next(step for step in self.steps if step.logged.number == entry.number)

    def follow_ons(self, parent: Step) -> list[Step]:
        family, found = {parent.rewind.action}, []
        for step in self.steps:
            if step.rewind.follows in family or (not parent.rewind.phased and _answers(step, parent)):
                family.add(step.rewind.action)
                found.append(step)
        return found

    async def rewrite(self, *, without: Iterable[Step] = (), adding: Iterable[Step] = ()) -> None:
        """Give the context's game its new present. On a refusal nothing has changed."""
        async with self._context.transaction.standing_aside():
            await self._rewrite(list(without), list(adding))

    async def _rewrite(self, gone: list[Step], new: list[Step]) -> None:
        records = self._context.world.records
        records.checkpoint()
        present = records.snapshot()
        now, lifted = await self._wind_back(present, needed=gone + [s for s in self.steps if s.role != "same"])
        fight_dice = {k: t for s in lifted for k, t in s.rewind.trace.tapes.items() if k.startswith(OF_THE_FIGHT)}
        future = sorted([*(step for step in lifted if step not in gone), *new], key=lambda step: step.rewind.place)
        groups = [list(group) for _, group in groupby(future, lambda step: step.rewind.place[0])]
        self._may_pass_turns = not any(e.kind == "moved_on" for step in gone for e in step.rewind.settled)
        last_change = max(s.rewind.place[0] for s in (*gone, *new, *(s for s in lifted if s.role != "same")))
        for group in groups:
            found = group[0].found
            if group[0].rewind.place[0] > last_change and found is not None and not differences(found, now):
                now = present | {"meta": now["meta"]}  # from here on, all is as it was
                break
            now = self._play(group, now, fight_dice, {step.rewind.action for step in future if step.dropped})
            for step in group:
                if step.replay and step.role == "same":  # or each would keep its own copy of everyone in the fight
                    step.replay.world.records.unload()
            await self._pacer.give_way()
        if gone and self.passed_for and not differences(present, now):  # its turn was all that there was to it
            raise self._depends(step.logged for step in self.passed_for)
        self._check_seats(now, future)
        records.replace(now)
        self.steps = future

    async def save(self) -> None:
        """Bring the entries that were replayed up to date. That of the changed step is its use case's to write."""
        transaction, stale = self._context.transaction, list[Entry]()
        async with transaction.standing_aside():
            for step in self.steps:
                if step.role == "changed" or not (step.replay or step.dropped):
                    continue
                entry = step.logged
                before = (entry.rewind, entry.summary, entry.undone)
                if step.dropped:
                    entry.undone = True
                else:
                    self._retell(step)
                if (entry.rewind, entry.summary, entry.undone) != before:
                    stale.append(entry)
                await self._pacer.give_way()
        for entry in stale:
            await transaction.amend(entry)

    def _depends(self, entries: Iterable[Entry]) -> Depends:
        return Depends(entries, self._context.reader)

    def _retell(self, step: Step) -> None:
        assert step.replay
        entry, world = step.logged, step.replay.world
        step.rewind.trace.tapes |= step.passing_dice
        entry.rewind = step.rewind.text()
        if step.rewind.call and world.card.lines:
            body = Body.of(entry)
            body.events = world.events
            body.rolls = world.rolls if step.role == "follow_on" else body.rolls
            entry.summary, entry.body = journal.line_for(world.card, world.events), body.text()

    async def _wind_back(self, present: Snapshot, needed: list[Step]) -> tuple[Snapshot, list[Step]]:
        """An action that cannot be lifted, because the record of a later one is lost, stays where it is."""
        records, lifted, stuck = Records(present), list[Step](), list[Step]()
        for step in reversed(self.steps):
            await self._pacer.give_way()
            try:
                records.revert(step.rewind.steps)
            except patches.Conflict as conflict:
                if step in needed:
                    raise self._depends(s.logged for s in stuck if _touches(s, conflict.path)) from None
                stuck.append(step)
            else:
                step.found = records.snapshot()
                lifted.append(step)
        return records.snapshot(), lifted[::-1]

    def _play(self, group: list[Step], now: Snapshot, fight_dice: dict[str, Tape], dropped: set[int]) -> Snapshot:
        """An action with the reactions to it. The fight moves on only after the last."""
        flowed = [result for step in group for result in step.rewind.flow_results]
        own_dice = {step: step.rewind.trace.tapes for step in group}
        for step in group:
            step.rewind.trace.tapes = step.rewind.trace.tapes | fight_dice
            step.dropped = step.rewind.follows in dropped or not self._make_again(step, now)
            if step.dropped:
                dropped.add(step.rewind.action)
            else:
                assert step.replay
                now = step.replay.world.records.snapshot()
        made = [step for step in group if step.replay and not step.dropped]
        if any(any(step.rewind.steps) for step in made) and made[-1].rewind.phased and (last := made[-1].replay):
            phases.flow(last, made[-1].rewind)
            now = last.world.records.snapshot()
        for step in made:
            self._hold_to(step, flowed)
            step.rewind.trace.tapes = own_dice[step] | step.rewind.trace.tapes
        return now

    def _make_again(self, step: Step, now: Snapshot) -> bool:
        """A step of a fight that is not yet at its moment is tried once more, with the turns before it passed."""
        as_stored = step.rewind.model_copy()
        try:
            return self._replay(step, now)
        except Depends:
            world = self._context.replaying(now, as_stored).world
            if not (self._may_pass_turns and as_stored.moment and turns.catch_up(world, as_stored.moment)):
                raise
        passing, step.rewind = world.records.checkpoint(), as_stored
        self.passed_for.append(step)
        self._replay(step, world.records.snapshot())
        step.rewind.steps.insert(0, passing)
        step.rewind.passing = 1
        step.passing_dice = {scope: t for scope, t in world.trace.tapes.items() if scope.startswith(OF_THE_FIGHT)}
        return True

    def _replay(self, step: Step, now: Snapshot) -> bool:
        """False for a follow-on that no longer makes sense."""
        rewind = step.rewind
        context = self._context.replaying(now, rewind)
        told, affected = (rewind.results, rewind.settled), _affected(rewind)
        try:
            if not rewind.call and step.role == "follow_on":
                return False
            if rewind.call:
                step.result = rewind.call.make(context) or USUAL
                phases.close(context, rewind)
            else:
                rewind.steps = rewind.steps[:1] if rewind.phased else rewind.steps
                context.world.records.revert([patches.inverse(patch) for patch in reversed(rewind.steps)])
        except (Refusal, ValidationError, patches.Conflict):
            if step.role == "changed" and rewind.call:
                raise
            # What the bot did by itself, with no roll and no turn, it simply would not have done.
            if step.role == "follow_on" or (rewind.unattended and not any(told)):
                return False
            raise self._depends([step.logged]) from None
        # A name, or "my character", may now mean someone else.
        moved = affected - _affected(rewind) and _affected(rewind) - affected
        on_its_own_card = step.role == "same" or (step.role == "follow_on" and rewind.unattended)
        if on_its_own_card and (moved or told != (rewind.results, rewind.settled)):
            raise self._depends([step.logged])
        step.replay = context
        return True

    def _hold_to(self, step: Step, before: list[Shown]) -> None:
        """The fight may go further or less far than it did, but a roll that is made again must come out the same."""
        assert step.replay
        rolls, rollers = phases.fight_rolls(step.replay.world), {result[:2] for result in before}
        for roll, result in zip(rolls, journal.shown(rolls), strict=True):
            if result[:2] not in rollers:
                step.fresh_rolls.append(roll)
            elif result not in before and step.role == "same":
                raise self._depends([step.logged])

    def _check_seats(self, now: Snapshot, future: list[Step]) -> None:
        """An action that is put back as a patch checks only the fields that it changes."""
        world = self._context.replaying(now, Rewind(place=[0])).world
        for fight in world.fights:
            if odd := next((id for id in fight.seats if not world.actor(id)), None) or turns.ahead_of_time(fight):
                path = [f"fight:{fight.channel}", "seats", odd]
                raise self._depends(step.logged for step in future if step.entry and _touches(step, path))


def _affected(rewind: Rewind) -> set[str]:
    """The records that the action itself changed, apart from the fights and the game's own."""
    own = rewind.steps[rewind.passing : rewind.passing + 1]
    keys = {path[0] for patch in own for path, _, _ in patch if not patches.is_soft(path)}
    return {key for key in keys if key != "game" and not key.startswith("fight:")}


def _touches(step: Step, path: patches.Path) -> bool:
    return any(patches.touches(patch, path) for patch in step.rewind.steps)


def _answers(step: Step, parent: Step) -> bool:
    """Version 1 did not say what a reaction or a Spill followed. Both change a blow that their roll left open."""
    changes = [change for patch in parent.rewind.steps for change in patch]
    left = {tuple(path): after for path, _, after in changes if len(path) == 4 and path[2] == "exchanges" and after}
    if step.rewind.call:
        return any(path[3] in step.rewind.call.args[1:2] for path in left)
    later = [change for patch in step.rewind.steps for change in patch]
    spilled = any(left.get(tuple(path), {}).get("spare") for path, _, _ in later)
    harmed = any(path[1:] == ["hp"] and after < before for path, before, after in later)
    answered = any(path[4:] == ["answered"] and tuple(path[:4]) in left for path, _, _ in later)
    return step.rewind.request is None and (answered or (spilled and harmed))
