"""`/today` and the recap."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

from bot.core.players import Player
from bot.games.registry import GAMES, WORDLE
from bot.replies.dispatch import answer
from bot.replies.questions.contests import Leaderboard, Recap, Today
from tests.bot.replies.test_leaderboard import season
from tests.groups import AWKWARD, NOW, TODAY, group_of, result, simulated_group

DAY = NOW.date()
YESTERDAY = DAY - timedelta(days=1)
ANSWERS = {TODAY: "zesty", TODAY - 1: "mound"}
SUNDAY_THE_31ST = date(2026, 5, 31)
LONG_NAMES = [Player.user(number, f"{'_* ' * 9}{number:04}", f"u{number}") for number in range(300)]


def recap(group, day=YESTERDAY):
    return answer(group, Recap(day, day - timedelta(days=1)))


def morning_after(day, **more):
    return {"now": datetime.combine(day + timedelta(days=1), time(8), UTC), **more}


def history(last, **scores):
    """Each player's Wordles up to a day, with 0 for one missed."""
    end = WORDLE.calendar.number_on(last)
    return [(name, end - n, score) for name, own in scores.items() for n, score in enumerate(own[::-1]) if score]


@pytest.mark.parametrize(
    ("players", "days", "games"),
    [(1, 1, ["wordle"]), (2, 2, ["wordle"]), (7, 20, ["wordle", "queens"]), (3, 3, GAMES.keys() - {"crossword"})]
    + [(players, 15, ["wordle"]) for players in (12, AWKWARD, LONG_NAMES)],
)
def test_any_group_gets_a_picture_and_a_message_that_fits(players, days, games, drawn_text):
    solvers = 300 * (players != 12)
    group = simulated_group(players, days, 0, 1, with_grids=True, solvers=solvers, answers=ANSWERS, games=sorted(games))
    last = DAY - timedelta(days=days > 1)
    for question in (Today(caller=group.players[0]), Today("wordle", last), Recap(last, date.min)):
        first = answer(group, question)
        for reply in (first, *first.followers):
            assert reply.picture and len(reply.details) <= 2000 and 0 < len(reply.alt) <= 1024
            shown = [reply.text, reply.alt, reply.details, str(reply.figures), *drawn_text]
            assert "zesty" not in " ".join(shown).lower()


def test_today_shows_every_game_and_what_the_caller_has_left(drawn_text):
    others = [result("Ben", "queens", DAY, 67), result("Ben", "strands", YESTERDAY, 0), result("Ada", "zip", DAY, 9)]
    group = group_of([("Ada", TODAY, 3), ("Ben", TODAY, 4)], others=[*others, result("Ada", "strands", YESTERDAY, 2)])
    reply = answer(group, Today(caller=Player.named("Ada")))
    assert reply.figures["games"] == {"wordle": 2, "queens": 1, "zip": 1}
    assert "**Ada leads with 3/6**" in reply.text and "Left for Ada: Strands and Queens." in reply.text
    assert {"Queens", "1:07", "Zip", "0:09"} <= set(drawn_text)
    past = answer(group, Today(day=YESTERDAY, caller=Player.named("Ada")))
    assert "**Ben won with 0 hints**" in past.text and "Left" not in past.text


def test_without_a_time_zone_today_may_be_yesterdays_puzzle():
    games, early = [("Ada", TODAY - 1, 3)], NOW.replace(hour=2)
    assert answer(group_of(games, now=early), Today()).picture
    assert "Nobody has posted" in answer(group_of(games, now=early, zone="Europe/London"), Today()).text
    assert "Nobody has posted" in answer(group_of(games), Today()).text


def test_without_a_time_zone_today_may_be_tomorrows_puzzle():
    group = group_of([*((name, TODAY, 4) for name in "ABC"), ("Kiri", TODAY + 1, 3)], now=NOW.replace(hour=20))
    assert f"Wordle {TODAY + 1:,}" in answer(group, Today(caller=Player.named("Kiri"))).text
    assert f"Wordle {TODAY:,}" in answer(group, Today(caller=Player.named("A"))).text


def test_a_server_without_wordle_is_never_told_of_it():
    group = group_of(answers=ANSWERS, others=[result(name, "queens", YESTERDAY, 50) for name in "AB"])
    assert "Wordle" not in answer(group, Today()).text + recap(group).text


