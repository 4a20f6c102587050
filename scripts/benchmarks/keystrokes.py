"""From a keystroke to the server's answer."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from benchmarks.documents import EDITOR_FORMATS, SHAPES, document
from benchmarks.measuring import (
    BOOK,
    DOCUMENT,
    PULLS,
    SENTENCE,
    Bench,
    Rows,
    duration,
    latency,
    percentiles,
    server,
    span,
)

MAIN_FORMATS = ("plain", "markdown", "latex", "html")
SCREEN_LINES = 40
# A row ends after so many seconds, or at its number of keystrokes, but has at least the fewest.
_PATIENCE, _FEWEST = 5, 40

# Waits for the answer to a keystroke, given the line and the column after it, and the key.
Wait = Callable[[int, int, str], object]


def in_documents(bench: Bench) -> Rows:
    yield from _diagnostics(bench, MAIN_FORMATS, DOCUMENT, 500)
    plain = document(bench.text, "plain", DOCUMENT)
    with server(PULLS) as client:
        uri = client.open(plain.text)
        waits: dict[str, Wait] = {
            "pulled diagnostics": lambda *_: client.about(uri, "diagnostic"),
            f"phrase tokens for {SCREEN_LINES} lines": lambda line, *_: client.about(
                uri, "semanticTokens/range", range=span(line, 0, line + SCREEN_LINES, 0)
            ),
            f"the right-to-left editor's {SCREEN_LINES} lines": lambda line, *_: client.own(
                uri, "proofread", range=span(line, 0, line + SCREEN_LINES, 0)
            ),
        }
        for name, wait in waits.items():
            times = _sample(typed(client, uri, plain.in_prose, SENTENCE, wait), 500)
            yield f"Keystroke to {name} (median / 95th)", percentiles(times)

    with server(PULLS, {"fix_on_type": True}) as client:
        uri = client.open(plain.text)

        def correct(line: int, column: int, key: str) -> None:
            position, options = {"line": line, "character": column}, {"tabSize": 4, "insertSpaces": True}
            client.about(uri, "onTypeFormatting", position=position, ch=key, options=options)

        times = _sample(typed(client, uri, plain.in_prose, SENTENCE, correct), 500)
        yield "Keystroke to correction while typing (median / 95th)", percentiles(times)


def in_books(bench: Bench) -> Rows:
    return _diagnostics(bench, MAIN_FORMATS, BOOK, 130)


def in_other_formats(bench: Bench) -> Rows:
    return _diagnostics(bench, tuple(each for each in EDITOR_FORMATS if each not in MAIN_FORMATS), DOCUMENT, 100)


def typed(client: Any, uri: str, places: list[int], keys: str, wait: Wait) -> Iterator[float]:
    """Types the keys at one place after another, and deletes them again. Yields the time of each key."""

    def press(line: int, column: int, key: str) -> None:
        client.change(uri, span(line, column, line, column), key)
        wait(line, column + 1, key)

    text, chance = client.texts[uri], random.Random(0)
    while True:
        position = client.position(text, chance.choice(places))
        line, start = position["line"], position["character"]
        times = [latency(client, press, line, column, key) for column, key in enumerate(keys, start)]
        client.change(uri, span(line, start, line, start + len(keys)), "")
        wait(line, start, " ")
        yield from times


def _diagnostics(bench: Bench, formats: tuple[str, ...], length: int, count: int) -> Rows:
    with server() as client:
        for format in formats:
            file = document(bench.text, format, length)
            uri = client.open(file.text, (bench.folder / file.name).as_uri())
            shown = len(client.diagnostics(uri))
            if length == BOOK:  # those were only the ones in view
                shown = len(client.diagnostics(uri))
            assert shown, f"{file.name} was not checked"
            wait = partial(_pushed, client, uri)
            words = _sample(typed(client, uri, file.in_prose, SENTENCE, wait), count)
            syntax = _sample(typed(client, uri, file.in_syntax, SHAPES[format].keys, wait), count)
            client.close(uri)
            yield (
                f"Keystroke to diagnostics, `{format}`, {length:,} characters, {shown:,} findings (median / 95th)",
                f"words {percentiles(words)}; syntax {percentiles(syntax)}, at most {duration(max(syntax))}",
            )


def _pushed(client: Any, uri: str, *_: object) -> None:
    client.diagnostics(uri)


def _sample(times: Iterator[float], count: int) -> list[float]:
    taken = list(islice(times, _FEWEST))
    deadline = time.perf_counter() + _PATIENCE
    while len(taken) < count and time.perf_counter() < deadline:
        taken.append(next(times))
    return taken
