"""Finds Arabic, Urdu, Sorani, Pashto and Azerbaijani among Persian.

A learnt table scores each word by its runs of letters, and the stretches are those whose scores pay for their edges.
Scores are whole numbers, so a line gets the same result whatever is read with it.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.runtime.models import expect_features, loaded_once
from nimfasele.text import characters as ch

TABLE_BITS = 18
ORDERS = (1, 2, 3, 5)
# This many points make a word e times likelier to be foreign.
POINTS = 16
# What the table's file records of its input.
FEATURES = f"letter_runs:{','.join(map(str, ORDERS))} table_bits:{TABLE_BITS} points:{POINTS}"
# What it costs to change language at the edge of a line, at a punctuation mark, and between two words.
AT_EDGE, AT_MARK, BETWEEN_WORDS = 20, 40, 88

_OTHER, _BLANK, _BREAK, _UNREAD = range(4)
_DECOMPOSED = re.compile("[اويە][\u0653-\u0655]")
_MIX = np.uint32(0x9E3779B1)


def _code_table() -> NDArray[np.uint16]:
    """Letters keep their code points. Persian writers type Arabic with ی and ک, and the reverse."""
    table = np.full(0x10000, _OTHER, np.uint16)
    letters = [point for point in range(0x0620, 0x08C8) if chr(point).isalpha() and not 0x0700 <= point < 0x0750]
    table[letters] = letters
    for members, code in {"يى": ord("ی"), "ك": ord("ک"), "\n": _BREAK}.items():
        table[ch.code_points(members)] = code
    table[ch.code_points(" \t" + ch.FIXED_SPACE)] = _BLANK
    table[ch.code_points(ch.UNREAD + ch.ALL_MARKS)] = _UNREAD
    table[ch.code_points(ch.ZWNJ + ch.FIXED_ZWNJ)] = ord(ch.ZWNJ)
    return table


_CODES = _code_table()


class Words(NamedTuple):
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    # What a change of language costs before each word, and after the last.
    costs: NDArray[np.int64]
    # For each order, the table row of the run that ends at each character, and where each word's rows begin.
    rows: list[NDArray[np.uint32]]
    firsts: NDArray[np.intp]


def read_words(text: str) -> Words:
    codes = _CODES.take(ch.code_points(f"\n{_composed(text)}\n"), mode="clip")
    offsets = np.flatnonzero(codes != _UNREAD)
    codes = codes[offsets]
    in_word = codes > _UNREAD
    starts, ends = (np.flatnonzero(in_word[1:] != in_word[:-1]) + 1).reshape(-1, 2).T
    before = np.append(0, ends)
    costs = np.where(np.logical_or.reduceat(codes == _OTHER, before), AT_MARK, BETWEEN_WORDS)
    costs[np.logical_or.reduceat(codes == _BREAK, before)] = AT_EDGE

    # One blank follows each word, and no run reaches past the blank before its word.
    letters = (codes * in_word)[np.append(True, in_word[1:] | in_word[:-1])].astype(np.uint32)
    runs, rows, inside, successors = letters[1:] * _MIX, [], letters[:-1] > 0, letters[1:] + np.uint32(1)
    for order in range(1, max(ORDERS) + 1):
        if order in ORDERS:
            rows.append((runs + np.uint32(order)) * _MIX >> np.uint32(32 - TABLE_BITS))
        runs = (np.concatenate([runs[-1:], runs[:-1]]) * inside + successors) * _MIX
    return Words(offsets[starts] - 1, offsets[ends] - 1, costs, rows, np.flatnonzero(~inside))


def _composed(text: str) -> str:
    """Letters such as آ may be saved as two characters. The length stays."""
    if not any(mark in text for mark in "\u0653\u0654\u0655"):
        return text
    return _DECOMPOSED.sub(lambda pair: unicodedata.normalize("NFC", pair[0]).ljust(2, ch.MARKUP), text)


def foreign_spans(text: str, file: Path) -> list[tuple[int, int]]:
    words = read_words(text)
    return spans_of(words, load_table(file)) if len(words.starts) else []


def spans_of(words: Words, table: NDArray[np.int8]) -> list[tuple[int, int]]:
    """A stretch never holds a line end."""
    by_letter = sum(table.take(rows).astype(np.int32) for rows in words.rows)
    scores, costs = np.add.reduceat(by_letter, words.firsts), words.costs
    # Few lines have any run of words that pays for two edges, and only those need a search.
    totals = np.append(0, scores.cumsum(dtype=np.int64))
    gains = (totals - costs)[1:] - np.minimum.accumulate(totals + costs)[:-1]
    lines = np.flatnonzero(costs == AT_EDGE)
    spans = []
    for line in set(lines.searchsorted(np.flatnonzero(gains > 0), "right").tolist()):
        first, after = lines[line - 1 : line + 1].tolist()
        for start, end in _stretches(scores[first:after].tolist(), costs[first : after + 1].tolist()):
            spans.append((int(words.starts[first + start]), int(words.ends[first + end - 1])))
    return sorted(spans)


def _stretches(scores: list[int], costs: list[int]) -> Iterator[tuple[int, int]]:
    """The Viterbi path over two languages. `lead` is how far the foreign path is ahead of the Persian one."""
    leads, lead = [], -costs[0]
    for score, cost in zip(scores, costs, strict=False):
        lead = min(max(lead, -cost), cost) + score
        leads.append(lead)
    end = None
    for index in reversed(range(len(scores))):
        if end is None and leads[index] > costs[index + 1]:
            end = index + 1
        if end and (index == 0 or leads[index - 1] <= -costs[index]):
            yield index, end
            end = None


def save_table(file: Path, table: NDArray[np.int8]) -> None:
    np.save(file, np.array((FEATURES, table), [("features", str, len(FEATURES)), ("table", np.int8, table.shape)]))


@loaded_once
def load_table(file: Path) -> NDArray[np.int8]:
    record = np.load(file)
    expect_features(file, str(record["features"]) if record.dtype.names else None, FEATURES)
    table: NDArray[np.int8] = record["table"]
    return table
