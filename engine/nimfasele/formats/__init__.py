"""Document formats. Each is a module whose `paint` marks what in a source is not prose."""

import re
from functools import lru_cache
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele import characters as ch
from nimfasele.errors import InputError
from nimfasele.formats.canvas import STAND_INS, Canvas, Role
from nimfasele.formats.directives import switched_off

MOST_CHARACTERS = 10_000_000


class Format(NamedTuple):
    language_ids: tuple[str, ...]
    # Extensions, or whole file names, in lower case.
    files: tuple[str, ...]


# A format's name is also that of its module. Plain text needs none.
FORMATS = {
    "plain": Format(("plaintext", "text", "plain", "txt"), (".txt", ".text")),
    "markdown": Format(("markdown", "gfm", "rmd", "quarto"), (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd")),
    "latex": Format(("latex", "tex", "plaintex"), (".tex", ".ltx", ".latex")),
    "html": Format(("html", "xhtml", "mhtml"), (".html", ".htm", ".xhtml")),
    "subtitles": Format(("srt", "vtt", "webvtt", "subtitles"), (".srt", ".vtt")),
    "commit": Format(("git-commit", "gitcommit", "scminput"), ("commit_editmsg", "merge_msg", "tag_editmsg")),
}

# No markup hides between two Persian letters with only these in between. The look-behind spares \commands.
_PERSIAN_RUN = re.compile(
    rf"({ch.LETTER}(?<![\\{ch.ALL_LETTERS}].)(?:[\u0600-\u06ff{ch.ZWNJ} «»A-Za-z0-9.,]*{ch.LETTER})?)"
)


def format_of(path: PurePath | None, language_id: str = "") -> str | None:
    """The editor's word wins, except that editors call every file they do not know plain text."""
    by_id = next((name for name, known in FORMATS.items() if language_id.lower() in known.language_ids), None)
    file = (path.suffix or path.name).lower() if path else ""
    by_file = next((name for name, known in FORMATS.items() if file in known.files), None)
    if not language_id and not (path and path.suffix):
        return by_file or "plain"
    return by_file or by_id if by_id in (None, "plain") else by_id


def mask(text: str, format: str) -> str:
    """The text, of the same length, with stand-ins for all that is not prose."""
    if format not in FORMATS:
        known = ", ".join(FORMATS)
        raise InputError(f"unknown format {format}; use one of {known}", f"قالب {format} ناشناخته است؛ قالب‌ها: {known}")
    if len(text) > MOST_CHARACTERS:
        raise too_long()
    if text.startswith("\ufeff"):
        return ch.BREAK + _mask(text[1:], format)
    return _mask(text, format)


def too_long() -> InputError:
    return InputError(
        f"longer than {MOST_CHARACTERS:,} characters; split it into smaller files",
        f"بیش از {MOST_CHARACTERS:,} نویسه دارد؛ آن را به پرونده‌های کوچک‌تر بخش کنید",
    )


def _mask(text: str, format: str) -> str:
    if format == "plain":
        return switched_off(text, text)
    # The parser sees a skeleton, with one letter for each run of Persian. That is far shorter than the text,
    # and typing prose leaves it as it was, so most keystrokes parse nothing.
    pieces = _PERSIAN_RUN.split(text)
    roles = _roles("ا".join(pieces[::2]), format)
    lengths = np.fromiter(map(len, pieces), np.intp, len(pieces))
    widths = np.ones(len(roles), np.intp)
    widths[np.cumsum(lengths[:-1:2] + 1) - 1] = lengths[1::2]
    hidden = np.flatnonzero(roles != Role.PROSE)
    prose_before = np.cumsum(widths * (roles == Role.PROSE))[hidden]
    places = np.repeat(prose_before, widths[hidden])
    points = ch.code_points(text).copy()
    points[places + np.arange(len(places))] = np.repeat(STAND_INS[roles[hidden]], widths[hidden])
    return switched_off(text, ch.from_code_points(points))


@lru_cache(maxsize=4)
def _roles(skeleton: str, format: str) -> NDArray[np.uint8]:
    """Formats see only LF line ends, and cannot paint over them."""
    source = skeleton.replace("\r\n", "\n").replace("\r", "\n")
    canvas = Canvas(len(source))
    import_module(f"{__name__}.{format}").paint(source, canvas)
    points = ch.code_points(skeleton)
    roles = np.zeros(len(skeleton), np.uint8)
    roles[(points != ord("\r")) & (points != ord("\n"))] = np.array(canvas.roles)[ch.code_points(source) != ord("\n")]
    return roles
