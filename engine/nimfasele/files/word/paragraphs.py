"""Reads a part's paragraphs as text, with stand-ins for all that must stay as it is."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nimfasele.files.word.elements import XML_SPACE, Element, is_on, name_of, namespace_of
from nimfasele.files.word.styles import Format, Role, Styles
from nimfasele.text import characters as ch

STAND_IN = re.compile(f"[{ch.OPAQUE}{ch.MARKUP}{ch.CLOSER}{ch.FIXED_SPACE}]")
# How a picture or a symbol, and the automatic mark of a note, are shown.
_OBJECT, _NOTE = "□", "*"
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
    # For each stand-in in the text, what a reader of the document sees there.
    stands_for: list[str] = field(default_factory=list)
    # Word stores a text box twice, for newer and for older readers.
    copies: list["Paragraph"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.texts)

    def add(self, text: str, element: Element | None = None, shown: str = "") -> None:
        """Without its element, the text cannot change."""
        if element is None and text in (ch.OPAQUE, ch.MARKUP) and self.texts[-1:] == [text]:
            self.stands_for[-1] += shown
        elif text:
            if element is not None:
                self.pieces.append(Piece(self.length, text, element))
            self.texts.append(text)
            self.length += len(text)
            self.stands_for += [shown for _ in STAND_IN.finditer(text)]

    def add_in_place_of(self, text: str, stand_in: str) -> None:
        """The spaces around the text still part it from its neighbours."""
        words = text.strip(" ")
        self.add(ch.FIXED_SPACE * text.startswith(" "), shown=" ")
        if words:
            self.add(stand_in, shown=words)
            self.add(ch.FIXED_SPACE * text.endswith(" "), shown=" ")

    def add_mark(self, text: str) -> None:
        """A mark keeps to the word before it. Without one, as at the start of a note, the gap after it stays."""
        last = self.texts[-1][-1] if self.texts else " "
        self.add_in_place_of(text, ch.MARKUP if last in f" {ch.FIXED_SPACE}{ch.MARKUP}" else ch.CLOSER)


class _Context(NamedTuple):
    paragraph: Paragraph | None
    # What the enclosing table and paragraph pass on to their runs.
    format: Format
    frozen: bool


class Reader:
    """Reads one flow of text, in which a field may span paragraphs."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._root, self._styles = root, styles
        self._w = namespace_of(root)
        self._paragraphs: list[Paragraph] = []
        self._open_fields = 0
        self._custom_mark_follows = False

    def read(self, flow: Element) -> list[Paragraph]:
        self._read_children(flow, _Context(None, {}, frozen=False))
        return self._paragraphs

    def _read_children(self, parent: Element, context: _Context) -> None:
        paragraph, format, frozen = context
        roles = self._styles.roles(parent.iterchildren(f"{self._w}r"), format)
        for element in parent:
            name = name_of(element)
            if name == "p" and element.tag == f"{self._w}p":
                self._paragraphs.append(Paragraph())
                self._custom_mark_follows = False
                own = self._styles.of_paragraph(element, format)
                self._read_children(element, _Context(self._paragraphs[-1], own, frozen))
            elif name == "r" and paragraph:
                role = roles.get(element, "code")  # the other runs are those of maths
                self._read_run(element, paragraph, "code" if frozen and role == "prose" else role)
            elif name == "tbl":
                self._read_children(element, context._replace(format=self._styles.of_table(element)))
            elif name == "AlternateContent":
                self._read_object(element, paragraph, frozen)
            elif name not in _UNREAD and not self._is_note_separator(element, name):
                self._read_children(element, context._replace(frozen=frozen or self._is_filled_in(element, name)))

    def _read_run(self, run: Element, paragraph: Paragraph, role: Role) -> None:
        for element in run:
            name = name_of(element)
            if name == "fldChar":
                step = {"begin": 1, "end": -1}.get(element.get(f"{self._w}fldCharType", ""), 0)
                self._open_fields = max(0, self._open_fields + step)
                paragraph.add(ch.MARKUP if step > 0 else "")
            elif role == "hidden":
                paragraph.add(_READS_AS.get(name, name) and ch.MARKUP)
            elif name in ("t", "softHyphen", "sym"):
                self._read_text(element, paragraph, role)
            elif name in _READS_AS:
                if name.endswith("noteReference"):
                    self._custom_mark_follows = is_on(element, "customMarkFollows", missing=False)
                paragraph.add(_READS_AS[name], shown=_NOTE * ("noteRef" in name and not self._custom_mark_follows))
            else:
                self._read_object(element, paragraph, frozen=role != "prose")

    def _read_text(self, element: Element, paragraph: Paragraph, role: Role) -> None:
        # A soft hyphen is Ctrl+-, the commonest false half-space.
        text = {"softHyphen": "\xad", "sym": _OBJECT}.get(name_of(element), element.text or "")
        if "preserve" not in (element.get(XML_SPACE), self._root.get(XML_SPACE)):
            text = text.strip(" \t\r\n")
        if role == "mark" or self._custom_mark_follows:
            paragraph.add_mark(text)
            self._custom_mark_follows &= not text
        elif role == "code" or self._open_fields or name_of(element) == "sym":
            paragraph.add_in_place_of(text, ch.OPAQUE)
        else:
            paragraph.add(text, element)

    def _read_object(self, element: Element, paragraph: Paragraph | None, frozen: bool) -> None:
        """Its text boxes are flows of their own."""
        if paragraph:
            paragraph.add(ch.OPAQUE, shown=_OBJECT)
        if frozen:
            return
        forms = list(element) if name_of(element) == "AlternateContent" else [element]
        readings = [Reader(self._root, self._styles).read(form) for form in forms]
        for older in readings[1:]:
            for original, copy in zip(readings[0], older, strict=False):
                if original.text == copy.text:
                    original.copies.append(copy)
        self._paragraphs += readings[0] if readings else []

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
