"""The systems that a game can use."""

from rules.systems.intrigue.system import Intrigue
from rules.systems.protocol import System

DEFAULT_SYSTEM = "intrigue"
SYSTEMS: dict[str, System] = {system.key: system for system in (Intrigue(),)}
