"""How many workers this machine, or the container on it, has room for."""

import math
import os
from contextlib import suppress
from pathlib import Path

MOST_WORKERS = 16
_WORKER_BYTES = 200 << 20
_RESERVED_BYTES = 500 << 20
"""For the bot's own process and an import."""


def default_workers(root: Path = Path("/")) -> int:
    """One a core, and two even on one core, so that a slow question leaves one free. Fewer if memory is short."""
    cores: list[float] = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    memory = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")] if hasattr(os, "sysconf") else []
    for group in _control_groups(root):
        memory += _numbers(group / "memory.max", group / "memory.limit_in_bytes")
        match _numbers(group / "cpu.max", group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us"):
            case [quota, period]:
                cores.append(quota / period)
    room = [(limit - _RESERVED_BYTES) // _WORKER_BYTES for limit in memory]
    return max(1, min(max(2, math.ceil(min(cores))), MOST_WORKERS, *room))


def _control_groups(root: Path) -> list[Path]:
    """This process's groups and all above them, in either version of Linux's cgroups."""
    groups = []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            own = Path(name.lstrip("/"))
            groups += [root / "sys/fs/cgroup" / controllers / part for part in (own, *own.parents)]
    return groups


def _numbers(*files: Path) -> list[int]:
    """No limit is written as `max` or -1."""
    return [int(word) for file in files if file.is_file() for word in file.read_text().split() if word.isdecimal()]
