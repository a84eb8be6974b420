"""The daily recap, and the days that it and reminders follow."""

import asyncio
from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from bot.games.wordle.puzzles import puzzle_on
from tests.groups import TODAY
from tests.live import running, share
from tests.loopback import nyt

LONDON, AUCKLAND = ZoneInfo("Europe/London"), ZoneInfo("Pacific/Auckland")


def recaps(channel):
    return [message for message in channel.sent if message.files and message.files[0].name.startswith("recap")]


def posted(channel):
    return [int(message.files[0].name[6:-4]) for message in recaps(channel)]


async def test_a_fortnight_with_clock_changes_and_restarts(discord, database, clock):
    """London skips its recap time on 29 March. Auckland lives through its own twice on 5 April."""
    first, quiet, skipped = date(2026, 3, 24), date(2026, 3, 26), [date(2026, 3, 29), date(2026, 4, 4)]
    clock.now = datetime(2026, 3, 23, 18, tzinfo=UTC)
    places = []
    for zone, recap_time in ((LONDON, "01:30"), (AUCKLAND, "02:30")):
        guild = discord.guild(zone.key)
        places.append((zone, recap_time, guild.general, guild.member("ada", manager=True), guild.member("ben")))

    async def live_until(month, day, hour, live=None):
        while clock.now < datetime(2026, month, day, hour, tzinfo=UTC):
            clock.advance(minutes=30)
            for zone, _, channel, ada, ben in places:
                local = clock.now.astimezone(zone)
                if local.time() == time(12) and local.date() != quiet:
                    ada.post(channel, share(puzzle_on(local.date()), 3))
                    if local.date() not in skipped:
                        ben.post(channel, share(puzzle_on(local.date()), local.day % 3 + 3))
            if live:
                await live.tick()

    async with running(discord, database) as live:
        for zone, recap_time, channel, ada, ben in places:
            await ada.run(channel, "setup", timezone=zone.key, recap_channel=channel, recap_time=recap_time)
            await ben.run(channel, "remind", time="8pm")
            # With these, March has been played on enough days to have a champion.
            for member, back in product((ada, ben), (10, 11, 12)):
                member.post(channel, share(puzzle_on(clock.ago(days=back).date()), 4), at=clock.ago(days=back))
        await live_until(3, 28, 2, live)
    async with running(discord, database) as live:
        await live_until(3, 31, 18, live)
    await live_until(4, 3, 5)
    async with running(discord, database) as live:
        await live.tick()
        await live_until(4, 4, 14, live)
    async with running(discord, database) as live:
        await live_until(4, 7, 6, live)

    days = [first + timedelta(days=offset) for offset in range(14)]
    back = datetime(2026, 4, 3, 5, tzinfo=UTC)
    for zone, recap_time, channel, _, ben in places:
        missed = [date(2026, 4, 1)] + [date(2026, 3, 31)] * (zone is LONDON)
        expected = {}
        for day in days:
            if day != quiet and day not in missed:
                expected[puzzle_on(day)] = datetime.combine(
                    day + timedelta(days=1), time.fromisoformat(recap_time), zone
                )
        expected[puzzle_on(date(2026, 4, 2))] = back
        if zone is LONDON:
            expected[puzzle_on(date(2026, 3, 28))] = datetime(2026, 3, 29, 1, tzinfo=UTC)
        sent = [(puzzle, message.created_at) for puzzle, message in zip(posted(channel), recaps(channel), strict=True)]
        assert sent == [(puzzle, moment.astimezone(UTC)) for puzzle, moment in expected.items()]

        texts = dict(zip(posted(channel), (message.text for message in recaps(channel)), strict=True))
        champions = {int(m.files[0].name[9:-4]): m.text for m in channel.sent if "champion" in m.text and m.files}
        assert [p for p, text in champions.items() if "the week" in text] == [puzzle_on(days[5]), puzzle_on(days[12])]
        month_end = date(2026, 4, 2) if zone is LONDON else date(2026, 3, 31)
        assert [p for p, text in champions.items() if "of March" in text] == [puzzle_on(month_end)]
        assert "ada and ben won with 3/6" in texts[puzzle_on(date(2026, 3, 27))]
        assert all(len(message.files) == 1 and not message.pings for message in recaps(channel))

        reminded = [message.created_at for message in ben.dm.sent]
        unplayed = [date(2026, 3, 23)] * (zone is LONDON) + [quiet, *skipped]
        assert reminded == [datetime.combine(day, time(20), zone) for day in unplayed]


