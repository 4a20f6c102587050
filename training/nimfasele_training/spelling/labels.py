"""The judged words: doubted words of real text, each with a verdict and any correction."""

from pathlib import Path
from typing import NamedTuple

from nimfasele_training.corpus import fold
from nimfasele_training.job import Job, read_lines

# With the others, the word is right, is the writer's choice, or is only spaced wrongly.
ERRORS = ("typo", "wrong", "hekasre")


class Example(NamedTuple):
    """A word in its line."""

    source: str
    # A verdict of the judged words, or how the example was made.
    kind: str
    # The inverse of the rate at which such words were sampled.
    weight: float
    left: str
    word: str
    right: str
    # Empty unless the word is wrong.
    correction: str = ""

    @property
    def line(self) -> str:
        return self.left + self.word + self.right


def read_judged(job: Job) -> list[Example]:
    rows = (fold_cells(line) for line in read_lines(job.source("spelling/judged-words.tsv*"))[1:])
    return [
        Example(source, verdict, float(weight), left, word, right, correction if verdict in ERRORS else "")
        for source, _, weight, left, word, right, verdict, correction in rows
        if verdict != "skip"
    ]


def read_list(job: Job, name: str) -> list[list[str]]:
    """The rows of an optional list: a wrong form, the right one, and "always" if the first has no other reading."""
    return [fold_cells(line) for path in job.data.glob(f"spelling/{name}.tsv") for line in read_lines(path)[1:]]


def read_misspellings(job: Job) -> list[list[str]]:
    """Those of the data folder, and the classic ones, which are model-written too."""
    classic = read_lines(Path(__file__).with_name("misspellings.tsv"))[1:]
    return [*read_list(job, "common-misspellings"), *map(fold_cells, classic)]


def fold_cells(line: str) -> list[str]:
    return list(map(fold, line.split("\t")))
