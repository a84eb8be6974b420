"""Rules that make requests fail or wait, and Discord's usual rate limits."""

import asyncio
import contextlib
import re
from dataclasses import dataclass, field
from time import monotonic

from tests.loopback.errors import ApiError, RateLimited

# Method, a path whose first group is the channel, requests allowed, and seconds.
BUCKETS = {
    "reactions": (("PUT", "DELETE"), re.compile(r"/channels/(\d+)/messages/\d+/reactions/"), 1, 0.25),
    "messages": (("POST",), re.compile(r"/channels/(\d+)/messages$"), 5, 5.0),
    "edits": (("PATCH",), re.compile(r"/channels/(\d+)/messages/\d+$"), 5, 5.0),
}
REQUESTS_PER_SECOND = 50


@dataclass
class Rule:
    """Strikes `times` matching requests (None: all) once `after` of them have passed."""

    method: str
    path: str
    times: int | None
    after: int
    accept: bool
    status: int | None = None
    code: int = 0
    seconds: float | None = None
    hits: int = 0
    _cancelled: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def cancel(self):
        """Strike no more, and let go of the requests that are held."""
        self._cancelled.set()

    def claims(self, request):
        if self._cancelled.is_set() or self.hits == self.times or not request.matches(self.method, self.path):
            return False
        if self.after:
            self.after -= 1
            return False
        self.hits += 1
        return True

    async def strike(self):
        if self.status == 429:
            raise RateLimited(self.seconds)
        if self.status:
            raise ApiError(self.status, self.code, "A fault that the test asked for")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._cancelled.wait(), self.seconds)


class RateLimits:
    def __init__(self):
        self._windows = {}

    def admit(self, request):
        """Count a request and return its rate-limit headers, or raise RateLimited."""
        self._take("global", REQUESTS_PER_SECOND, 1.0)
        for name, (methods, path, limit, seconds) in BUCKETS.items():
            if request.method in methods and (match := path.match(request.path)):
                remaining, reset_after = self._take((name, match[1]), limit, seconds)
                return {
                    "X-RateLimit-Bucket": name,
                    "X-RateLimit-Limit": str(limit),
                    "X-RateLimit-Remaining": str(remaining),
                    "X-RateLimit-Reset-After": str(reset_after),
                }
        return {}

    def _take(self, key, limit, seconds):
        now = monotonic()
        ends, used = self._windows.get(key, (now, 0))
        if now >= ends:
            ends, used = now + seconds, 0
        if used == limit:
            raise RateLimited(ends - now, everywhere=key == "global")
        self._windows[key] = ends, used + 1
        return limit - used - 1, ends - now
