"""The kinds of character that matter to spacing, and the stand-ins that replace markup."""

import re

import numpy as np
from numpy.typing import NDArray

ZWNJ = "\u200c"
TATWEEL = "\u0640"
FALSE_HALF_SPACES = "\u200b\u200e\u200f\xad¬"
GAP_CHARACTERS = " \xa0" + ZWNJ + FALSE_HALF_SPACES

# The order of these two is part of the spacing network's input.
LETTERS = "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقلمنهوپچژکگیۀ"
MARKS = "\u064b\u064e\u064f\u0650\u0651\u0652\u0654"

SAME_LETTER = {"ي": "ی", "ى": "ی", "ك": "ک", "ھ": "ه", "ە": "ه"}
SAME_MARK = {"\u064c": "\u064b", "\u064d": "\u064b", "\u0670": "\u064e", "\u0653": "\u064e", "\u0655": "\u0650"}
ALL_LETTERS = LETTERS + "".join(SAME_LETTER)
ALL_MARKS = MARKS + "".join(SAME_MARK)
NON_JOINERS = "ءآأؤإاةدذرزژوۀ"
LATIN_DIGITS, PERSIAN_DIGITS, ARABIC_DIGITS = "0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩"
DIGITS = LATIN_DIGITS + PERSIAN_DIGITS + ARABIC_DIGITS

# Formats overwrite all that is not prose with these, one for one, so offsets stay valid.
BREAK = "\n"  # ends the sentence
OPAQUE = "\ufffc"  # code, maths or an address: reads as a foreign word
MARKUP = "\ufdd0"  # reads as nothing, and freezes the gap it stands in
CLOSER = "\ufdd1"  # closing markup: reads as nothing, and the gap after it may change
FIXED_SPACE = "\ufdd2"  # such as &nbsp;
FIXED_ZWNJ = "\ufdd3"  # such as &zwnj;
PAD = "\ufdd4"  # fills the rest of an escape or of a wrapped line end, and is cut out before the text is judged
PRINTED = "\ufdd5"  # fills opaque markup that is printed as a word, such as \ref{a}, all but its two ends
NOTE = "\ufdd6"  # begins a footnote that has a space before it

UNREAD = (
    MARKUP + CLOSER + PRINTED + NOTE + TATWEEL + "\u200d\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)

# Regular-expression classes.
LETTER = f"[{ALL_LETTERS}]"
LETTER_OR_MARK = f"[{ALL_LETTERS}{ALL_MARKS}]"
GAP = f"[ {ZWNJ}]"


has_stand_in = re.compile(f"[{OPAQUE}{MARKUP}{CLOSER}{FIXED_SPACE}{FIXED_ZWNJ}{NOTE}]").search


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(points: NDArray[np.uint32]) -> str:
    return points.tobytes().decode("utf-32-le", "surrogatepass")
