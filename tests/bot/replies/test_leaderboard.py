import json
from datetime import date, timedelta
from typing import get_args

import numpy as np
import pytest

from analytics.errors import InputError
from bot.core.players import Player
from bot.games.registry import WORDLE
from bot.replies.dispatch import answer
from bot.replies.questions.contests import Champion, Leaderboard, Ranking, Records
from bot.replies.questions.players import Compare, Stats
from bot.replies.reply import Choice
from tests.groups import AWKWARD, NOW, TODAY, group_of, result, simulated_group

RANKINGS = get_args(Ranking)
DAY = NOW.date()
MONDAY = TODAY - DAY.weekday()
LAST_WEEK = range(MONDAY - 7, MONDAY)
GROUPS = {
    "one game": lambda: group_of([("Ada", TODAY, 7)]),
    "long": lambda: simulated_group(2, 500),
    "awkward": lambda: simulated_group(AWKWARD, 20, games=("timeguessr",)),
    "crowd": lambda: simulated_group(300, 9, games=("nyt-crossword",)),
    "club": lambda: simulated_group(5, 12, solvers=5, games=()),
    "ties": lambda: group_of([(f"{'W ' * 14}{n}", TODAY - back, 4) for n in range(300) for back in range(9)]),
}


def rows(reply):
    return {row["name"]: row for row in reply.figures["rows"]}


def season(name, first, last, game="wordle", rule="places", points=""):
    """SQL for a season from `first` days ago to `last` days ago."""
    first, last = ((DAY - timedelta(days=back)).toordinal() for back in (first, last))
    return (
        f"INSERT INTO seasons VALUES (1, '{name.lower()}', '{name}', {first}, {last}, '{game}', '{rule}', '{points}');"
    )


def log(name, counts, series="Guardian", completion=False):
    """Crosswords up to today, newest first."""
    return [(name, series, 900 - n, DAY - timedelta(days=n), left, 0, completion) for n, left in enumerate(counts)]


@pytest.mark.parametrize("name", GROUPS)
def test_every_board_draws_within_discords_limits(name):
    group = GROUPS[name]()
    for period, by in [("week", None), ("month", "skill"), *(("all", by) for by in RANKINGS)]:
        reply = answer(group, Leaderboard(period=period, by=by, caller=group.players[-1]))
        assert reply.picture.startswith(b"\x89PNG") and reply.details
        assert len(reply.alt) < 1024 and "@everyone" not in reply.text
        assert group.players[-1].name in rows(reply)
        assert sum(isinstance(control, Choice) for control in reply.controls) <= 4
        json.dumps(reply.figures, allow_nan=False)


@pytest.mark.parametrize("by", RANKINGS)
def test_all_tied_winners_are_named(by):
    games = [
        (name, puzzle, 7 if name == "Cy" and puzzle % 2 else 3 + (name == "Cy") + puzzle % 2)
        for name in ("Ada", "Ben", "Cy")
        for puzzle in LAST_WEEK
    ]
    reply = answer(group_of(games), Leaderboard(period="last-week", by=by))
    assert f"Ada and Ben {'share the title' if by == 'points' else 'tied for first'}" in reply.text
    assert [row["rank"] for row in reply.figures["rows"]] == [1, 1, 3]


@pytest.mark.parametrize("by", RANKINGS)
def test_one_lucky_game_wins_nothing(by):
    games = [(name, TODAY - back, 4 + back % 2) for name in ("Ada", "Ben") for back in range(5)]
    assert answer(group_of([*games, ("Lucky", TODAY, 1)]), Leaderboard(by=by)).figures["leaders"] == ["Ada", "Ben"]


