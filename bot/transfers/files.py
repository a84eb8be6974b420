"""A file of any kind: what it is, and the results in it."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from zipfile import BadZipFile, ZipFile

import filetype

from analytics.errors import InputError
from bot.games.registry import game_named
from bot.sheets import limits
from bot.sheets.findings import Findings
from bot.sheets.reading import read_sheet
from bot.sheets.text import encoding_of, opened
from bot.sheets.writing import HEADER_LINE
from bot.transfers.chats import is_chat, read_chat
from bot.transfers.uploads import BadRows, Upload

_READ = "I read CSV, TSV and xlsx sheets, WhatsApp's chat exports and Telegram's `result.json`."
_OPENING = 8192
_SIGNATURE = 64
_MOST_TEXTS = 20
_TEXT_KINDS = {
    r'\{\s*["}]|\[\s*[\[{"\]]|\[[\d\s,.]*\]': "This is JSON. The only JSON that I read is the `result.json` that "
    "Telegram Desktop saves for one chat. Save a table as CSV or xlsx.",
    r"<(?:!doctype|html|\?xml|table|head|meta)": "This is a web page or XML. Save a table as CSV or xlsx, and export a "
    "Telegram chat in the JSON format.",
    r"wordle [\d,. ]+ [1-6x]/6\*?\s+[⬛⬜🟨🟩🟦🟧]": "These are pasted shares, which do not say whose they are. "
    "Paste them in Discord, or export the whole chat that they came from.",
    r"%pdf-": f"This is a PDF. {_READ}",
    r"\{\\rtf": f"This is an RTF document. {_READ}",
}
_KINDS = {
    "ods": "an OpenDocument spreadsheet", "odt": "an OpenDocument text", "docx": "a Word document",
    "pptx": "a PowerPoint file", "sqlite": "an SQLite database", "gz": "a gzip archive",
}  # fmt: skip


def read_file(
    upload: Upload, now: datetime, series: Callable[[], Mapping[str, str]] = dict, *, every_row: bool = False
) -> Findings:
    """Every result in the file, or an InputError. `series` gives the server's crossword series, for reading a chat.

    With `every_row`, a player's several rows for one puzzle are all kept, in the file's order.
    """
    name, today = upload.name or upload.path.name, now.astimezone(UTC).date()
    game = game_named(upload.game) if upload.game else None
    data, exported = _content(upload)
    found = Findings(merge=not every_row, bounded=not exported)
    if not data:
        raise InputError("The file is empty, so it has no header row.")
    if data.startswith(b"PK"):
        data = _unzipped(data)
    opening = "\0" if data.startswith(b"PK\x03\x04") else _opening(data)
    if is_chat(opening):
        read_chat(data, opening, today, series(), game, found)
    else:
        _refuse_other_kinds(data, opening.strip().lower())
        read_sheet(data, name, today, upload.owner, game, found)
    found.finish()
    if found.fault_count and not (upload.skip_bad_rows and len(found)):
        raise BadRows(found.faults(), len(found))
    return found


def _content(upload: Upload) -> tuple[bytes, bool]:
    """The file's bytes, and whether it is an export that may pass the limits."""
    with upload.path.open("rb") as file:
        if not upload.path.is_file():
            limits.check_size(len(data := file.read(limits.MAX_BYTES + 1)))  # A pipe does not know its size.
            return data, False
        header = file.readline(_OPENING).removeprefix(codecs.BOM_UTF8)
    if not (exported := upload.any_size and header.strip() == HEADER_LINE.strip().encode()):
        limits.check_size(upload.path.stat().st_size)
    return upload.path.read_bytes(), exported


def _opening(data: bytes) -> str:
    return opened(data, encoding_of(data)).read(_OPENING)


def _unzipped(data: bytes) -> bytes:
    """The chat in a zip. A workbook, or a document that is a zip inside, stays as it is."""
    try:
        archive = ZipFile(io.BytesIO(data))
        if any(name.startswith(("xl/", "word/", "ppt/", "mimetype")) for name in archive.namelist()):
            return data
        limits.check_packing(archive, len(data), "Export the chat without its media.")
        texts = [part for part in archive.infolist() if part.filename.lower().endswith((".txt", ".json"))]
        chats = []
        for part in sorted(texts, key=lambda part: -part.file_size)[:_MOST_TEXTS]:
            with archive.open(part) as file:
                chats += [part] * is_chat(_opening(file.read(_OPENING)))
        if len(chats) != 1:
            holds = f"{len(chats)} chats. Import them one at a time." if chats else f"no chat. Unpack it first. {_READ}"
            raise InputError(f"This is a zip archive that holds {holds}")
        limits.check_size(chats[0].file_size)
        return archive.read(chats[0])
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        if not data.startswith(b"PK\x03\x04"):
            return data
        raise InputError("The file is not a readable xlsx workbook or zip archive. Save it again.") from None


def _refuse_other_kinds(data: bytes, opening: str) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls or a password-protected workbook. Save it as plain xlsx or as CSV.")
    for pattern, advice in _TEXT_KINDS.items():
        if re.match(pattern, opening):
            raise InputError(advice)
    if "\0" not in opening[:_SIGNATURE]:
        return
    kind = filetype.guess(data)
    if not kind:
        raise InputError(f"This is not text in an encoding that I know. {_READ}")
    if kind.extension not in ("xlsx", "zip"):
        called = _KINDS.get(kind.extension) or f"a file of the kind {kind.extension.upper()}"
        raise InputError(
            f"This is {f'a {kind.extension.upper()} picture' if 'image' in kind.mime else called}. {_READ}"
        )
