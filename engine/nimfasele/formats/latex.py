"""LaTeX and XePersian. The arguments of a command are prose only if the command is known to take prose."""

import re

from pylatexenc.latexwalker import LatexToken, LatexWalker, LatexWalkerError

from nimfasele.formats.canvas import Canvas, Role

# Commands whose last argument is prose, with the number of arguments in braces before it.
INLINE = {
    **dict.fromkeys(("emph", "underline", "uline", "mbox", "fbox", "rl", "RL", "text", "hl", "alert", "enquote"), 0),
    **dict.fromkeys(("textbf", "textit", "textsl", "textsc", "textrm", "textsf", "textup", "textnormal"), 0),
    **dict.fromkeys(("hyperref", "textpersian", "متن‌سیاه", "تاکید", "تأکید"), 0),
    **dict.fromkeys(("href", "textcolor", "colorbox", "hyperlink"), 1),
}
BLOCK = {
    **dict.fromkeys(("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"), 0),
    **dict.fromkeys(("title", "subtitle", "caption", "subcaption", "frametitle", "framesubtitle", "centerline"), 0),
    **dict.fromkeys(("footnote", "footnotetext", "RTLfootnote", "marginpar", "thanks", "abstract", "keywords"), 0),
    **dict.fromkeys(("فصل", "قسمت", "زیرقسمت", "عنوان", "شرح", "زیرنویس", "پانویس"), 0),
    "parbox": 1,
    "multicolumn": 2,
    "multirow": 2,
}
# Commands that take no argument in braces, so a group after one is prose.
BARE = {"item", "par", "noindent", "indent", "centering", "hline", "newline", "newpage", "\\", "bf", "it", "em"}
VERBATIM = {"verb", "Verb", "lstinline", "mintinline"}
NOT_PROSE = re.compile(
    r"(?:.*[Vv]erbatim|lstlisting|minted|comment|alltt|filecontents|tikzpicture|pspicture|picture|latin|[Aa]rabic|"
    r"equation|eqnarray|(?:fl|x?x?)align(?:at)?|gather|multline|displaymath|math|dmath|algorithmic)\*?"
)
_MATHS_ENDS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_SPECIAL = re.compile(r"[\\{}$%~&]")
_ARGUMENT = re.compile(r"\*?[ \t]*(?:\n[ \t]*)?([\[{])")
_DELIMITER = re.compile(r"\\.|\$\$?|[][{}]|\n[ \t]*\n")
_PERSIAN_NAME = re.compile(r"[\w\u200c]*")


def paint(source: str, canvas: Canvas) -> None:
    _Painter(source, canvas).run()


class _Painter:
    """Works on tokens, not on a tree, so that half-typed and deeply nested sources need no special care."""

    def __init__(self, source: str, canvas: Canvas) -> None:
        self._source, self._canvas = source, canvas
        self._walker = LatexWalker(source, tolerant_parsing=True)
        self._closing_roles: list[Role] = []

    def run(self) -> None:
        at = 0
        while special := _SPECIAL.search(self._source, at):
            start = special.start()
            try:
                at, role = self._read(self._walker.get_token(start, environments=False), start)
            except (LatexWalkerError, IndexError):  # a backslash at the very end
                at, role = start + 1, Role.OPAQUE
            self._canvas.paint(start, at, role)

    def _read(self, token: LatexToken, start: int) -> tuple[int, Role]:
        """Where the construct that this token opens ends, and its role."""
        end = start + token.len
        match token.tok:
            case "macro":
                return self._command(token.arg, start + 1 + len(token.arg))
            case "mathmode_inline" | "mathmode_display" if token.arg in _MATHS_ENDS:
                return self._past(_MATHS_ENDS[token.arg], end), Role.OPAQUE
            case "brace_open":
                self._closing_roles.append(Role.CLOSER)
                return end, Role.MARKUP
            case "brace_close" if self._closing_roles:
                return end, self._closing_roles.pop()
        return end, Role.FIXED_SPACE if self._source[start] == "~" else Role.BREAK

    def _command(self, name: str, at: int) -> tuple[int, Role]:
        if name.isalpha() and not name.isascii() and (rest := _PERSIAN_NAME.match(self._source, at)):
            name, at = name + rest[0], rest.end()
        if name in VERBATIM:
            return self._past_verbatim(name, at), Role.OPAQUE
        if name in ("begin", "end"):
            return self._environment(name, at)
        if name in BARE:
            return self._past("]", at + 1) if self._source.startswith("[", at) else at, Role.BREAK
        if name in INLINE or name in BLOCK:
            at = self._past_arguments(at, INLINE.get(name) or BLOCK.get(name, 0))
            if argument := _ARGUMENT.match(self._source, at):
                self._closing_roles.append(Role.CLOSER if name in INLINE else Role.BREAK)
                return argument.end(), Role.MARKUP if name in INLINE else Role.BREAK
        return self._past_arguments(at) if name.isalpha() or len(name) > 1 else at, Role.OPAQUE

    def _environment(self, command: str, at: int) -> tuple[int, Role]:
        argument = _ARGUMENT.match(self._source, at)
        if not argument:
            return at, Role.BREAK
        at = self._past("}", argument.end())
        name = self._source[argument.end() : at - 1]
        if command == "begin" and NOT_PROSE.fullmatch(name):
            return self._past_text(f"\\end{{{name}}}", at), Role.OPAQUE
        if command == "begin" and self._source.startswith(("[", "{"), at):
            at = self._past_arguments(at)
        return at, Role.BREAK

    def _past_arguments(self, at: int, groups: int = -1) -> int:
        """Skips optional arguments, and that many groups in braces, or all of them."""
        while (argument := _ARGUMENT.match(self._source, at)) and (groups or argument[1] == "["):
            at = self._past("]" if argument[1] == "[" else "}", argument.end())
            groups -= argument[1] == "{"
        return at

    def _past_verbatim(self, name: str, at: int) -> int:
        at += self._source.startswith("*", at)
        if not name.endswith("erb"):
            at = self._past_arguments(at, name == "mintinline")
        delimiter = self._source[at : at + 1]
        return self._past_text("}" if delimiter == "{" else delimiter, at + 1)

    def _past(self, closer: str, at: int) -> int:
        """The end of the next `closer` outside braces. Only a group in braces may span paragraphs."""
        depth = 0
        for delimiter in _DELIMITER.finditer(self._source, at):
            found = delimiter[0]
            if depth <= 0 and found.startswith(closer):
                return delimiter.start() + len(closer)
            if depth <= 0 and found[0] == "\n" and closer != "}":
                return delimiter.start()
            depth += (found == "{") - (found == "}")
        return len(self._source)

    def _past_text(self, text: str, at: int) -> int:
        found = self._source.find(text, at)
        return found + len(text) if found >= 0 else len(self._source)
