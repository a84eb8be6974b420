"""The loopback launcher, with a task in the bot that prints how late the event loop ever runs."""

import asyncio
import runpy
import time

STEP = 0.002


async def watch():
    while True:
        before = time.perf_counter()
        await asyncio.sleep(STEP)
        if (late := time.perf_counter() - before - STEP) > 0.003:
            print(f"stall {late:.4f}", flush=True)


if __name__ == "__main__":
    from bot.app.client import Guesswork

    setup_hook = Guesswork.setup_hook

    async def watched_setup(bot):
        await setup_hook(bot)
        bot.spawn(watch())

    Guesswork.setup_hook = watched_setup
    runpy.run_module("tests.loopback.launch", run_name="__main__")
