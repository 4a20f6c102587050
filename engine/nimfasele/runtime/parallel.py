"""Shares the work on many sentences out among the cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Any, NamedTuple, TypeVar

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# In characters.
SMALLEST_BATCH, LARGEST_BATCH = 5_000, 64_000

Result = TypeVar("Result")
Batch = Sequence[Any]
Work = Callable[[Batch], list[Result]]
RunBatches = Callable[[Work[Any], Sequence[Batch], int], Iterable[list[Any]]]


def in_threads(work: Work[Result], batches: Sequence[Batch], count: int) -> Iterable[list[Result]]:
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, batches))


class Pool(NamedTuple):
    """How many batches are worked on at once, and by what means."""

    size: int
    run: RunBatches = in_threads

    def map(self, work: Work[Result], sentences: Sequence[Sized]) -> list[Result]:
        """Does `work` on a bounded amount of text at a time, and joins the results in order."""
        sizes = list(map(len, sentences))
        turns = sum(sizes) // (self.size * LARGEST_BATCH) + 1
        even_share = max(sum(sizes) // (self.size * turns) + 1, SMALLEST_BATCH)
        batches = [sentences[part] for part in batch_slices(sizes, even_share)]
        done = self.run(work, batches, self.size) if self.size > 1 and len(batches) > 1 else map(work, batches)
        return [result for results in done for result in results]


def batch_slices(sizes: Iterable[int], enough: int) -> Iterator[slice]:
    """Groups neighbouring items until their sizes add up to `enough`."""
    first = after = total = 0
    for after, size in enumerate(sizes, 1):
        total += size
        if total >= enough:
            yield slice(first, after)
            first, total = after, 0
    if first < after:
        yield slice(first, after)
