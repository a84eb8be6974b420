import pytest

from tests.groups import TODAY
from tests.live import running, share


async def test_old_messages_that_changed_during_a_restart(discord, database, clock, guild, general, ada, ben):
    async with running(discord, database) as live:
        pastes = []
        for back in range(19, 4, -1):
            pastes.append(ada.post(general, share(TODAY - back, 3), at=clock.ago(days=back)))
            for _ in range(30):
                ben.post(general, "nice", at=clock.ago(days=back), silent=True)
        expected = await live.scores(guild)
    for place in (0, 7, 14):
        pastes[place].delete()
        del expected["ada", TODAY - 19 + place]
    pastes[3].edit(share(TODAY - 16, 5))
    ben.post(general, share(TODAY - 10, 2), at=clock.ago(days=10))
    clock.advance(seconds=30)
    async with running(discord, database) as live:
        assert await live.scores(guild) == expected | {("ada", TODAY - 16): 5}


@pytest.mark.parametrize("while_down", [True, False])
async def test_results_go_with_their_channel_or_thread(discord, database, guild, general, ada, while_down):
    doomed, hidden = guild.channel("doomed"), guild.channel("hidden")
    archived, lone = general.thread("archived"), general.thread("lone")
    places = [general, hidden, archived, doomed, doomed.thread("inside"), doomed.thread("shut"), lone]
    kept = {("ada", TODAY - day): 3 for day in range(3)}
    async with running(discord, database) as live:
        for day, place in enumerate(places):
            ada.post(place, share(TODAY - day, 3))
        assert len(await live.scores(guild)) == 7
        archived.archive()
        places[5].archive()
        hidden.permit(view_channel=False)
        if not while_down:
            doomed.delete()
            lone.delete()
            assert await live.scores(guild) == kept
    if while_down:
        doomed.delete()
        lone.delete()
    async with running(discord, database) as live:
        assert await live.scores(guild) == kept


async def test_a_failing_request_deletes_nothing(discord, database, guild, general, ada):
    thread = general.thread("old")
    async with running(discord, database) as live:
        ada.post(thread, share(TODAY, 3))
        await live.settle()
    thread.archive()
    for status in (503, 403, 404):
        failing = discord.fail("GET", f"/channels/{thread.id}$", status, times=None)
        async with running(discord, database) as live:
            assert await live.scores(guild) == {("ada", TODAY): 3} and failing.hits
        failing.cancel()


@pytest.mark.parametrize("trouble", ["no history", "no view", "outage", "removed", 403, 404, 503])
async def test_old_results_outlast_whatever_hides_their_messages(discord, database, clock, guild, ada, trouble):
    channel = guild.channel("games")
    places = [
        channel,
        channel.thread("open"),
        channel.thread("shut"),
        channel.thread("ours", private=True, invited=True),
    ]
    async with running(discord, database) as live:
        for back, place in enumerate(places, 10):
            ada.post(place, share(TODAY - back, 3), at=clock.ago(days=back))
        expected = await live.scores(guild)
    assert len(expected) == 4
    places[2].archive()
    places[3].archive()
    if isinstance(trouble, int):
        discord.fail("GET", "/channels/", trouble, times=None)
    elif trouble.startswith("no"):
        channel.permit(**{"read_message_history" if trouble == "no history" else "view_channel": False})
    async with running(discord, database) as live:
        if trouble in ("outage", "removed"):
            guild.go_down() if trouble == "outage" else guild.remove_bot()
            await live.tick()
            guild.come_back() if trouble == "outage" else guild.add_bot()
        assert await live.scores(guild) == expected
