import signal

import pytest

from tests.loopback import BotProcess
from tests.loopback.redirect import refuse_other_hosts

TOY_CLI = """
import os, sys
from tests.loopback.toy import Toy

def main():
    print(sys.argv, "aiohttp.web" in sys.modules)
    Toy().run(os.environ["DISCORD_TOKEN"])
"""


@pytest.fixture
def database(tmp_path):
    """A path whose folder holds a stand-in for the `bot` package, which the launcher finds first."""
    (tmp_path / "bot" / "cli").mkdir(parents=True)
    (tmp_path / "bot" / "__init__.py").touch()
    (tmp_path / "bot" / "cli" / "main.py").write_text(TOY_CLI)
    return tmp_path / "bot.db"


async def test_a_process_is_started_killed_and_restarted(discord, guild, ada, database):
    async with BotProcess(discord, database) as bot:
        await bot.ready()
        assert await bot.kill() == -signal.SIGKILL
        assert not discord.gateway.online()
        await bot.start()
        await bot.ready()
        assert (await ada.run(guild.general, "sheet echo", count=3)).text.startswith("3 wordle")
    assert bot.output.count("['guesswork', 'run'] False") == 2


async def test_an_early_exit_shows_the_output(discord, database):
    async with BotProcess(discord, database, env={"DISCORD_TOKEN": "wrong"}) as bot:
        with pytest.raises(AssertionError, match="LoginFailure"):
            await bot.ready()


def test_the_audit_hook_lets_only_loopback_through():
    for host in ("127.0.0.1", "::1", "localhost", b"localhost"):
        refuse_other_hosts("socket.connect", (None, (host, 80)))
        refuse_other_hosts("socket.getaddrinfo", (host, 80, 0, 0, 0))
    for host in ("192.0.2.1", "example.invalid", "127.0.0.1.invalid"):
        with pytest.raises(PermissionError):
            refuse_other_hosts("socket.connect", (None, (host, 80)))
        with pytest.raises(PermissionError):
            refuse_other_hosts("socket.getaddrinfo", (host, 80, 0, 0, 0))
