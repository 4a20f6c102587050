"""PHP translations: the strings that are whole values in an array, perhaps in parts that dots join."""

import re
from dataclasses import dataclass, field

from nimfasele.formats.canvas import DEEPEST_CUT, Canvas, Role
from nimfasele.formats.code import lexer, programs

_SYNTAX = re.compile(
    r"(?P<array>\b(?:array\s*+\(|return\s*+\[))|(?P<assignment>\]\s*+=(?![=>]))|(?P<word>(?:<\?|[$\\])?\w++)|=>|[=!<>]=+|\S"
)


@dataclass(slots=True)
class _Level:
    """An open bracket, or the file."""

    # Whether it is an array of translations, or the file's statement assigns to one.
    translates: bool
    # The strings of the element that is being read, and whether it has no operator but dots.
    strings: list[re.Match[str]] = field(default_factory=list)
    is_plain: bool = True


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    _Painter(source, canvas).run()


class _Painter:
    def __init__(self, source: str, canvas: Canvas) -> None:
        self._source, self._canvas = source, canvas
        self._levels = [_Level(translates=False)]
        self._element = 0
        # The kind of the last token if it was a string, a word or a closing bracket.
        self._operand = ""

    def run(self) -> None:
        done = 0
        for token in lexer.tokens_of("php").finditer(self._source):
            self._read_code(done, token.start())
            done = token.end()
            if token.lastgroup == "comment":
                programs.paint_token(self._source, self._canvas, token)
            elif token.lastgroup != "end":
                self._note_operand("string")
                self._levels[-1].strings.append(token)
        self._read_code(done, len(self._source))
        for level in self._levels:
            self._paint_strings(level, bulk=False)

    def _read_code(self, start: int, end: int) -> None:
        for token in _SYNTAX.finditer(self._source, start, end):
            level, text, kind = self._levels[-1], token[0], token.lastgroup
            if kind == "word":
                self._note_operand(kind)
                if not text.isascii():
                    self._canvas.fault(self._element)
                continue
            follows_operand, self._operand = bool(self._operand), ""
            if text == "=>":
                level.strings, level.is_plain = [], True
            elif text in (",", ";"):
                self._end_element(token.start())
            elif kind == "array" or text in ("[", "(", "{"):
                is_array = kind == "array" or (text == "[" and not follows_operand)
                may_translate = level.is_plain and not level.strings and (level.translates or len(self._levels) == 1)
                self._levels.append(_Level(is_array and may_translate))
            elif text[0] in "])}" and len(self._levels) > 1:
                self._paint_strings(self._levels.pop(), level.translates and level.is_plain)
                self._operand = "" if kind else "bracket"
                if len(self._levels) == 1:
                    self._levels[0].translates = kind == "assignment"
                    self._levels[0].is_plain |= text == "}"
            elif text not in (".", "="):
                level.is_plain = False

    def _note_operand(self, kind: str) -> None:
        """Nothing but an operator follows a string, unless a quote is missing."""
        if self._operand == "string":
            self._canvas.fault(self._element)
        self._operand = kind

    def _end_element(self, at: int) -> None:
        level, arrays = self._levels[-1], self._levels[1:DEEPEST_CUT]
        self._paint_strings(level, level.translates and level.is_plain)
        level.strings, level.is_plain, self._element = [], True, at
        if not arrays:
            level.translates = False
        if len(self._levels) <= DEEPEST_CUT and all(each.translates for each in arrays):
            self._canvas.cuts[at] = "[" * len(arrays)

    def _paint_strings(self, level: _Level, bulk: bool) -> None:
        for string in level.strings:
            programs.paint_token(self._source, self._canvas, string, bulk)
