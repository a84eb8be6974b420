"""Bytes into text."""

import io
import re

import chardet

_SAMPLE = 100_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
"""What spreadsheets and phones save. Left to choose among all, a detector misreads the names in a short file."""


def encoding_of(data: bytes) -> str:
    """Judged from just before the first letter that is not ASCII, which may come on the last row."""
    start = max(found.start() - 1, 0) if (found := re.search(rb"[^\0-\x7f]", data)) else 0
    return chardet.detect(data[start : start + _SAMPLE], include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def opened(data: bytes, encoding: str, newline: str | None = "") -> io.TextIOWrapper:
    """Decodes as it is read, since one emoji makes a whole file's text four times its size."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline=newline)
