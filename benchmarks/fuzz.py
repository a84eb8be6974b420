"""Mutated input for the readers: python -m benchmarks.fuzz shares|sheets|chats|pictures [SECONDS [SEED]]

A finding is any error but a refusal, a result that contradicts itself, or a slow read. Seconds are of CPU time.
"""

import io
import random
import re
import sys
import time
import traceback
import warnings
import zipfile
from contextlib import suppress
from datetime import date

import numpy as np
from openpyxl import Workbook
from PIL import ImageDraw

from analytics.errors import InputError
from analytics.study.checks import check
from benchmarks.parser import CHAT, KNOWN, NOW, SHARES
from bot.cli.study.table import read_table
from bot.games.registry import GAMES
from bot.reading.app_pictures.decoding import read_picture
from bot.reading.messages import read_message
from bot.reading.official import read_recap
from bot.sheets.writing import lines
from tests.files import read, zipped
from tests.groups import random_grid
from tests.loopback import app_pictures

MESSAGES = [
    *SHARES,
    "Wordle 1,927 2/6\n⬛🟨⬛⬛⬛ ||MEDIC||\n🟩🟩🟩🟩🟩 ||FLUKE||",
    "Scoredle 2/6\n:mgrey::eyellow::dgrey::igrey::cgrey:\n🟩🟩🟩🟩🟩",
    "Solved Guardian 30,010 in 1h 5m ||lovely||, Times ✅",
    "Archive June 1, 2024\n**Wordle #1.078 X/6***",
    "Guardian 29,412: 3 missed. Times cryptic 27/30",
    "Everyman 4,050 finished with two wrong and 1 blank out of 28 yesterday",
    "2 unsolved in the Hindu crossword of 3 June 2026",
    "DNF on Friday's Times",
    "I solved the Sunday 3/02/2024 New York Times Daily Crossword in 2:21:39!",
    "https://www.nytimes.com/badges/games/mini.html?d=2024-09-29&t=38",
    "**Your group is on an 18 day streak!** 🔥 Here are yesterday's results:\n👑 2/6: <@111> @Ada\nX/6: @Ben S <@2>",
    *CHAT[:4],
]
SHEETS = [
    "player,name,puzzle,score,hard,grid,word\n123456789012345678,Ada,1000,2,yes,.Y.../GGGGG,crane\nBen,,1001,X,,,\n",
    "League\nDate;Ada;Ben;Total\n13/03/2024;3;4/6*;7\n14/03/2024;X;;7\n",
    "date\tunsolved\tcrossword\tclues\n2016-02-29\t2\tTimes 26,000\t30\n1 Mar 2016\t0\t\t\n",
    "Date,Player,Game,Score,Time\n2026-03-13,Ada,Wordle,4,\n2026-03-13,Ada,Connections,0,\n2026-03-13,Ben,Mini,,0:48\n",
    "puzzle,word,guesses,won\n515,baker,crate shear amber baker,yes\n516,there,slate there,yes\n",
    "Player,2026-03-13,2026-03-14,Max\nAda,4,3,4\nBen,,X,X\nPlayer,1730,1731\nCy,2,5\n",
    "puzzle,Ada,Ben,Min,Day,Strands\n1728,3,4,3,5,0\nApril,Ben,Ada\n1750,2,5\n",
    'Author,Date,Content\nAda,2026-03-13,"Wordle 1728 2/6\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"\n'
    "Ben,2026-03-13,Guardian 29412: 2 missed\n",
    "date,puzzle,word,n_reported,n_hard,p1,p2,p3,p4,p5,p6,pX\n"
    + "".join(f"2022-01-{day:02},{195 + day},slump,806{day},1362,1,3,23,39,24,9,1\n" for day in range(1, 14)),
]
CHATS = [
    "".join(
        f"{stamp}{who}: {text}\n" for who, text in zip(["Ada", "+44 7700 900123"] * 9, MESSAGES[-16:], strict=False)
    )
    for stamp in ("9/10/26, 7:29\u202fPM - ", "\u200e[28.09.26, 11:34:11] ")
] + [
    '{"name": "Us", "messages": [{"type": "message", "date": "2026-06-09T08:00:00", "date_unixtime": "1780992000", '
    '"from": "Ada", "from_id": "user1", "text": ["Wordle 1,816 ", {"type": "bold", "text": "2/6"}]}]}'
]
PIECES = [
    *"0179,.;:/\\-+*|_~`'\"<>@#=%\t\n\r \x00\u200b\u202e\ufe0f²½٣①İıſK🟩🟨⬛🟪",
    *("9" * 20, "9" * 5000, "0001-01-01", "9999-12-31", "31/02", "1e400", "nan", "-1", "yesterday", "friday's", "7/6"),
]


