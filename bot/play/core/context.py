"""One caller at one game for one transaction: what a use case works with, and the access checks."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from bot.play.core.calls import Call
from bot.play.core.journal import Body, Rewind
from bot.play.core.messages import Caller
from bot.play.core.results import USUAL, Result
from bot.store import Entry, Store, StoredGame, Transaction
from rules import dice
from rules.base import groups, names
from rules.base.audience import GM_ONLY, Audience, Fact
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import agreeing
from rules.dice.cup import Tape, read_faces
from rules.state.actors import Actor, Character, Figure
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import DEFAULT_SYSTEM, RULEBOOKS

P = ParamSpec("P")
R = TypeVar("R")

BY_HAND = "Dice entered by hand"
EDITED = "Edited by Fix, with the same dice"
VACANCY = "aside:vacancy"  # the key of an `authority.Vacancy`
BY_GM = "Rolled by the GM"


class Instead(Refusal):
    """Drop what the action has done so far, and give this answer: a question, say. In a replay it is a refusal."""

    def __init__(self, why: str, answer: Callable[["Context"], Result | None]) -> None:
        super().__init__(why)
        self.answer = answer


class NoCharacter(Refusal):
    """The caller has none, and what they asked for needs one."""


class Context:
    def __init__(self, caller: Caller, store: Store, transaction: Transaction | None, source: dice.Source) -> None:
        self.caller = caller
        self.store = store
        self._transaction = transaction
        self._source = source
        # The runner's: how to make the action again, and what its use case returned.
        self.call: Call | None = None
        self.result = USUAL
        self.is_replay = False
        self.enter(transaction.game if transaction else None)

    def enter(self, stored: StoredGame | None) -> None:
        """Go on in this game. One with no record yet is an unclaimed game of the default system."""
        self.game_id = stored.id if stored else 0
        records = Records(stored.records, stored.index) if stored else Records({})
        self.world = World(records, self._source, RULEBOOKS, entries=stored.entries if stored else 0)
        if not stored or "game" not in stored.records:
            records.put(
                "game", Game(name=RULEBOOKS[DEFAULT_SYSTEM].title, system=DEFAULT_SYSTEM, home=self.caller.channel)
            )
            records.checkpoint()
        self.world.by_gm = self.is_gm

    @property
    def transaction(self) -> Transaction:
        assert self._transaction, "only use cases marked `anywhere` run without one"
        return self._transaction

    @property
    def card(self) -> Card:
        return self.world.card

    @property
    def number(self) -> int:
        """The one by which this action's buttons know it."""
        return self.world.action

    def do(self, rule: Callable[Concatenate["Context", P], R], *args: P.args, **options: P.kwargs) -> R:
        """Make the action in a way that the journal can repeat. The rule uses the game alone, and never an aside.

        The runner does this for any use case that is a plain function. One that awaits storage or reads an aside
        calls it itself, before it has changed the game.
        """
        self.call = Call.of(rule, self.caller, *args, **options)
        return rule(self, *args, **options)

    def replaying(self, records: Mapping[str, str], rewind: Rewind) -> "Context":
        """That action's caller, at this game as it stands in `records`."""
        again = copy(self)
        again.call, again.is_replay = rewind.call, True
        again.world = World(
            Records(records, self.world.records.index), self._source, RULEBOOKS, rewind.trace, rewind.action
        )
        if call := rewind.call:
            again.caller = Caller(call.user, call.channel, self.caller.place, None, call.manages, call.command)
        again.world.entries = self.world.entries
        again.world.by_gm = again.is_gm
        return again

    def next_action(self, caller: Caller, source: dice.Source | None = None) -> "Context":
        """Another in the same transaction, on a copy of the game at its last checkpoint. Dropping it undoes it."""
        following, records = copy(self), self.world.records
        following.caller = caller
        following.call = None
        following.result = USUAL
        following.world = World(Records(records.snapshot(), records.index), source or self._source, RULEBOOKS)
        following.world.entries = self.world.entries
        following.world.by_gm = following.is_gm
        return following

    def go_on_as(self, user: int) -> None:
        """For a request that someone else's press has set going."""
        self.caller = replace(self.caller, user=user)
        self.world.by_gm = self.is_gm

    def for_gm_only(self, *news: str) -> None:
        """Answer privately, keep the entry from players, and tell the table only this."""
        self.card.private, self.card.secret = True, "blind"
        self.card.cover = "\n".join(news)

    def entered(self, rolled: str) -> Tape:
        """Faces from physical dice, for `world.rolling`."""
        if not rolled:
            return Tape()
        allowed = self.world.game.settings.hand_rolls
        if allowed == "nobody" or (allowed == "gm" and not self.is_gm):
            who = "nobody" if allowed == "nobody" else "only the GM"
            raise Refusal(f"In this game {who} may enter dice by hand (the hand_rolls setting). Leave rolled out.")
        return Tape(spare=read_faces(rolled))

    @contextmanager
    def hand_dice(self, rolled: str) -> Iterator[None]:
        """Roll with these faces for a while, and mark the card if any was used."""
        with self.world.rolling(self.entered(rolled)) as cup:
            yield
        if cup.by_hand:
            self.card.footer.append(BY_HAND)
        self.card.footer += cup.unused

    async def earlier(self, number: str | int) -> Entry:
        """That entry or, after a Fix, the one that stands for it."""
        entry = await self.transaction.entry(int(number)) if self.game_id else None
        while entry and entry.undone and (newer := Body.of(entry).replaced_by or 0) > entry.number:
            entry = await self.transaction.entry(newer)
        if entry is None:
            raise Refusal("That action is no longer in the log.")
        return entry

    async def once(self, number: str | int, key: str, refusal: str) -> None:
        """For a button of an earlier action that must work only once, unless that press is undone."""
        entry = await self.earlier(number)
        body = Body.of(entry)
        if entry.undone:
            raise Refusal("That action was undone.")
        if key in body.pressed and not (key in body.pressed_by and (await self.earlier(body.pressed_by[key])).undone):
            raise Refusal(refusal)
        body.pressed = list(dict.fromkeys([*body.pressed, key]))
        body.pressed_by[key] = self.number
        entry.body = body.text()
        await self.transaction.amend(entry)

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.world.game.gms

    @property
    def reader(self) -> Audience:
        """Of a private answer, a refusal, a suggestion or a file."""
        return Audience(self.caller.room, self.caller.layout, self.caller.user, self.is_gm)

    @property
    def onlookers(self) -> Audience:
        """Of a public answer."""
        return Audience(self.caller.room, self.caller.layout)

    def shows(self, fact: Fact) -> bool:
        """Whether the caller may see it. If they may and the onlookers may not, the answer turns private."""
        seen = self.reader.may_see(fact)
        self.card.private |= seen and not self.onlookers.may_see(fact)
        return seen

    def require_gm(self, deed: str = "do that") -> None:
        if not self.world.game.gms:
            left = self.world.records.keys(VACANCY)
            how = "Someone who may manage this channel can use /game start" if left else "/game start makes you its GM"
            raise Refusal(f"Only a GM can {deed}, and this game has none{'' if left else ' yet'}. {how}.")
        if not self.is_gm:
            raise Refusal(f"Only the GM can {deed}. Ask them, or see /help for what you can do.")

    def controls(self, actor: Figure) -> bool:
        return self.is_gm or self.caller.user in actor.players

    def control(self, actor: Actor) -> Actor:
        if not self.controls(actor):
            raise Refusal(
                f"{actor.name} is not yours. Only {'their player or ' if actor.players else ''}the GM can do that."
            )
        return self.world.single_out(actor)

    def knows_of(self, actor: Figure) -> bool:
        """Whether the caller's lists and suggestions hold this one."""
        return actor.known or self.reader.may_see(GM_ONLY)

    @property
    def active(self) -> Character | None:
        """The caller's active character or, failing that, one that they own or have been lent."""
        world, user = self.world, self.caller.user
        chosen = world.records.get(f"character:{world.game.active.get(user)}", Character)
        return chosen or next((character for character in world.characters if user in character.players), None)

    def me(self) -> Character:
        if character := self.active:
            return character
        other = "Name one with who or as, or make one" if self.is_gm else "Make one"
        raise NoCharacter(f"You have no character in this game. {other} with /character new or /character example.")

    def roller(self, typed: str) -> Actor:
        """Whom `as` names."""
        if not typed:
            return self.me()
        try:
            return self.control(self.world.find(typed))
        except Refusal as refusal:
            if self.is_gm and not names.matches(typed, self.world.ids_by_name):
                raise Refusal(f"{refusal} /npc add makes a new NPC.") from None
            raise

    def with_self(self, typed: str, actor: Actor | None = None) -> str:
        """With a name for `me`: the actor's, or that of the caller's character."""
        known = (one.name for one in self.world.listed if one.known) if typed else ()
        return groups.with_self(typed, lambda: (actor or self.me()).name, known)

    def subjects(self, who: str) -> list[Actor]:
        """Whom `who` names, all of whom the caller must control."""
        if not who:
            return [self.me()]
        named = self.world.find_all(self.with_self(who))
        if others := [actor.name for actor in named if not self.controls(actor)]:
            raise Refusal(f"{agreeing(others, 'is', 'are')} not yours. Ask the GM, or use an ability on them.")
        return named

    def character(self, who: str) -> Character:
        """One whose sheet the caller may rewrite: their own, or any for a GM. A loan is not enough."""
        actor = self.world.find(who) if who else self.me()
        if not isinstance(actor, Character):
            raise Refusal(f"{actor.name} is an NPC. The GM can use /npc edit.")
        return self.own(actor)

    def own(self, character: Character) -> Character:
        if not (self.is_gm or character.owner == self.caller.user):
            raise Refusal(f"{character.name} is not yours. Only their player or the GM can do that.")
        return character
