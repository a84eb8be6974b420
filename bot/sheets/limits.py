"""How large a file may be."""

from zipfile import ZipFile

from analytics.errors import InputError

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 1_100_000
MAX_ROW_LENGTH = 2_000_000
MAX_CELLS = 30_000_000
MAX_RESULTS = 1_000_000
MAX_MESSAGES = 1_000_000
MAX_LINES = 5_000_000
MAX_PLAYERS = 10_000
MAX_SERIES = 10_000
MAX_NAME_LENGTH = 100
UPLOAD_BYTES = 9_000_000
"""What the bot may send: under Discord's 10 MiB a file."""

_ANY_PACKING_BYTES = 5_000_000
_MOST_PACKING = 100
"""Real worksheets and chats pack about tenfold."""


class TooLarge(InputError):
    """Ends the reading of a file, where any other InputError is the fault of one row."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge(f"The file is larger than {MAX_BYTES // 10**6} MB. Split it into smaller files.")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TooLarge(f"The file has more than {limit:,} {things}. Split it into smaller files.")


def check_packing(archive: ZipFile, size: int, advice: str) -> None:
    """`size` is that of the archive itself. A zip never yields more of a part than it declares."""
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > min(MAX_UNPACKED_BYTES, max(_ANY_PACKING_BYTES, _MOST_PACKING * size)):
        raise TooLarge(f"The file unpacks to {unpacked // 10**6:,} MB, which is too much. {advice}")
