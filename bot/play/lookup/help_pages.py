"""Every command, on pages by task."""

from dataclasses import dataclass

from bot.play.core.messages import Command


@dataclass(frozen=True)
class Page:
    key: str
    symbol: str
    title: str
    gist: str
    names: str  # with commas. A group stands for those of its commands that no page names.


PAGES = (
    Page(
        "roll",
        "🎲",
        "Roll",
        "Dice, checks, saves and odds",
        "check, save, roll, r, contest, aid, accost, scene investigate, odds, macro",
    ),
    Page(
        "fight",
        "⚔️",
        "Fight",
        "Attack, defend, take a turn",
        "attack, defend, use, init done, init wait, init join, init remove, init board",
    ),
    Page(
        "sheet",
        "❤️",
        "Keep your sheet",
        "Hit points, conditions, gear",
        "sheet, party, hp, rp, rest, tracker, condition, effect, gear, money",
    ),
    Page("character", "🧝", "Make a character", "Build, level up, switch, lend", "character, away"),
    Page("post", "✍️", "Play by post", "Rolls in prose, and orders", "say, Roll this post, todo, orders"),
    Page(
        "look",
        "📖",
        "Look things up",
        "Rules, notes and the log",
        "rules, benchmark, note, npc list, clock list, scene projects, chapter recap, log, homebrew list",
    ),
    Page("safety", "🛟", "Undo and stay safe", "Mistakes, the X-Card, your data", "undo, xcard, privacy, help"),
    Page("foes", "👹", "GM: Prepare foes", "NPCs and saved encounters", "npc, encounter"),
    Page("fights", "🛡️", "GM: Run a fight", "Start it, move it on, end it", "init"),
    Page("story", "🗺️", "GM: Run the story", "Calls for rolls, scenes, clocks", "ask, scene, time, clock, chapter"),
    Page("game", "⚙️", "GM: Set up the game", "Settings, homebrew, backups", "game, homebrew"),
)
_PLACES = {name: (page, rank) for page in PAGES for rank, name in enumerate(page.names.split(", "))}


def paged(commands: list[Command]) -> dict[Page, list[Command]]:
    """The pages that hold any of these."""
    places = {one: _PLACES.get(one.name) or _PLACES.get(one.name.partition(" ")[0]) for one in commands}
    ranks = {page: {one: at[1] for one, at in places.items() if at and at[0] is page} for page in PAGES}
    return {page: sorted(held, key=held.__getitem__) for page, held in ranks.items() if held}
