"""`guesswork run` as a real process."""

import asyncio
import logging
import random
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from bot.app.client import PERMISSIONS
from bot.app.run import _WithoutToken
from bot.games.wordle.puzzles import puzzle_at
from tests import crashes
from tests.live import query, share
from tests.loopback import BotProcess, Discord
from tests.loopback.process import ROOT


@pytest.fixture
def clock():
    return lambda: datetime.now(UTC)


@pytest.fixture
def today(clock):
    return puzzle_at(clock(), UTC)


async def guesswork(discord, database, *args, **env):
    async with BotProcess(discord, database, args=[str(arg) for arg in args], env=env) as command:
        assert await command.wait() == 0, command.output
    return command.output


@pytest.mark.parametrize(
    ("env", "intent", "fix"),
    [
        ({"DISCORD_TOKEN": None}, True, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.token"}, True, "Reset Token"),
        ({}, False, "Message Content Intent"),
        ({"GUESSWORK_DATABASE": "/dev/null/guesswork.db"}, True, "GUESSWORK_DATABASE"),
        ({"GUESSWORK_SHARDS": "2-3", "GUESSWORK_SHARD_COUNT": "3"}, True, "GUESSWORK_SHARD_COUNT"),
    ],
)
async def test_a_failed_start_says_how_to_fix_it_in_one_line(database, env, intent, fix):
    async with Discord(content_intent=intent) as discord, BotProcess(discord, database, env=env) as bot:
        assert await bot.wait() != 0
    [line] = [line for line in bot.output.splitlines() if not line.startswith("Invite")]
    assert fix in line and "wrong.token" not in line and len(discord.gateway.identifies) <= 1


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_prints_its_invite_answers_and_closes_cleanly(discord, database, today, how):
    guild = discord.guild(permissions=PERMISSIONS.value)
    ada = guild.member("ada")
    discord.answers.words[today] = "zesty"
    async with BotProcess(discord, database) as bot:
        await bot.ready()
        paste = ada.post(guild.general, share(today, 3))
        await discord.until(lambda: paste.reactions and query(database, "SELECT word FROM answers"))
        assert (await ada.run(guild.general, "today")).files
        assert await bot.stop(how) == 0
    assert f"permissions={PERMISSIONS.value}" in bot.output
    assert not any(text in bot.output for text in (discord.token, "Traceback", "zesty", "Warning"))
    assert [file.name for file in database.parent.iterdir()] == [database.name]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_the_pause_after_a_failed_start_can_be_ended(discord, database, how):
    async with BotProcess(discord, database, env={"DISCORD_TOKEN": "wrong", "GUESSWORK_FAILURE_PAUSE": 600}) as bot:
        await discord.until(lambda: "Reset Token" in bot.output, 60)
        assert await bot.stop(how) == 78
    assert len(bot.output.splitlines()) == 1


async def test_a_utf_16_env_file_gets_one_line(discord, database):
    database.with_name(".env").write_text(f"DISCORD_TOKEN={discord.token}", encoding="utf-16")
    async with BotProcess(discord, database, env={"DISCORD_TOKEN": None}) as bot:
        assert await bot.wait() != 0
    [line] = bot.output.splitlines()
    assert ".env" in line and "UTF-8" in line


def test_the_bots_own_process_loads_no_model():
    code = """
import importlib, pkgutil, sys
import bot.app.cogs, bot.app.run, bot.cli.main
for cog in pkgutil.iter_modules(bot.app.cogs.__path__):
    importlib.import_module(f"bot.app.cogs.{cog.name}")
bot.app.cogs.question_ids.decode("", None)
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert {"discord", "numpy", "matplotlib", "PIL"} & set(loaded.stdout.split()) == {"discord"}


def test_the_token_is_kept_out_of_tracebacks():
    error = ValueError("Bot secret.token was refused")
    record = logging.makeLogRecord({"msg": "with %s", "args": ("secret.token",), "exc_info": (ValueError, error, None)})
    line = _WithoutToken("secret.token").format(record)
    assert "secret" not in line and line.count("[token]") == 2


@pytest.mark.parametrize("round_", crashes.ROUNDS)
@pytest.mark.parametrize("seed", [1, 2])
async def test_kill_9_loses_nothing(database, round_, seed):
    await round_(database, random.Random(seed))
    assert query(database, "PRAGMA foreign_key_check") == []


async def test_a_backup_under_load_restores(discord, database, clock, today):
    guild, backup = discord.guild(), database.with_name("copy.db")
    async with BotProcess(discord, database) as bot:
        await bot.ready()
        pastes = [guild.member("first").post(guild.general, share(today, 3))]
        await discord.until(lambda: pastes[0].reactions)
        copying = asyncio.create_task(guesswork(discord, database, "backup", backup))
        while not copying.done():
            pastes.append(guild.member(f"member{len(pastes)}").post(guild.general, share(today, 4)))
            await asyncio.sleep(0.002)
        await copying
    assert pastes[0].id in crashes.stored(backup)
    assert crashes.stored(backup) == {message for (message,) in query(backup, "SELECT message FROM messages")}

    backup.replace(database)
    async with BotProcess(discord, database):
        await discord.until(lambda: crashes.stored(database) == {paste.id for paste in pastes}, 60)


async def test_two_processes_split_the_servers_and_data_follows_a_new_split(tmp_path, clock, today):
    first, second = tmp_path / "first.db", tmp_path / "second.db"
    async with Discord(shards=2) as discord:
        guilds = [discord.guild(shard=shard) for shard in (0, 1)]
        members = [guild.member("ada", manager=True) for guild in guilds]
        old = clock() - timedelta(days=30)
        async with BotProcess(discord, first) as bot:
            await bot.ready()
            pastes = [member.post(member.guild.general, share(today - 30, 3), at=old) for member in members]
            await members[1].run(guilds[1].general, "setup", timezone="Asia/Tokyo")
            await discord.until(lambda: all(paste.reactions for paste in pastes))

        split = [{"GUESSWORK_SHARD_COUNT": 2, "GUESSWORK_SHARDS": shard} for shard in (0, 1)]
        assert "1" in await guesswork(discord, first, "hand-over", second, **split[0])
        async with BotProcess(discord, first, env=split[0]) as one, BotProcess(discord, second, env=split[1]) as other:
            await asyncio.gather(one.ready([0]), other.ready([1]))
            for member in members:
                paste = member.post(member.guild.general, share(today, 5))
                await discord.until(lambda paste=paste: paste.reactions)
                assert "2 games" in (await member.run(member.guild.general, "stats")).text
            assert "Asia/Tokyo" in (await members[1].run(guilds[1].general, "setup")).text
    for path, guild in zip((first, second), guilds, strict=True):
        assert query(path, "SELECT server, count(*) FROM submissions GROUP BY server") == [(guild.id, 2)]
