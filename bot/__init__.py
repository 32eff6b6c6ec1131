"""The program: its command line, Discord client, use cases and storage."""
