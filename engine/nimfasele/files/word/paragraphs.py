"""Reads a part's paragraphs as text, with stand-ins for all that must stay as it is."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nimfasele.files.word.archive import Element
from nimfasele.text import characters as ch

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

# What the other children of a run read as. One that is not listed is an object, such as a picture.
_READS_AS = {
    **dict.fromkeys(("tab", "ptab"), "\t"),
    **dict.fromkeys(("br", "cr"), "\n"),
    "noBreakHyphen": "\u2011",
    **dict.fromkeys(("footnoteReference", "endnoteReference"), ch.CLOSER),
    **dict.fromkeys(("footnoteRef", "endnoteRef", "annotationRef"), ch.MARKUP),
    **dict.fromkeys(("rPr", "instrText", "lastRenderedPageBreak", "commentReference", ""), ""),
}
_UNREAD = {"del", "moveFrom", "pPr", "tblPr", "trPr", "tcPr", "sdtPr", "sectPr"}
_CODE_STYLE = re.compile(r"\bcode|source ?text|verbatim|preformatted|html (keyboard|sample|typewriter)|macro", re.I)
_CODE_FONT = re.compile(r"Consolas|Courier|Menlo|Monaco|Console|\b(Mono|Code)\b")


class Piece(NamedTuple):
    """A child of a run whose text may change, and where in its paragraph that text starts."""

    start: int
    text: str
    element: Element

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class Paragraph:
    texts: list[str] = field(default_factory=list)
    length: int = 0
    pieces: list[Piece] = field(default_factory=list)
    # Word stores a text box twice, for newer and for older readers.
    copies: list["Paragraph"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.texts)

    def add(self, text: str, element: Element | None = None) -> None:
        """Without its element, the text cannot change."""
        if not text or (text == ch.OPAQUE and self.texts[-1:] == [text]):
            return
        if element is not None:
            self.pieces.append(Piece(self.length, text, element))
        self.texts.append(text)
        self.length += len(text)


def name_of(element: Element) -> str:
    """Without its namespace, which differs between the strict and the transitional format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def namespace_of(element: Element) -> str:
    """In braces, ready to stand before a name."""
    return element.tag.removesuffix(name_of(element))


def code_styles(styles: Element) -> set[str]:
    """The ids of the styles for code. Word localises ids, but not names."""
    w = namespace_of(styles)
    names = styles.iterfind(f"{w}style/{w}name")
    return {parent_of(name).get(f"{w}styleId", "") for name in names if _CODE_STYLE.search(name.get(f"{w}val", ""))}


def parent_of(element: Element) -> Element:
    return next(element.iterancestors())


class Reader:
    """Reads one flow of text, in which a field may span paragraphs."""

    def __init__(self, root: Element, styles_for_code: set[str]) -> None:
        self._root, self._code_styles = root, styles_for_code
        self._w = namespace_of(root)
        self._paragraphs: list[Paragraph] = []
        self._open_fields = 0

    def read(self, flow: Element) -> list[Paragraph]:
        self._read_children(flow, None, frozen=False)
        return self._paragraphs

    def _read_children(self, parent: Element, paragraph: Paragraph | None, frozen: bool) -> None:
        for element in parent:
            name = name_of(element)
            if name == "p" and element.tag == f"{self._w}p":
                self._paragraphs.append(Paragraph())
                self._read_children(element, self._paragraphs[-1], frozen or self._is_code(element, "pPr"))
            elif name == "r" and paragraph:
                is_maths = element.tag != f"{self._w}r"
                self._read_run(element, paragraph, frozen or is_maths or self._is_code(element, "rPr"))
            elif name == "AlternateContent":
                self._read_object(element, paragraph, frozen)
            elif name not in _UNREAD and not self._is_note_separator(element, name):
                self._read_children(element, paragraph, frozen or self._is_filled_in(element, name))

    def _read_run(self, run: Element, paragraph: Paragraph, frozen: bool) -> None:
        for element in run:
            name = name_of(element)
            if name == "fldChar":
                step = {"begin": 1, "end": -1}.get(element.get(f"{self._w}fldCharType", ""), 0)
                self._open_fields = max(0, self._open_fields + step)
                paragraph.add(ch.MARKUP if step > 0 else "")
            elif name in ("t", "softHyphen") and (frozen or self._open_fields):
                paragraph.add(ch.OPAQUE)
            elif name == "t":
                is_kept = "preserve" in (element.get(XML_SPACE), self._root.get(XML_SPACE))
                paragraph.add((element.text or "").strip("" if is_kept else " \t\r\n"), element)
            elif name == "softHyphen":  # Ctrl+-, the commonest false half-space
                paragraph.add("\xad", element)
            elif name in _READS_AS:
                paragraph.add(_READS_AS[name])
            else:
                self._read_object(element, paragraph, frozen)

    def _read_object(self, element: Element, paragraph: Paragraph | None, frozen: bool) -> None:
        """Its text boxes are flows of their own."""
        if paragraph:
            paragraph.add(ch.OPAQUE)
        if frozen:
            return
        forms = list(element) if name_of(element) == "AlternateContent" else [element]
        readings = [Reader(self._root, self._code_styles).read(form) for form in forms]
        for older in readings[1:]:
            for original, copy in zip(readings[0], older, strict=False):
                if original.text == copy.text:
                    original.copies.append(copy)
        self._paragraphs += readings[0] if readings else []

    def _is_code(self, element: Element, properties: str) -> bool:
        w = self._w
        if not len(element) or element[0].tag != w + properties:
            return False
        return any(
            each.get(f"{w}val") in self._code_styles or _CODE_FONT.search(each.get(f"{w}ascii", ""))
            for each in element[0].iterchildren(f"{w}pStyle", f"{w}rStyle", f"{w}rFonts")
        )

    def _is_filled_in(self, element: Element, name: str) -> bool:
        """A field, or a content control whose text Word takes from elsewhere or has locked."""
        if name != "sdt":
            return name == "fldSimple"
        return any(
            name_of(each) in ("dataBinding", "showingPlcHdr", "dropDownList", "date")
            or "contentlocked" in each.get(f"{self._w}val", "").lower()
            for each in element.iterfind(f"{self._w}sdtPr/*")
        )

    def _is_note_separator(self, element: Element, name: str) -> bool:
        return name in ("footnote", "endnote") and element.get(f"{self._w}type", "normal") != "normal"
