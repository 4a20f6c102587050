"""Finds the comments and strings of a program, in one pass and in linear time, however broken the code is."""

import re
from functools import cache

# Code inside a string. It may hold quotes of its own.
_BRACES = r"\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}"
_DOLLAR_BRACES = rf"\${_BRACES}"


def _quoted(*quotes: str, code: str = "(?!)", escapes: bool = True, multiline: bool = False) -> str:
    """What is never closed ends with its line, or with the file if it may span lines, as triple quotes do."""
    escape = r"\\.|" if escapes else ""
    return "|".join(
        rf"{quote}(?:{escape}{code}|(?!{quote}){'.' if multiline or len(quote) > 1 else _IN_LINE})*+(?:{quote})?"
        for quote in quotes
    )


_IN_LINE = r"[^\n]"
_ALL_QUOTES = ('"""', "'''", '"', "'")
_BLOCK_COMMENT = r"/\*.*?(?:\*/|\Z)"
# Lines of documentation are one token, since an example may span them.
_LINE_COMMENT = r"///[^\n]*+(?:\n[ \t]*+///[^\n]*+)*+|//[^\n]*"
_COMMENT = rf"{_LINE_COMMENT}|{_BLOCK_COMMENT}"
_NESTING_COMMENT = rf"{_LINE_COMMENT}|/\*(?:{_BLOCK_COMMENT}|(?!\*/).)*+(?:\*/)?"
_CHARACTER = r"'(?:\\.|[^'\\\n])'"
_HEREDOC_BODY = r"\n(?:[^\n]*+\n)*?(?:[ \t]*+(?P=label)\b|[^\n]*+\Z)"
_JSX_TEXT = r"""(?:&\w+;|(?!/[/*])[^<>{};="'`])++"""
_JAVASCRIPT = {
    "comment": _COMMENT,
    "string": _quoted('"', "'") + "|" + _quoted("`", code=_DOLLAR_BRACES, multiline=True),
    "code": r"[=(,:] ?/(?![*/>])(?:\\[^\n]|\[[^]\n]{0,99}\]|[^/\n]){1,300}+/",  # a regular expression
    "text": rf"(?<![= ])>{_JSX_TEXT}(?=[<{{])|\}}{_JSX_TEXT}(?=<[/A-Za-z]|(?<=[^\0-\x7f] )\{{)",
}
# The kinds of token in each language. At each place the first that matches wins. A raw string has no escapes.
LANGUAGES = {
    "python": {
        "comment": r"#[^\n]*",
        "docstring": rf"^[ \t]*+[rRuU]?(?:{_quoted(*_ALL_QUOTES[:2])})",
        "raw": rf"\b[fF]?[rR][fF]?(?:{_quoted(*_ALL_QUOTES)})",
        "string": rf"\b[fF](?:{_quoted(*_ALL_QUOTES, code=_BRACES)})|{_quoted(*_ALL_QUOTES)}",
    },
    "javascript": _JAVASCRIPT,
    "php": {
        "comment": rf"(?://|#(?!\[))(?:(?!\?>)[^\n])*+|{_BLOCK_COMMENT}",
        "raw": _quoted("'", multiline=True) + r"|<<<[ \t]*+'(?P<raw_label>\w++)'" + _HEREDOC_BODY.replace("=", "=raw_"),
        "string": _quoted('"', code=rf"(?=\{{\$){_BRACES}", multiline=True)
        + rf'|<<<[ \t]*+"?(?P<label>\w++)"?{_HEREDOC_BODY}',
        "end": r"\?>",
    },
    "java": {"comment": _COMMENT, "code": _CHARACTER, "string": _quoted('"""', '"')},
    "kotlin": {
        "comment": _NESTING_COMMENT,
        "code": _CHARACTER,
        "raw": _quoted('"""', code=_DOLLAR_BRACES, escapes=False),
        "string": _quoted('"', code=_DOLLAR_BRACES),
    },
    "csharp": {
        "comment": _COMMENT,
        "code": _CHARACTER,
        "raw": r'@\$?"(?:[^"]|"")*+"?|\$?' + _quoted('"""', escapes=False),
        "string": r"\$" + _quoted('"', code=_BRACES) + "|" + _quoted('"'),
    },
    "go": {
        "comment": _COMMENT,
        "code": _CHARACTER,
        "raw": _quoted("`", escapes=False, multiline=True),
        "string": _quoted('"'),
    },
    "dart": {
        "comment": _NESTING_COMMENT,
        "raw": rf"\br(?:{_quoted(*_ALL_QUOTES, escapes=False)})",
        "string": _quoted(*_ALL_QUOTES, code=_DOLLAR_BRACES),
    },
    "rust": {
        "comment": _NESTING_COMMENT,
        "code": _CHARACTER,
        "raw": r'\b[bc]?r(?P<hashes>#{0,9})".*?(?:"(?P=hashes)|\Z)',
        "string": _quoted('"', multiline=True),
    },
}
_OPENER = re.compile(r"""<<<.*\n|[ \t]*[A-Za-z@$]*#*("{3}|'{3}|["'`])""")


@cache
def tokens_of(language: str) -> re.Pattern[str]:
    """The last group of a match names its kind."""
    kinds = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in LANGUAGES[language].items())
    return re.compile(kinds, re.DOTALL | re.MULTILINE)


def content(string: re.Match[str]) -> tuple[int, int]:
    """The span between the delimiters of a string."""
    opener = _OPENER.match(string[0])
    assert opener
    rest = string[0][opener.end() :]
    inside = rest.rstrip("#").removesuffix(opener[1]) if opener[1] else rest.rpartition("\n")[0]
    start = string.start() + opener.end()
    return start, start + len(inside)