def test_skipping_hard_days_wins_nothing():
    rng, games = np.random.default_rng(0), []
    for back, difficulty in enumerate(rng.normal(0, 0.7, 400)):
        scores = np.clip(np.rint(rng.normal(difficulty + np.array([3.8, 4.2, 4.0]), 0.8)), 1, 7)
        players = ["Ada", "Ben", "Skip"] if difficulty < 0 else ["Ada", "Ben"]
        games += [(name, TODAY - back, score) for name, score in zip(players, scores, strict=False)]
    plain = {name: np.mean([game[2] for game in games if game[0] == name]) for name in ("Ada", "Ben", "Skip")}
    assert min(plain, key=plain.get) == "Skip"
    group = group_of(games)
    assert [answer(group, Leaderboard(by=by)).figures["leaders"] for by in RANKINGS] == [["Ada"]] * len(RANKINGS)


def test_the_average_is_the_plain_one_when_nobody_misses_a_day():
    games = [("Ada", TODAY, 3), ("Ada", TODAY - 1, 7), ("Ben", TODAY, 4), ("Ben", TODAY - 1, 5)]
    reply = answer(group_of(games), Leaderboard(by="average"))
    assert [row["value"] for row in reply.figures["rows"]] == pytest.approx([4.5, 5])
    assert "too close to call" in reply.text and "It takes 2 games" in reply.details


def test_one_question_has_one_answer():
    group = group_of([("Ada", TODAY, 3), ("Ada", TODAY - 1, 4), ("Ben", TODAY, 5), ("Ben", TODAY - 1, 6)])
    skill, average = (answer(group, Leaderboard(by=by)) for by in ("skill", "average"))
    assert skill.figures["p_lead"] == average.figures["p_lead"]
    assert skill.text.splitlines()[1] == average.text.splitlines()[1]
    assert f"{skill.figures['p_lead']:.0%}" in answer(group, Compare(*group.players)).text


def test_a_first_game_is_told_as_it_was(drawn_text):
    reply = answer(group_of([("Ada", TODAY, 3)]), Leaderboard())
    assert "3/6 in 1 game" in reply.text
    assert [text for text in drawn_text if text[0].isdigit() and "." in text] == ["3.00"]


def test_a_long_lead_is_called_clear():
    games = [(name, TODAY - back, low + back % 3) for name, low in (("Ada", 2), ("Ben", 3)) for back in range(80)]
    assert "The lead is clear" in answer(group_of(games), Leaderboard()).text


def test_a_week_is_a_league_table_with_chances_and_real_rises(drawn_text):
    scores = {"Ada": (2, 5, 7), "Ben": (4, 4, 2), "Cy": (3, 3, 4)}
    games = [(name, MONDAY + day, score) for name, week in scores.items() for day, score in enumerate(week)]
    group = group_of([*games, ("Old", MONDAY - 1, 3)])
    reply = answer(group, Leaderboard(period="week", caller=Player.named("Ben")))
    table = [(row["name"], row["value"], row["climb"]) for row in reply.figures["rows"]]
    assert table == [("Cy", 7, 0), ("Ben", 6, 1), ("Ada", 5, -1)]
    assert "**Cy leads this week**: 7 points" in reply.text and "Ben is #2 of 3, up 1" in reply.text
    assert "5 days left" in reply.text and {"Mo", "Tu", "We", "X"} <= set(drawn_text)
    chances = reply.figures["chances"]
    assert chances["Cy"] > chances["Ben"] > chances["Ada"] > 0


def test_a_title_needs_a_real_field():
    alone = [("Ada", puzzle, 3) for puzzle in LAST_WEEK]
    for days, champions in ((0, []), (2, []), (3, ["Ada"])):
        group = group_of([*alone, *(("Ben", puzzle, 4) for puzzle in LAST_WEEK[:days])])
        assert answer(group, Leaderboard(period="last-week")).figures["champions"] == champions
        assert bool(answer(group, Champion("wordle", "last-week")).picture) == bool(champions)


