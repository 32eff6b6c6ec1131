"""Runs a bot against the stand-in: `python -P launch.py PORT ENTRY [ARGUMENTS]`.

ENTRY is `rolepoint`, for the installed console script, or `module:function`.
"""

import ipaddress
import pkgutil
import socket
import sys
from importlib.metadata import entry_points

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def require_loopback(host):
    try:
        is_loopback = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    if not is_loopback:
        raise OSError(f"a bot under test may reach only loopback, not {host!r}")


def confine_to_loopback():
    look_up, connect = socket.getaddrinfo, socket.socket.connect

    def guarded_look_up(host, *args, **kwargs):
        require_loopback(host)
        return look_up(host, *args, **kwargs)

    # Numeric addresses are connected to without a look-up.
    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            require_loopback(address[0])
        return connect(self, address)

    socket.getaddrinfo, socket.socket.connect = guarded_look_up, guarded_connect


def main():
    _, port, entry, *arguments = sys.argv
    confine_to_loopback()
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.argv = [entry, *arguments]
    run = pkgutil.resolve_name(entry) if ":" in entry else entry_points(group="console_scripts")[entry].load()
    return run()


if __name__ == "__main__":
    sys.exit(main())
