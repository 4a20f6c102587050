"""The judged gaps: doubted gaps of real text, each with every gap that an editor would accept there."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.language.encoding import GAP_TEXT, HALF_SPACE, Encoded, encode
from nimfasele.text.characters import LETTER, NON_JOINERS
from nimfasele_training.corpus import Source, letters_of
from nimfasele_training.job import Job, read_lines

JUDGED_FILE = "spacing/judged-gaps.tsv.*"
GAP_LETTERS = "JSH"
# This many letters on each side of a gap find its line in the corpus.
TELLING_LETTERS = 10

_STRAY_PLACES = [re.compile(f"(?<={LETTER})(?<![{NON_JOINERS}]){gap}(?={LETTER})") for gap in ("", " ")]


class Judged(NamedTuple):
    source: str
    # The inverse of the rate at which such rows were sampled.
    weight: float
    left: str
    written: int
    right: str
    accepted: tuple[int, ...]


def read_judged(job: Job) -> list[Judged]:
    """Empty if the data folder has none, since only the judge needs them."""
    rows = (line.split("\t") for path in job.data.glob(JUDGED_FILE) for line in read_lines(path)[1:])
    gap = GAP_LETTERS.index
    return [
        Judged(source, float(weight), left, gap(written), right, tuple(map(gap, accepted)))
        for source, _, weight, left, written, right, accepted in rows
    ]


def with_strays(judged: Iterable[Judged], random: Random) -> Iterator[Judged]:
    """The excerpts with a half-space typed at random, for a space or inside a word. What stood there is the answer."""
    for row in judged:
        line = row.left + GAP_TEXT[row.written] + row.right
        if places := list(random.choice(_STRAY_PLACES).finditer(line)):
            place = random.choice(places)
            accepted = (GAP_TEXT.index(place[0]),)
            yield row._replace(
                left=line[: place.start()], written=HALF_SPACE, right=line[place.end() :], accepted=accepted
            )


def excerpts(judged: Sequence[Judged]) -> tuple[str, NDArray[np.intp]]:
    """One a line, and where each judged gap ends."""
    lines = [f"{row.left}{GAP_TEXT[row.written]}{row.right}\n" for row in judged]
    return "".join(lines), np.cumsum(list(map(len, lines))) - [len(row.right) + 1 for row in judged]


def encode_judged(judged: Sequence[Judged]) -> tuple[Encoded, NDArray[np.intp]]:
    """The encoded excerpts, and the character that each judged gap follows."""
    text, gaps = excerpts(judged)
    encoded = encode(text)
    return encoded, encoded.offsets.searchsorted(gaps) - 1


def without_judged(source: Source, judged: Sequence[Judged]) -> list[str]:
    """The lines of the source that hold no judged gap."""
    own = [row for row in judged if row.source == source.name]
    if not own:
        return source.lines
    letters = list(map(letters_of, source.lines))
    text, ends = "".join(letters), list(accumulate(map(len, letters)))
    keys = (letters_of(row.left)[-TELLING_LETTERS:] + letters_of(row.right)[:TELLING_LETTERS] for row in own)
    found = {bisect_right(ends, at) for key in keys if (at := text.find(key)) >= 0}
    return [line for number, line in enumerate(source.lines) if number not in found]
