"""The systems that a game can use."""

from collections import ChainMap
from collections.abc import Mapping

from rules.systems.afg.system import Afg
from rules.systems.custom.ready import ready_games
from rules.systems.custom.system import Custom
from rules.systems.intrigue.system import Intrigue
from rules.systems.protagonist.system import Protagonist
from rules.systems.protocol import System

DEFAULT_SYSTEM = "intrigue"
DECLARED_SYSTEM = Custom.key  # it plays whichever game a pack declares
# Those that need no pack.
SYSTEMS: dict[str, System] = {system.key: system for system in (Intrigue(), Afg(), Protagonist())}
# All that a stored game can name.
RULEBOOKS: Mapping[str, System] = ChainMap(SYSTEMS, {DECLARED_SYSTEM: Custom()})
READY_GAMES = ready_games()
# What /game start offers, with titles.
PLAYABLE = {key: game.title for key, game in (SYSTEMS | READY_GAMES).items()}
