import json
import re
import subprocess
import sys
from datetime import date, timedelta
from html.parser import HTMLParser

import numpy as np
import pytest

from bot.cli.pages import demo, report
from bot.cli.pages.report_figures import report_figures
from bot.cli.pages.report_tables import pairs_table
from bot.figures.overviews import overview_of
from bot.games.registry import WORDLE
from bot.replies.dispatch import answer
from bot.replies.questions.players import Compare
from tests.bot.cli.files import write_export, write_sheet
from tests.groups import AWKWARD, TODAY, group_of, result, simulated_group
from tests.shares import share_text


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], set(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        named = dict(attributes)
        self.links |= {named["href"]} if "href" in named else set()
        self.ids |= {f"#{named['id']}"} if "id" in named else set()
        self.text += named.get("alt", "")

    def handle_data(self, data):
        self.text += data


def test_report_gives_json_for_each_file(guesswork, tmp_path):
    log = tmp_path / "Nara.csv"
    log.write_text("date,unsolved\n" + "".join(f"2012-01-{day + 1:02},{day % 5 * (day % 3)}\n" for day in range(30)))
    scores, solves = map(
        json.loads, guesswork("report", write_sheet(tmp_path / "a.csv", "AB"), log, "--json").splitlines()
    )
    assert [(player["name"], player["games"]) for player in scores["players"]] == [("A", 40), ("B", 40)]
    assert scores["pairs"][0]["gap"] < 0 and scores["pairs"][0]["p_a_better"] > 0.9
    assert [(solver["name"], solver["puzzles"]) for solver in solves["crosswords"]] == [("Nara", 30)]


def test_the_json_lists_everyone_and_pairs_the_twenty_most_active():
    group = simulated_group(23, 40)
    figures = json.loads(json.dumps(report_figures(group), allow_nan=False))
    players, results = {player["name"]: player for player in figures["players"]}, group.results(WORDLE)
    assert (len(players), len(figures["pairs"])) == (23, 190)
    assert players[group.players[0].name]["mean"] == pytest.approx(results.of(0).steps.mean())
    paired = {pair[side] for pair in figures["pairs"] for side in "ab"}
    assert min(players[name]["games"] for name in paired) >= max(players[n]["games"] for n in set(players) - paired)
    for pair in figures["pairs"]:
        assert pair["gap"] == pytest.approx(players[pair["a"]]["skill"] - players[pair["b"]]["skill"], abs=1e-5)
        assert pair["low"] < pair["gap"] < pair["high"]
        assert abs(pair["gap"]) < 0.01 or np.sign(pair["gap"]) == np.sign(0.5 - pair["p_a_better"])


def test_the_json_has_each_game_in_its_own_unit_and_direction():
    days = [date(2026, 3, 2) + timedelta(days=day) for day in range(12)]
    scores = {("Ada", "nyt-mini"): 40, ("Ben", "nyt-mini"): 90, ("Ada", "catfishing"): 2, ("Ben", "catfishing"): 8}
    others = [result(who, game, day, score + day.day % 2) for (who, game), score in scores.items() for day in days]
    figures = report_figures(group_of(others=[*others, result("Ada", "queens", days[0], 50)]))
    assert figures["players"] == figures["pairs"] == figures["crosswords"] == []
    assert set(figures["games"]) == {"nyt-mini", "catfishing", "queens"}
    for key, best, skill in (("nyt-mini", "Ada", 40.5), ("catfishing", "Ben", 8.5)):
        (first, second), [pair] = figures["games"][key]["players"], figures["games"][key]["pairs"]
        assert (first["name"], first["points"], second["points"], pair["a"]) == (best, 24, 12, best)
        assert first["skill"] == pytest.approx(skill, rel=0.15) and first["low"] < first["skill"] < first["high"]
        assert pair["p_a_better"] > 0.99 and 0.8 < pair["p_a_wins"] <= 1 - pair["p_draw"]
    assert figures["overall"] == [{"name": "Ada", "points": 37}, {"name": "Ben", "points": 36}]


def test_the_json_draws_nothing(tmp_path):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from bot.cli.main import main; main()"
    command = [sys.executable, "-c", script, "report", write_sheet(tmp_path / "a.csv", "AB"), "--json"]
    figures, loaded = subprocess.check_output(command, text=True).splitlines()
    assert json.loads(figures)["overall"] and not {"matplotlib", "pandas", "jinja2"} & set(loaded.split())


def test_what_was_skipped_is_said_and_the_game_can_be_named(guesswork, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("date,time\n2026-03-02,4:22\n2026-03-03,soon\n2026-03-04,4:00\n2026-03-05,5:10\n")
    assert "--skip-bad-rows" in guesswork("report", log, "--game", "nyt-crossword")
    figures = json.loads(guesswork("report", log, "--game", "nyt-crossword", "--skip-bad-rows", "--json", "--out", "p"))
    assert figures["games"]["nyt-crossword"]["players"][0]["median"] == 262
    assert all(
        "Row 3" in said for said in (guesswork.stderr, figures["notes"][-1], Page(tmp_path / "p/index.html").text)
    )


def test_a_chats_phone_number_is_shown_nowhere(guesswork, tmp_path):
    chat = tmp_path / "WhatsApp Chat with +44 7700 900123.txt"
    chat.write_text(f"20/03/2026, 08:15 - +44 7700 900123: {share_text('wordle', date(2026, 3, 20), 3)}\n", "utf-8")
    printed = guesswork("report", chat, chat, "--json", "--out", "p") + guesswork.stderr
    text = "".join(Page(page).text for page in tmp_path.glob("p/*/index.html"))
    assert "…0123" in text and "7700" not in printed + text


def test_a_chat_of_many_games_has_a_title_and_folds_all_but_the_first(guesswork, tmp_path):
    games = "wordle", "nerdle", "framed", "worldle", "tradle"
    shares = (f"[13.03.26, 09:00:00] Ada:\u00a0{share_text(game, date(2026, 3, 13), 3)}\n" for game in games)
    (tmp_path / "_chat.txt").write_text("".join(shares), encoding="utf-8")
    guesswork("report", tmp_path / "_chat.txt", "--out", tmp_path)
    text = Page(tmp_path / "index.html").text
    assert "Our puzzles" in text and "_chat" not in text and text.count("Open the tables") == 4


def test_names_stay_text_on_a_reports_page(guesswork, tmp_path):
    names = [player.name for player in AWKWARD] + ["<script>alert(1)</script>", "[x](http://a.b) &amp;"]
    guesswork("report", write_sheet(tmp_path / "<i>.csv", names), "--out", "page")
    page = Page(tmp_path / "page" / "index.html")
    assert not {"script", "b", "i"} & set(page.tags) and page.links <= page.ids
    assert all(page.text.replace("\u200b", "").count(name.removeprefix("@")) >= 3 for name in names)


@pytest.mark.parametrize("days", [1, 4, 45])
def test_a_report_gives_its_dates_and_speaks_of_no_today_page_or_command(guesswork, tmp_path, drawn_text, days):
    answers = dict(zip(range(TODAY, 0, -1), ["crane", "mummy", "train", "eerie", "baker"] * 9, strict=False))
    group = simulated_group(12, days, with_grids=True, solvers=2, answers=answers, games=("wordle", "nyt-mini"))
    guesswork("report", write_export(tmp_path / "old.csv", group), "--out", "page")
    page, last = Page(tmp_path / "page" / "index.html"), WORDLE.calendar.day_of(TODAY)
    assert f"{last.day} {last:%b %Y}." in page.text and page.links <= page.ids
    assert {f"#player-{at}" for at in range(len(group.players))} <= page.links
    unwanted = r"today|tomorrow|yesterday|this (?:week|month|server)|page \d|[\s`]/[a-z]{3}"
    assert not re.findall(unwanted, " ".join([page.text, *drawn_text]).lower())


def test_the_table_of_pairs_agrees_with_each_head_to_head():
    group = simulated_group(4, 30)
    found = overview_of(group, WORDLE)
    for one, (_, row) in zip(found.order, pairs_table(group, found, 10), strict=True):
        for other, cell in zip(found.order, row, strict=True):
            if one != other:
                figures = answer(group, Compare(group.players[one], group.players[other])).figures
                assert cell.record == "{won}–{lost}".format(**figures["record"])
                assert float(cell.chance.strip("<>%")) == pytest.approx(100 * figures["p_a_better"], abs=1)


def test_a_large_group_keeps_everyone_but_limits_pictures_and_pairs(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_PAIRS", 45)
    monkeypatch.setattr(report, "PICTURED_PLAYERS", 2)
    page = Page(report.write_report(simulated_group(40, 9), "Large", [], tmp_path))
    assert page.tags.count("article") == 40 and page.tags.count("img") <= 6
    assert "These are the 10 of 40 players" in page.text


@pytest.mark.parametrize(
    "sheet",
    [
        "player,puzzle,score,archive\nAda,300,4,1\nBen,300,3,1",
        "player,puzzle,score,archive\nAda,300,X,0\nBen,300,X,0\nCy,300,2,1",
        "player,crossword,puzzle,unsolved\nAda,Times,1,0\nBen,Guardian,2,3",
        "player,date,crossword,unsolved,completion\nAda,2026-03-02,NYT Mini,0,1",
    ],
)
def test_the_barest_files_get_a_page(guesswork, tmp_path, sheet):
    (tmp_path / "a.csv").write_text(sheet)
    assert json.loads(guesswork("report", "a.csv", "--json", "--out", "p"))["file"] == "a.csv"
    page = Page(tmp_path / "p" / "index.html")
    assert "Ada" in page.text and page.links <= page.ids and not re.search(r"\bnan\b", page.text)


def test_the_demo_introduces_itself_and_draws_every_answer(guesswork, tmp_path, drawn_text):
    guesswork("demo", "--out", "page")
    page = Page(tmp_path / "page" / "index.html")
    assert "Simulated data" in page.text and "||" not in page.text and "-#" not in page.text
    order = ["A Discord bot", "guesswork run", "Recorded:", "The daily recap", "/leaderboard", "/luck", "/compare"]
    assert sorted(order, key=page.text.index) == order
    assert page.tags.count("img") == page.tags.count("article") - page.text.count("Recorded:") > 20
    today = demo.puzzle_at(demo.NOW, demo.UTC)
    assert demo.Season(today).words[today] not in " ".join([page.text, *drawn_text]).lower()
