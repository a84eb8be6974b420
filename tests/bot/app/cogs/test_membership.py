"""The greeting, and servers that the bot is not in."""

import sqlite3
from contextlib import closing

from tests.groups import TODAY
from tests.live import query, running, share


async def test_joining_gets_one_greeting(discord, database):
    guild = discord.guild(joined=False)
    async with running(discord, database) as live:
        guild.add_bot()
        await live.settle()
    async with running(discord, database):
        [greeting] = guild.general.sent
    assert all(command in greeting.text for command in ("/privacy", "/setup", "/backfill"))
    assert len(greeting.text.split()) <= 60


async def test_the_greeting_sets_up_the_recap_and_the_zone_for_admins_alone(live, discord, database):
    guild = discord.guild()
    admin, member, puzzles = guild.member("admin", manager=True), guild.member("member"), guild.channel("puzzles")
    await live.settle()
    [greeting], text = guild.general.sent, guild.general.sent[0].text

    def settings():
        return query(database, "SELECT recap_channel, timezone FROM servers WHERE server = ?", guild.id)[0]

    for refused in (await member.click(greeting, "Post a daily recap here"), await member.pick(greeting, "Tokyo")):
        assert refused.ephemeral and "Manage Server" in refused.text
    assert settings() == (None, None)

    started = await admin.click(greeting, "Post a daily recap here")
    assert started.ephemeral and "09:00, UTC" in started.text
    assert "09:00, Europe/London" in (await admin.pick(started, "London")).text
    assert settings() == (guild.general.id, "Europe/London")

    form = await admin.pick(greeting, "Somewhere else…")
    assert "not a time zone" in (await admin.submit(form, "Narnia")).text
    await admin.submit(form, "lisbon")
    await admin.pick_channel(greeting, puzzles)
    assert settings() == (puzzles.id, "Europe/Lisbon") and greeting.text == text
    for option in greeting.menus[0]["options"][:-1]:
        await admin.pick(greeting, option["label"])
        assert settings()[1] == option["value"]


def rows_of(database, server):
    sql = "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE c.name = 'server'"
    counts = (f"SELECT count(*) FROM {table} WHERE server = ?" for (table,) in query(database, sql))
    return sum(query(database, count, server)[0][0] for count in counts)


async def test_data_goes_thirty_days_after_a_removal_and_never_for_an_outage(discord, database, clock):
    removed, unseen, offline, returned, down = guilds = [discord.guild() for _ in range(5)]
    async with running(discord, database) as live:
        for guild in guilds:
            guild.member("ada").post(guild.general, f"{share(TODAY, 3)}\nGuardian 29,412: 3 missed")
        await live.settle()
        removed.remove_bot()
        returned.remove_bot()
        down.go_down()
        await live.settle()
    unseen.remove_bot()
    async with running(discord, database) as live:
        async with discord.disconnected(resume=False):
            offline.remove_bot()
        await live.tick()
        clock.advance(days=365)
        await live.tick()
        clock.advance(days=29 - 365)
        returned.add_bot()
        await live.tick()
        assert all(rows_of(database, guild.id) for guild in guilds)
        clock.advance(days=2)
        await live.tick()
    assert [bool(rows_of(database, guild.id)) for guild in guilds] == [False, False, False, True, True]


async def test_commands_without_the_bot_get_the_invite_link_but_privacy_works(live, discord, database, clock):
    guild = discord.guild(joined=False)
    admin = guild.member("admin", manager=True)
    for command, options in (("setup", {"timezone": "UTC"}), ("remind", {"time": "8pm"}), ("backfill", {})):
        answer = await admin.run(guild.general, command, **options)
        assert answer.ephemeral and f"client_id={discord.bot.id}&scope=bot" in answer.text
    assert not rows_of(database, guild.id)
    await admin.run(guild.general, "privacy", action="stop")
    assert query(database, "SELECT DISTINCT server FROM opt_outs") == [(guild.id,)]

    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript(
            "INSERT INTO servers (server) VALUES (7); INSERT INTO players VALUES (7, 0, '@a', 'A', '', NULL)"
        )
        connection.execute(
            """INSERT INTO submissions (server, game, day, player, source, origin, series, number, repeat, archive,
            completion) VALUES (7, 'wordle', 738000, 0, 5, 0, 0, 40, 0, 0, 0)"""
        )
    imported = rows_of(database, 7)
    await live.tick()
    clock.advance(days=31)
    await live.tick()
    assert not rows_of(database, guild.id) and rows_of(database, 7) == imported > 0
