"""Plays the demo's scenes through the real commands, before anyone is looking."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence

from bot.client import Rolepoint
from bot.simulator import Simulator
from bot.simulator.page.touring import Stop


class LoadedDice:
    """The faces in `next`, and then middling ones, so that every demo opens alike."""

    def __init__(self) -> None:
        self.next: deque[int] = deque()

    def draw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [self.next.popleft() if self.next else lowest + sides // 2 for _ in range(count)]


class Stage:
    def __init__(self, bot: Rolepoint, simulator: Simulator) -> None:
        self._bot = bot
        self._simulator = simulator
        self._dice = LoadedDice()
        self._server = simulator.add_server("Rolepoint demo")
        self.players = [simulator.add_member(self._server, f"Player {seat}") for seat in (1, 2, 3)]
        self.gm = simulator.add_member(self._server, "GM", manages_channels=True)
        self.people = [*self.players, self.gm]
        self.channel = 0

    async def play(self, scenes: Sequence[Callable[["Stage"], Awaitable[Stop]]]) -> list[Stop]:
        """Afterwards the dice are fair again."""
        bot = self._bot
        fair, throttle = bot.dice, bot.throttle
        bot.dice, bot.throttle = self._dice, None
        # Last first: only a server's first game starts without a word about the others.
        stops = [await scene(self) for scene in reversed(scenes)][::-1]
        bot.dice, bot.throttle = fair, throttle
        return stops

    async def open(self, name: str) -> None:
        self.channel = self._simulator.add_channel(self._server, name)
        self._simulator.forbid_pinning(self.channel)  # the page has no pins to show, only notices of them
        await self._simulator.settle()

    async def run(self, person: int, command: str, /, faces: Iterable[int] = (), **options: object) -> None:
        self._dice.next = deque(faces)
        named = {name.removesuffix("_"): value for name, value in options.items()}
        await self._simulator.run_command(person, self.channel, command, **named)

    async def say(self, person: int, words: str) -> None:
        self._simulator.chat(person, self.channel, words)
        await self._simulator.settle()

    async def clear(self) -> None:
        """Take away the cards of the setting up."""
        self._simulator.clear(self.channel)
        await self._simulator.settle()
