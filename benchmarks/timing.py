"""How the model benchmarks time a call."""

import statistics
import time
from collections.abc import Callable


def milliseconds(job: Callable[[], object]) -> float:
    """The median CPU time of nine runs."""
    times = []
    for _ in range(9):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)