def mutated(rng, text, others):
    for _ in range(rng.choice([1, 1, 2, 3, 6])):
        start, other = rng.randrange(len(text) + 1), rng.choice(others)
        cut = rng.randrange(len(other))
        piece = rng.choice(["", rng.choice(PIECES), other[cut : cut + rng.randrange(30)], chr(rng.randrange(0xD000))])
        text = text[:start] + piece * rng.choice([1] * 9 + [40]) + text[start + rng.choice([0, 0, 1, 1, 4]) :]
    return text


def workbook_parts():
    book, file = Workbook(), io.BytesIO()
    for row in (["date", "Ada", "Ben"], [date(2024, 3, 13), 3, "X"], [date(2024, 3, 14), 4.0, "=1+1"]):
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def sheet(rng, parts):
    if rng.random() < 0.95:
        return mutated(rng, rng.choice(SHEETS), SHEETS).encode()
    spoilt = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 9])
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, mutated(rng, text, [text]) if name == spoilt else text)
    return file.getvalue()[: rng.choice([None] * 9 + [rng.randrange(5000)])]


def chat(rng):
    data = mutated(rng, rng.choice(CHATS), CHATS).encode()
    if rng.random() < 0.8:
        return data
    packed = bytearray(zipped({"_chat.txt": data}))
    packed[rng.randrange(len(packed))] = rng.randrange(256)
    return bytes(packed)


def try_message(text):
    for claim in read_message(text, NOW, NOW.tzinfo, KNOWN).claims:
        game = GAMES[claim.game]
        assert claim.day <= game.calendar.newest_possible(NOW) or game.has_series
        assert game.read_score(game.mark(claim.score)) == claim.score
        assert not claim.grid or game.read_grid(claim.grid, claim.score) == claim.grid
        assert not claim.clues or claim.score <= claim.clues
    for entry in recap.entries if (recap := read_recap(text)) else ():
        assert entry.score in (None, *range(1, 7)) and (entry.player.user_id or 0) < 2**63


def try_sheet(data):
    with suppress(InputError):
        check(read_table(data).days)
    try:
        found = read(data, now=NOW, skip_bad_rows=True)
    except InputError:
        return
    if len(found):
        back = read("".join(lines(found, found.words)), now=NOW)
        assert {(who.key, claim) for who, claim in found} == {(who.key, claim) for who, claim in back}


def picture(rng, _):
    """One of the app's pictures, painted over, cropped, scaled or damaged."""
    numbers = np.random.default_rng(rng.getrandbits(32))
    grids = [random_grid(numbers, rng.randint(1, 7)) for _ in range(rng.randint(1, 9))]
    image = app_pictures.draw(rng.randint(1000, 2999), grids)
    colours = ["#538d4e", "#b59f3b", "#3a3a3c", "#151515", "#121213", "white"]
    for _ in range(rng.choice([0, 1, 3, 40])):
        x, y, side = rng.randrange(512), rng.randrange(280), rng.choice([0, 7, 11, 14, 22, 200])
        ImageDraw.Draw(image).rectangle((x, y, x + side, y + rng.choice([0, side])), rng.choice(colours))
    if rng.random() < 0.2:
        image = image.crop((rng.randrange(256), rng.randrange(140), rng.randint(257, 600), rng.randint(141, 300)))
    if rng.random() < 0.2:
        image = image.resize((rng.randint(1, 1100), rng.randint(1, 900)), rng.choice([0, 1]))
    data = bytearray(app_pictures.png(image.convert(rng.choice(["RGB"] * 6 + ["RGBA", "P", "L", "1"]))))
    for _ in range(rng.choice([0, 0, 0, 1, 5])):
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data[: rng.choice([None, None, None, rng.randrange(len(data))])])


def try_picture(data):
    found = read_picture(data, range(1999, 2003))
    assert all(re.fullmatch(r"([.YG]{5}(/[.YG]{5}){0,5})?", grid) and "GGGGG/" not in grid for grid in found.grids)


KINDS = {
    "shares": (lambda rng, _: mutated(rng, rng.choice(MESSAGES), MESSAGES)[:4000], try_message, 0.1),
    "sheets": (sheet, try_sheet, 2),
    "chats": (lambda rng, _: chat(rng), try_sheet, 2),
    "pictures": (picture, try_picture, 0.5),
}
"""How to make an input, how to try it, and the seconds that it may take."""


def main(kind, seconds=600, seed=0):
    rng, parts, end = random.Random(seed), workbook_parts(), time.process_time() + float(seconds)
    (make, attempt, most), tried, findings = KINDS[kind], 0, set()
    warnings.simplefilter("error")
    while time.process_time() < end:
        given = make(rng, parts)
        tried, start = tried + 1, time.process_time()
        try:
            attempt(given)
            assert time.process_time() - start < most, "slow"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (place.filename, place.lineno) not in findings:
                findings.add((place.filename, place.lineno))
                print(f"{error!r:.200} at {place.name}:{place.lineno} from {given!r:.700}", flush=True)
    print(f"{tried:,} inputs, {len(findings)} kinds of finding")
    return len(findings)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
