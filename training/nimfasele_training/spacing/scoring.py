"""Scores a corrector on an answer file.

A row is `domain TAB source TAB answer`. An answer writes each gap as nothing (joined), a space, ^ (half-space),
~ (space or half-space), + (half-space or joined) or * (any).
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from nimfasele.language.encoding import GAP_NAMES, GAP_TEXT, HALF_SPACE, JOINED, SPACE
from nimfasele.text.characters import NON_JOINERS, ZWNJ
from nimfasele.text.edits import Edit
from nimfasele_training.job import read_lines

Corrector = Callable[[list[str]], list[str]]

_ACCEPTED = {
    "": (JOINED,),
    " ": (SPACE,),
    "^": (HALF_SPACE,),
    "~": (SPACE, HALF_SPACE),
    "+": (HALF_SPACE, JOINED),
    "*": (SPACE, JOINED, HALF_SPACE),
}


class Row(NamedTuple):
    source: str
    characters: str
    written: list[int]
    accepted: list[list[int]]

    @property
    def right(self) -> list[int]:
        """The source with its errors mended and its own choices kept."""
        return [gap if gap in ok else ok[0] for gap, ok in zip(self.written, self.accepted, strict=True)]


def read_answers(path: Path) -> list[Row]:
    rows = []
    for line in read_lines(path):
        _, source, answer = line.split("\t")
        marks = re.findall(r"([^ ^~+*])([ ^~+*]?)", answer)
        rows.append(Row(source, *_gaps(source), [[_seen(c, gap) for gap in _ACCEPTED[mark]] for c, mark in marks]))
    return rows


def score(rows: list[Row], correct: Corrector) -> dict[str, float]:
    """A line in which anything but a gap changed counts as not corrected."""
    count: Counter[object] = Counter()
    for row, now in zip(rows, _corrected(rows, [row.source for row in rows], correct), strict=True):
        for was, said, ok, right in zip(row.written, now or row.written, row.accepted, row.right, strict=True):
            count["errors"] += was not in ok
            count["left"] += said not in ok
            count["mended"] += was not in ok and said in ok
            count["harmful"] += said != was and said not in ok
            count["needless"] += said != was and said in ok and was in ok
            count.update([("said", said), ("right", said if said in ok else right)])
            count["hit", said] += said in ok
    f1 = [200 * count["hit", gap] / max(1, count["said", gap] + count["right", gap]) for gap in range(3)]
    return {
        "errors": count["errors"],
        "errors_left": count["left"],
        "harmful_per_10000_words": round(10_000 * count["harmful"] / _words(rows), 1),
        "needless_edits": count["needless"],
        "precision": round(100 * count["mended"] / max(1, count["mended"] + count["harmful"]), 1),
        "recall": round(100 * count["mended"] / max(1, count["errors"]), 1),
        "macro_f1": round(sum(f1) / 3, 2),
        **{f"f1_{name}": round(value, 2) for name, value in zip(GAP_NAMES, f1, strict=True)},
    }


def false_alarms(rows: list[Row], correct: Corrector) -> float:
    """Edits for each 1,000 words of the mended text."""
    clean = [with_gaps(row.characters, row.right) for row in rows]
    alarms = sum(
        sum(a != b for a, b in zip(row.right, now, strict=True)) if now else 1
        for row, now in zip(rows, _corrected(rows, clean, correct), strict=True)
    )
    return round(1000 * alarms / _words(rows), 2)


def unreported(rows: list[Row], fixed: list[str], edits: Iterable[Edit]) -> int:
    """The errors that fix-all left and that no finding would change. `edits` are in the sources, joined as lines."""
    text = "\n".join(row.source for row in rows)
    # How many characters, gaps and line ends aside, stand before each offset.
    before = [0, *accumulate(character not in f" {ZWNJ}\n" for character in text)]
    touched = {count - 1 for edit in edits for count in range(before[edit.start], before[edit.end] + 1)}
    gaps = (
        gap
        for row, now in zip(rows, _corrected(rows, fixed, list), strict=True)
        for gap in zip(row.written, now or row.written, row.accepted, strict=True)
    )
    return sum(was == now and now not in ok and at not in touched for at, (was, now, ok) in enumerate(gaps))


def _words(rows: list[Row]) -> int:
    return sum(row.right.count(SPACE) + 1 for row in rows)


def with_gaps(characters: str, gaps: list[int]) -> str:
    return "".join(character + GAP_TEXT[gap] for character, gap in zip(characters, gaps, strict=True))


def _corrected(rows: list[Row], lines: list[str], correct: Corrector) -> list[list[int] | None]:
    results = map(_gaps, correct(lines))
    return [
        gaps if characters == row.characters else None for row, (characters, gaps) in zip(rows, results, strict=True)
    ]


def _gaps(line: str) -> tuple[str, list[int]]:
    pairs = re.findall(f"([^ {ZWNJ}])([ {ZWNJ}]*)", line.strip(" " + ZWNJ))
    gaps = [SPACE if " " in gap else _seen(character, HALF_SPACE if gap else JOINED) for character, gap in pairs]
    return "".join(character for character, _ in pairs), gaps


def _seen(character: str, gap: int) -> int:
    return JOINED if gap == HALF_SPACE and character in NON_JOINERS else gap
