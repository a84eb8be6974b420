from datetime import UTC, date, datetime, time, timedelta

import pytest

from bot.games.registry import GAMES
from bot.games.shares import BAD_GRID
from bot.reading.messages import read_message
from tests.shares import share_text

DAY = date(2026, 9, 9)
SHARED = [game for game in GAMES.values() if not game.has_series]
WON = "🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪"
MISSES = "\n".join(f"{guess}️⃣ | {guess}9% match" for guess in range(1, 5))


def read(text, day=DAY, hour=15, **options):
    return read_message(text, datetime.combine(day, time(hour), UTC), UTC, {}, **options)


def results(text, day=DAY):
    reading = read(text, day)
    assert not reading.problems
    return [(claim.game, claim.day, claim.score) for claim in reading.claims]


def some_scores(game):
    scale = game.scale
    highest = min(scale.highest, 3725 if scale.kind == "time" else 11 if scale.kind == "count" else scale.highest)
    return [scale.lowest, scale.lowest + scale.step, highest] + [None] * scale.can_fail


def test_the_registry_has_every_game():
    assert len(GAMES) == 35


@pytest.mark.parametrize("game", SHARED, ids=lambda game: game.key)
def test_every_game_however_it_is_pasted(game):
    for score in some_scores(game):
        share = share_text(game.key, DAY, score)
        (claim,) = read(share).claims
        assert (claim.game, claim.day, claim.score, claim.archive) == (game.key, DAY, score, False)
        assert (claim.grid is not None) == (game.grid is not None)
        assert not claim.grid or game.read_grid(claim.grid, score) == claim.grid
        for text in (
            f"ugh, 2 hours of sleep\n{share}\nhow did you all do?",
            f"phew {share} so close",
            share.replace("\n", "\r\n"),
            " ".join(share.split()),
            f"||{share}||",
            f"**{share}**",
            f"{share}\n{share}",
        ):
            assert read(text) == read(share), text
        assert not read("\n".join(f"> {line}" for line in share.split("\n")))


@pytest.mark.parametrize("joint", ["\n", "\n\n", " "])
@pytest.mark.parametrize("order", [1, -1])
def test_every_game_in_one_message(joint, order):
    shares = [share_text(game.key, DAY, some_scores(game)[1]).replace("\n", joint[0]) for game in SHARED]
    reading = read(joint.join(shares[::order]))
    assert (reading.claims, reading.problems) == (tuple(read(share).claims[0] for share in shares), ())


@pytest.mark.parametrize("game", SHARED, ids=lambda game: game.key)
def test_late_posts_are_archive_plays_and_far_early_ones_are_refused(game):
    share = share_text(game.key, DAY, some_scores(game)[1])
    assert [read(share, DAY + timedelta(days=late)).claims[0].archive for late in (7, 8, 200)] == [False, True, True]
    if game.key != "maptap":  # which has no year, and so is last year's
        assert "had not begun" in read(share, DAY - timedelta(days=4)).problems[0]
        assert not read(share, DAY - timedelta(days=4), off={game.key})


