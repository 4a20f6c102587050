"""Scores noun phrases by their exact spans."""

from collections.abc import Collection, Hashable, Sequence

from nimfasele import Checker
from nimfasele.language.phrases.encoding import spans
from nimfasele_training.phrases.sentences import Sentence

Tags = Sequence[Sequence[int]]

# The least probabilities of a highlighted phrase that are scored.
BARS = (0, 0.5, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)


def tag_scores(gold: Tags, said: Tags) -> dict[str, float]:
    right, found = ({(i, span) for i, tags in enumerate(side) for span in spans(tags)} for side in (gold, said))
    return _span_scores(right, found)


def product_scores(gold: Sequence[Sentence], checker: Checker) -> dict[str, object]:
    """On running text. Editors show no phrase of one word, so those are left out of what is highlighted."""
    text, right = _running_text(gold)
    phrases = checker.noun_phrases(text)
    long = [phrase for phrase in phrases if phrase.words > 1]
    highlighted = {}
    for bar in BARS:
        shown = [(phrase.start, phrase.end) in right for phrase in long if phrase.probability >= bar]
        highlighted[bar] = {"exact": _per_cent(sum(shown), len(shown)), "shown": _per_cent(len(shown), len(long))}
    return {**_span_scores(right, {(phrase.start, phrase.end) for phrase in phrases}), "highlighted": highlighted}


def _running_text(gold: Sequence[Sentence]) -> tuple[str, set[tuple[int, int]]]:
    text, right = "", set()
    for sentence in gold:
        starts: list[int] = []
        ends: list[int] = []
        for word in sentence.words:
            if starts and text[-1] not in "«(" and word not in set(".،؛؟!:»)"):
                text += " "
            starts.append(len(text))
            text += word
            ends.append(len(text))
        right |= {(starts[first], ends[after - 1]) for first, after in spans(sentence.tags)}
        text += "\n\n"
    return text, right


def _span_scores(right: Collection[Hashable], found: Collection[Hashable]) -> dict[str, float]:
    hits = sum(span in right for span in found)
    return {
        "precision": _per_cent(hits, len(found)),
        "recall": _per_cent(hits, len(right)),
        "f1": _per_cent(2 * hits, len(right) + len(found)),
    }


def _per_cent(part: int, whole: int) -> float:
    return round(100 * part / max(1, whole), 2)
