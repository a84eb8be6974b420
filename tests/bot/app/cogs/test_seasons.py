import pytest

from tests.groups import TODAY
from tests.live import PNG, share


async def test_a_season_runs_from_its_start_to_its_champions_picture(live, clock, general, ada, ben):
    await ada.run(general, "setup", recap_channel=general, recap_time="16:00")
    begun = await ada.run(general, "season start", name="The *Open*", days=3, rule="golf")
    assert "The \\*Open\\* has begun" in begun.text and "Par is 4" in begun.text and not begun.ephemeral
    for day in range(3):
        ada.post(general, share(TODAY + day, 3))
        ben.post(general, share(TODAY + day, 5))
        await live.settle()
        if not day:
            await ada.click(begun, "Standings")
            assert "Ada leads" in begun.text and "1 under par" in begun.text and "Chance to win" in begun.text
        clock.advance(days=1)
    clock.advance(hours=2)
    await live.tick()
    crowning = general.sent[-1]
    assert "champion of The \\*Open\\*: Ada" in crowning.text and crowning.files[0].data.startswith(PNG)
    assert not crowning.pings

    suggested = await ben.autocomplete(general, "leaderboard", "period", "open")
    assert "The *Open*" in str(suggested.choices)
    assert "3 under par" in (await ben.run(general, "leaderboard", period="the *open*")).text
    assert "Ada" in (await ben.run(general, "records")).text


async def test_cancelling_keeps_the_results_and_frees_the_name(live, discord, guild, general, ada):
    ada.post(general, share(TODAY, 3))
    assert "No season" in (await ada.run(general, "season cancel")).text
    for name in ("Cup", "Shield"):
        await ada.run(general, "season start", name=name, days=9, game="overall", points="10, 6")
    assert "already" in (await ada.run(general, "season start", name="CUP", days=2)).text
    assert "Several" in (await ada.run(general, "season cancel")).text
    other = discord.guild("Other")
    stranger = other.member("stranger", manager=True)
    await live.settle()
    assert "no season" in (await stranger.run(other.general, "season cancel", name="Cup")).text

    assert "Cup" in (await ada.run(general, "season cancel", name="cup")).text
    assert "Shield" in (await ada.run(general, "season cancel")).text
    assert "not a period" in (await ada.run(general, "leaderboard", period="Cup")).text
    assert await live.scores(guild) == {("ada", TODAY): 3}
    assert "has begun" in (await ada.run(general, "season start", name="Cup", days=2)).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"name": "October"}, "month"), ({"game": "chess"}, "not a game"), ({"rule": "table"}, "needs")],
)
async def test_a_bad_season_is_refused_privately(live, general, ada, options, cause):
    refusal = await ada.run(general, "season start", **({"name": "Cup", "days": 7} | options))
    assert cause in refusal.text and refusal.ephemeral
    assert "No season" in (await ada.run(general, "season cancel")).text


async def test_only_admins_start_or_cancel(live, general, ben):
    for command, options in (("season start", {"name": "Cup", "days": 7}), ("season cancel", {})):
        assert "Manage Server" in (await ben.run(general, command, bypass_permissions=True, **options)).text