def test_no_chance_is_given_of_a_title_that_is_out_of_reach():
    saturday = NOW + timedelta(days=5 - DAY.weekday())
    group = group_of([("Ada", MONDAY + 5, 3), ("Ben", MONDAY + 5, 4)], now=saturday)
    week, month = (answer(group, Leaderboard(period=period)).text for period in ("week", "month"))
    assert "No title this time" in week and "%" not in week and "Chance to win" in month


def test_no_title_is_given_while_the_last_evening_may_still_be_played():
    games = [(name, puzzle, score) for name, score in (("Ada", 3), ("Ben", 4)) for puzzle in LAST_WEEK]
    just_after = NOW.replace(hour=1) - timedelta(days=DAY.weekday())
    texts = [
        answer(group_of(games, now=just_after, zone=zone), Leaderboard(period="last-week")).text
        for zone in (None, "UTC")
    ]
    assert "Ada leads last week" in texts[0] and "Ada won last week" in texts[1]


def test_crosswords_without_dates_are_on_the_boards_of_all_time():
    group = group_of(solves=[(name, "Azed", n, None, left) for name, left in (("Ada", 0), ("Ben", 2)) for n in (1, 2)])
    leaders = [answer(group, Leaderboard(by=by)).figures["leaders"] for by in RANKINGS]
    assert leaders == [["Ada"]] * 4 + [[]]
    assert all(answer(group, Records(view=view)).picture for view in ("records", "bests"))


def test_overall_adds_up_the_games_and_counts_a_mini_once():
    minis = [result("Ada", "nyt-mini", DAY, 50), result("Ben", "nyt-mini", DAY, 40), result("Cy", "nyt-mini", DAY, 40)]
    games, solves = [("Ada", TODAY, 3), ("Ben", TODAY, 7)], [("Ada", "Guardian", 1, DAY, 2)]
    group = group_of(games, solves, others=[*minis, result("Cy", "waffle", DAY, 0), result("Ada", "waffle", DAY, None)])
    values = {name: row["value"] for name, row in rows(answer(group, Leaderboard("overall"))).items()}
    assert values == {"Ada": 5, "Cy": 4.5, "Ben": 3.5}
    with pytest.raises(InputError, match="no overall board by skill"):
        answer(group, Leaderboard("overall", by="skill"))


def test_a_season_has_its_own_days_game_and_rule():
    games = [("Ada", TODAY - back, 5) for back in range(9)] + [("Ben", TODAY - back, 3) for back in (3, 4, 5, 8)]
    sql = season("Open", 5, 2, rule="golf") + season("Cup", 3, -9, rule="table", points="9 7 5 3 2 1")
    group = group_of(games, sql=sql)
    golf, table = (answer(group, Leaderboard(period=name)) for name in ("open", "CUP"))
    assert "🏆 **Ben won Open**: level par" in golf.text and rows(golf)["Ada"]["value"] == 4
    assert "**Ada leads in Cup**: 8 points" in table.text and "10 days left" in table.text


def test_any_past_month_can_be_asked_for():
    first = WORDLE.calendar.number_on(date(2025, 10, 1))
    group = group_of([(name, first + day, score) for name, score in (("Ada", 3), ("Ben", 4)) for day in range(-3, 40)])
    for period in ("2025-10", "october"):
        assert "Ada won October 2025**: 62 points" in answer(group, Leaderboard(period=period)).text


def test_pages_hold_everyone_once_and_are_clamped():
    group = simulated_group(23, 20)
    replies = [answer(group, Leaderboard(page=page)) for page in (-4, 1, 99)]
    ends = [[button.current for button in reply.controls[:2]] for reply in replies]
    assert ends == [[True, False], [False, False], [False, True]]
    assert sorted(name for reply in replies for name in rows(reply)) == sorted(one.name for one in group.players)


def test_every_control_leads_to_an_answer():
    group = simulated_group(3, 12, games=("wordle", "queens"))
    for question in (Leaderboard(by="skill", caller=group.players[0]), Leaderboard("overall", "last-week")):
        for control in answer(group, question).controls:
            for choice in getattr(control, "choices", [control]):
                assert answer(group, choice.question).text


