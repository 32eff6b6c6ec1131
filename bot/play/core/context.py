"""One caller at one game for one transaction: what a use case works with, and the access checks."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.play.core.journal import Body, Rewind
from bot.play.core.messages import Caller, Reply
from bot.store import Entry, Store, StoredGame, Transaction
from rules import dice
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import agreeing
from rules.dice.cup import Tape, read_faces
from rules.state.actors import Actor, Character
from rules.state.game import Game
from rules.state.records import Records
from rules.state.requests import Secrecy
from rules.state.world import World
from rules.systems.registry import DEFAULT_SYSTEM, SYSTEMS

BY_HAND = "Dice entered by hand"
BY_GM = "Rolled by the GM"


class Context:
    def __init__(self, caller: Caller, store: Store, transaction: Transaction | None, source: dice.Source) -> None:
        self.caller, self.store, self._transaction, self._source = caller, store, transaction, source
        self.reply = Reply()
        self.rewind = Rewind()
        self.undoable = True
        self.undo_button = True
        self.secret: Secrecy | None = None
        self.sealed = False  # a secret roll, which the table gets View and Reveal for
        self.summary = ""  # for the log, where the card's first line will not do
        self.author: int | None = caller.user  # a fixed roll stays its roller's
        self.announced: list[str] = []  # moments of fights for which the pings have gone out already
        self.repost_board = False
        # Slow work that needs no game, such as odds. It runs after the commit, and may fill in the card.
        self.afterwards: Callable[[], Awaitable[None]] | None = None
        self.enter(transaction.game if transaction else None)

    def enter(self, stored: StoredGame | None) -> None:
        """Go on in this game. One with no record yet is an unclaimed game of the default system."""
        self.game_id = stored.id if stored else 0
        records = Records(stored.records if stored else {})
        self.world = World(records, self._source, SYSTEMS)
        if not stored or "game" not in stored.records:
            records.put(
                "game", Game(name=SYSTEMS[DEFAULT_SYSTEM].title, system=DEFAULT_SYSTEM, home=self.caller.channel)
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
        """The one that this action will have in the journal."""
        return self.world.meta.entries + 1

    def mark(self) -> None:
        """End one step of the action."""
        self.rewind.steps.append(self.world.records.checkpoint())

    def start_over(self) -> None:
        """Drop all that the use case has done so far."""
        self.rewind = Rewind()
        self.enter(self.transaction.game)

    def for_gm_only(self, *news: str) -> None:
        """Answer privately, keep the entry from players, and tell the table only this."""
        self.card.private, self.secret = True, "blind"
        self.card.news[:0] = news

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

    async def earlier(self, number: str | int) -> Entry:
        entry = await self.transaction.entry(int(number)) if self.game_id else None
        if entry is None:
            raise Refusal("That action is no longer in the log.")
        return entry

    async def once(self, number: str | int, key: str, refusal: str) -> None:
        """For a button of an earlier action that must work only once."""
        entry = await self.earlier(number)
        body = Body.of(entry)
        if entry.undone or key in body.pressed:
            raise Refusal("That action was undone." if entry.undone else refusal)
        body.pressed.append(key)
        entry.body = body.text()
        await self.transaction.amend(entry)

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.world.game.gms

    def require_gm(self, deed: str = "do that") -> None:
        if not self.world.game.gms:
            raise Refusal(f"Only a GM can {deed}, and this game has none yet. /game start makes you its GM.")
        if not self.is_gm:
            raise Refusal(f"Only the GM can {deed}.")

    def controls(self, actor: Actor) -> bool:
        return self.is_gm or self.caller.user in actor.players

    def control(self, actor: Actor) -> Actor:
        if not self.controls(actor):
            raise Refusal(
                f"{actor.name} is not yours. Only {'their player or ' if actor.players else ''}the GM can do that."
            )
        return actor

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
        raise Refusal(f"You have no character in this game. {other} with /character new or /character example.")

    def roller(self, typed: str) -> Actor:
        """Whom `as` names."""
        return self.control(self.world.find(typed)) if typed else self.me()

    def subjects(self, who: str) -> list[Actor]:
        """Whom `who` names, all of whom the caller must control."""
        if not who:
            return [self.me()]
        named = self.world.find_all(who)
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
