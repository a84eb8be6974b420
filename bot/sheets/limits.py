"""How large a sheet may be."""

from analytics.errors import InputError

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 1_100_000
MAX_CELLS = 30_000_000
MAX_RESULTS = 1_000_000
MAX_PLAYERS = 10_000
MAX_SERIES = 10_000
MAX_NAME_LENGTH = 100


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES // 10**6} MB. Split it into smaller files.")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"The file has more than {limit:,} {things}. Split it into smaller files.")
