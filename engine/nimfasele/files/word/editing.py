"""Puts edits into a paragraph's runs, outright or as revisions."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby

from lxml import etree

from nimfasele.files.word.archive import Element
from nimfasele.files.word.paragraphs import XML_SPACE, Paragraph, Piece, name_of, namespace_of, parent_of
from nimfasele.text.edits import Edit, apply_edits

AUTHOR = "Nimfasele"
# The last two are the names of the elements that mark a revision.
KEPT, DELETED, INSERTED = "", "del", "ins"

PieceEdits = Mapping[Piece, list[Edit]]


def by_piece(paragraph: Paragraph, edits: Iterable[Edit]) -> PieceEdits:
    """Cuts the edits at the ends of pieces, and counts their offsets from there."""
    pieces, shares = paragraph.pieces, defaultdict(list)
    starts, ends = [piece.start for piece in pieces], [piece.end for piece in pieces]
    for start, end, new in edits:
        if start < end:
            touched = pieces[bisect_right(ends, start) : bisect_left(starts, end)]
        else:
            neighbours = pieces[bisect_left(ends, start) : bisect_right(starts, start)]
            touched = sorted(neighbours, key=_is_in_link)[:1]
        for piece in touched:
            share = Edit(max(start, piece.start) - piece.start, min(end, piece.end) - piece.start, new)
            shares[piece].append(share if piece is touched[-1] else share._replace(text=""))
    return shares


def edit_outright(edits: PieceEdits) -> None:
    for piece, own in edits.items():
        run = parent_of(piece.element)
        run.replace(piece.element, _text_element(run, "t", apply_edits(piece.text, own)))


class Reviser:
    """Writes each edit as a deletion and an insertion that an editor can accept or reject."""

    def __init__(self, parts: Iterable[Element]) -> None:
        taken = (each.get(f"{namespace_of(part)}id", "") for part in parts for each in part.iter("*"))
        self._ids = count(1 + max((int(id) for id in taken if id.isdecimal()), default=0))
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def revise(self, edits: PieceEdits) -> None:
        segments = {piece.element: list(_segments(piece, own)) for piece, own in edits.items()}
        runs = dict.fromkeys(parent_of(element) for element in segments)
        parents = dict.fromkeys(parent_of(run) for run in runs)
        for run in runs:
            children = (child for child in list(run) if name_of(child) != "rPr")
            self._split_run(run, [each for child in children for each in segments.get(child, [(KEPT, child)])])
        for parent in parents:
            if name_of(parent) in (INSERTED, "moveTo"):
                self._lift_insertions(parent)

    def _split_run(self, run: Element, segments: list[tuple[str, Element]]) -> None:
        w = namespace_of(run)
        properties = run.findall(f"{w}rPr")
        for kind, group in groupby(segments, key=lambda segment: segment[0]):
            new = run.makeelement(run.tag, _attributes(run))
            new.extend([*map(deepcopy, properties), *(element for _, element in group)])
            for earlier_revision in new.iterfind(f"{w}rPr/*[@{w}id]"):
                earlier_revision.set(f"{w}id", str(next(self._ids)))
            if kind != KEPT:
                new = self._wrapped([new], w + kind, {f"{w}author": AUTHOR, f"{w}date": self._date})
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
        revision.set(f"{namespace_of(revision)}id", str(next(self._ids)))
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
            yield kind, _text_element(piece.element, "delText" if kind == DELETED else "t", text)


def _text_element(neighbour: Element, name: str, text: str) -> Element:
    element = neighbour.makeelement(namespace_of(neighbour) + name, {XML_SPACE: "preserve"})
    element.text = text
    return element


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


def _is_in_link(piece: Piece) -> bool:
    return name_of(parent_of(parent_of(piece.element))) == "hyperlink"
