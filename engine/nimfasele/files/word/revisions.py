"""Puts edits into a paragraph as revisions, which an editor can accept or reject."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby, pairwise

from lxml import etree

from nimfasele.files.word.editing import by_piece, pieces_at, text_element
from nimfasele.files.word.elements import Element, name_of, namespace_of, parent_of
from nimfasele.files.word.paragraphs import STAND_IN, Paragraph, Piece
from nimfasele.text.edits import Edit, Span, apply_edits

AUTHOR = "Nimfasele"
# The last two are the names of the elements that mark a revision.
KEPT, DELETED, INSERTED = "", "del", "ins"
LONGEST_WORD = 40
# A word has its punctuation with it, so that the removal of a space before a full stop shows too.
_WORD_END = re.compile(rf"[\s\xad\u2011]|{STAND_IN.pattern}")


class Reviser:
    def __init__(self, parts: Iterable[Element]) -> None:
        taken = {each.get(f"{namespace_of(part)}id") for part in parts for each in part.iter("*")}
        # One past the highest could be more than Word's 32 bits hold.
        self._ids = (id for id in map(str, count(1)) if id not in taken)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._made: set[Element] = set()

    def revise(self, paragraph: Paragraph, edits: list[Edit]) -> None:
        shares = _over_whole_words(paragraph, edits)
        segments = {piece.element: list(_segments(piece, own)) for piece, own in shares.items()}
        self._made.clear()
        runs = dict.fromkeys(parent_of(element) for element in segments)
        parents = dict.fromkeys(parent_of(run) for run in runs)
        for run in runs:
            children = (child for child in list(run) if name_of(child) != "rPr")
            self._split_run(run, [each for child in children for each in segments.get(child, [(KEPT, child)])])
        for parent in parents:
            _put_deletions_first(parent, self._made)
            if name_of(parent) in (INSERTED, "moveTo"):
                self._lift_insertions(parent)

    def _split_run(self, run: Element, segments: list[tuple[str, Element]]) -> None:
        w = namespace_of(run)
        properties = run.findall(f"{w}rPr")
        for kind, group in groupby(segments, key=lambda segment: segment[0]):
            new = run.makeelement(run.tag, _attributes(run))
            new.extend([*map(deepcopy, properties), *(element for _, element in group)])
            for earlier_revision in new.iterfind(f"{w}rPr/*[@{w}id]"):
                earlier_revision.set(f"{w}id", next(self._ids))
            if kind != KEPT:
                new = self._wrapped([new], w + kind, {f"{w}author": AUTHOR, f"{w}date": self._date})
                self._made.add(new)
            run.addprevious(new)
        parent_of(run).remove(run)

    def _lift_insertions(self, earlier: Element) -> None:
        """Word nests a deletion in someone else's insertion, but cuts that in two around a new insertion."""
        for is_insertion, group in groupby(list(earlier), key=lambda child: name_of(child) == INSERTED):
            for element in group if is_insertion else [self._wrapped(group, earlier.tag, _attributes(earlier))]:
                earlier.addprevious(element)
        parent_of(earlier).remove(earlier)

    def _wrapped(self, children: Iterable[Element], tag: str, attributes: dict[str, str]) -> Element:
        revision = etree.Element(tag, attributes)
        revision.set(f"{namespace_of(revision)}id", next(self._ids))
        revision.extend(children)
        return revision


def _segments(piece: Piece, edits: list[Edit]) -> Iterator[tuple[str, Element]]:
    texts, done = [], 0
    for start, end, new in edits:
        texts += [(KEPT, piece.text[done:start]), (DELETED, piece.text[start:end]), (INSERTED, new)]
        done = end
    for kind, text in [*texts, (KEPT, piece.text[done:])]:
        if text and kind != INSERTED and name_of(piece.element) != "t":
            yield kind, piece.element
        elif text:
            yield kind, text_element(piece.element, "delText" if kind == DELETED else "t", text)


def _over_whole_words(paragraph: Paragraph, edits: list[Edit]) -> dict[Piece, list[Edit]]:
    """The same change, as new words for old ones. A half-space alone has no width, so its revision cannot be seen."""
    shares, widened = by_piece(paragraph, edits), defaultdict(list)
    for start, end in _words_around(paragraph.text, edits):
        for piece in pieces_at(paragraph, start, end):
            first, last = max(start, piece.start) - piece.start, min(end, piece.end) - piece.start
            own = shares.get(piece, [])
            within = own[bisect_left(own, (first,)) : bisect_left(own, (last + 1,))]
            new = apply_edits(piece.text[first:last], ((a - first, b - first, text) for a, b, text in within))
            if new or first < last:
                widened[piece].append(Edit(first, last, new))
    return widened


def _words_around(text: str, edits: list[Edit]) -> list[Span]:
    spans: list[Span] = []
    for start, end, _ in edits:
        start -= len(_WORD_END.split(text[max(start - LONGEST_WORD, 0) : start])[-1])
        end += len(_WORD_END.split(text[end : end + LONGEST_WORD])[0])
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _put_deletions_first(parent: Element, revisions: set[Element]) -> None:
    """A word of several runs then reads as one old word and one new one."""
    for is_ours, group in groupby(list(parent), key=lambda child: child in revisions or name_of(child) == "proofErr"):
        if is_ours:
            ordered = sorted(group, key=lambda child: name_of(child) == INSERTED)
            for before, after in pairwise(ordered):
                before.addnext(after)


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}
