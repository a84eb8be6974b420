"""Send discord.py to the loopback Discord, and keep a process from reaching anything else."""

import functools
import ipaddress
import sys

GUILD_READY_SECONDS = 0.1


def point_discord_py_at(url):
    """Point every client in this process at `url`, and cut the waits that only the real Discord needs."""
    import discord
    import yarl

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    discord.Asset.BASE = url
    discord.Client.before_identify_hook = identify_at_once
    discord.state.ConnectionState.guild_ready_timeout = property(lambda _: GUILD_READY_SECONDS, lambda *_: None)


def refuse_other_hosts(event, args):
    """An audit hook that raises PermissionError for a connection or name look-up beyond loopback."""
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if not _is_loopback(host.decode() if isinstance(host, bytes) else host):
        raise PermissionError(f"Tests may reach loopback only, not {host!r}.")


def _is_loopback(host):
    try:
        return host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@functools.cache
def loopback_only():
    """Install the hook for the rest of this process's life."""
    sys.addaudithook(refuse_other_hosts)
