"""YAML, from the events of libyaml. Its values are fixed in bulk only if they are translations."""

import io
import re
from dataclasses import dataclass
from typing import Any

import yaml

from nimfasele.formats.canvas import Canvas, Role, in_ascii
from nimfasele.formats.code import comments
from nimfasele.formats.translations import messages
from nimfasele.formats.translations.keys import Content

# The parser slows down with each open bracket, so what lies deeper counts as a fault.
DEEPEST = 100
_QUOTED = {'"': messages.ESCAPED, "'": messages.RAW}
_COMMENT = re.compile(r"#(?<!\S#).*")
_PROPERTIES = re.compile(r"(?:[&!#](?:(?<=#).*|\S*)\s*)*+")
_BEFORE_ENTRY = re.compile(r"( *+)((?:- +)*+)")
_NEXT_LINE = re.compile(r"\n( *+)[^\s#]")
_SPACES = re.compile(" *")


@dataclass(slots=True)
class _Level:
    """An open mapping or sequence."""

    content: Content
    is_mapping: bool = False
    is_flow: bool = False
    # What the entry that is being read holds. In a mapping it is None until the key has come.
    entry: Content | None = None
    # Text that opens all levels down to that entry again, if there is any, and the column of its last line.
    prelude: str | None = "\n"
    column: int = -1


class _Stream(io.BytesIO):
    """Gives little at a time, so that starting again after each fault is cheap."""

    def __init__(self, text: bytes, at: int, prelude: str) -> None:
        super().__init__(text)
        self.seek(at)
        self._prelude = io.BytesIO(prelude.encode())

    def read(self, size: int | None = -1) -> bytes:
        return self._prelude.read(512) or super().read(512)


def paint(source: str, canvas: Canvas, kind: str = "") -> None:
    canvas.paint(0, len(source), Role.BREAK)
    _Painter(source, canvas, Content.DATA if kind == "data" else Content.TRANSLATION).run()


class _Painter:
    def __init__(self, source: str, canvas: Canvas, content: Content) -> None:
        self._source, self._canvas, self._text = source, canvas, in_ascii(source)
        self._levels = [_Level(content)]
        # Where the last scalar ended, and where the last entry began.
        self._done = self._entry = 0
        # Where the parser was last started, and the text that it was shown first.
        self._at, self._prelude = 0, ""

    def run(self) -> None:
        """After a fault, reading goes on at the next line, inside the entries that are indented less."""
        at, prelude = 0, ""
        while (fault := self._parse(at, prelude)) is not None:
            self._canvas.fault(self._entry)
            line = _NEXT_LINE.search(self._source, max(at, self._done, self._source.rfind("\n", at, fault)))
            if not line:
                return
            outer = [each.prelude for each in self._levels if each.prelude and each.column < len(line[1])]
            at, prelude = line.start(1), outer[-1]
            self._done = self._entry = at
            del self._levels[1:]
        self._paint_comments(len(self._source))

    def _parse(self, at: int, prelude: str) -> int | None:
        """Returns where a fault is."""
        origin = at - len(prelude)
        self._at, self._prelude = at, prelude
        try:
            for event in iter(yaml.CBaseLoader(_Stream(self._text, at, prelude)).get_event, None):
                if isinstance(event, yaml.CollectionEndEvent):
                    self._levels.pop()
                elif isinstance(event, yaml.NodeEvent):
                    assert event.start_mark and event.end_mark
                    start = origin + event.start_mark.index
                    if len(self._levels) > DEEPEST:
                        return max(at, start)
                    self._node(event, start, origin + event.end_mark.index)
        except yaml.MarkedYAMLError as error:
            return max(at, origin + error.problem_mark.index) if error.problem_mark else at
        return None

    def _node(self, event: Any, start: int, end: int) -> None:
        level, column = self._levels[-1], event.start_mark.column
        is_key, is_scalar = level.is_mapping and not level.entry, isinstance(event, yaml.ScalarEvent)
        content = Content.NOT_PERSIAN if is_key else level.entry or level.content
        level.entry = level.content.under(event.value if is_scalar else "") if is_key else None
        if len(self._levels) > 1 and (is_key or not level.is_mapping):
            self._begin_entry(start, column, is_scalar or not is_key)
        if isinstance(event, yaml.CollectionStartEvent):
            self._levels.append(_Level(content, isinstance(event, yaml.MappingStartEvent), bool(event.flow_style)))
        elif is_scalar and self._at <= start < end:
            self._paint_comments(start)
            self._done = end
            if content is not Content.NOT_PERSIAN:
                self._paint_value(event, start, end, content is Content.TRANSLATION and not event.tag)

    def _begin_entry(self, start: int, column: int, is_simple: bool) -> None:
        outer, level = self._levels[-2:]
        level.prelude = None
        if level.is_flow or not outer.prelude or not is_simple:
            return
        # An offset before the start of this parse counts from the end of its prelude.
        text, offset = (
            (self._source, start) if start >= self._at else (self._prelude, start - self._at + len(self._prelude))
        )
        before = _BEFORE_ENTRY.fullmatch(text, offset - column, offset)
        if not before:
            return
        dashes = before[2].count("-")
        if level.entry:
            level.column, level.prelude = column, f"{outer.prelude}{' ' * column}{level.entry.value}:\n"
        elif dashes == 1:
            # The anchor makes the item start on this line.
            level.column, level.prelude = len(before[1]), f"{outer.prelude}{before[1]}- &a\n"
        if dashes == (not level.is_mapping) and start >= self._at:
            self._entry = start - column
            self._canvas.cuts.setdefault(self._entry, outer.prelude)

    def _paint_comments(self, end: int) -> None:
        for comment in _COMMENT.finditer(self._source, self._done, end):
            comments.paint(self._source, self._canvas, *comment.span())

    def _paint_value(self, event: yaml.ScalarEvent, start: int, end: int, bulk: bool) -> None:
        source = self._source
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(source, start, end)):
            start = properties.end()
        if event.style in _QUOTED:
            messages.embed(source, self._canvas, start + 1, end - 1, _QUOTED[event.style], bulk)
        elif event.style:
            messages.embed(source, self._canvas, source.find("\n", start, end) + 1 or end, end, messages.RAW, bulk)
        elif spaces := _SPACES.match(source, end):  # they are part of a value that is being typed
            messages.embed(source, self._canvas, start, spaces.end(), messages.UNQUOTED, bulk)
