"""What every group of rows is given, and how it takes and writes times."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

lsp_client = import_module("lsp_client")

Rows = Iterator[tuple[str, str]]
# In characters.
SMALL_FILE, ARTICLE, DOCUMENT, BOOK = 200, 20_000, 100_000, 1_000_000
SENTENCE = " دانش آموزان این مدرسه هر روز کتاب های تازه ای را به خانه می برند."
# With these capabilities, the server sends no diagnostics until it is asked.
PULLS: dict[str, object] = {"textDocument": {"diagnostic": {}}}


class Bench(NamedTuple):
    text: str
    # Empty, and deleted afterwards.
    folder: Path
    runs: int
    peer: list[str]
    dictionary: Path | None

    def median(self, measure: Callable[..., float], *arguments: Any) -> float:
        return statistics.median(measure(*arguments) for _ in range(self.runs))

    def small_files(self, count: int) -> list[str]:
        return [self.text[start : start + SMALL_FILE] for start in range(0, count * SMALL_FILE, SMALL_FILE)]


@contextmanager
def server(capabilities: dict[str, object] | None = None, options: dict[str, object] | None = None) -> Iterator[Any]:
    client = lsp_client.Client(capabilities=capabilities, options=options)
    try:
        yield client
    finally:
        client.stop()


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def latency(client: Any, work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    """Until the last byte of the server's answer. Parsing it is the editor's work."""
    started = time.perf_counter()
    work(*arguments, **options)
    return float(client.received_at - started)


def span(first: int, start: int, last: int, end: int) -> dict[str, object]:
    return {"start": {"line": first, "character": start}, "end": {"line": last, "character": end}}


def duration(time: float) -> str:
    return f"{1000 * time:.1f} ms" if time < 0.1 else f"{time:.2f} s"


def percentiles(times: list[float]) -> str:
    """The median and the 95th."""
    highest = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"{1000 * statistics.median(times):.1f} / {1000 * highest:.1f} ms"
