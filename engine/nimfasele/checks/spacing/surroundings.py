"""What the writer did near a gap. One who types half-spaces and makes no other slip is likely to mean this gap too."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spacing.network import Scored
from nimfasele.language.encoding import HALF_SPACE
from nimfasele.language.parts import IS_MARK, Indices, Parts

# In letters on each side. The judged excerpts show about this much.
REACH = 30
# Doubts this near are often rivals: other ways to mend the same slip.
NEAREST, NEAR = 2, 5

_EDGES = np.array([-REACH, -NEAR, -NEAREST, 0, 1, NEAREST + 1, NEAR + 1, REACH + 1])
# For each written gap and each wanted one, which of the six kinds of change that is.
_CHANGES = np.eye(9)[:, np.eye(3).ravel() == 0].reshape(3, 3, 6)


def read(parts: Parts, at: Indices, doubted: Scored) -> dict[str, NDArray[Any]]:
    """Groups of the judge's columns, for the gaps after the encoded characters `at`. None looks past its own line."""
    classes, gaps, _ = parts.encoded
    line, places = parts.lines[at, None], doubted[0]
    edges = np.clip(at[:, None] + _EDGES, parts.lines.searchsorted(line), parts.lines.searchsorted(line, "right"))
    # A batch of gaps is a small part of a long text.
    first, after = edges[0, 0], edges[-1, -1]
    near = slice(*places.searchsorted([first, after]))
    changes = np.einsum("gw,gwc->gc", doubted[1][near], _CHANGES[gaps[places[near]]])
    doubts = _sums_between(changes, places[near].searchsorted(edges))
    half_spaces = _sums_between(gaps[first:after] == HALF_SPACE, edges - first)
    return {
        "vowel_mark_near": _sums_between(IS_MARK[classes[first:after]], edges - first)[:, 1:6].any(1),
        "other_doubts": np.log1p(doubts[:, [0, 1, 5, 6]].sum(1)),
        "rival_doubts": (doubts[:, [1, 2]] + doubts[:, [5, 4]]).sum(2),
        "other_half_spaces": np.log1p(half_spaces.sum(1) - half_spaces[:, 3]),
    }


def _sums_between(values: NDArray[Any], edges: Indices) -> NDArray[np.float64]:
    totals = np.zeros((len(values) + 1, *values.shape[1:]))
    values.cumsum(0, out=totals[1:])
    return np.diff(totals[edges], axis=1)
