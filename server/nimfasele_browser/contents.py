"""A file's bytes as the text that the editor shows, and the way back."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from statistics import mode

from rapidfuzz.distance import Levenshtein

from nimfasele import Edit, InputError
from nimfasele.cli.sources import LINE_END
from nimfasele.files import decoding
from nimfasele.files.word.file import WordFile
from nimfasele.files.word.paragraphs import STAND_IN
from nimfasele_browser.problems import UnencodableError
from nimfasele_ls.text import Json

BYTE_ORDER_MARK = "\ufeff"
# What stands for all of a Word file that is not its running text.
_FIXED = re.compile(f"([\n\t]|{STAND_IN.pattern})")
# Told to expect few differences, a comparison of two long texts is quick.
_FEW = 32


class TextContent:
    """The editor's text has no byte order mark, and its lines end in LF."""

    def __init__(self, original: bytes, encoding: str | None) -> None:
        self.original = original
        self._whole, self.codec = decoding.decode(original, encoding)
        self.text = LINE_END.sub("\n", self._whole.removeprefix(BYTE_ORDER_MARK))
        self.review: Json | None = None
        self.refusal: InputError | None = None

    def checked_as(self, path: Path) -> Path:
        return path

    def edited(self, text: str, as_utf8: bool) -> bytes:
        mark = BYTE_ORDER_MARK * self._whole.startswith(BYTE_ORDER_MARK)
        try:
            return (mark + self._with_line_ends(text)).encode("utf-8" if as_utf8 else self.codec)
        except UnicodeEncodeError as error:
            raise UnencodableError(error.object[error.start], self.codec) from error

    def _with_line_ends(self, text: str) -> str:
        """In a file of mixed line ends, each line keeps its own, and a new line gets the commonest."""
        old_ends = LINE_END.findall(self._whole) or ["\n"]
        if len(set(old_ends)) == 1:
            return text.replace("\n", old_ends[0])
        *lines, last = text.split("\n")
        ends = [mode(old_ends)] * len(lines)
        for block in Levenshtein.opcodes(self.text.split("\n")[:-1], lines, score_hint=_FEW):
            if block.tag in ("equal", "replace"):
                ends[block.dest_start : block.dest_end] = old_ends[block.src_start : block.src_end]
        for number in range(1, len(lines)):
            if (ends[number - 1], lines[number], ends[number]) == ("\r", "", "\n"):  # would read as one line end
                ends[number] = "\r"
        return "".join([*map(str.__add__, lines, ends), last])


class WordContent:
    """Its comments are left out, since they could not be saved as revisions."""

    def __init__(self, original: bytes) -> None:
        self.original, file = original, WordFile(original, track_changes=True)
        self.text = file.text.replace("\r", "\t")
        self.codec, self.refusal = "", file.refusal()
        self.review: Json | None = {
            "standsFor": file.stands_for(),
            "parts": [{"name": name, "line": file.text.count("\n", 0, start) + 1} for name, start in file.parts()],
            "alwaysTracks": file.always_tracks,
        }

    def checked_as(self, path: Path) -> Path:
        return path.with_name(f"{path.name}.txt")

    def edited(self, text: str, as_revisions: bool) -> bytes:
        if text == self.text:
            return self.original
        return WordFile(self.original, as_revisions).edited(_edits_between(self.text, text))


Content = TextContent | WordContent


def content_in(original: bytes, codec: str) -> Content:
    """For bytes whose kind is known. A Word file has no codec."""
    return TextContent(original, codec) if codec else WordContent(original)


def _edits_between(old: str, new: str) -> Iterator[Edit]:
    olds, news = _FIXED.split(old), _FIXED.split(new)
    if olds[1::2] != news[1::2]:
        raise InputError(
            "a change reaches into a field, a note mark or the end of a paragraph; undo it",
            "یکی از تغییرها به فیلد، نشانهٔ پانویس یا پایان بند رسیده است؛ آن را برگردانید",
        )
    for at, before, after in zip(accumulate(map(len, olds), initial=0), olds, news, strict=False):
        for change in Levenshtein.opcodes(before, after, score_hint=_FEW):
            if change.tag != "equal":
                yield Edit(at + change.src_start, at + change.src_end, after[change.dest_start : change.dest_end])
