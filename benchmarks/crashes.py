"""`kill -9` at random moments: python -m benchmarks.crashes [ROUNDS]"""

import asyncio
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.crashes import ROUNDS
from tests.loopback import loopback_only


async def main(rounds):
    print("| killed | rounds | of which in mid-work | lost or half done |\n| --- | --- | --- | --- |")
    for round_ in ROUNDS:
        interrupted = failed = 0
        for seed in range(each := rounds // len(ROUNDS)):
            with TemporaryDirectory() as folder:
                try:
                    interrupted += await round_(Path(folder, "guesswork.db"), random.Random(seed))
                except (AssertionError, TimeoutError) as error:
                    print(f"{round_.__name__}, seed {seed}: {error!r}", file=sys.stderr)
                    failed += 1
        print(f"| {round_.__name__.replace('_', ' ')} | {each} | {interrupted} | {failed} |", flush=True)


if __name__ == "__main__":
    loopback_only()
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
