import pytest

from tests.groups import TODAY
from tests.live import running, share
from tests.loopback import nyt
from tests.shares import share_text


async def test_reminders_are_easy_to_stop_and_reach_closed_inboxes(live, clock, guild, general, ada, ben):
    ben.user.dms_open = False
    gone = guild.member("gone")
    for member in (ada, ben, gone):
        assert (await member.run(general, "remind", time="18:00", timezone="Europe/Paris")).ephemeral
    gone.leave()
    clock.advance(hours=1)
    await live.tick()
    await live.tick()
    [direct], [public] = ada.dm.sent, general.sent
    assert public.pings == {ben.id} and not gone.dm.sent
    assert "off" in (await ada.click(direct, "Stop reminders")).text
    assert "off" in (await ben.run(general, "remind", time="off")).text
    clock.advance(days=1)
    await live.tick()
    assert len([message for message in ada.dm.sent if "waiting" in message.text]) == len(general.sent) == 1


async def test_a_reminder_names_the_games_that_the_member_plays_and_has_left(live, clock, guild, general, ada, ben):
    newcomer = guild.member("newcomer")

    def play(member, *games):
        for game in games:
            member.post(general, share_text(game, clock.now.date(), 1 if game == "connections" else 45))

    play(ada, "queens", "zip", "connections")
    play(ben, "queens")
    clock.advance(days=1)
    play(ada, "zip")
    play(ben, "queens")
    for member in (ada, ben, newcomer):
        await member.run(general, "remind", time="16:00")
    clock.advance(hours=1)
    await live.tick()
    [reminder] = ada.dm.sent
    assert [game in reminder.text for game in ("Queens", "Connections", "Zip", "Wordle")] == [True, True, False, False]
    assert not ben.dm.sent and "Wordle" not in newcomer.dm.sent[0].text


async def test_a_player_known_only_from_the_official_app_is_reminded_of_wordle(live, clock, general, ada):
    nyt.recap(general, {3: [ada]})
    ada.post(general, share_text("queens", clock.now.date(), 45))
    await ada.run(general, "remind", time="16:00")
    clock.advance(hours=1)
    await live.tick()
    assert [message.text for message in ada.dm.sent] == [f"Wordle {TODAY:,} is waiting for you in Friends."]


@pytest.mark.parametrize(
    ("method", "path", "accept"),
    [("GET", "/members/", False), ("POST", "@me/channels", False), *(("POST", "/messages$", a) for a in (False, True))],
)
async def test_a_reminder_outlasts_an_outage_and_comes_once(live, discord, clock, general, ada, method, path, accept):
    await ada.run(general, "remind", time="16:00")
    failing = discord.fail(method, path, 503, times=None, accept=accept)
    for _ in range(2):
        clock.advance(hours=1)
        await live.tick()
    failing.cancel()
    await live.tick()
    await live.tick()
    assert failing.hits and len(ada.dm.sent) == 1


async def test_moving_a_reminder_does_not_repeat_it(discord, database, clock, general, ada, ben):
    async with running(discord, database) as live:
        await ada.run(general, "remind", time="16:00")
        await ben.run(general, "remind", time="08:00")
        clock.advance(hours=1)
        await live.tick()
    async with running(discord, database) as live:
        for member in (ada, ben):
            await member.run(general, "remind", time="20:00")
        for hours, sent in ((4, 1), (24, 2)):
            clock.advance(hours=hours)
            await live.tick()
            assert len(ada.dm.sent) == len(ben.dm.sent) == sent


@pytest.mark.parametrize("ticks", [1, 3])
async def test_reminders_go_on_after_a_clock_that_was_a_year_ahead(live, clock, general, ada, ticks):
    await ada.run(general, "remind", time="16:00")
    await live.tick()
    clock.advance(days=365, hours=2)
    for _ in range(ticks):
        await live.tick()
    spurious = len(ada.dm.sent)
    clock.advance(days=-365, hours=-2)
    await live.tick()
    clock.advance(hours=2)
    await live.tick()
    assert spurious == (ticks > 1) and len(ada.dm.sent) == spurious + 1


async def test_a_small_servers_reminder_takes_a_fair_turn(live, discord, clock, guild, general):
    small = discord.guild()
    members = [*(guild.member(f"member{number}") for number in range(40)), small.member("last")]
    for member in members:
        await member.run(member.guild.general, "remind", time="16:00")
    clock.advance(hours=1)
    await live.tick()
    order = [message.channel for message in discord.sent if "is waiting" in message.text]
    assert len(order) == 41 and order.index(members[-1].dm) < 12


async def test_a_tick_with_nothing_due_reads_no_server(live, clock, general, ada, monkeypatch):
    await ada.run(general, "remind", time="20:00")
    await ada.run(general, "setup", recap_channel=general)
    ada.post(general, share(TODAY, 3))
    await live.tick()
    asked, rows = [], live.bot.database.rows
    monkeypatch.setattr(live.bot.database, "rows", lambda sql, values=(): asked.append(sql) or rows(sql, values))
    monkeypatch.setattr(type(live.bot), "guilds", property(lambda _: pytest.fail("Every server was listed.")))
    monkeypatch.setattr(live.bot, "get_guild", lambda server: pytest.fail("A server was looked at."))
    clock.advance(seconds=10)
    await live.tick()
    monkeypatch.undo()
    assert not [sql for sql in asked if "FROM servers" in sql or "FROM reminders" in sql]