@pytest.mark.parametrize(
    ("key", "day", "score", "text"),
    [
        ("connections", "2026-04-16", 0, f"Connections \nPuzzle #1,040\n{WON}\n\n🟪 last again"),
        ("connections", "2026-04-16", 0, f"Connections\nPuzzle #1040\n{WON[:-1]}"),
        ("connections", "2026-04-16", None, "Connections\nPuzzle #1040\n" + "🟨🟩🟨🟨\n" * 4 + "Skill 61/99"),
        ("connections", "2026-04-16", 1,
         "Connections\nPuzzle #1040\n" + ":green_square:" * 3 + f":blue_square:\n{WON}"),
        ("strands", "2026-06-01", 2, 'Strands #820\n"Bright 💡 ideas"\n🔵💡💡🔵\n🔵🟡🔵\n😅'),
        ("strands", "2026-06-01", 1, "Strands #820 “A \"B\" 💡” 🔵🔵💡🔵 🔵🟡🔵"),
        ("strands", "2026-06-01", 1, "Strands #820\n“Boo”\n🎃🕯️🎃🎃\n👻🎃"),
        ("strands", "2026-06-01", 2, "Strands #820\n“Snow”\n⛄🎁⛄🎁\n⛄🇨🇦⛄\n😅"),
        ("nyt-mini", "2026-04-09", 53, "I solved the 4/9/2026 New York Times Mini Crossword in 0:53!"),
        ("nyt-mini", "2026-04-09", 53, "<https://www.nytimes.com/badges/games/mini.html?t=53&d=2026-04-09&c=a_b>"),
        ("nyt-mini", "2026-04-09", 53,
         "Mini: done! I solved the 4/9/2026 New York Times Mini Crossword in 0:53!\n"
         "https://www.nytimes.com/shared/v2/mini-xwd.html?d=2026-04-09&t=53&c=0a"),
        ("nyt-midi", "2026-09-09", 61, "https://www.nytimes.com/shared/v2/midi-xwd.html?d=2026-09-09&t=61"),
        ("nyt-crossword", "2024-03-02", 8499,
         "I solved the Sunday 3/02/2024 New York Times Daily Crossword in 2:21:39!"),
        ("pips-medium", "2026-04-14", 129, "Pips #240 Medium 🟡\n\n2:09 🍪"),
        *(("tango", "2026-04-20", 47, f"Tango {sign}560 | 0:47 senza errori") for sign in
          ("#", "n. ", "Nr. ", "no. ", "n.º ", "n° ", "N.º\xa0", "第", "")),
        ("tango", "2026-04-20", 47, "Tango 第 560 期 | 0:47と完璧"),
        ("zip", "2026-04-20", 14, "Zip 399\n0:14 🏁\nFaster than Sam Roe's 1:49."),
        ("zip", "2026-04-20", 14, "Zip 399 0:14 sans faute lnkd.in/zip."),
        *(("queens", "2027-01-25", 50, f"Queens #1{mark}000 | 0:50") for mark in ("", ",", ".", " ", "\u202f")),
        ("crossclimb", "2027-01-25", 50, "CrossClimb Nr. 1.000\n00:50 🪜"),
        ("pinpoint", "2026-04-20", 2, "Pinpoint #720 | 2 guesses\n1️⃣ | 9% match\n2️⃣ | 100% match 📌"),
        ("pinpoint", "2027-01-25", 4, "Pinpoint n.º 1.000 | 4 intentos\n4️⃣ | 100 % de coincidencia 📌"),
        ("pinpoint", "2026-04-20", None, f"Pinpoint #720\n{MISSES}\n5️⃣ | 60% match\nlnkd.in/pinpoint."),
        ("pinpoint", "2026-04-20", None, f"Pinpoint #720 | {MISSES} 5️⃣ | 60% match".replace("\n", " ")),
        ("pinpoint", "2026-04-20", 5, f"Pinpoint #720\n{MISSES}\n5️⃣ | 100% match 📌"),
        ("bandle", "2026-04-08", 3, "Bandle #1330 3/5\n⬛🟨🟩⬜⬜\nFound: 18/22 (81.8%)\n#Bandle #Heardle #Wordle"),
        ("bandle", "2026-04-08", None, "Bandle #1330 x/4\n⬛🟥🟥🟨"),
        ("connections", "2026-04-16", 1,
         "Connections\nPuzzle #1040\n🟩🟩🟪🟩 oops ||fish||\n🟩🟩🟩🟩\n🟦🟦🟦🟦 ha\n🟨🟨🟨🟨\n🟪🟪🟪🟪"),
        ("strands", "2026-06-01", 1, "Strands #820\n“Limb”\n🔵🔵🟡🔵\n🔵🔵🔵🔵 then I got stuck\n💡🔵"),
        ("framed", "2026-04-09", 1, "#Framed #1490\n🎥 🟩 ⬛ ⬛ ⬛ ⬛ ⬛"),
        ("framed", "2026-04-09", 2, "Framed #1490\n🎥 🟥 🟩 ⬛ ⬛ ⬛ ⬛"),
        *(("globle", "2026-04-09", 5, f"🌎 {day} 🌍\n🔥 3 | Intentos: 7,4\n🟨🟧🟥🟥🟩 = 5") for day in
          ("Apr 9, 2026", "9 de abr. de 2026", "9 avr. 2026", "9 kwi 2026", "09.04.2026", "2026. ápr. 9.")),
        ("worldle", "2022-02-01", 2, "#Worldle #11 2/6\n🟩🟩🟩🟨⬛➡️\n🟩🟩🟩🟩🟩🎉"),
        ("worldle", "2026-04-09", None, "#Worldle #1539 (09.04.2026) 🛟/6 (96%)"),
        ("tradle", "2026-04-09", None, "#Tradle #1495 X/6"),
        ("flagle", "2026-04-09", 3, "#Flagle #1508 3/6"),
        ("flagle", "2023-09-07", 3, "#Flagle #541 3/6"),
        ("flagle", "2023-09-08", 3, "#Flagle #564 3/6"),
        ("flagle", "2023-07-04", 3, "#Flagle #498 (04.07.2023) 3/6"),
        ("travle", "2026-04-09", 1, "#travle #1212 +1 (1 hint)\n✅🟧✅✅"),
        ("travle", "2026-04-09", 1, "#travle #1212 (hard mode) +1"),
        ("travle", "2026-04-09", None, "#travle #1212 (2 away)"),
        ("travle", "2026-04-09", None, "#travle #1212 (noch 2 entfernt)"),
        ("travle", "2026-04-09", None, "#travle #1212 (1 pista) (a 2 países)\n🟥🟧✅"),
        ("travle", "2023-10-10", None, "#travle #300 (?/11) (2 away)"),
        ("travle", "2023-10-10", 2, "#travle #300 (5/8)\n✅🟧🟩🟥✅"),
        ("timeguessr", "2026-04-09", 36204, "TimeGuessr #1043 — 36.204/50.000"),
        ("timeguessr", "2026-04-09", 36204, "TimeGuessr #1 043 36 204/50 000"),
        ("timeguessr", "2023-06-06", 900, "TimeGuessr #5 900/50,000"),
        ("maptap", "2026-04-09", 1000, "[www.maptap.gg](<https://www.maptap.gg/>) April 9\n100🎯\nFinal score: 1,000"),
        ("maptap", "2026-04-09", 823, "MapTap 9 April\n97:fire: 88🎉\nFinal score: 823"),
        ("minute-cryptic", "2026-04-09", 1,
         'Minute Cryptic - 9 April, 2026\n"Drops 2 hints" (6)\n⚪️🟣🟣🟣\n🤝 1 hint – matched the par (51,300 solvers)'),
        ("catfishing", "2026-04-09", 4.5, "catfishing dot net\n655 - 4.5/9\n🎃🎃🎃🎃🦇"),
        ("krillion", "2026-10-18", 275, "Krillion #95 🦐\n275"),
        ("waffle", "2026-04-09", 0, "#waffle1539 0/5"),
        ("nerdle", "2026-04-09", 4, "nerdlegame 1541 4/6"),
        ("quordle", "2026-04-09", None, "🙂 Daily Quordle 1536\n4️⃣7️⃣\n🟥5️⃣\n⬜🟥⬜🟨⬜"),
        ("octordle", "2026-04-09", 65, "Daily Octordle #1536\n5️⃣🕚\n3️⃣8️⃣\n🔟6️⃣\n🕐9️⃣"),
        ("contexto", "2026-09-04", 44, "I played contexto.me 09/04/2026 and got it in 44 guesses and 2 hints."),
        ("contexto", "2025-03-06", None, "I played contexto.me #900 but I gave up in 61 guesses."),
    ],
)  # fmt: skip
def test_forms_and_traps(key, day, score, text):
    day = date.fromisoformat(day)
    assert results(text, day) == [(key, day, score)]