@pytest.mark.parametrize("by", RANKINGS)
def test_archive_games_stay_off_and_an_empty_board_says_how_to_join(by):
    reply = answer(group_of([("Ada", TODAY, 2, 0, None, True)]), Leaderboard(by=by))
    assert reply.picture is None and "Paste your Wordle" in reply.text and "Archive" in reply.text
    assert "/crossword log" in answer(group_of(), Leaderboard("crossword", "week", by)).text


def test_a_server_without_wordle_is_never_told_to_paste_one():
    group = group_of(others=[result("Ada", "queens", DAY - timedelta(days=30), 50)])
    for game in (None, "overall"):
        assert "Paste your Queens" in answer(group, Leaderboard(game, "week")).text


def crossword_leaders(solves, *rankings, period="all"):
    group = group_of(solves=solves)
    return [answer(group, Leaderboard("crossword", period, by)).figures["leaders"] for by in rankings]


def test_an_easy_paper_wins_the_average_but_not_skill():
    solves = log("Ada", [2, 4] * 20, "Azed") + log("Ben", [1, 2] * 20) + log("Cy", [5, 8] * 20, "Azed")
    assert crossword_leaders(solves + log("Cy", [1, 2] * 20), "skill", "average") == [["Ada"], ["Ben"]]


def test_one_lucky_crossword_does_not_win_and_ties_share():
    solves = log("Ada", [1, 2] * 10) + log("Ben", [1, 2] * 10) + log("Cy", [0])
    assert crossword_leaders(solves, "skill", "wins") == [["Ada", "Ben"]] * 2


def test_only_the_period_counts():
    solves = log("Ada", [0] * 3 + [9] * 30) + log("Ben", [2] * 33)
    assert crossword_leaders(solves, "average", period="week") + crossword_leaders(solves, "average") == [
        ["Ada"],
        ["Ben"],
    ]


def test_completion_shares_count_only_for_streaks():
    solves = log("Ada", [0, 1]) + log("Ben", [0] * 9, "NYT Mini", True)
    assert crossword_leaders(solves, "skill", "points", "streak") == [["Ada"], ["Ada"], ["Ben"]]


def test_tied_leaders_are_level_on_what_the_board_ranks_by():
    scores = {"Ada": [3, 3, 4, 4, 4, 3, 4], "Ben": [3, 3, 0, 4, 4, 3, 0], "Cy": [5, 3, 6, 3, 3, 3, 5]}
    games = [(name, TODAY - n, score) for name, own in scores.items() for n, score in enumerate(own) if score]
    reply = answer(group_of(games), Leaderboard())
    assert reply.figures["leaders"] == ["Ada", "Ben"]
    assert f"level on an estimated {rows(reply)['Ada']['value']:.2f}." in reply.text


def test_a_lead_that_nobody_is_ranked_to_contest_says_so():
    group = group_of([("Ada", TODAY, 5), ("Ada", TODAY - 1, 5), ("Ben", TODAY, 2)])
    assert "Nobody else has played the 2 games that a rank takes." in answer(group, Leaderboard()).text


def test_all_who_share_a_title_are_named():
    names = ["Alexandra Smith", "Bartholomew Jones", "Cleopatra Brown"]
    group = group_of([(name, puzzle, 4) for name in names for puzzle in LAST_WEEK])
    assert all(name in answer(group, Champion("wordle", "last-week")).text for name in names)


def test_a_failure_is_no_personal_best_and_has_no_place(drawn_text):
    group = group_of([(name, TODAY, 7) for name in ("Ada", "Ben")])
    assert "No personal bests yet" in answer(group, Records(view="bests")).text
    assert "1st" not in " ".join([answer(group, Stats(Player.named("Ada"))).text, *drawn_text])
