"""Reads the plain text in the data folder, without repeats and without any line of a test file."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from nimfasele.text import characters as ch
from nimfasele_training.job import Job, read_lines

MANIFEST = Path(__file__).parent / "sources.tsv"
# Lines that begin with the same letters count as one where a test file is concerned.
TELLING_LETTERS = 40
LEAST_PERSIAN = 0.55
CLASSICAL, INFORMAL = "classical", "informal"

_NOT_A_LETTER = re.compile(f"[^{ch.LETTERS}]+")
_SENTENCE_END = re.compile("[.!?؟\\n]")
_FOLD = str.maketrans({**ch.SAME_LETTER, **dict.fromkeys(ch.UNREAD), "\xa0": " ", "\t": " "})


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_FOLD)


class Source(NamedTuple):
    name: str
    register: str
    lines: list[str]


def read_corpus(job: Job) -> Iterator[Source]:
    """The text that networks may be trained on."""
    return _read(job, job.sources("text/*.txt*"))


def read_counted(job: Job) -> Iterator[Source]:
    """That text, and then the text that may only be counted."""
    return _read(job, [*job.sources("text/*.txt*"), *sorted(job.data.glob("counted/*.txt*"))])


def _read(job: Job, paths: Iterable[Path]) -> Iterator[Source]:
    """A source that the manifest does not list is of the "general" register."""
    registers = {row[0]: row[1] for row in (line.split("\t") for line in read_lines(MANIFEST))}
    is_tested = tested(job)
    seen: set[str] = set()
    for path in paths:
        kept = []
        for line in map(fold, read_bijankhan(path) if ".bijankhan" in path.suffixes else read_lines(path)):
            letters = letters_of(line)
            is_persian = len(letters) > LEAST_PERSIAN * (len(line) - line.count(" "))
            if is_persian and letters not in seen and not is_tested(letters):
                seen.add(letters)
                kept.append(line.strip())
        name = path.name.partition(".")[0]
        yield Source(name, registers.get(f"{path.parent.name}/{name}", "general"), kept)


def read_bijankhan(path: Path) -> Iterator[str]:
    """A word and its tag a line. A space inside a word stands for a half-space, and # parts two texts."""
    words: list[str] = []
    for line in [*read_lines(path), "# DELM"]:
        word = ch.ZWNJ.join(line.split()[:-1])
        if word not in ("", "#"):
            words.append(word)
        if words and word in ("#", ".", "؟", "!"):
            yield " ".join(words)
            words = []


def tested(job: Job) -> Callable[[str], bool]:
    """Tells from a line's letters whether a test file has it."""
    beginnings = {letters_of(line)[:TELLING_LETTERS] for line in _test_lines(job)}
    return lambda letters: letters[:TELLING_LETTERS] in beginnings


def _test_lines(job: Job) -> Iterator[str]:
    for path in job.data.glob("spacing/*.tsv"):
        yield from (line.split("\t")[1] for line in read_lines(path))
    for path in job.data.glob("spelling/*.jsonl"):
        for text in (json.loads(line)["text"] for line in read_lines(path)):
            # The counted text comes as single sentences.
            yield from (text, *_SENTENCE_END.split(text))
    for path in job.data.glob("phrases/*-test.tsv"):
        for _, rows in groupby(read_lines(path), bool):
            yield "".join(row.partition("\t")[0] for row in rows)


def letters_of(line: str) -> str:
    """What makes two lines the same, however they are spaced and punctuated."""
    return _NOT_A_LETTER.sub("", fold(line))
