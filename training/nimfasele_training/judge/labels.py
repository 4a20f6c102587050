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
from nimfasele.text.characters import LETTER, NON_JOINERS, ZWNJ
from nimfasele.text.sentences import one_a_line
from nimfasele_training.corpus import Source, letters_of
from nimfasele_training.job import Job, read_lines

JUDGED_FILE = "spacing/judged-gaps.tsv.*"
GAP_LETTERS = "JSH"
# This many letters on each side of a gap find its line in the corpus.
TELLING_LETTERS = 10

_STRAY_PLACES = [re.compile(f"(?<={LETTER})(?<![{NON_JOINERS}]){gap}(?={LETTER})") for gap in ("", " ")]
_GAP = re.compile(f" |(?<![{NON_JOINERS}]){ZWNJ}")
_RUN_OF_WORDS = re.compile(f"{LETTER}+(?:[ {ZWNJ}]{LETTER}+){{3,}}")


class Judged(NamedTuple):
    source: str
    # The inverse of the rate at which such rows were sampled.
    weight: float
    left: str
    written: int
    right: str
    accepted: tuple[int, ...]

    @property
    def pair(self) -> tuple[str, str]:
        return re.split(r"\W", self.left)[-1], re.split(r"\W", self.right)[0]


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


def with_chains(judged: Iterable[Judged], random: Random) -> Iterator[Judged]:
    """The excerpts as headlines typed with Shift held down, asked about one gap. What stood there is the answer."""
    for row in judged:
        line = row.left + GAP_TEXT[row.written] + row.right
        if runs := _RUN_OF_WORDS.findall(line):
            run = " ".join(random.choice(runs).split(" ")[: random.randint(4, 9)])
            if places := list(_GAP.finditer(run)):
                place, typed = random.choice(places), run.replace(" ", ZWNJ)
                left, right, accepted = typed[: place.start()], typed[place.end() :], (GAP_TEXT.index(place[0]),)
                yield row._replace(left=left, written=HALF_SPACE, right=right, accepted=accepted)


def excerpts(judged: Sequence[Judged]) -> tuple[str, NDArray[np.intp]]:
    """A sentence a line, as the engine reads them, and where each judged gap ends."""
    lines = [f"{row.left}{GAP_TEXT[row.written]}{row.right}\n" for row in judged]
    return one_a_line("".join(lines)), np.cumsum(list(map(len, lines))) - [len(row.right) + 1 for row in judged]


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