async def tick_until_sending(live, **which):
    """Returns while the bot waits for Discord's answer to a post."""
    held = live.discord.delay("POST", r"/messages$", times=1, **which)
    tick = asyncio.create_task(live.tick())
    await live.discord.until(lambda: held.hits)
    tick.cancel()


async def set_up(live, clock, guild, admin):
    await admin.run(guild.general, "setup", recap_channel=guild.general, recap_time="09:00")
    admin.post(guild.general, share(TODAY, 3))
    await live.settle()


@pytest.mark.parametrize(("reached_discord", "history"), [(True, True), (False, True), (True, False)])
async def test_a_crash_between_sending_and_recording_posts_once(
    discord, database, clock, guild, ada, reached_discord, history
):
    guild.permit(read_message_history=history)
    async with running(discord, database) as live:
        await set_up(live, clock, guild, ada)
        clock.advance(hours=18)
        await tick_until_sending(live, accept=reached_discord)
    clock.advance(hours=2)
    async with running(discord, database) as live:
        await live.tick()
        await live.tick()
    assert posted(guild.general) == [TODAY]


async def test_one_servers_trouble_stops_no_other(live, discord, clock):
    deleted, forbidden, failing, plain, fine = guilds = [discord.guild() for _ in range(5)]
    for guild in guilds:
        await set_up(live, clock, guild, guild.member("ada", manager=True))
    deleted.general.delete()
    forbidden.permit(send_messages=False)
    plain.permit(attach_files=False)
    outage = discord.fail("POST", f"/channels/{failing.general.id}/messages", 503, times=None)
    clock.advance(hours=18)
    await live.tick()
    assert [posted(guild.general) for guild in (forbidden, failing, fine)] == [[], [], [TODAY]]
    assert "ada" in plain.general.sent[-1].text
    forbidden.permit(send_messages=True)
    outage.cancel()
    await live.tick()
    assert [posted(guild.general) for guild in (forbidden, failing, fine)] == [[TODAY]] * 3


async def test_a_day_that_the_official_app_reports_late_still_gets_its_recap(live, clock, general, ada):
    await ada.run(general, "setup", recap_channel=general, recap_time="06:00")
    clock.advance(hours=16)
    await live.tick()
    nyt.recap(general, {4: [ada]})
    assert not posted(general)
    await live.tick()
    assert posted(general) == [TODAY]


async def test_a_recap_that_cannot_be_uploaded_is_sent_once_as_text(discord, database, clock, guild, general, ada):
    async with running(discord, database) as live:
        await set_up(live, clock, guild, ada)
        clock.advance(hours=18)
        discord.fail("POST", r"/messages$", 400, code=400001)
        await tick_until_sending(live, accept=True, after=1)
    clock.advance(hours=2)
    async with running(discord, database) as live:
        await live.tick()
    [recap] = general.sent
    assert "Ada" in recap.text and not recap.files


async def test_a_refused_recap_is_not_tried_again_and_again(live, discord, clock, guild, ada):
    await set_up(live, clock, guild, ada)
    refusing = discord.fail("POST", r"/messages$", 403, code=50013, times=None)
    clock.advance(hours=18)
    for _ in range(5):
        clock.advance(seconds=10)
        await live.tick()
    assert refusing.hits == 2


