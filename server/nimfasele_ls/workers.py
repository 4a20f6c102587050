"""A few threads that all buffers share. Work comes in steps, so urgent work overtakes and cancelled work stops."""

import asyncio
import threading
import time
from collections.abc import Generator
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from nimfasele.runtime import memory

Result = TypeVar("Result")
Steps = Generator[None, None, Result]

# With two, a long step in one buffer does not hold up the others. More would only contend for the interpreter.
THREADS = 2
# Work that takes this long has left enough free memory to give back.
LONG_SECONDS = 0.1


class Priority(IntEnum):
    # The writer is waiting for edits, as in a save.
    EDITS = 0
    FINDINGS = 1
    PHRASES_ON_SCREEN = 2
    FAR_LINES = 3
    ALL_PHRASES = 4


class Job(NamedTuple):
    priority: Priority
    # Steps with one owner never run at the same time.
    owner: object
    steps: Steps[Any]
    outcome: Future[Any]


class Workers:
    def __init__(self) -> None:
        self._waiting: list[Job] = []
        self._busy: set[object] = set()
        self._changed = threading.Condition()
        memory.keep_one_heap()
        for _ in range(THREADS):
            threading.Thread(target=self._serve, daemon=True).start()

    async def run(self, priority: Priority, owner: object, steps: Steps[Result]) -> Result:
        outcome: Future[Result] = Future()
        with self._changed:
            self._waiting.append(Job(priority, owner, steps, outcome))
            self._changed.notify()
        started = time.monotonic()
        try:
            return await asyncio.wrap_future(outcome)
        finally:
            if time.monotonic() - started > LONG_SECONDS and not self._waiting:
                memory.give_back()

    def _serve(self) -> None:
        while True:
            self._advance(self._take())

    def _take(self) -> Job:
        """The most urgent job that can run. Equals take turns."""
        with self._changed:
            while not (ready := [job for job in self._waiting if job.owner not in self._busy]):
                self._changed.wait()
            job = min(ready, key=lambda each: each.priority)
            self._waiting.remove(job)
            self._busy.add(job.owner)
            return job

    def _advance(self, job: Job) -> None:
        try:
            if not job.outcome.cancelled():
                next(job.steps)
        except StopIteration as end:
            if job.outcome.set_running_or_notify_cancel():
                job.outcome.set_result(end.value)
        except Exception as error:
            if job.outcome.set_running_or_notify_cancel():
                job.outcome.set_exception(error)
        with self._changed:
            self._busy.remove(job.owner)
            if not job.outcome.done():
                self._waiting.append(job)
            if len(self._waiting) > 1:  # this thread takes the first
                self._changed.notify()