@pytest.mark.parametrize(
    "text",
    [
        f"Connections: Sports Edition\nPuzzle #212\n{WON}",
        f"Connections 3x3\n{WON}",
        "Connections #1040 was brutal",
        "Bonus Strands\n“Extra”\n🔵🔵🟡🔵\n🔵🔵",
        "Strands #820 😅😅😅😅🎉",
        "https://www.nytimes.com/badges/games/v1/bee.html?d=2026-04-09&l=abcdefg&p=97&r=Amazing&t=5",
        "Zip 5 10:30",
        "Zip 90210\n10:30 works",
        "Queens #500 | anyone beat 0:45?",
        "Mini Queens #12 | 0:20",
        f"Harry Potter Connections #12\n{WON}",
        f"Custom Connections\nPuzzle #4000\n{WON}",
        "Tango 2 | 7:30 pm",
        "anyone done Queens #500? meet at 10:30",
        "Framed - One Frame Challenge #490\n🎥 🟥 🟩 ⬛ ⬛ ⬛ ⬛",
        "🌎 Apr 9, 2026 🌍\n🔥 3 | Avg. Guesses: 7.4\n🟨🟩 = 2\n\nhttps://globle-capitals.com\n#globle #capitals",
        "🌎 Apr 9, 2026 🌍\n🔥 0 | Avg. Guesses: --\n-- = --\n#globle",
        "I guessed today's Globle in 5 tries",
        "#travle_usa #700 +1\n✅🟧✅",
        "#travle_challenge #70 (2 away)",
        "#travle #1212 (tough one)",
        "TimeGuessr 36,204/50,000",
        "MapTap Challenge Round - Apr 12\nwww.maptap.gg/challenge\n89🎉\nFinal score: 914",
        "www.maptap.gg/m/rivers April 9\n97🔥\nFinal score: 823",
        "Minute Cryptic Mini Crossword - 9 April, 2026\n🟣🟣🟣\n🏆 1 hints",
        "Krillion ⟲ #45 🦐\n275",
        "Krillion #45 - 3 were unfair",
        "#deluxewaffle150 3/5",
        *(f"{mode} nerdlegame 1541 4/6" for mode in ("mini", "micro", "maxi", "speed", "Instant")),
        "Daily Sequence Quordle 1536\n4️⃣7️⃣\n8️⃣9️⃣",
        "Daily Rescue Octordle #900\n5️⃣🕚\n3️⃣8️⃣\n🔟6️⃣\n🕐9️⃣",
        "Costcodle #932 2/6\n⬇️🟨\n✅",
        "I solved the daily #CluesBySam, Apr 9th 2026 (Tricky), in 04:27",
        "Le Mot (@WordleFR) #1551 💀/6",
        "Wordle auf Deutsch 130 4/6",
        "joguei term.ooo #1558 3/6 🔥 2",
        "Par🇮🇹le 1557 5/6",
        "La palabra del día #1554 4/6",
    ],
)
def test_side_modes_imitators_and_chat_get_nothing(text):
    assert not read(text)


