"""Cuts prose into the units that are judged alone."""

import re

from nimfasele.text import characters as ch
from nimfasele.text.characters import PAD

# More wrapped lines than this with no full stop are verse or a list, and each is read alone.
MOST_WRAPS = 20
# In characters. A longer run with no full stop is cut, or one error in it would have all of it read again.
LONGEST_SENTENCE = 10_000
LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"

# No rule removes this space, so a fix never merges two sentences.
_SENTENCE_END = re.compile(f"[ {ch.FIXED_SPACE}](?<=[.؟!].)(?={PAD}*{ch.LETTER})")
_QUOTATION = re.compile(f'(["“”«][^"“”«»{LINE_ENDS}]{{0,1000}}+["“”»])')
# Where to cut it, best first. No fix removes these spaces, so a second fix reads the same pieces.
_CUTS = [re.compile(f" (?<={before}.)(?={ch.LETTER})") for before in ("[،؛]", "(?: را| که|. و)")]
_ANY_CUT = re.compile(f"(?s:(.{{{LONGEST_SENTENCE // 10}}}[^ ]*+)) ?")
_LINE = re.compile(f"[^{LINE_ENDS}]+")
# Text copied from a PDF may hold only the shapes of letters, such as those of ک، گ and ی.
_has_persian = re.compile(f"[{ch.ALL_LETTERS}\ufb8e-\ufb95\ufbfc-\ufbff]").search


def one_a_line(prose: str) -> str:
    """The same prose, of the same length, with a break after each sentence."""
    return _SENTENCE_END.sub(ch.BREAK, prose)


def split(prose: str) -> tuple[list[int], list[str]]:
    """The offset and the text of each sentence that holds Persian. A quotation stays whole, so that its marks pair."""
    pieces = _QUOTATION.split(prose)
    pieces[::2] = map(one_a_line, pieces[::2])
    cut = "".join(pieces)
    if ch.FIXED_SPACE in cut:
        cut = _LINE.sub(_verse_by_line, cut)
    if len(cut) > LONGEST_SENTENCE:
        cut = _LINE.sub(lambda line: _shortened(line[0], _CUTS), cut)
    lines = [line for line in _LINE.finditer(cut) if _has_persian(line[0])]
    return [line.start() for line in lines], [line[0] for line in lines]


def _shortened(run: str, cuts: list[re.Pattern[str]]) -> str:
    if len(run) <= LONGEST_SENTENCE:
        return run
    if not cuts:
        return _ANY_CUT.sub(lambda piece: piece[1].ljust(len(piece[0]), ch.BREAK), run)
    return ch.BREAK.join(_shortened(piece, cuts[1:]) for piece in cuts[0].split(run))


def _verse_by_line(sentence: re.Match[str]) -> str:
    text = sentence[0]
    return text.replace(ch.FIXED_SPACE, ch.BREAK) if text.count(ch.FIXED_SPACE) > MOST_WRAPS else text
