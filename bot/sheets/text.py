"""Bytes into text."""

import io

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
"""What spreadsheets and phones save. Left to choose among all, a detector misreads the names in a short file."""


def encoding_of(data: bytes) -> str:
    """Judged on the whole file, since the first accent may come on the last row."""
    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"


def opened(data: bytes, encoding: str, newline: str | None = "") -> io.TextIOWrapper:
    """Decodes as it is read, since one emoji makes a whole file's text four times its size."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline=newline)
