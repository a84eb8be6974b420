"""Files as people save them, and what is read from them."""

import io
import zipfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from bot.core.claims import Claim
from bot.core.players import Player
from bot.transfers.files import read_file
from bot.transfers.uploads import Upload

NOW = datetime(2026, 6, 28, 12, tzinfo=UTC)
ME, ADA, BEN = Player.user(1, "Me"), Player.named("Ada"), Player.named("Ben")


def wordle(puzzle, score, **more):
    return Claim("wordle", date(2021, 6, 19) + timedelta(days=puzzle), puzzle, score, **more)


def solve(series, number, day, unsolved, **more):
    return Claim("crossword", day, number, unsolved, series=series, **more)


def read(data, name="scores.csv", every_row=False, now=NOW, **options):
    with TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_file(Upload(path, name, ME, **options), now, every_row=every_row)


def results(data, **options):
    return list(read(data, **options))


def scores(data, **options):
    by_name = {}
    for player, claim in read(data, **options):
        by_name.setdefault(player.name, []).append(claim.score)
    return by_name


def zipped(parts, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", packing) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def workbook(**worksheets):
    book = Workbook()
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rewritten(data, change):
    """The workbook with `change` applied to the XML of its worksheets."""
    old = zipfile.ZipFile(io.BytesIO(data))
    return zipped(
        {name: change(old.read(name)) if "worksheets/" in name else old.read(name) for name in old.namelist()}
    )
