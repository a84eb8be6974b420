"""What a Discord id says by itself."""

_EPOCH = 1_420_070_400


def seconds_of(snowflake: int) -> float:
    """When the id was made, in Unix seconds."""
    return (snowflake >> 22) / 1000 + _EPOCH


def first_at(seconds: float) -> int:
    """The lowest id that could be made at that time."""
    return max(0, round((seconds - _EPOCH) * 1000)) << 22


def shard_of(server: int, shard_count: int) -> int:
    return (server >> 22) % shard_count
