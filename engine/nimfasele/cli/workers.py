"""Shares jobs out among processes. A worker only computes, so one that outlives the command does no harm.

The standard library's pools share one queue, and hang if a worker dies while it writes to it.
"""

import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import Connection, wait
from typing import TypeVar, cast

if sys.platform == "linux":
    from multiprocessing.context import ForkProcess as Process
else:
    from multiprocessing import Process

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_workers(work: Callable[[Job], Result], jobs: Sequence[Job], count: int) -> Generator[Result | None]:
    """The results, in order. None stands for a job whose worker died. Closing this ends the workers."""
    waiting = iter(enumerate(jobs))
    processes: list[Process] = []
    busy: dict[Connection, int] = {}
    done: dict[int, Result | None] = {}

    def start_worker() -> Connection:
        ours, theirs = Pipe()
        processes.append(Process(target=_serve, args=(work, theirs, ours), daemon=True))
        processes[-1].start()
        theirs.close()
        return ours

    def hand_out(worker: Connection | None) -> None:
        if upcoming := next(waiting, None):
            worker = worker or start_worker()
            busy[worker] = upcoming[0]
            with suppress(OSError):  # its death shows when the result is read
                worker.send(upcoming[1])

    try:
        for _ in range(count):
            hand_out(None)
        for index in range(len(jobs)):
            while index not in done:
                worker = cast("Connection", wait(list(busy))[0])
                job = busy.pop(worker)
                try:
                    done[job] = worker.recv()
                except (EOFError, OSError):
                    done[job] = None
                hand_out(None if done[job] is None else worker)
            yield done.pop(index)
    finally:
        for process in processes:
            process.kill()


def is_worker() -> bool:
    return parent_process() is not None


def _serve(work: Callable[[Job], Result], pipe: Connection, far_end: Connection) -> None:
    far_end.close()  # or the pipe would stay open after the command's death
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides, and ends its workers
    with suppress(Exception):  # the command sees the death, and tells of it
        while True:
            pipe.send(work(pipe.recv()))
