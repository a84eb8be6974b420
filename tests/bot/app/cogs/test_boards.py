from tests.groups import TODAY
from tests.live import share
from tests.loopback import nyt


async def test_a_day_that_rests_on_guesswork_asks_for_the_time_zone(live, general, ada, ben):
    nyt.recap(general, {3: [ada], 4: [ben]})
    await live.settle()
    for options in ({}, {"puzzle": str(TODAY - 1)}):
        assert "/setup timezone" in (await ben.run(general, "today", **options)).text
    await ada.run(general, "setup", timezone="Europe/London")
    settled = await ben.run(general, "today", puzzle=str(TODAY - 1))
    assert "Ada won with 3/6" in settled.text and "timezone" not in settled.text


async def test_a_day_that_the_app_has_reported_is_not_today(live, clock, general, ada, ben):
    clock.advance(hours=5)
    nyt.recap(general, {3: [ada]}, files=[nyt.picture(TODAY, ["Y..../Y..../GGGGG"])])
    await live.tick()
    assert await live.scores(general.guild) == {("ada", TODAY): 3}
    assert "No scores yet today" in (await ben.run(general, "today")).text


async def test_a_past_day_is_asked_for_by_number_or_date(live, clock, general, ada, ben):
    ada.post(general, share(TODAY - 2, 3), at=clock.ago(days=2))
    ben.post(general, share(TODAY - 2, 4), at=clock.ago(days=2))
    await live.settle()
    for puzzle in (str(TODAY - 2), f"{clock.ago(days=2):%Y-%m-%d}"):
        past = await ben.run(general, "today", puzzle=puzzle)
        assert "Ada won with 3/6" in past.text
    await ben.click(past, "Day after")
    assert "Nobody played Wordle" in past.text
    assert "overall" in str((await ben.autocomplete(general, "leaderboard", "game", "ov")).choices)
