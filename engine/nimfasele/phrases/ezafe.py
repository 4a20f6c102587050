"""Counts the ezafe links of a noun phrase. Most are not written, so they are read from the parts of speech."""

import re
from collections.abc import Sequence

from nimfasele.characters import ZWNJ, bare
from nimfasele.phrases.encoding import PARTS_OF_SPEECH

_ADJECTIVE, _NOUN, _NAME, _PRONOUN, _CONJUNCTION, _MARK = (
    PARTS_OF_SPEECH.index(name) for name in ("ADJ", "NOUN", "PROPN", "PRON", "CCONJ", "PUNCT")
)
_LINKED = {_ADJECTIVE, _NOUN, _NAME}

# These stand before their noun with no ezafe: superlatives, ordinals, titles and counting words. A word that ends
# in ا or in an indefinite or possessive ending cannot take an unwritten one.
_takes_no_ezafe = re.compile(
    ".+ترین|.+مین|اولین|نخستین|آخرین|چندین|تنها|دکتر|مهندس|سید|حاج|شیخ|سردار|سرلشکر|سرهنگ|امام|نوع|عدد|نفر|تا|"
    f"درصد|هزار|میلیون|میلیارد|.+ا|.+ه{ZWNJ}ای|.+هایی|.+های[شمت](?:ان)?"
).fullmatch


def links(words: Sequence[str], parts: Sequence[int]) -> int:
    """The longest chain's. A list of nouns starts a new chain with each item, and a name is one link however long."""
    longest = chain = 0
    head = None  # the last word, if another may hang on it
    for index, part in enumerate(parts):
        if part in (_CONJUNCTION, _MARK):
            is_between_adjectives = head == _ADJECTIVE and parts[index + 1 : index + 2] == [_ADJECTIVE]
            head, chain = None, chain if is_between_adjectives else 0
        elif part in _LINKED or part == _PRONOUN:
            is_foreign = not "\u0621" <= words[index][0] <= "\u06d3"
            if head is not None and not is_foreign and not head == part == _NAME:
                chain += not _takes_no_ezafe(bare(words[index - 1]))
            longest, head = max(longest, chain), part if part in _LINKED and not is_foreign else None
        else:
            head = None
    return longest
