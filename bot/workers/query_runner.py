"""Where questions are answered: in fair turns, off the event loop."""

from collections.abc import Callable

from bot.core.clock import Clock
from bot.replies.questions import Question
from bot.replies.reply import Reply
from bot.store import ledgers
from bot.store.database import Database
from bot.workers import jobs
from bot.workers.fair_queue import Turns
from bot.workers.pool import Arguments, Result, Worker

ANSWER_SECONDS = 60
ERRAND_SECONDS = 300


class Desk:
    def __init__(self, database: Database, worker: Worker, clock: Clock) -> None:
        self._database, self._worker, self._clock = database, worker, clock
        # Two at once, so that one question's ledger loads while another is being drawn.
        self._questions = Turns(2)
        self._errands = Turns(1)

    async def ready(self) -> None:
        await self._worker.ready()

    async def ask(self, server: int | None, member: int | None, question: Question) -> Reply:
        async with self._questions.take(server, member):
            ledger = await ledgers.load(self._database, server, question.needs)
            return await self._worker.call(jobs.answer, ledger, question, self._clock())

    async def errand(
        self, server: int, member: int, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Runs a long job in a process of its own, which delays no question and gives its memory back."""
        async with self._errands.take(server, member):
            with Worker(ERRAND_SECONDS) as worker:
                return await worker.call(job, *arguments)
