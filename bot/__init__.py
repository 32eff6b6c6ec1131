"""The program: its command line, Discord client, use cases and storage."""

import rules  # noqa: F401  # makes released import paths work
