"""Learns the table that tells Persian from the other languages of its script."""

import zlib
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nimfasele import Checker
from nimfasele.language.other_languages import POINTS, TABLE_BITS, read_words, save_table, spans_of
from nimfasele.text.characters import ZWNJ
from nimfasele.text.edits import apply_edits
from nimfasele_training import loop
from nimfasele_training.corpus import CLASSICAL, read_corpus
from nimfasele_training.job import DEVICE, Job, read_lines
from nimfasele_training.recipe import System

ONE_HELD_OUT_IN = 10
# No source may drown the others.
MOST_LINES = 3000
# The table is trained so that the sum over a stretch of this many words is its log-odds of being foreign.
STRETCHES = (1, 2, 4)
RETYPED_SHARE = 0.3
LEAST_QUOTATION = 15
_AS_PERSIANS_TYPE = str.maketrans("ةأإ", "هاا")


def languages(job: Job) -> None:
    """Classical Persian is full of Arabic, of a kind that the samples lack. A first table parts the two."""
    if not (system := job.recipe.languages):
        return
    random = Random(job.recipe.seed)
    foreign = [line for lines in _samples(job, held_out=False).values() for line in lines]
    modern: list[str] = []
    classical: list[str] = []
    for source in read_corpus(job):
        lines = source.lines if source.register == CLASSICAL else _some(source.lines, random)
        (classical if source.register == CLASSICAL else modern).extend(lines)
    text = "\n".join(classical)
    spans = spans_of(read_words(text), _fit(job, system, modern, foreign, random)) if text else []
    quotations = [text[start:end] for start, end in spans if end - start >= LEAST_QUOTATION]
    rest = apply_edits(text, [(*span, "\n") for span in spans if span[1] - span[0] >= LEAST_QUOTATION]).split("\n")
    save_table(job.output("models/languages.npy"), _fit(job, system, modern + rest, foreign + quotations, random))


def changed_shares(job: Job, checker: Checker) -> dict[str, float]:
    """For each other language, the percentage of its held-out lines that fix-all changes."""
    return {
        name: round(100 * sum(checker.fix(line) != line for line in lines) / max(1, len(lines)), 2)
        for name, lines in _samples(job, held_out=True).items()
    }


def _samples(job: Job, held_out: bool) -> dict[str, list[str]]:
    return {
        path.name.partition(".")[0]: [
            line for line in read_lines(path) if (zlib.crc32(line.encode()) % ONE_HELD_OUT_IN == 0) == held_out
        ]
        for path in job.sources("other-languages/*.txt*")
    }


def _some(lines: list[str], random: Random) -> list[str]:
    return random.sample(lines, min(len(lines), MOST_LINES))


class _Stream:
    """Shuffled lines, some as a careless Persian typist would have them, as table rows."""

    def __init__(self, lines: Sequence[str], random: Random) -> None:
        def retyped(line: str) -> str:
            is_retyped = random.random() < RETYPED_SHARE
            return line.translate(_AS_PERSIANS_TYPE).replace(ZWNJ, random.choice(("", " "))) if is_retyped else line

        words = read_words("\n".join(map(retyped, random.sample(lines, len(lines)))))
        self._rows = torch.from_numpy(np.stack(words.rows, 1).astype(np.int32)).to(DEVICE)
        self._firsts = torch.from_numpy(words.firsts).to(DEVICE)

    def scores(self, table: nn.Embedding, words: int) -> Tensor:
        """Of each short stretch in a run of that many words."""
        first = int(torch.randint(max(1, len(self._firsts) - words), ()))
        edges = self._firsts[first : first + words]
        by_letter = table(self._rows[edges[0] : edges[-1]]).sum((1, 2))
        totals = nn.functional.pad(by_letter.cumsum(0), (1, 0))[edges - edges[0]]
        return torch.cat([totals[length:] - totals[:-length] for length in STRETCHES])


def _fit(job: Job, system: System, persian: list[str], foreign: list[str], random: Random) -> NDArray[np.int8]:
    table = nn.Embedding.from_pretrained(torch.zeros(1 << TABLE_BITS, 1, device=DEVICE), freeze=False)
    streams = {1: _Stream(persian, random), -1: _Stream(foreign, random)}

    def next_loss() -> Tensor:
        scores = [sign * stream.scores(table, system.batch) for sign, stream in streams.items()]
        return nn.functional.softplus(torch.cat(scores)).mean()

    loop.train(job, "languages", table, system, next_loss)
    points: NDArray[np.int8] = (table.weight.detach()[:, 0] * POINTS).round().clamp(-127, 127).char().cpu().numpy()
    return points
