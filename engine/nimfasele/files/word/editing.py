"""Puts edits into a paragraph's runs."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable

from nimfasele.files.word.elements import XML_SPACE, Element, is_on, name_of, namespace_of, parent_of
from nimfasele.files.word.paragraphs import Paragraph, Piece
from nimfasele.text.edits import Edit, apply_edits, difference


def edit_outright(paragraph: Paragraph, edits: Iterable[Edit]) -> None:
    for piece, own in by_piece(paragraph, edits).items():
        run = parent_of(piece.element)
        run.replace(piece.element, text_element(run, "t", apply_edits(piece.text, own)))


def by_piece(paragraph: Paragraph, edits: Iterable[Edit]) -> dict[Piece, list[Edit]]:
    """Cuts the edits at the ends of pieces, and counts their offsets from there."""
    text, shares = paragraph.text, defaultdict(list)
    for start, end, new in edits:
        # The letters that stay keep their formatting.
        if (same := difference(text[start:end], new)) is None:
            continue
        start, end, new = start + same.before, end - same.after, new[same.before : len(new) - same.after]
        near = pieces_at(paragraph, start, end)
        touched = [piece for piece in near if start == end or (piece.start < end and start < piece.end)]
        taker = max(touched, key=lambda piece: _fitness(piece, start), default=None)
        for piece in touched:
            share = Edit(max(start, piece.start) - piece.start, min(end, piece.end) - piece.start, "")
            if piece is taker or start < end:
                shares[piece].append(share._replace(text=new) if piece is taker else share)
    return shares


def pieces_at(paragraph: Paragraph, start: int, end: int) -> list[Piece]:
    """Those that overlap the span or border on it."""
    pieces = paragraph.pieces
    first = bisect_left(pieces, start, key=lambda piece: piece.end)
    return pieces[first : bisect_right(pieces, end, key=lambda piece: piece.start)]


def text_element(neighbour: Element, name: str, text: str) -> Element:
    element = neighbour.makeelement(namespace_of(neighbour) + name, {XML_SPACE: "preserve"})
    element.text = text
    return element


def _fitness(piece: Piece, offset: int) -> tuple[bool, bool, bool]:
    """To take new text. Word shows a space in a left-to-right run on the wrong side, and underlines one in a link."""
    run = parent_of(piece.element)
    nearest = piece.text[min(max(offset - piece.start, 0), len(piece.text) - 1)]
    return (
        any(map(is_on, run.iterfind("{*}rPr/{*}rtl"))),
        name_of(parent_of(run)) != "hyperlink",
        unicodedata.bidirectional(nearest) != "L",
    )
