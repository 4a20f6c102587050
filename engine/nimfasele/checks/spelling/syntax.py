"""How the phrase network reads a suspect and the word after it, as written and as mended."""

import re
from collections.abc import Iterable

import numpy as np

from nimfasele.checks.spelling.evidence import Evidence
from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH, TAG_COUNT, TOKEN
from nimfasele.language.phrases.network import word_scores
from nimfasele.runtime.models import BUNDLED_MODELS, load_network
from nimfasele.text.words import IN_WORD

# On each side of the suspect.
WORDS, CHARACTERS = 4, 60

_VERBS = [PARTS_OF_SPEECH.index(name) for name in ("VERB", "AUX")]
_REST_OF_WORD = re.compile(f"{IN_WORD}*")


def read(text: str, edits: Iterable[tuple[int, int, str]]) -> Evidence:
    readings: list[list[str]] = []
    wanted, done = [], 0
    for start, end, mended in edits:
        left = text[max(0, start - CHARACTERS) : start].rpartition("\n")[2]
        right = text[end : end + CHARACTERS].partition("\n")[0]
        rest = _REST_OF_WORD.findall(right)[0]
        after = TOKEN.findall(right, len(rest))[:WORDS] or ["."]
        for word in (text[start:end], mended):
            before = TOKEN.findall(left + word + rest)[-WORDS - 1 :]
            readings.append(before + after)
            own = done + len(before) - 1
            # At a sentence's edge, the nearest word stands in for those beyond it.
            wanted.append([max(done, own - 1), own, *(own + min(step + 1, len(after)) for step in range(WORDS))])
            done += len(readings[-1])
    # Always the bundled one, since a folder's own may have no parts of speech.
    scores = word_scores(load_network(BUNDLED_MODELS / "phrases.onnx"), readings)[np.array(wanted)]
    # By suspect, by reading, by word from the one before the suspect, and by answer.
    tags, parts = (
        (each - np.logaddexp.reduce(each, -1, keepdims=True)).reshape(-1, 2, *each.shape[1:])
        for each in np.dsplit(scores, [TAG_COUNT])
    )
    certainty, verbs = parts[:, :, :3].max(-1), np.exp(parts[..., _VERBS]).sum(-1)
    return Evidence.of(
        {
            "tags": [tags[:, :, 1:3], (tags[:, 1] - tags[:, 0])[:, 1:3], tags[:, 1, 3]],
            "parts-of-speech": [np.exp(parts[:, :, 1]), np.exp(parts[:, 1, [0, 2]])],
            "certainty": [certainty, certainty[:, 1] - certainty[:, 0]],
            "verbs": [verbs[:, 0], verbs[:, 1, 3:].max(-1)],
        }
    )
