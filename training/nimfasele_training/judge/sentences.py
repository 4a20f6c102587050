"""Model-written sentences that show a pair in each of its readings, and real ones in which it is one word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from nimfasele.language import morphology
from nimfasele.language.encoding import GAP_TEXT, HALF_SPACE, JOINED, SPACE
from nimfasele.text.characters import ZWNJ
from nimfasele.text.sentences import split
from nimfasele_training.job import Job, read_lines
from nimfasele_training.judge.labels import GAP_LETTERS, Judged

SENTENCES = Path(__file__).with_suffix(".txt")
# The sentences are dealt out to these sources, so that each can be left out of the verdicts as a real source is.
WRITTEN_SOURCES = [f"model-written-{number}" for number in range(7)]
# Of each pair, this many uses as one word are split.
MOST_SPLIT = 10

_FIRST_PARTS = re.compile(f"(?<![\\w{ZWNJ}])(\\w+)({ZWNJ}\\w+)?")


def read_sentences(job: Job) -> list[Judged]:
    paths = (SENTENCES, *job.data.glob("spacing/two-readings.txt"))
    lines = [line for path in paths for line in read_lines(path) if not line.startswith("#")]
    judged, gap = [], GAP_LETTERS.index
    for number, line in enumerate(lines):
        accepted, sentence, written, *_ = *line.split("\t"), "S"
        left, right = sentence.split("⟦⟧")
        source = WRITTEN_SOURCES[number % len(WRITTEN_SOURCES)]
        judged.append(Judged(source, 0.0, left, gap(written), right, tuple(map(gap, accepted))))
    return judged


def with_spaced_affixes(sentences: Iterable[Judged]) -> Iterator[Judged]:
    """The right sentences with a space typed for one half-space, so that their tidiness alone excuses no gap."""
    for row in sentences:
        if row.written in row.accepted:
            line = row.left + GAP_TEXT[row.written] + row.right
            for tie in re.finditer(ZWNJ, line):
                spaced = Judged(row.source, 0.0, line[: tie.start()], SPACE, line[tie.end() :], (HALF_SPACE,))
                if _has_affix(*spaced.pair):
                    yield spaced


def _has_affix(left: str, right: str) -> bool:
    return bool(morphology.is_verb_prefix(left) or morphology.is_suffix(right))


def split_in_text(sentences: Iterable[Judged], text: str, random: Random) -> Iterator[Judged]:
    """Uses of the sentences' pairs as one word in careful text, with a space typed in.

    Without them the judge would learn to spare these pairs in any sentence that has no other slip.
    """
    uses: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for line in split(text)[1]:
        for word in _FIRST_PARTS.finditer(line):
            for form in {word[0], word[1]}:
                uses[form].append((line, word.start()))
    for left, right in sorted({row.pair for row in sentences if row.written == SPACE}):
        # Real text has enough spaced affixes.
        if min(len(left), len(right)) > 1 and not _has_affix(left, right):
            found = [(JOINED, *use) for use in uses[left + right]]
            found += [(HALF_SPACE, *use) for use in uses[left + ZWNJ + right]]
            for gap, line, start in random.sample(found, min(MOST_SPLIT, len(found))):
                cut = start + len(left)
                yield Judged("", 0.0, line[:cut], SPACE, line[cut:].removeprefix(ZWNJ), (gap,))
