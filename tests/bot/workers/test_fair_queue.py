import asyncio

from bot.workers.fair_queue import FairQueue


async def test_a_flood_from_one_member_or_server_starves_nobody():
    turns, served = FairQueue(1), []

    async def ask(server, member):
        async with turns.turn(server, member):
            served.append((server, member))
            await asyncio.sleep(0)

    await asyncio.gather(*(ask(1, 1) for _ in range(20)), ask(1, 2), ask(2, 3))
    assert {(1, 2), (2, 3)} <= set(served[:4]) and len(served) == 22


async def test_giving_up_frees_the_turn():
    turns, held = FairQueue(1), asyncio.Event()

    async def wait():
        async with turns.turn(1, 1):
            await held.wait()

    tasks = [asyncio.create_task(wait()) for _ in range(4)]
    await asyncio.sleep(0)
    for task in tasks[:3]:
        task.cancel()
    held.set()
    await asyncio.wait(tasks, timeout=10)
    assert tasks[3].done() and not tasks[3].cancelled()
