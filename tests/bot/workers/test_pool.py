import asyncio
import os

import psutil
import pytest

from analytics.errors import InputError
from bot.workers import machine, pool
from bot.workers.pool import Pool, open_workers
from tests.live import Clock


@pytest.fixture
async def two():
    async with open_workers(2, warm=False) as workers:
        yield Pool(workers, None, Clock())


async def test_one_server_never_holds_every_worker(two):
    slow = [asyncio.create_task(two.quick(1, member, "time:sleep", 60)) for member in range(4)]
    await asyncio.sleep(0)
    assert await two.quick(2, 9, "operator:add", 1, 2) == 3 and not any(task.done() for task in slow)
    for task in slow:
        task.cancel()


async def test_a_process_that_dies_or_overruns_is_replaced(two, monkeypatch):
    first = psutil.Process(await two.quick(1, 1, "os:getpid"))
    first.kill()
    assert await two.quick(1, 1, "os:getpid") != first.pid
    with monkeypatch.context() as patch, pytest.raises(TimeoutError):
        patch.setattr(pool, "QUICK_SECONDS", 0.1)
        await two.quick(1, 1, "time:sleep", 60)
    with pytest.raises(InputError, match="time of day"):
        await two.quick(1, 1, "bot.core.clock:read_time", "noon?")


async def test_a_long_job_has_a_process_that_ends_with_it(two):
    async with two.own_process(1, 1) as run:
        pid = await run("os:getpid")
        assert await run("asyncio:sleep", 0, "done") == "done" and pid != os.getpid()
    assert not psutil.pid_exists(pid)


async def test_with_one_worker_a_command_waits_for_one_job_at_most():
    async with open_workers(1, warm=False) as workers:
        one = Pool(workers, None, Clock())
        await one.quick(0, 0, "os:getpid")
        for members in ([None] * 6, range(6)):
            asked = [(1 if member is not None else 10 + place, member) for place, member in enumerate(members)]
            crowd = [asyncio.create_task(one.quick(*who, "time:time")) for who in asked]
            mine = await asyncio.create_task(one.quick(2, 2, "time:time"))
            assert sum(moment < mine for moment in await asyncio.gather(*crowd)) == 1


GB = 1 << 30


@pytest.mark.parametrize(
    ("cores", "groups", "files", "expected"),
    [
        (8, "", {}, 8),
        (1, "", {}, 2),
        (64, "0::/", {"cpu.max": "max 100000", "memory.max": "max"}, machine.MOST_WORKERS),
        (64, "0::/", {"cpu.max": "250000 100000"}, 3),
        (8, "0::/system.slice/bot.service", {"system.slice/memory.max": GB}, 2),
        (8, "0::/", {"memory.max": GB // 2}, 1),
        (8, "4:memory:/docker/a", {"memory/memory.limit_in_bytes": GB // 2}, 1),
        (8, "3:cpu,cpuacct:/", {"cpu,cpuacct/cpu.cfs_quota_us": 400000, "cpu,cpuacct/cpu.cfs_period_us": 100000}, 4),
        (8, "3:cpu,cpuacct:/", {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 100000}, 8),
    ],
)
def test_the_pool_is_sized_to_the_container(tmp_path, monkeypatch, cores, groups, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PAGE_SIZE": GB, "SC_PHYS_PAGES": 64}.get)
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{n}": t for n, t in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(text))
    assert machine.default_workers(tmp_path) == expected
