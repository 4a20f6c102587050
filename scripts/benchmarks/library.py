"""The Python interface."""

import statistics
from collections.abc import Callable
from functools import partial

import nimfasele
from benchmarks.measuring import BOOK, DOCUMENT, SENTENCE, Bench, Rows, duration, percentiles, seconds


def functions(bench: Bench) -> Rows:
    calls: dict[str, Callable[[str], object]] = {
        "fix()": nimfasele.fix,
        "fix(clean_up=True)": partial(nimfasele.fix, clean_up=True),
        "check()": nimfasele.check,
        "noun_phrases()": nimfasele.noun_phrases,
    }
    for name, call in calls.items():
        # Each differs, so that none is remembered.
        short = statistics.median(seconds(call, f"{number}{SENTENCE}") for number in range(100))
        long = seconds(call, bench.text[:BOOK])
        yield f"`nimfasele.{name}`, a sentence / {BOOK:,} characters", f"{duration(short)} / {duration(long)}"

    document = nimfasele.Checker().document(bench.text[:DOCUMENT], "plain")
    document.findings()

    def press(at: int, key: str) -> None:
        document.edit(at, at, key)
        document.findings(at, at)

    start = document.text.index(" ", DOCUMENT // 2)
    times = [seconds(press, at, key) for at, key in enumerate(SENTENCE * 3, start)]
    yield f"`Document.edit()` and its findings, {DOCUMENT:,} characters (median / 95th)", percentiles(times)
