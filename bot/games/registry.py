"""Every game that is tracked. A simple game is one entry here, and no other file knows of it."""

from dataclasses import replace
from datetime import date

from analytics.errors import InputError
from analytics.scales import Scale
from bot.core.claims import series_key
from bot.core.dates import EARLIEST
from bot.games import symbols
from bot.games.calendars import Calendar
from bot.games.crossword.counts import MAX_CLUES
from bot.games.crossword.lines import read_crosswords
from bot.games.description import Game
from bot.games.grids import Grid, first_green, guess_rows, mixed_rows, squares, tally
from bot.games.shares import Share, any_of
from bot.games.wordle import puzzles
from bot.games.wordle.shares import read_wordles
from bot.games.wordle.squares import GRID

_TIME = Scale("time", 1)
_SIX_TRIES = Scale("steps", 1, 6, can_fail=True)
_SECONDS, _GUESSES, _HINTS, _POINTS = (
    ("second", "seconds"),
    ("guess", "guesses"),
    ("hint", "hints"),
    ("point", "points"),
)
_NEW_YORK, _LOS_ANGELES = "America/New_York", "America/Los_Angeles"
_BY_DATE = Calendar(EARLIEST, None)
_DISTANCES = Grid(squares(".YG"), 5, "(.{5}){1,6}", guess_rows)

# LinkedIn translates the number sign and every word after the number.
_SIGN = r"(?:[#＃№第]|n[ro°º.]{1,3}|[^\W\d]{1,4}\.)"
_AFTER_NUMBER = r"[^\sa-z\d|]{0,3}"
_PINPOINT = rf"Pinpoint {_SIGN}? <number>"
_MATCH = r"(?:\d\u20e3[^\u20e3📌]{1,40})"
_NOTE = r"(?:\((?![\d?]+/)[^()\n]{1,40}\) )"
_DATE = r"(?P<date>[^\W\d]{3,10}\.? \d\d?(?:st|nd|rd|th)?(?:,? \d{4})?|\d\d?\.? [^\W\d]{3,10}(?:,? \d{4})?)(?!\d)"


def _points(highest: int, step: float = 1) -> Scale:
    return Scale("points", 0, highest, higher_is_better=True, step=step)


def _nyt_crossword(key: str, name: str, edition: str, link: str, series: str) -> Game:
    sentence = rf"I solved the (?:\w{{3,6}}day,?)? (?P<date>[\d/]{{8,10}}) New York Times {edition} Crossword in <time>"
    option = r"(?=(?:[^\s&]{1,80}&){0,8}"
    address = (
        rf"nytimes\.com/(?:badges/games|shared/v\d)/{link}(?:-xwd)?\.html\?"
        rf"{option}d=(?P<date>[\d-]{{10}})){option}t=(?P<score>\d{{1,6}})\b)"
    )
    calendar = Calendar(EARLIEST, None, _NEW_YORK, turn_hour=-2, sunday_turn_hour=-6, certain=False)
    read = any_of(Share(sentence, month_first=True), Share(address))
    return Game(key, name, calendar, _TIME, _SECONDS, read, completes=series, cues=("york", "nytimes"))


def _pips(level: str) -> Game:
    calendar = Calendar(date(2025, 8, 18), certain=False)
    read = Share(rf"\bPips # <number> {level} [🟢🟡🔴]? <time>")
    return Game(f"pips-{level.lower()}", f"Pips {level}", calendar, _TIME, _SECONDS, read, cues=("pips",))


def _linkedin(name: str, first_day: date, *, certain: bool = True) -> Game:
    # With no number sign, only the layout tells a share from "Zip 5 10:30".
    unsigned = r"(?!\d{5})(?=[^a-z]{1,12}?(?:[|\n]|\d:\d\d (?:[☀-➿🀀-🫿]|.{0,300}lnkd\.in)))"
    heading = rf"(?<![a-z]){name} (?:{_SIGN} |{unsigned})<number> {_AFTER_NUMBER} (?:\|[^\d\n]{{0,30}} )?<time>"
    read = Share(rf"{heading}(?! [ap]\.?m\b|\?)")
    calendar = Calendar(first_day, zone=_LOS_ANGELES, certain=certain)
    return Game(name.lower().replace(" ", "-"), name, calendar, _TIME, _SECONDS, read)


