"""Document formats. Each is a module whose `paint` marks what in a source is not prose."""

import re
from functools import lru_cache
from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from nimfasele import characters as ch
from nimfasele.errors import InputError
from nimfasele.formats.canvas import STAND_INS, Canvas, Role
from nimfasele.formats.catalog import FORMATS, format_of, in_folder_run
from nimfasele.formats.directives import switched_off
from nimfasele.formats.prose import PAD, Prose, read

__all__ = ["FORMATS", "MOST_CHARACTERS", "PAD", "Prose", "format_of", "in_folder_run", "mask", "read", "too_long"]

MOST_CHARACTERS = 10_000_000


# No markup hides between two Persian letters with only these in between. The look-behind spares \commands.
_PERSIAN_RUN = re.compile(
    rf"({ch.LETTER}(?<![\\{ch.ALL_LETTERS}].)(?:[\u0600-\u06ff{ch.ZWNJ} «»A-Za-z0-9.,]*{ch.LETTER})?)"
)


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
