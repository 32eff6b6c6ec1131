"""The stand-in's servers, channels, people and messages, as Discord would send them."""

import time
from datetime import UTC, datetime

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from tests.harness.ledger import Recent

TOKEN = "stand-in.token.not-a-secret"
APPLICATION_ID = 1000000000000000001
BOT_USER = {"id": str(APPLICATION_ID), "username": "Rolepoint", "discriminator": "0", "avatar": None, "bot": True}
TEXT, DM, THREAD = 0, 1, 11
LONG_AGO = "2020-01-01T00:00:00+00:00"

POSTING = Permissions(send_messages=True, send_messages_in_threads=True)
EVERYONE = POSTING | Permissions(
    view_channel=True, embed_links=True, attach_files=True, read_message_history=True, use_application_commands=True
)
MANAGER = EVERYONE | Permissions(manage_channels=True)
BOT = EVERYONE | Permissions(pin_messages=True)


class World:
    def __init__(self):
        self.origin = None
        self.commands = []
        self.servers = {}
        self.installed = set()
        self.commands_only = set()  # servers that have the app, and no bot member
        self.permissions = BOT
        self.pinned = set()
        self.webhooks = {}  # by token
        self.channels = {}
        self.dm_channels = {}
        self.forbidden = set()
        self.users = {}
        self.managers = set()
        self.messages = Recent()
        self.uploads = Recent()
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
        return self._last_id

    def add_server(self, name):
        # Consecutive servers fall on consecutive shards.
        server = (APPLICATION_ID >> 22) + 1 + len(self.servers) << 22
        self.servers[server] = {"name": name, "channels": []}
        return server

    def add_user(self, name):
        user = self.new_id()
        self.users[user] = {"id": str(user), "username": name, "discriminator": "0", "avatar": None}
        return user

    def add_channel(self, server, name, thread_of):
        channel = self.new_id()
        payload = {"id": str(channel), "guild_id": str(server), "name": name}
        if thread_of is None:
            payload |= {"type": TEXT, "position": 0, "permission_overwrites": []}
        else:
            payload |= {
                "type": THREAD,
                "parent_id": str(thread_of),
                "owner_id": BOT_USER["id"],
                "message_count": 0,
                "member_count": 0,
                "thread_metadata": {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO},
            }
        self.channels[channel] = payload
        self.servers[server]["channels"].append(payload)
        return channel

    def dm_channel(self, user):
        if user not in self.dm_channels:
            channel = self.dm_channels[user] = self.new_id()
            self.channels[channel] = {"id": str(channel), "type": DM, "recipients": [self.users[user]]}
        return self.dm_channels[user]

    def server_of(self, channel):
        return int(self.channels[channel].get("guild_id", 0))

    def may_post(self, channel):
        return not {channel, int(self.channels[channel].get("parent_id", 0))} & self.forbidden

    def attachment(self, filename, content):
        attachment = self.new_id()
        self.uploads[attachment] = content
        url = f"{self.origin}/attachments/{attachment}"
        return {"id": str(attachment), "filename": filename, "size": len(content), "url": url, "proxy_url": url}

    def add_message(self, channel, body, files=(), author=BOT_USER):
        message = self.new_id()
        self.messages[message] = {
            "id": str(message),
            "channel_id": str(channel),
            "type": 0,
            "author": author,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "flags": body.get("flags") or 0,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        } | {key: body[key] for key in ("message_reference",) if key in body}
        return self.edit_message(message, body, files)

    def add_webhook(self, channel, name, maker=BOT_USER):
        webhook = self.new_id()
        token = f"webhook-token-{webhook}"
        where = {"channel_id": str(channel), "guild_id": str(self.server_of(channel))}
        self.webhooks[token] = where | {"id": str(webhook), "type": 1, "name": name, "user": maker, "token": token}
        return self.webhooks[token]

    def edit_message(self, message, body, files):
        edited = dict(self.messages[message])
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                edited[key] = body[key] or empty
        if "attachments" in body:
            kept = {str(attachment["id"]) for attachment in body["attachments"]}
            edited["attachments"] = [attachment for attachment in edited["attachments"] if attachment["id"] in kept]
        edited["attachments"] = edited["attachments"] + [self.attachment(name, files[name]) for name in files]
        self.messages[message] = edited
        return edited

    def server_payload(self, server):
        channels = self.servers[server]["channels"]
        return {
            "id": str(server),
            "name": self.servers[server]["name"],
            "unavailable": False,
            "owner_id": "1",
            "member_count": 1,
            "roles": [
                {"id": str(server), "name": "@everyone", "permissions": str(self.permissions.value), "colors": {}}
            ],
            "members": [_member(BOT_USER, BOT)],
            "channels": [channel for channel in channels if channel["type"] == TEXT],
            "threads": [
                channel
                for channel in channels
                if channel["type"] == THREAD and not channel["thread_metadata"]["archived"]
            ],
        }

    def interaction_payload(self, kind, user, channel, data, message):
        interaction, server = self.new_id(), self.server_of(channel)
        has_app = server in self.installed or server in self.commands_only
        payload = {
            "id": str(interaction),
            "application_id": str(APPLICATION_ID),
            "token": f"token-{interaction}",
            "version": 1,
            "type": kind,
            "data": data,
            "channel_id": str(channel),
            "channel": self.channels[channel],
            "locale": "en-US",
            "attachment_size_limit": 10 * 2**20,
            "app_permissions": str((self.permissions if self.may_post(channel) else self.permissions & ~POSTING).value),
            "authorizing_integration_owners": {"0": str(server)} if has_app else {"1": str(user)},
        }
        if message is not None:
            payload["message"] = message
        if not server:
            return payload | {"context": 1, "user": self.users[user]}
        member = _member(self.users[user], MANAGER if user in self.managers else EVERYONE)
        guild = {"id": str(server), "locale": "en-US", "features": []}
        return payload | {"context": 0, "guild_id": str(server), "guild": guild, "member": member}


def _member(user, permissions):
    return {"user": user, "roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": str(permissions.value)}
