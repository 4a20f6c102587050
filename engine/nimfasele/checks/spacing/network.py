"""Asks the spacing network which gaps between letters may be wrong."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nimfasele.language import encoding
from nimfasele.language.encoding import Encoded
from nimfasele.runtime.models import expect_features, load_network

# The judged gaps were drawn from those that a network doubted this much, so the judge knows no others.
LEAST_DOUBT = 0.03
# The score from which the screen inside the network passes a gap on to the deep layers.
SCREEN_BAR = -2.5
# Few enough positions for the processor's cache.
WINDOW = 2048

Scored = tuple[NDArray[np.intp], NDArray[np.float32]]

_IN_TOKEN = encoding.IN_WORD.copy()
_IN_TOKEN[[encoding.DIGIT, encoding.LATIN]] = True


def doubted_gaps(file: Path, encoded: Encoded) -> Scored:
    """The network looks between a Persian letter and a letter or digit. Punctuation is for the rules."""
    in_token, in_word = _IN_TOKEN[encoded.classes], encoding.IN_WORD[encoded.classes]
    among = np.append(in_token[:-1] & in_token[1:] & (in_word[:-1] | in_word[1:]), False)
    at, scores = chances(file, encoded, among)
    doubted = scores[np.arange(len(at)), encoded.gaps[at]] <= 1 - LEAST_DOUBT
    return at[doubted], scores[doubted]


def chances(file: Path, encoded: Encoded, among: NDArray[np.bool_], bar: float = SCREEN_BAR) -> Scored:
    """The characters whose gap passes the screen, and for each how likely each kind of gap is to be right."""
    network = load_network(file)
    expect_features(file, network.metadata.get("features"), encoding.FEATURES)
    places, inputs = encoding.spaced_out(encoded.classes, encoded.gaps)
    bars = np.full(len(inputs["symbols"]), np.inf, np.float32)
    bars[places[among]] = bar
    runs = [(first + at, scores) for first, (at, scores) in network.run(WINDOW, bars=bars, **inputs)]
    rows, scores = map(np.concatenate, zip(*runs, strict=True))
    return places.searchsorted(rows), scores
