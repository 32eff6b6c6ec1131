"""The systems that a game can use."""

from rules.systems.afg.system import Afg
from rules.systems.intrigue.system import Intrigue
from rules.systems.protagonist.system import Protagonist
from rules.systems.protocol import System

DEFAULT_SYSTEM = "intrigue"
SYSTEMS: dict[str, System] = {system.key: system for system in (Intrigue(), Afg(), Protagonist())}
