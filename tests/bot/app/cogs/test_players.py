"""Cards, head to heads and form, from a pasted share to a click."""

from datetime import timedelta

from tests.live import PNG
from tests.shares import share_text


async def test_a_queens_server_gets_cards_and_can_click_on(live, clock, general, ada, ben):
    for back, times in enumerate([(40, 70), (50, 45), (60, 90)]):
        for member, seconds in zip((ada, ben), times, strict=True):
            day = clock.now.date() - timedelta(days=back)
            member.post(general, share_text("queens", day, seconds), at=clock.ago(days=back))
    await live.settle()

    card = await ada.run(general, "stats")
    assert card.text.startswith("**Ada's usual Queens time is 0:50** over 3 games.")
    assert card.files[0].data.startswith(PNG) and "Wordle" not in card.text
    await ada.pick(card, "Ben Smith")
    assert card.text.startswith("**Ada leads Ben Smith 2–1** at Queens.")
    assert "Estimated levels" in (await ben.click(card, "Details")).text
    assert "last 3 Queens games" in (await ben.run(general, "form", game="Queens")).text
    assert "not a game I track" in (await ben.run(general, "stats", game="chess")).text
    assert "queens" in str((await ada.autocomplete(general, "form", "game", "que")).choices)


async def test_help_names_every_command(live, general, ada):
    answer = await ada.run(general, "help")
    details = (await ada.click(answer, "Details")).text
    for command in live.bot.tree.get_commands():
        if command.name.islower() and command.name != "help":
            assert f"`/{command.name}`" in answer.text and f"`/{command.name}" in details
