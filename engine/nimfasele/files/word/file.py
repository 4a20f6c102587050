"""A Word file as one plain text."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from nimfasele.files.word import editing
from nimfasele.files.word.archive import Archive, damaged
from nimfasele.files.word.paragraphs import Paragraph, Reader, code_styles
from nimfasele.text.edits import Edit

# How the content types of the parts with text end, in the order in which they are read.
_BODY, _COMMENTS = ".main+xml", ".comments+xml"
_REVISABLE = (_BODY, ".footnotes+xml", ".endnotes+xml", ".header+xml", ".footer+xml")
_BETWEEN_PARAGRAPHS = "\n\n"


class Position(NamedTuple):
    """Both numbers count from 1."""

    part: str
    paragraph: int
    column: int


class _Placed(NamedTuple):
    part: str
    number: int
    paragraph: Paragraph


class WordFile:
    def __init__(self, content: bytes, track_changes: bool = False) -> None:
        self._archive, self._track_changes = Archive(content), track_changes
        types = {name: kind for name, kind in self._archive.content_types().items() if "word" in kind}

        def parts(ending: str) -> list[str]:
            return sorted(name for name, kind in types.items() if kind.endswith(ending))

        if not parts(_BODY):
            raise damaged()
        self._body = parts(_BODY)[0]
        # In a comment, LibreOffice shows a revision's old and new text side by side, with nothing to accept.
        endings = _REVISABLE if track_changes else (*_REVISABLE, _COMMENTS)
        self._parts = {name: self._archive.parse(name) for ending in endings for name in parts(ending)}
        styles = {id for name in parts(".styles+xml") for id in code_styles(self._archive.parse(name))}
        self._paragraphs = [
            _Placed(name, number, paragraph)
            for name, root in self._parts.items()
            for number, paragraph in enumerate(Reader(root, styles).read(root), 1)
        ]
        texts = [placed.paragraph.text + _BETWEEN_PARAGRAPHS for placed in self._paragraphs]
        self._starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)

    def position(self, offset: int) -> Position:
        index = self._index(offset)
        part, number, _ = self._paragraphs[index]
        name = "body" if part == self._body else PurePosixPath(part).stem
        return Position(name, number, offset - self._starts[index] + 1)

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file with these edits to `text`, which are in order. This uses the object up."""
        apply = editing.Reviser(self._parts.values()).revise if self._track_changes else editing.edit_outright
        changed = {}
        for index, group in groupby(edits, key=lambda edit: self._index(edit.start)):
            (part, _, paragraph), at = self._paragraphs[index], self._starts[index]
            own = [Edit(start - at, end - at, new) for start, end, new in group]
            for each in (paragraph, *paragraph.copies):
                apply(editing.by_piece(each, own))
            changed[part] = self._parts[part]
        return self._archive.with_parts(changed)

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1