def test_nobody_wins_with_an_x_or_alone():
    for games in ([(name, TODAY - 1, 7) for name in "AB"], [("A", TODAY - 1, 3)]):
        group = group_of(games)
        replies = answer(group, Today(day=YESTERDAY)), recap(group)
        assert replies[0].figures["leaders"] == replies[1].figures["winners"] == []
        assert not any(" won" in reply.text for reply in replies)


def test_the_recap_names_all_winners_milestones_crosswords_and_champions(drawn_text):
    day, puzzle = SUNDAY_THE_31ST, WORDLE.calendar.number_on(SUNDAY_THE_31ST)
    games = [*history(day, Ada=[3] * 30, Ben=[5] * 29 + [3], Cy=[4] * 29 + [7]), ("Old", puzzle, 1, 0, None, True)]
    group = group_of(games, [("Cy", "Guardian", 29412, day, 2)], {puzzle: "mound"})
    reply = recap(group, day)
    for part in ("(MOUND)", "Ada and Ben won with 3/6", "30 days in a row in Wordle for Ada and Ben", "Ben (3/6)"):
        assert part in reply.text
    assert "Cy" not in reply.text and "Old" not in reply.text + reply.details
    assert "Cy (X)" in reply.details and "Guardian 29,412" in drawn_text
    week, month = reply.followers
    assert "of the week of 25 May 2026: Ada" in week.text and "of May 2026: Ada" in month.text
    assert not recap(group, day - timedelta(days=1)).followers


def test_yesterdays_word_is_behind_a_spoiler_while_it_is_live_elsewhere(drawn_text):
    reply = recap(group_of([("Ada", TODAY - 1, 3)], answers=ANSWERS, **morning_after(YESTERDAY, zone="Europe/London")))
    assert "(||MOUND||)" in reply.text
    assert "mound" not in " ".join([reply.alt, reply.details, *drawn_text]).lower()


def test_a_forecast_is_called_one():
    text = recap(group_of([("Ada", TODAY - 1, 3), ("Ben", TODAY - 1, 4)], answers=ANSWERS)).text
    assert "We averaged 3.5, against a world forecast of" in text and "the world " not in text


@pytest.mark.parametrize(
    ("scores", "story"),
    [
        ({"Ada": [4, 4, 1], "Ben": [4, 4, 4]}, "⛳ First hole in one for Ada!"),
        ({"Ada": [4] * 15 + [2], "Ben": [3] * 16}, "🏅 Server record: 2/6 by Ada."),
        ({"Ada": [4] * 11 + [3], "Ben": [2] * 12}, "⭐ Personal best: Ada (3/6)."),
        ({"Ada": [0, 0, 5, 3, 3], "Ben": [0, 0, 4, 4, 4]}, "👑 Ada takes the lead this month."),
    ],
)
def test_the_recap_tells_what_changed(scores, story):
    assert story in recap(group_of(history(YESTERDAY, **scores))).text


def test_an_ordinary_day_has_no_news():
    assert recap(group_of(history(YESTERDAY, Ada=[3] * 20, Ben=[4] * 19 + [7]))).figures["news"] == []


def test_a_close_finish_is_news_and_has_the_boards_chances(drawn_text):
    friday = date(2026, 6, 5)
    games = history(friday, Ada=[4] * 15 + [3, 4, 3, 4, 3], Ben=[4] * 15 + [4, 3, 4, 3, 4])
    group = group_of(games, **morning_after(friday))
    assert "🏁 2 days to go this week: Ada is 1 ahead of Ben." in recap(group, friday).text
    stated = [text for text in drawn_text if text.endswith("%")]
    assert f"Ada {stated[0]} and Ben {stated[1]}" in answer(group, Leaderboard(period="week")).text


def test_a_day_without_results_has_no_recap_and_one_of_crosswords_has():
    group = group_of([("Ada", TODAY - 3, 3)], [("Ada", "", None, YESTERDAY, 0), ("Ben", "", None, YESTERDAY, 9)])
    assert not recap(group, DAY - timedelta(days=2)).text
    assert recap(group).picture


def test_a_week_that_ends_on_days_off_still_has_its_champion():
    sunday = date(2026, 6, 7)
    group = group_of(history(sunday, Ada=[3] * 5 + [0, 0], Ben=[4] * 5 + [0, 0]), **morning_after(sunday))
    assert "Wordle champion of the week" in recap(group, sunday).text
    assert not recap(group, sunday - timedelta(days=1)).text


