"""How the phrase network reads the words at a gap, taken as two and as one. Counts alone cannot tell which fits."""

from collections.abc import Iterable

import numpy as np

from nimfasele.checks.spacing.evidence import Numbers
from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH, TAG_COUNT, TOKEN
from nimfasele.language.phrases.network import load_phrase_network, word_scores
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele.text.characters import ZWNJ

# On each side of the gap. More words tell the judge no more.
WORDS, CHARACTERS = 3, 80
COLUMNS = 3 * (TAG_COUNT + len(PARTS_OF_SPEECH))


def read(text: str, gap_ends: Iterable[int]) -> Numbers:
    """For each gap, the chance of each tag and part of speech: of the word before, the word after, and the two tied."""
    readings: list[list[str]] = []
    wanted, done = [], 0
    for end in gap_ends:
        left = TOKEN.findall(text[max(0, end - CHARACTERS) : end].rpartition("\n")[2])[-WORDS:] or [""]
        right = TOKEN.findall(text[end : end + CHARACTERS].partition("\n")[0])[:WORDS] or [""]
        apart, tied = left + right, [*left[:-1], left[-1] + ZWNJ + right[0], *right[1:]]
        readings += apart, tied
        before = done + len(left) - 1
        wanted.append((before, before + 1, before + len(apart)))
        done += len(apart) + len(tied)
    # Always the bundled one, since a folder's own may have no parts of speech.
    scores = word_scores(load_phrase_network(BUNDLED_MODELS / "phrases.onnx"), readings)[np.array(wanted)]
    return np.dstack([_chances(scores[..., :TAG_COUNT]), _chances(scores[..., TAG_COUNT:])]).reshape(-1, COLUMNS)


def _chances(scores: Numbers) -> Numbers:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Numbers = odds / odds.sum(-1, keepdims=True)
    return chances
