"""Names the rule behind a change that the judge wants, or finds that the writer's form may stand."""

import re
from functools import lru_cache
from typing import NamedTuple

from nimfasele.checks.spacing import variants
from nimfasele.language import morphology
from nimfasele.language.encoding import HALF_SPACE, JOINED, SPACE
from nimfasele.text.characters import NON_JOINERS
from nimfasele.text.words import bare

SUFFIX_RULES = {"plural", "joined-plural", "comparative", "joined-comparative", "clitic"}

_is_plural = re.compile(morphology.PLURAL).fullmatch
_is_comparative = re.compile(morphology.COMPARATIVE).fullmatch
_is_clitic = re.compile(morphology.CLITIC).fullmatch
_is_never_a_word = re.compile("ها|های|هایی|ترین|ی|اند|ایم|اید|اش").fullmatch


class Name(NamedTuple):
    rule: str
    may_fix: bool
    # The change ties an affix that is no word by itself.
    is_plain: bool


@lru_cache(maxsize=4096)
def name_change(left: str, right: str, written: int, wanted: int) -> Name | None:
    """`left` and `right` are the Persian letters as far as the next gap, or else one digit or Latin letter."""
    left, right = bare(left), bare(right)
    standing = variants.standing(left, right, written)
    if written == JOINED and left[-1:] in NON_JOINERS:  # then a half-space looks just the same
        standing = standing or variants.standing(left, right, HALF_SPACE)
    if standing == "accepted":
        return None
    rule = _rule(left, right, written, wanted)
    return Name(
        rule,
        # Many write a doubled word, such as کم‌کم, with a space.
        may_fix=standing is None and (left != right or written != SPACE),
        is_plain=left.endswith("نمی") if rule == "verb-prefix" else wanted != SPACE and bool(_is_never_a_word(right)),
    )


def _rule(left: str, right: str, written: int, wanted: int) -> str:
    if wanted == SPACE:
        return "run-together" if written == JOINED else "zwnj-for-space"
    if written == HALF_SPACE:
        return "stray-zwnj"
    if morphology.is_verb_prefix(left) and wanted == HALF_SPACE:
        return "verb-prefix"
    # After ه the joined form is wrong in every style.
    style_only = written == JOINED and not left.endswith("ه")
    if _is_plural(right):
        return "joined-plural" if style_only else "plural"
    if _is_comparative(right):
        return "joined-comparative" if style_only else "comparative"
    if _is_clitic(right):
        return "clitic"
    return "split-word" if wanted == JOINED else "compound"
