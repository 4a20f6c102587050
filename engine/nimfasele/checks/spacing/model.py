"""Proposes changes to the gaps between letters: the network finds them, the judge decides, and a rule is named."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spacing import evidence, judge, naming, network, syntax
from nimfasele.language import encoding
from nimfasele.language.encoding import GAP_TEXT, HALF_SPACE, JOINED, SPACE
from nimfasele.language.parts import Parts
from nimfasele.language.usage import load_usage
from nimfasele.runtime.models import model_file
from nimfasele.text import characters as ch
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import IN_PART, LONGEST_WORD

# A gap that is more likely wrong than right gets a hint, even if mending it is not worth the risk.
HINT_DOUBT = 0.5
# An edit is settled if the judge is this sure, and the words have no other reading.
SETTLED_DOUBT = 0.97
# Careful writers show that by spelling the pair one way this many times for each time that they spell it the other.
ONE_SIDED = 30
# The evidence on a gap takes several kilobytes, so only this many are judged at once.
BATCH = 512

_PART = re.compile(f"{IN_PART}+|.", re.DOTALL)
_EDITABLE_GAP = re.compile(f"[\u0653-\u0655]?({ch.CLOSER}*){ch.GAP}?")


class SpacingModel:
    def __init__(self, models: Path) -> None:
        self._network, self._judge, self._usage = (
            model_file(models, name) for name in ("spacing.onnx", "judge.onnx", "usage.npy")
        )

    def propose(self, text: str) -> Iterator[Proposal]:
        encoded = _, gaps, offsets = encoding.encode(text)
        doubted = at, _ = network.doubted_gaps(self._network, encoded)
        if not len(at):
            return
        parts, batches = Parts(encoded), (slice(first, first + BATCH) for first in range(0, len(at), BATCH))
        judged = [self._judged(text, parts, doubted, batch) for batch in batches]
        wanted, gains, doubt, spellings = map(np.concatenate, zip(*judged, strict=True))
        columns = (offsets[at] + 1, offsets[at + 1], gaps[at], wanted, gains, doubt, np.rint(spellings))
        for row in zip(*(column[doubt > HINT_DOUBT].tolist() for column in columns), strict=True):
            if proposal := _proposal(text, *row):
                yield proposal

    def _judged(self, text: str, parts: Parts, doubted: network.Scored, batch: slice) -> tuple[NDArray[Any], ...]:
        at, chances = doubted[0][batch], doubted[1][batch]
        gathered = evidence.gather(load_usage(self._usage), parts, at, chances, doubted)
        written, never_joins = parts.encoded.gaps[at], encoding.NEVER_JOINS[parts.encoded.classes[at]]
        ends = parts.encoded.offsets[at + 1]
        sets = judge.weigh(self._judge, gathered, written, lambda rows: syntax.read(text, ends[rows].tolist()))
        wanted, gain, doubt = judge.decide(sets, written, never_joins, gathered.spellings)
        # A space may leave one, since that is mostly more words run together.
        leaves_non_word = (written == JOINED) & (wanted == HALF_SPACE) & ~gathered.is_right_known
        return wanted, (gain > 0) & ~leaves_non_word, doubt, gathered.spellings


def _proposal(
    text: str, start: int, end: int, written: int, wanted: int, gains: bool, doubt: float, spellings: list[float]
) -> Proposal | None:
    gap = _EDITABLE_GAP.fullmatch(text, start, end)
    if not gap or ch.OPAQUE in (text[start - 1], text[end]) or text[end] in ch.ALL_MARKS:
        return None
    left, right = _part(text[max(0, start - LONGEST_WORD) : start][::-1])[::-1], _part(text[end : end + LONGEST_WORD])
    name = naming.name_change(left, right, written, wanted)
    if not name or (gap[1] and name.rule not in naming.SUFFIX_RULES):
        return None
    joined, spaced, tied = usage = tuple(map(int, spellings))
    is_one_sided = usage[wanted] >= ONE_SIDED * (usage[written] + 1)
    return Proposal(
        gap.end(1),
        end,
        GAP_TEXT[wanted],
        "zwnj-for-space" if wanted == SPACE and ch.ZWNJ in gap[0] else name.rule,
        round(doubt, 2),  # later digits vary with the size of the batch
        confident=gains and name.may_fix,
        usage=(joined, spaced, tied) if any(usage) else None,
        settled=doubt >= SETTLED_DOUBT and (name.is_plain or (is_one_sided and name.rule != "split-word")),
    )


def _part(text: str) -> str:
    match = _PART.match(text)
    assert match
    return match[0]
