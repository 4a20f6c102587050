"""LaTeX and XePersian. The arguments of a command are prose only if the command is known to take prose."""

import json
import re
from functools import cache
from pathlib import Path

from pylatexenc.latexwalker import LatexToken, LatexWalker, LatexWalkerError

from nimfasele.formats.canvas import Canvas, Flag, Role, next_or_end
from nimfasele.text import characters as ch


def _each(names: str, groups: int) -> dict[str, int]:
    return dict.fromkeys(names.split(), groups)


# Commands whose last argument is prose, with the number of arguments in braces before it.
INLINE = {
    **_each("emph underline uline mbox fbox makebox framebox rl RL RLE text hl alert enquote hyperref textpersian", 0),
    **_each("textbf textit textsl textsc textrm textsf textup textmd textnormal تأکید", 0),
    **_each("href textcolor colorbox hyperlink hypertarget", 1),
}
BLOCK = {
    **_each("part chapter section subsection subsubsection paragraph subparagraph caption subcaption", 0),
    **_each("title subtitle frametitle framesubtitle centerline marginpar thanks abstract keywords", 0),
    **_each("footnote footnotetext RTLfootnote RTLfootnotetext RTLthanks LTRfootnote پاورقی", 0),
    **_each("parbox captionof", 1),
    **_each("multicolumn multirow addcontentsline", 2),
}
# Their argument in square brackets is prose too.
TITLED = set("part chapter section subsection subsubsection paragraph subparagraph caption title item".split())
TITLED_ENVIRONMENTS = set("theorem lemma corollary proposition definition example remark proof".split())
# Commands that take no argument in braces, so a group after one is prose.
BARE = set("item par noindent indent centering hline newline newpage clearpage smallskip medskip bigskip \\".split())
DECLARATIONS = set(
    "bf it em sl rm sf bfseries mdseries itshape slshape upshape rmfamily sffamily normalfont persianfont "
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge raggedleft raggedright".split()
)
VERBATIM = set("verb Verb lstinline mintinline mint path url nolinkurl".split())
# Commands with code before their group in braces, or with no braces at all.
_CODE_BEFORE = {
    **dict.fromkeys(("def", "gdef", "edef", "xdef", "foreach", "newcommand", "renewcommand"), re.compile(r"[^{\n]*")),
    **dict.fromkeys(("tikz", "draw", "node", "fill", "input", "let"), re.compile(r"(?:[^\s{]| (?!\{))*")),
}
NOT_PROSE = re.compile(
    r"(?:.*(?:[Vv]erbatim|listing|code|picture|matrix)|minted|comment|alltt|filecontents|latin|[Aa]rabic|axis|tikzcd|"
    r"equation|eqnarray|(?:fl|x?x?)align(?:at)?|gather|multline|displaymath|math|dmath|algorithmic|asy|forest)\*?"
)
_DEFINES_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|excludecomment|newminted)\s*[{[]([^][{}\n]+)"
)
_PRINTED = re.compile(r"\\(?:lr|LR|textenglish|texttt|(?:eq|page|auto|[cC])?ref)\{.+\}|\$[^$\n]+\$")
_SPACED_NOTE = re.compile(r"(?<= )\\(?:(?:LTR|RTL)?footnote|پاورقی|زیرنویس|پانویس)[{[]")
_MATHS_ENDS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_SPECIAL = re.compile(r"[\\{}$%~&\]\n]")
_ARGUMENT = re.compile(r"\*?[ \t]*+(?:\n[ \t]*)?([\[{])")
_DELIMITER = re.compile(r"\\.|\$\$?|[][{}]|(?<![^\s{}])%.*|\n[ \t]*\n")
_REST_OF_NAME = re.compile(rf"(?:[^\W\d_]|[@{ch.ZWNJ}{ch.ALL_MARKS}])*")
_BLANKS = re.compile(r"[ \t]*")


def paint(source: str, canvas: Canvas) -> None:
    canvas.names.update((found.start(), found[1]) for found in _DEFINES_VERBATIM.finditer(source))
    _Painter(source, canvas).run()
    canvas.join_lines(source)


@cache
def _xepersian() -> dict[str, dict[str, str]]:
    aliases: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("xepersian.json").read_bytes())
    return aliases