def _six_tries(name: str, calendar: Calendar, heading: str, grid: Grid) -> Game:
    read = Share(heading, month_first=False)
    return Game(name.lower(), name, calendar, _SIX_TRIES, _GUESSES, read, grid, out_of=6)


def _boards(name: str, count: int, lowest: int, highest: int) -> Game:
    return Game(
        name.lower(),
        name,
        Calendar(date(2022, 1, 25), certain=False),
        Scale("points", lowest, highest, can_fail=True),
        _GUESSES,
        Share(rf"\bDaily {name} #? <number> (?P<grid>(?:(?:\d\u20e3|[🔟🕚🕛🕐🟥]) ){{1,{count}}})"),
        symbols.boards(count),
    )


WORDLE = Game(
    "wordle",
    "Wordle",
    puzzles.CALENDAR,
    _SIX_TRIES,
    _GUESSES,
    read_wordles,
    GRID,
    out_of=6,
    blind_start=True,
    cues=("wordle", "scoredle"),
)
CROSSWORD = Game(
    "crossword",
    "Crossword",
    _BY_DATE,
    Scale("unsolved", 0, MAX_CLUES),
    ("clue unsolved", "clues unsolved"),
    read_crosswords,
    example="Post a line such as `Guardian 29,412: 3 missed`, or use `/crossword log`.",
)
_OTHERS = (
    Game(
        "connections",
        "Connections",
        Calendar(date(2023, 6, 12)),
        Scale("steps", 0, 3, can_fail=True),
        ("mistake", "mistakes"),
        Share(r"(?<![a-z])Connections (?:Puzzle #?|#) <number>"),
        Grid(squares("YGBP"), 4, "(.{4}){4,7}", mixed_rows),
    ),
    Game(
        "strands",
        "Strands",
        Calendar(date(2024, 3, 4), certain=False),
        Scale("count"),
        _HINTS,
        Share(r"(?<![a-z])Strands # <number>", symbols.strands_rows),
        symbols.STRANDS,
    ),
    _nyt_crossword("nyt-mini", "NYT Mini", "Mini", "mini", "NYT Mini"),
    _nyt_crossword("nyt-midi", "NYT Midi", "Midi", "midi", "NYT Midi"),
    _nyt_crossword("nyt-crossword", "NYT Crossword", "(?:Daily)?", "(?:daily|crossword)", "NYT"),
    *map(_pips, ("Easy", "Medium", "Hard")),
    _linkedin("Queens", date(2024, 5, 1)),
    _linkedin("Crossclimb", date(2024, 5, 1), certain=False),
    Game(
        "pinpoint",
        "Pinpoint",
        Calendar(date(2024, 5, 1), zone=_LOS_ANGELES, certain=False),
        Scale("steps", 1, 5, can_fail=True),
        _GUESSES,
        any_of(
            Share(rf"{_PINPOINT} {_AFTER_NUMBER} \|? (?:[🤔📌⬜⬛] ){{0,5}}\(<tries>\)"),
            Share(rf"{_PINPOINT} {_AFTER_NUMBER} \|[^\d\n(]{{0,20}}(?P<score>\d)(?![\d\u20e3:%/])"),
            # With no count in the heading, the web's rows tell: the one with the pin, or five without it.
            Share(rf"{_PINPOINT}[^\d📌]{{0,60}}{_MATCH}{{0,4}}(?P<score>\d)\u20e3[^\u20e3📌\n]{{1,40}}📌"),
            Share(rf"{_PINPOINT}[^\d📌]{{0,60}}(?P<lost>{_MATCH}{{4}}5\u20e3)(?!.{{0,8}}100|.{{0,40}}📌)"),
        ),
        out_of=5,
    ),
    _linkedin("Tango", date(2024, 10, 8)),
    _linkedin("Zip", date(2025, 3, 18)),
    _linkedin("Mini Sudoku", date(2025, 8, 12)),
    _linkedin("Patches", date(2026, 3, 18), certain=False),
    _linkedin("Wend", date(2026, 6, 9), certain=False),
    Game(
        "bandle",
        "Bandle",
        Calendar(date(2022, 8, 18)),
        _SIX_TRIES,
        _GUESSES,
        Share(r"(?<![a-z])Bandle # <number> <tries>"),
        Grid(squares("RYG", W="⬜") | {".": "⬛"}, 6, "(?=.{4,6}$)[.RY]*(GW*)?", first_green),
    ),
    _six_tries(
        "Framed",
        Calendar(date(2022, 3, 12)),
        r"(?<![a-z])Framed # <number>",
        Grid(squares(".RG"), 6, r"(?=.{6}$)R*(G\.*)?", first_green),
    ),
    Game(
        "globle",
        "Globle",
        _BY_DATE,
        Scale("count", 1),
        _GUESSES,
        Share(
            r"🌎(?P<date>[^🌎🌍\n]{6,40})🌍 🔥[^=🌎⬛⬜🟥-🟫]{1,60}(?P<grid>[⬛⬜🟥-🟫\s]{0,600}+)= <points>"
            r"(?![^🌎]{0,80}[#-]capitals)"
        ),
        Grid(squares(".YORG"), 8, "[^G]*G", first_green),
        blind_start=True,
        cues=("🌎",),
    ),
    _six_tries(
        "Worldle",
        Calendar(date(2022, 1, 22)),
        r"(?<![a-z])Worldle # <number> (?:\([\d./-]{8,10}\))? <tries>",
        _DISTANCES,
    ),
    _six_tries("Tradle", Calendar(date(2022, 3, 7)), r"(?<![a-z])Tradle # <number> <tries>", _DISTANCES),
    _six_tries(
        "Flagle",
        Calendar(date(2022, 3, 16), zone="UTC", skipped=(date(2023, 9, 8), 22), certain=False),
        r"#Flagle # <number> (?:\((?P<date>[\d./-]{8,10})\))? <tries>",
        Grid(squares("RG"), 3, ".{6}", lambda rows: tally(rows, R=1) + 1 if tally(rows, G=1) else None),
    ),
    Game(
        "travle",
        "Travle",
        Calendar(date(2022, 12, 15)),
        Scale("count", can_fail=True),
        ("extra guess", "extra guesses"),
        any_of(
            Share(
                rf"#travle # <number> (?:{_NOTE}{{0,4}}\+(?P<score>\d\d?)"
                rf"|(?P<lost>\(\?/\d+\)|{_NOTE}{{1,4}}+(?=[✅🟥-🟫⬛])"
                rf"|{_NOTE}{{0,3}}\([^()\d]{{0,15}}\d\d?\s[^()]{{1,25}}\)))"
            ),
            # The old form counts all the guesses. The extra ones are those that came no closer.
            Share(r"#travle # <number> \(\d\d?/\d\d?\)", ending=lambda rows: tally(rows, O=1, R=1, W=1)),
        ),
        Grid(squares("OR", G="✅", Y="🟩", W="⬛"), 30),
    ),
    Game(
        "timeguessr",
        "TimeGuessr",
        Calendar(date(2023, 6, 2), zone="UTC", turn_hour=7, certain=False),
        _points(50_000),
        _POINTS,
        Share(r"TimeGuessr #(?P<number>\d[,.\s]\d{3}(?!/)|\d{1,5})(?!\d) [—–:-]? <points> / 50\W?000"),
        Grid(squares(".YG"), 6, ".{30}"),
    ),
    Game(
        "maptap",
        "MapTap",
        replace(_BY_DATE, certain=False),
        _points(1000),
        _POINTS,
        Share(rf"MapTap(?:\.gg/?)?[)>\]]{{0,2}} {_DATE}"
              r"(?:[^a-z]|:\d*[a-z]\w{0,30}:){0,120}?Final score:? <points>"),
    ),
    Game(
        "minute-cryptic",
        "Minute Cryptic",
        replace(_BY_DATE, certain=False),
        Scale("count"),
        _HINTS,
        Share(
            rf"Minute Cryptic [—–-] {_DATE}(?s:.{{0,250}}?)(?P<grid>(?:[⚪🟣🟡] ){{3,40}}+|(?=[🏆🤝🏋🏁]))"
            r"[^\"“”🟣]{0,100}?(?<![\d,])(?P<score>\d\d?) hints?\b"
        ),
        Grid({"W": "⚪", "Y": "🟡", "P": "🟣"}, 40),
    ),
    Game(
        "catfishing",
        "Catfishing",
        Calendar(date(2024, 6, 24), certain=False),
        _points(10, 0.5),
        _POINTS,
        Share(r"catfishing (?:\.|dot) net/?[)>\]]{0,2} #? <number> [—–-] (?P<score>\d\d?(?:[.,]5)?)/(?:10|9)\b"),
        Grid({"G": "🐈", "Y": "🥚", "B": "🐟", ".": "⚫"}, 5, ".{10}", lambda rows: tally(rows, G=1, Y=0.5)),
        out_of=10,
    ),
    Game(
        "krillion",
        "Krillion",
        Calendar(date(2026, 7, 16), zone=_NEW_YORK, certain=False),
        _points(700),
        _POINTS,
        Share(r"(?<![a-z])Krillion # <number>(?: [☀-➿🀀-🫿]{1,4} | (?<=\n))(?P<score>\d{1,4})\b(?![:/%])"),
    ),
    Game(
        "waffle",
        "Waffle",
        Calendar(date(2022, 1, 22), zone="UTC", certain=False),
        Scale("steps", 0, 5, higher_is_better=True, can_fail=True),
        ("swap left", "swaps left"),
        Share(r"#waffle<number> <tries>"),
        Grid(
            squares("G", Y="⭐", W="⬜") | {".": "⬛"},
            5,
            ".{25}",
            lambda rows: None if tally(rows, G=1, Y=1) < 21 else tally(rows, Y=1),
        ),
        out_of=5,
    ),
    Game(
        "nerdle",
        "Nerdle",
        Calendar(date(2022, 1, 20), certain=False),
        _SIX_TRIES,
        _GUESSES,
        Share(
            r"(?<![a-z])(?<!\b(?:mini|midi|maxi|quad)\s)(?<!\b(?:micro|speed)\s)(?<!\bbi[\s-])(?<!\bpro\s)"
            r"(?<!instant\s)nerdlegame #? <number> <tries>"
        ),
        Grid(squares(".PG"), 8, "(.{8}){1,6}", guess_rows),
        out_of=6,
        blind_start=True,
        cues=("nerdlegame",),
    ),
    _boards("Quordle", 4, 10, 30),
    _boards("Octordle", 8, 36, 76),
    Game(
        "contexto",
        "Contexto",
        Calendar(date(2022, 9, 19)),
        Scale("count", 1, can_fail=True),
        _GUESSES,
        Share(
            r"I played \S{0,12}contexto\.me\S{0,30} (?:# <number>|(?P<date>\d\d?/\d\d?/\d{4}))"
            r" (?:and got it in <points> guess|(?P<lost>but I gave up))",
            month_first=True,
        ),
        blind_start=True,
    ),
)  # fmt: skip

GAMES: dict[str, Game] = {game.key: game for game in (WORDLE, CROSSWORD, *_OTHERS)}
"""By key, in the order in which they are listed to members."""

_NAMED = {series_key(name): game for game in GAMES.values() for name in (game.key, game.name)}


def game_named(text: str) -> Game:
    """By its key or its name, in any letter case. NYT's puzzles need no `NYT`: `Mini`, `the Midi`."""
    key = series_key(text).removeprefix("the").replace("newyorktimes", "nyt")
    nyt = f"nyt{key.removeprefix('nyt').removesuffix('crossword')}"
    if key and (game := _NAMED.get(key) or _NAMED.get(nyt) or _NAMED.get(f"{nyt}crossword")):
        return game
    raise InputError("That is not a game I track. Pick one of those that the option suggests.")
