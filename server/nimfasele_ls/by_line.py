"""Keeps something about the findings of each line, so that a keystroke redoes only the lines that it changed."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

import orjson

from nimfasele_ls.text import Json, Text
from nimfasele_ls.workers import Steps

Row = TypeVar("Row")
# How much text one step covers.
STEP_CHARACTERS = 10_000


class ByLine(Generic[Row]):
    def __init__(self, lines: int) -> None:
        self._rows: list[Row | None] = [None] * lines

    def forget(self, lines: slice, new_lines: int) -> None:
        self._rows[lines] = [None] * new_lines

    def filled(self, text: Text, compute: Callable[[range], list[Row]]) -> Steps[list[Row]]:
        rows, first, done = self._rows, 0, 0
        while True:
            try:
                first = rows.index(None, first)
            except ValueError:
                return cast("list[Row]", rows)
            if done >= STEP_CHARACTERS:
                yield
                first = done = 0
                continue
            after, limit = first + 1, text.line_at(text.start_of(first) + STEP_CHARACTERS) + 1
            while after < limit and rows[after] is None:
                after += 1
            rows[first:after] = compute(range(first, after))
            done += text.start_of(after) - text.start_of(first)


class Diagnostics:
    """Those that start on one line. They are kept as JSON too, because a keystroke sends all of a buffer's again."""

    __slots__ = ("items", "json", "line")

    def __init__(self, line: int, items: list[Json]) -> None:
        self.line, self.items = line, items
        self.json = orjson.dumps(items)[1:-1]

    def moved_to(self, line: int) -> bytes:
        for item in self.items:
            for position in item["range"].values():
                position["line"] += line - self.line
        self.line, self.json = line, orjson.dumps(self.items)[1:-1]
        return self.json
