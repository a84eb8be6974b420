import asyncio
from datetime import date

import aiohttp
import discord as dpy
import pytest

from tests.loopback import faults
from tests.loopback.errors import RateLimited
from tests.loopback.transport import Request


async def test_a_rule_strikes_the_chosen_requests(discord, general):
    rule = discord.fail("POST", "/messages$", 429, times=2, after=1, retry_after=0.001)
    await general.send("a")
    await general.send("b")
    discord.fail("POST", "/messages$", 503, accept=True)
    with pytest.raises(dpy.DiscordServerError):
        await general.send("c")
    assert [request.status for request in discord.requested("POST", "/messages$")] == [200, 429, 429, 200, 503]
    assert ([message.text for message in discord.sent], rule.hits) == (["a", "b", "c"], 2)


@pytest.mark.parametrize("accept", [False, True])
async def test_a_request_hangs_until_its_rule_is_cancelled(discord, general, accept):
    rule = discord.delay("POST", "/messages$", accept=accept)
    sending = asyncio.create_task(general.send("a"))
    await discord.until(lambda: rule.hits)
    assert (len(discord.sent), sending.done()) == (accept, False)
    rule.cancel()
    assert (await sending).content == "a"


def test_a_channel_takes_four_reactions_a_second(monkeypatch):
    limits = faults.RateLimits()

    def react(channel, now):
        monkeypatch.setattr(faults, "monotonic", lambda: now)
        limits.admit(Request("PUT", f"/channels/{channel}/messages/1/reactions/✅/@me", {}))

    react(1, 0.0)
    react(2, 0.0)
    with pytest.raises(RateLimited):
        react(1, 0.2)
    react(1, 0.25)


async def test_discord_py_gets_through_the_rate_limits(discord, guild, ada, general):
    discord.rate_limits = True
    pastes = [ada.post(guild.general, text) for text in "ab"]
    await asyncio.gather(*(general.get_partial_message(paste.id).add_reaction("✅") for paste in pastes))
    assert [paste.reactions for paste in pastes] == [["✅"], ["✅"]]


async def test_the_answers_endpoint_and_its_moods(discord):
    answers = discord.answers
    answers.words[620] = "moose"
    async with aiohttp.ClientSession() as http:

        async def ask(day="2023-03-01"):
            async with http.get(answers.url.format(date=day)) as response:
                return response.status, await response.text()

        assert '"solution": "moose", "print_date": "2023-03-01"' in (await ask())[1]
        assert (await ask("2023-03-02"))[0] == 404
        assert answers.asked == [date(2023, 3, 1), date(2023, 3, 2)]
        answers.mode = "down"
        assert (await ask())[0] == 503
        answers.mode = "nonsense"
        assert await ask() == (200, answers.nonsense)
        answers.mode = "slow"
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(ask(), 0.05)


async def test_until_gives_up(discord):
    with pytest.raises(TimeoutError):
        await discord.until(lambda: False, timeout=0.01)