def test_a_season_is_crowned_once_even_after_downtime():
    group = group_of(history(YESTERDAY, Ada=[3] * 6, Ben=[4] * 6), sql=season("Sprint", 6, 4))
    posts = [answer(group, Recap(YESTERDAY, DAY - timedelta(days=back))).followers for back in (5, 4)]
    assert [sum("champion of Sprint: Ada" in post.text for post in some) for some in posts] == [1, 0]


def test_a_game_that_is_still_being_played_here_waits_a_day():
    sunday = date(2026, 6, 7)
    queens = [result(name, "queens", sunday - timedelta(days=n), 50 + (name == "B")) for name in "AB" for n in range(7)]
    for late, crowned in ((0, 0), (1, 1)):
        day = sunday + timedelta(days=late)
        group = group_of(others=queens, zone="Australia/Sydney", now=datetime.combine(day, time(23), UTC))
        reply = recap(group, day)
        assert f"Queens {GAMES['queens'].calendar.number_on(day) - 1}" in reply.text
        assert len(reply.followers) == crowned


def test_the_worlds_real_figures_are_set_beside_ours():
    sql = f"INSERT INTO world VALUES ({TODAY - 1}, 0.01, 0.04, 0.2, 0.35, 0.25, 0.1, 0.05)"
    group = group_of([("Ada", TODAY - 1, 3), ("Ben", TODAY - 1, 5)], answers=ANSWERS, sql=sql)
    for reply in (recap(group), answer(group, Today(day=YESTERDAY))):
        assert "We averaged 4.0, the world 4.3; Ada beat 75% of it." in reply.text


def test_the_recap_names_the_luckiest():
    games = [("Ada", TODAY - 1, 2, 0, "...../GGGGG"), ("Ben", TODAY - 1, 4, 0, ".Y.../.GY.G/.GGGG/GGGGG")]
    assert "🍀 Luckiest: Ada." in recap(group_of(games, answers=ANSWERS)).text


@pytest.mark.parametrize("players", [2, 3, 4, 6, 11])
@pytest.mark.parametrize(("game", "score"), [("maptap", 976), ("timeguessr", 45_000), ("connections", 2)])
def test_no_score_on_the_podium_is_cut_short(players, game, score, drawn_text):
    recap(group_of(others=[result(f"P{n}", game, YESTERDAY, score - n % 2) for n in range(players)]))
    assert not [text for text in drawn_text if "…" in text]


def test_a_race_across_games_is_not_taken_for_the_headlines_game():
    queens = [result(name, "queens", YESTERDAY, time) for name, time in (("Ben", 20), ("Cy", 30), ("Ada", 40))]
    text = recap(group_of(history(YESTERDAY, Ada=[3], Ben=[4]), others=queens)).text
    assert "**Ada won with 3/6**" in text and "Ben leads this month overall with 4 points." in text


def test_many_games_streaks_take_one_line():
    week = [YESTERDAY - timedelta(days=back) for back in range(7)]
    group = group_of(others=[result("Ada", game, day, 50) for game in ("queens", "tango", "zip") for day in week])
    [story] = recap(group).figures["news"]
    assert story.startswith("🔥 7 days in a row in Queens for Ada")


def test_a_late_solver_makes_neither_a_new_leader_nor_a_repeated_headline():
    days = [YESTERDAY - timedelta(days=back) for back in (3, 2, 1, 0)]
    solves = [("Ada", "Guardian", 100, days[0], 0), ("Ben", "Guardian", 100, days[0], 3)]
    solves += [("Ben", "Guardian", 101, days[1], 1), ("Ada", "Guardian", 102, days[2], 0)]
    solves += [("Cy", "Guardian", 102, days[3], 4), ("Di", "Guardian", 102, days[3], 5)]
    solves += [("Ada", "Times", 7, days[3], 0), ("Ben", "Times", 7, days[3], 2)]
    assert "Ada won with a clean solve** in Times 7" in recap(group_of(solves=solves)).text

    # Ada led by 3 points to 2, though Ben's second day is now worth 2 more.
    late = [("Cy", "Guardian", 101, days[3], 4), ("Di", "Guardian", 101, days[3], 5)]
    text = recap(group_of(solves=[*solves[:4], *late, *solves[-2:], ("Cy", "Times", 7, days[3], 1)])).text
    assert "takes the lead" not in text and "Ada leads" in text