@pytest.mark.parametrize("accept", [True, False])
async def test_a_champion_follows_once_though_the_bot_stops_between(discord, database, clock, guild, general, accept):
    members = [guild.member(f"member{number}", manager=True) for number in range(4)]
    async with running(discord, database) as live:
        await members[0].run(general, "setup", recap_channel=general, timezone="UTC")
        for back in (2, 1, 0, -1, -2, -3, -4):
            for score, member in enumerate(members, 2):
                member.post(general, share(TODAY - back, score), at=clock.ago(days=back))
        await live.settle()
        clock.now = datetime(2026, 6, 15, 9, tzinfo=UTC)
        await tick_until_sending(live, accept=accept, after=1)
    clock.advance(hours=2)
    async with running(discord, database) as live:
        await live.tick()
        recap, champion = general.sent
        assert recap.files and champion.files and "member0" in champion.text
        text = recap.text
        for button in recap.buttons:
            assert (await members[0].click(recap, button["custom_id"])).ephemeral
        assert recap.buttons and recap.text == text and not recap.edited_at


async def test_recaps_go_on_after_a_clock_that_was_a_year_ahead(live, clock, guild, general, ada):
    await set_up(live, clock, guild, ada)
    clock.advance(days=365)
    for _ in range(2):
        await live.tick()
    await live.bot.database.run("UPDATE servers SET recap_done = ?", (clock.now.toordinal(),))
    clock.advance(days=-365)
    await live.tick()
    clock.advance(hours=18)
    await live.tick()
    assert posted(general)[-1:] == [TODAY]


async def test_a_command_does_not_wait_for_the_mornings_recaps(live, discord, clock, general, ada):
    guilds = [discord.guild() for _ in range(12)]
    for guild in guilds:
        await set_up(live, clock, guild, guild.member("ada", manager=True))
    clock.advance(hours=18)
    tick = asyncio.create_task(live.tick())
    await discord.until(lambda: any(recaps(guild.general) for guild in guilds))
    await ada.run(general, "help")
    assert sum(len(recaps(guild.general)) for guild in guilds) <= 6
    await tick
    assert all(posted(guild.general) == [TODAY] for guild in guilds)


async def test_without_a_time_zone_an_american_evening_is_still_today(live, clock, general, ada):
    ada.post(general, share(TODAY, 3))
    clock.advance(hours=10)
    await live.settle()
    assert "Ada is first in" in (await ada.run(general, "today")).text
    await ada.run(general, "setup", timezone="Europe/London")
    assert "Nobody has posted" in (await ada.run(general, "today")).text


async def test_a_streak_outlasts_the_wait_for_the_official_recap(live, clock, general, ada):
    await ada.run(general, "setup", timezone="America/Los_Angeles")
    clock.advance(hours=2)
    for day in range(3):
        clock.advance(days=1)
        nyt.recap(general, {3: [ada]}, streak=day + 1)
    await live.settle()
    for hours, streak in ((22, "Streak: 3 days"), (24, "Longest streak: 3 days")):
        clock.advance(hours=hours)
        assert streak in (await ada.run(general, "stats")).text


@pytest.mark.parametrize(("recapped", "winner"), [(True, "Ben Smith won"), (False, "Ada got 5/6")])
async def test_the_recap_waits_a_while_for_the_official_one(live, clock, general, ada, ben, recapped, winner):
    await ada.run(general, "setup", recap_channel=general, timezone="UTC")
    nyt.recap(general, {4: [ben]}, streak=2)
    ada.post(general, share(TODAY, 5))
    clock.advance(hours=18, minutes=1)
    await live.tick()
    if recapped:
        nyt.recap(general, {2: [ben], 5: [ada]}, streak=3)
    clock.advance(hours=0 if recapped else 4)
    await live.tick()
    [posted] = [message.text for message in recaps(general)]
    assert winner in posted
