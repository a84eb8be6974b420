"""A stand-in for NYT's daily answers endpoint."""

import asyncio
from datetime import date

from aiohttp import web

LAUNCH = date(2021, 6, 19)


class Answers:
    """`words` maps puzzle numbers to words; any other day is a 404. `asked` lists the dates that were requested.

    `mode` is "up", "slow" (answers after `slow_seconds`), "down" (503) or "nonsense" (200 with the text in `nonsense`).
    """

    def __init__(self, discord):
        self._discord = discord
        self.words, self.asked = {}, []
        self.mode = "up"
        self.slow_seconds = 60
        self.nonsense = "<html>Please enable JavaScript</html>"

    @property
    def url(self):
        return self._discord.url + "/svc/wordle/v2/{date}.json"

    async def serve(self, request):
        day = date.fromisoformat(request.match_info["date"])
        self.asked.append(day)
        self._discord.stir()
        if self.mode == "down":
            return web.Response(status=503, text="Service Unavailable")
        if self.mode == "nonsense":
            return web.json_response(text=self.nonsense)
        if self.mode == "slow":
            await asyncio.sleep(self.slow_seconds)
        puzzle = (day - LAUNCH).days
        if puzzle not in self.words:
            return web.json_response({"status": "ERROR", "errors": ["Not Found"], "results": []}, status=404)
        # The id is not the puzzle's number, and puzzle 0 comes without one.
        answer = {"id": puzzle + 1496, "solution": self.words[puzzle], "print_date": day.isoformat(), "editor": "NYT"}
        return web.json_response(answer | ({"days_since_launch": puzzle} if puzzle else {}))
