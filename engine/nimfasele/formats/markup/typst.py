"""Typst. Markup is prose, also in square brackets within code. Strings get hints."""

import re

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.markup import patterns
from nimfasele.formats.translations import messages

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_EVERYWHERE = (
    r"(?P<raw>(?P<fence>```++|`(?!`)).*?(?:(?P=fence)|\Z)|``)|"
    rf"(?P<maths>\$(?:[^$\\\"]|\\.|{_STRING})*+\$?)|(?P<comment>//[^\n]*)|(?P<nested>/\*)"
)
_NAME = r"[^\W\d](?:[\w\u200c\u064b-\u0655-])*+"
_IN_MARKUP = re.compile(
    rf"(?=[!-~\n])(?:(?P<word>https?://[^\s\]]*|<[\w\u200c:.-]+>|@[\w\u200c:.-]+|\\u\{{\w*\}}|\\\S)|{_EVERYWHERE}|"
    rf"(?P<statement>#(?:let|set|show|import|include|if|for|while|context|return)\b)|(?P<call>#(?:{_NAME}|{_STRING})?)|"
    r"[][*_~\\\n])",
    re.DOTALL,
)
_IN_CODE = re.compile(rf"(?P<string>{_STRING})|{_EVERYWHERE}|[][(){{}};\n]", re.DOTALL)
_FIELDS = re.compile(rf"(?:\.{_NAME})*")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_NEAR_NUMBER = re.compile(patterns.NEAR_NUMBER, re.MULTILINE)
_MARKER = re.compile(r"^[ \t]*+(?:(?:=+|[-+/]|[0-9]+\.)[ \t]+)+", re.MULTILINE)
# Such a rule acts on the text that its string or regular expression matches.
_SHOW_RULE = re.compile(rf"show\s++(?:regex\(\s*+)?(?:{_STRING}|`[^`\n]*`)")
_WORDS = re.compile(r"[^\0-\x7f](?:[^\0-\x1f!-\x7f]*[^\0-\x7f])?")
_HEADING = re.compile(r"^[ \t]*=+ .*(\n)", re.MULTILINE)


def paint(source: str, canvas: Canvas) -> None:
    _Painter(source, canvas).run()
    for number in _NEAR_NUMBER.finditer(source):
        patterns.hint(canvas, *number.span())
    selectors = (words for rule in _SHOW_RULE.finditer(source) for words in _WORDS.finditer(source, *rule.span()))
    patterns.hint_declared(source, canvas, ((words.start(), words[0]) for words in selectors))
    canvas.paint_matches(_MARKER, source, Role.BREAK)
    for heading in _HEADING.finditer(source):
        canvas.paint(*heading.span(1), Role.BREAK)
    canvas.join_lines(source)


class _Painter:
    def __init__(self, source: str, canvas: Canvas) -> None:
        self._source, self._canvas = source, canvas
        # What is open: "text" brackets and "content" blocks, a "statement", a "call", or "brackets" within code.
        self._open: list[str] = []

    def run(self) -> None:
        at = 0
        while at < len(self._source):
            mode = self._open[-1] if self._open else "text"
            at = (
                self._call(at)
                if mode == "call"
                else self._markup(at)
                if mode in ("text", "content")
                else self._code(at)
            )

    def _markup(self, at: int) -> int:
        token = _IN_MARKUP.search(self._source, at)
        if not token:
            return len(self._source)
        (start, end), kind = token.span(), token.lastgroup
        if token[0] == "\n":
            if not self._open and self._source[end : end + 1].strip():
                self._canvas.cuts[end] = "\n"
        elif kind in ("statement", "call"):
            self._open.append(kind)
            self._canvas.paint(start, end, Role.BREAK if kind == "statement" else Role.OPAQUE)
        elif kind:
            return self._hide(token)
        elif token[0] == "[":
            self._open.append("text")
        elif token[0] != "]":
            self._canvas.paint(start, end, {"~": Role.FIXED_SPACE, "\\": Role.BREAK}.get(token[0], Role.MARKUP))
        elif self._open and self._open.pop() == "content":
            self._canvas.paint(start, end, Role.MARKUP if self._open[-1] == "call" else Role.BREAK)
        return end

    def _call(self, at: int) -> int:
        """A call goes on while fields, arguments and content blocks follow it with no space."""
        fields = _FIELDS.match(self._source, at)
        assert fields
        end = fields.end()
        self._canvas.paint(at, end, Role.OPAQUE)
        following = self._source[end : end + 1]
        if following in ("(", "[") or (following == "{" and self._source[end - 1] == "#"):
            self._open.append("content" if following == "[" else "brackets")
            self._canvas.paint(end, end + 1, Role.MARKUP if following == "[" else Role.OPAQUE)
            return end + 1
        self._open.pop()
        self._canvas.paint(end - 1, end, Role.MARKUP)
        return end

    def _code(self, at: int) -> int:
        token = _IN_CODE.search(self._source, at)
        start, end = token.span() if token else (len(self._source), len(self._source))
        self._canvas.paint(at, end, Role.OPAQUE)
        if not token:
            return end
        if token.lastgroup == "string":
            messages.embed(self._source, self._canvas, start + 1, max(start + 1, end - 1), messages.ESCAPED, bulk=False)
        elif token.lastgroup:
            return self._hide(token)
        elif token[0] in "[({":
            self._open.append("content" if token[0] == "[" else "brackets")
            self._canvas.paint(start, end, Role.BREAK)
        elif self._open[-1] == "statement":
            self._open.pop()
            self._canvas.paint(start, end, Role.BREAK)
            return start if token[0] in "]\n" else end
        elif token[0] not in ";\n":
            self._open.pop()
        return end

    def _hide(self, token: re.Match[str]) -> int:
        start, end = token.span()
        if token.lastgroup == "nested":
            depth, end = 0, len(self._source)
            for mark in _COMMENT_MARK.finditer(self._source, start):
                depth += 1 if mark[0] == "/*" else -1
                if not depth:
                    end = mark.end()
                    break
        treat = patterns.stop if token.lastgroup in ("comment", "nested") else patterns.code
        treat(self._canvas, start, end)
        return end
