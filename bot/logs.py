"""Log lines on standard error, with secrets blanked out."""

import logging
import re
from collections.abc import Iterable

# Below these levels the libraries log whole payloads, which name whoever played the X-card, or mere chatter.
LIBRARY_LEVELS = {
    "aiosqlite": logging.WARNING,
    "alembic": logging.WARNING,
    "asyncio": logging.INFO,
    "discord": logging.INFO,
    "PIL": logging.INFO,
}
# The URL of an answer holds a token with which anyone could answer as the bot for 15 minutes.
INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return line


def start_logging(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=level, handlers=[handler])
    for library, lowest in LIBRARY_LEVELS.items():
        logging.getLogger(library).setLevel(max(lowest, logging.getLogger().level))