class _Painter:
    """Works on tokens, not on a tree, so that half-typed and deeply nested sources need no special care."""

    def __init__(self, source: str, canvas: Canvas) -> None:
        self._source, self._canvas = source, canvas
        self._walker = LatexWalker(source, tolerant_parsing=True)
        self._verbatim = canvas.known.union(canvas.names.values())
        # For each open group of prose: the mark that closes it, that mark's role, and the command that goes on.
        self._groups: list[tuple[str, Role, str]] = []

    def run(self) -> None:
        at = 0
        while special := _SPECIAL.search(self._source, at):
            start = special.start()
            if special[0] == "\n":
                at = self._next_line(start + 1)
                continue
            try:
                at, role = self._read(self._walker.get_token(start, environments=False), start)
            except (LatexWalkerError, IndexError):  # a backslash at the very end
                at, role = start + 1, Role.OPAQUE
            self._canvas.paint(start, at, role)
            self._mark_kind(start, at, role)

    def _mark_kind(self, start: int, end: int, role: Role) -> None:
        """Tells the rules which commands take a space beside them, and which take none before."""
        if role == Role.OPAQUE and _PRINTED.fullmatch(self._source, start, end):
            self._canvas.paint(start + 1, end - 1, Role.PRINTED)
        elif role == Role.BREAK and _SPACED_NOTE.match(self._source, start):
            self._canvas.paint(start, start + 1, Role.NOTE)

    def _next_line(self, start: int) -> int:
        at = self._past_blanks(start)
        following = self._source[at : at + 1]
        if following == "\n":
            # A brace that is being typed must not change how the rest of a book is read.
            self._groups.clear()
        elif following and not self._groups:
            self._canvas.cuts[at] = "\n"
        return at

    def _read(self, token: LatexToken, start: int) -> tuple[int, Role]:
        """Where the construct that this token opens ends, and its role."""
        mark, end = self._source[start], start + token.len
        match token.tok:
            case "macro":
                return self._command(token.arg, start + 1 + len(token.arg))
            case "mathmode_inline" | "mathmode_display" if token.arg in _MATHS_ENDS:
                return self._past(_MATHS_ENDS[token.arg], end), Role.OPAQUE
            case "comment":
                return start + 1 + len(token.arg), Role.BREAK
            case "brace_open":
                self._groups.append(("}", Role.CLOSER, ""))
                return end, Role.MARKUP
        if self._groups and self._groups[-1][0] == mark:
            _, role, command = self._groups.pop()
            return (command in BLOCK and self._open_argument(command, end)) or (end, role)
        return end, {"~": Role.FIXED_SPACE, "]": Role.PROSE}.get(mark, Role.BREAK)

    def _standard(self, name: str, kind: str) -> str:
        name = self._canvas.context.commands.get(name, name)
        return name if name.isascii() else _xepersian()[kind].get(name.replace("ي", "ی").replace("ك", "ک"), name)

    def _command(self, written: str, at: int) -> tuple[int, Role]:
        is_word = written.isalpha() or written == "@"
        if is_word and (rest := _REST_OF_NAME.match(self._source, at)):
            written, at = written + rest[0], rest.end()
        name = self._standard(written, "commands")
        if name in VERBATIM:
            return self._past_verbatim(name, at), Role.OPAQUE
        if name in ("begin", "end"):
            return self._environment(name, at)
        if name in TITLED and (argument := _ARGUMENT.match(self._source, at)) and argument[1] == "[":
            self._groups.append(("]", Role.BREAK, name))
            return argument.end(), Role.BREAK
        if name in BARE:
            return self._past("]", at + 1) if self._source.startswith("[", at) else at, Role.BREAK
        if name in DECLARATIONS:
            return self._past_blanks(at), Role.MARKUP
        if (name in INLINE or name in BLOCK) and (opened := self._open_argument(name, at)):
            return opened
        if name in _CODE_BEFORE and (code := _CODE_BEFORE[name].match(self._source, at)):
            at = code.end()
        end = self._past_arguments(at) if is_word else at
        # XePersian reads a half-space as a letter, so the space after a name has to stay.
        return self._past_blanks(end) if is_word and end == at else end, Role.OPAQUE

    def _open_argument(self, name: str, at: int) -> tuple[int, Role] | None:
        argument = _ARGUMENT.match(self._source, self._past_arguments(at, INLINE.get(name) or BLOCK.get(name, 0)))
        if not argument:
            return None
        self._groups.append(("}", Role.CLOSER if name in INLINE else Role.BREAK, ""))
        return argument.end(), Role.MARKUP if name in INLINE else Role.BREAK

    def _environment(self, command: str, at: int) -> tuple[int, Role]:
        argument = _ARGUMENT.match(self._source, at)
        if not argument:
            return at, Role.BREAK
        at = self._past("}", argument.end())
        if command == "end":
            return at, Role.BREAK
        written = self._source[argument.end() : at - 1]
        name = self._standard(written.removesuffix("*"), "environments")
        if NOT_PROSE.fullmatch(name) or name in self._verbatim:
            return self._past_text(f"{{{written}}}", at, after=("\\end", "\\end ", "\\پایان")), Role.OPAQUE
        if name in TITLED_ENVIRONMENTS and self._source.startswith("[", at):
            self._groups.append(("]", Role.BREAK, ""))
            return at + 1, Role.BREAK
        return self._past_arguments(at) if self._source.startswith(("[", "{"), at) else at, Role.BREAK

    def _past_arguments(self, at: int, groups: int = -1) -> int:
        """Skips optional arguments, and that many groups in braces, or all of them."""
        while (argument := _ARGUMENT.match(self._source, at)) and (groups or argument[1] == "["):
            at = self._past("]" if argument[1] == "[" else "}", argument.end())
            groups -= argument[1] == "{"
        return at

    def _past_verbatim(self, name: str, at: int) -> int:
        at += self._source.startswith("*", at)
        if not name.endswith("erb"):
            at = self._past_arguments(at, int(name.startswith("mint")))
        delimiter = self._source[at : at + 1]
        if delimiter == "{":
            return self._past("}", at + 1)
        # It ends with its line at the latest.
        line_end = next_or_end(self._source, "\n", at)
        return self._source.find(delimiter, at + 1, line_end) + 1 or line_end

    def _past(self, closer: str, at: int) -> int:
        """The end of the next `closer` outside braces. Only a group in braces may span paragraphs."""
        depth, end = 0, len(self._source)
        for delimiter in _DELIMITER.finditer(self._source, at):
            found = delimiter[0]
            if depth <= 0 and found.startswith(closer):
                return delimiter.start() + len(closer)
            if depth <= 0 and found[0] == "\n" and closer != "}":
                end = delimiter.start()
                break
            depth += (found == "{") - (found == "}")
        self._canvas.flag(at, end, Flag.UNCLOSED)
        return end

    def _past_text(self, text: str, at: int, after: tuple[str, ...]) -> int:
        while (at := self._source.find(text, at)) >= 0:
            if self._source.endswith(after, 0, at):
                return at + len(text)
            at += 1
        return len(self._source)

    def _past_blanks(self, at: int) -> int:
        blanks = _BLANKS.match(self._source, at)
        assert blanks
        return blanks.end()
