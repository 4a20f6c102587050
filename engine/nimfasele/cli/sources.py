"""The kinds of input, each as a text, its places and the way back to bytes."""

import os
import re
import stat
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from nimfasele.config.project import Project
from nimfasele.errors import InputError
from nimfasele.files import decoding
from nimfasele.formats import FORMATS, format_of
from nimfasele.text.edits import Edit, apply_edits

LINE_END = re.compile(r"\r\n?|\n")
LONGEST_WRITTEN_CODE = 500_000  # in characters
_NONBLOCK = getattr(os, "O_NONBLOCK", 0)


class Place(NamedTuple):
    """Counted from 1. A Word file has parts, and its lines are their paragraphs."""

    line: int
    column: int
    part: str = ""


class TextSource:
    def __init__(self, content: bytes, encoding: str | None) -> None:
        self.text, self._codec = decoding.decode(content, encoding)

    def place(self, offset: int) -> Place:
        line = max(1, bisect_right(self._line_starts, offset))
        return Place(line, offset - self._line_starts[line - 1] + 1)

    def edited(self, edits: Sequence[Edit]) -> bytes:
        return decoding.encode(apply_edits(self.text, edits), self._codec)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [int(self.text.startswith("\ufeff")), *(end.end() for end in LINE_END.finditer(self.text))]


class WordSource:
    def __init__(self, content: bytes, track_changes: bool) -> None:
        from nimfasele.files.word.file import WordFile  # slow to import

        self._file = WordFile(content, track_changes)
        self.text = self._file.text

    def place(self, offset: int) -> Place:
        part, paragraph, column = self._file.position(offset)
        return Place(paragraph, column, part)

    def edited(self, edits: Sequence[Edit]) -> bytes:
        return self._file.edited(edits)


Source = TextSource | WordSource


def is_code(path: Path, project: Project) -> bool:
    """Whether its name says that it is source code or data."""
    format = format_of(path, "", project)
    return format is not None and FORMATS[format].code


def is_data_table(text: str, format: str) -> bool:
    """Whether it is source code too long to have been written by hand."""
    return FORMATS[format].is_source_code and len(text) > LONGEST_WRITTEN_CODE


def read_file(path: Path, most: int, to_rewrite: bool) -> bytes | None:
    """None if it holds more than `most` bytes. A pipe, such as a shell's `<(…)`, can be read but not rewritten."""
    # Plain opening would wait for ever on a pipe that nobody writes to.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NONBLOCK)) as file:
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            return file.read() if status.st_size <= most else None
        if stat.S_ISFIFO(status.st_mode) and not to_rewrite:
            if _NONBLOCK:
                os.set_blocking(file.fileno(), True)
            if content := file.read(most + 1):
                return content if len(content) <= most else None
    raise InputError(
        "not an ordinary file; give its text on standard input, with -",
        "پروندهٔ معمولی نیست؛ متن آن را با - از ورودی استاندارد بدهید",
    )
