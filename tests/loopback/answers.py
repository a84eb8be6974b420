"""A stand-in for NYT's daily answers endpoint, and for its summary of how each day went."""

import asyncio
from datetime import date

from aiohttp import web

LAUNCH = date(2021, 6, 19)
_READERS = {"normal": [2, 50, 330, 390, 170, 50, 8], "hard": [1, 15, 100, 118, 50, 14, 2]}


def summary(normal=None, hard=None):
    """A `summary.json` with all players' counts of 1 to 6 and X. Without them it has the old form: readers alone."""

    def steps(normal, hard):
        return {"normal": normal, "hard": hard, "normalUsers": sum(normal), "hardUsers": sum(hard)}

    if normal is None:
        return {"steps": steps(**_READERS)}
    return {"steps": steps(normal, hard or normal), "botUserSteps": steps(**_READERS)}


class Answers:
    """`words` maps puzzle numbers to words; any other day is a 404. `asked` lists the dates that were requested.
    `summaries` and `world_asked` do the same for `summary.json`, which is found only under the day's word.

    `mode` is "up", "slow" (answers after `slow_seconds`), "down" (503) or "nonsense" (200 with the text in `nonsense`).
    """

    def __init__(self, discord):
        self._discord = discord
        self.words, self.asked = {}, []
        self.summaries, self.world_asked = {}, []
        self.mode = "up"
        self.slow_seconds = 60
        self.nonsense = "<html>Please enable JavaScript</html>"

    @property
    def url(self):
        return self._discord.url + "/svc/wordle/v2/{date}.json"

    @property
    def world_url(self):
        return self.url + "?summary={word}"

    async def serve(self, request):
        day, word = date.fromisoformat(request.match_info["date"]), request.query.get("summary")
        (self.world_asked if word else self.asked).append(day)
        self._discord.stir()
        if self.mode == "down":
            return web.Response(status=503, text="Service Unavailable")
        if self.mode == "nonsense":
            return web.json_response(text=self.nonsense)
        if self.mode == "slow":
            await asyncio.sleep(self.slow_seconds)
        puzzle = (day - LAUNCH).days
        if word and word == self.words.get(puzzle) and puzzle in self.summaries:
            return web.json_response(self.summaries[puzzle])
        if word or puzzle not in self.words:
            return web.json_response({"status": "ERROR", "errors": ["Not Found"], "results": []}, status=404)
        # The id is not the puzzle's number, and puzzle 0 comes without one.
        answer = {"id": puzzle + 1496, "solution": self.words[puzzle], "print_date": day.isoformat(), "editor": "NYT"}
        return web.json_response(answer | ({"days_since_launch": puzzle} if puzzle else {}))
