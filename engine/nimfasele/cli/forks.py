"""Reads one large text in several processes. Threads would wait for each other's Python."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import closing

from nimfasele.runtime.parallel import Batch, Result, Work, in_threads

# In characters. Below this, starting processes costs more than it saves.
LARGE_TEXT = 150_000
# These are done before forking, which loads the models once for all.
FIRST_SENTENCES = 20


def in_forks(work: Work[Result], batches: Sequence[Batch], count: int) -> Iterable[list[Result]]:
    """Only Linux can fork safely, and a process of any other kind would have to load everything again."""
    if sys.platform != "linux" or sum(len(sentence) for batch in batches for sentence in batch) < LARGE_TEXT:
        return in_threads(work, batches, count)
    from nimfasele.cli.workers import in_workers, is_worker

    if is_worker():
        return in_threads(work, batches, count)
    first, *others = batches
    begun, rest = work(first[:FIRST_SENTENCES]), list(filter(None, (first[FIRST_SENTENCES:], *others)))
    # A fork has the batches already, so it is sent only their numbers.
    with closing(in_workers(lambda number: work(rest[number]), range(len(rest)), count)) as done:
        # What a dead worker left is done here, so that its error is the file's own.
        return [begun, *(results or work(batch) for batch, results in zip(rest, done, strict=True))]