@pytest.mark.parametrize("joint", ["\n", " "])
def test_an_archive_line_marks_only_the_share_under_it(joint):
    text = f"Archive September 8, 2026\nConnections Puzzle #1185\n{WON}\nConnections\nPuzzle #1186\n{WON}"
    assert [claim.archive for claim in read(text.replace("\n", joint)).claims] == [True, False]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("#Tradle #1495 2/6\n🟩🟩🟨⬜⬜\n🟩🟩🟨⬜⬜\n🟩🟩🟩🟩🟩", BAD_GRID),
        ("#Tradle #1495 7/6", "from 1 to 6 guesses"),
        ("TimeGuessr #1043 56,204/50,000", "from 0 to 50,000 points"),
        ("Connections\nPuzzle #1040\n🟨🟨🟨🟨\n🟩🟩🟩🟦", "not a whole game"),
        ("Queens #500 | 0:50\nQueens #500 | 0:41", "two scores for Queens 500"),
        ("Queens #999,999,999 | 0:50", "had not begun"),
    ],
)
def test_refusals_give_their_reason(text, reason):
    reading = read(text)
    assert not reading.claims
    assert reason in reading.problems[0]


def test_a_share_without_its_grid_does_not_take_the_next_games():
    tradle = read("#Tradle #1495 2/6\nWordle 1,900 2/6\n⬜🟨⬜⬜⬜\n🟩🟩🟩🟩🟩").claims[1]
    assert (tradle.game, tradle.grid) == ("tradle", None)


def test_only_a_certain_calendar_refuses_the_next_days_puzzle():
    tomorrow = DAY + timedelta(days=1)
    for key, accepted in {
        "queens": False,
        "wend": True,
        "timeguessr": True,
        "nyt-mini": True,
        "krillion": True,
    }.items():
        assert bool(read(share_text(key, tomorrow, 60), hour=8).claims) == accepted


def test_a_date_without_a_year_is_the_latest_that_can_have_begun():
    new_year = date(2027, 1, 1)
    assert results(share_text("maptap", new_year, 800), date(2026, 12, 31)) == [("maptap", new_year, 800)]
    assert results(share_text("maptap", date(2026, 12, 31), 800), new_year) == [("maptap", date(2026, 12, 31), 800)]
