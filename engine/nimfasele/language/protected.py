"""Hides what must be left alone in any format: addresses, paths, identifiers and other languages."""

import re
from pathlib import Path

from nimfasele.language.other_languages import foreign_spans
from nimfasele.text import characters as ch
from nimfasele.text.edits import apply_edits

# Each of these finds one telling character. The token around it is hidden whole.
_TECHNICAL = re.compile(
    r"""[:/\\@#_=.$](?:
        (?<=:)//                                   # a URL
      | (?<=[\\_]) | (?<=[@#])\w | (?<=\S=)\S      # a Windows path, identifier, address, tag or assignment
      | (?<=%\d\$)                                 # a placeholder such as %1$s
      | (?<=\S\.)(?!(?<=[\u0621-\u06cc]{2}.)[A-Z][a-z]+(?![^\s،]))[A-Za-z]  # a host or file name, but no new sentence
      | (?<![^\s~.(«"']/)(?<=/)\w                  # a path from the root
      | (?<=/)(?:[^\s/]{1,80}/|[A-Za-z]) | (?<=[A-Za-z]/)
    )""",
    re.VERBOSE,
)
# Folder names may hold spaces, so a path goes on if another separator follows within a few words.
_SPACED_NAME = re.compile(r"(?: [^\s/\\.،]{1,40}){0,4} [^\s/\\.،]{1,40}(?:[/\\]|\.[A-Za-z])")
_PATH_START = re.compile(r"""[(«"']?(?:[A-Za-z]:[\\/]|[~.]{0,2}[\\/])""")
# Code in backticks, a template tag, the target of a wiki link, or a terminal's colour code.
_TEMPLATE = re.compile(r"`[^`\n]{1,300}`|\{[{%][^{}\n]{1,300}[}%]\}|\[\[[^][|\n]{1,300}(?:\||\]\])|\x1b\[[\d;]{0,40}m")
_TO_EDGE = re.compile(r"[^\n\u0621-\u064a\u066e-\u06d5]{0,80}+(?![^\n])")
_REST_OF_TOKEN = re.compile(rf"[^\s{ch.FIXED_SPACE}]*")


def protect(text: str, languages: Path) -> str:
    """The text, of the same length, with those parts opaque."""
    text = _hide_technical(text)
    return _hide(text, _with_outer_marks(text, foreign_spans(text, languages)))


def _hide_technical(text: str) -> str:
    text = _hide(text, [match.span() for match in _TEMPLATE.finditer(text)])
    return _hide(text, _technical_spans(text))


def _with_outer_marks(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The punctuation between another language and the edge of its line belongs to that language."""
    widened, done = [], 0
    for start, end in spans:
        before, after = _TO_EDGE.match(text[max(0, start - 81) : start][::-1]), _TO_EDGE.match(text, end)
        start = max(done, start - len(before[0]) if before else start)
        done = max(done, after.end() if after else end)
        widened.append((start, done))
    return widened


def _technical_spans(text: str) -> list[tuple[int, int]]:
    spans, end = [], 0
    while clue := _TECHNICAL.search(text, end):
        start = max(end, *(text.rfind(blank, end, clue.start()) + 1 for blank in (" ", "\n", "\t", ch.FIXED_SPACE)))
        end = _token_end(text, clue.start())
        while _PATH_START.match(text, start) and (more := _SPACED_NAME.match(text, end)):
            end = _token_end(text, more.end())
        spans.append((start, end))
    return spans


def _token_end(text: str, offset: int) -> int:
    rest = _REST_OF_TOKEN.match(text, offset)
    assert rest
    return rest.end()


def _hide(text: str, spans: list[tuple[int, int]]) -> str:
    return apply_edits(text, [(start, end, ch.OPAQUE * (end - start)) for start, end in spans]) if spans else text
