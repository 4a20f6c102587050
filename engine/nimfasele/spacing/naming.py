"""Names the rule behind a change that the network wants, or finds that the writer's form may stand."""

import re
from functools import lru_cache
from typing import NamedTuple

from nimfasele.characters import NON_JOINERS, ZWNJ
from nimfasele.spacing import morphology, variants
from nimfasele.spacing.encoding import HALF_SPACE, JOINED, SPACE

# A joined compound of this many letters is hard to read.
LONG_COMPOUND = 9

_is_verb_form = re.compile(morphology.VERB_FORM).fullmatch
_is_plural = re.compile(morphology.PLURAL).fullmatch
_is_comparative = re.compile(morphology.COMPARATIVE).fullmatch
_is_bound_stem = re.compile(f"(?:{morphology.BOUND_STEM}){morphology.CLITIC}?").fullmatch
_is_participle = re.compile("..+[دت]ه").fullmatch
_is_clitic = re.compile(morphology.CLITIC).fullmatch
_sticks_to_numbers = re.compile(
    f"{morphology.SUFFIX}|[^و]|ا?می?ن?|(?:ساله|ماهه|روزه|ساعته|نفره|گانه|تا|تایی|بعدی|درصدی|متری|هزار)ی?"
).fullmatch


class Name(NamedTuple):
    rule: str
    may_fix: bool = True
    # The words allow no other reading, so any doubt of the network is enough.
    is_plain: bool = False


@lru_cache(maxsize=4096)
def name_change(before: str, after: str, written: int, wanted: int) -> Name | None:
    """`before` and `after` are the bare Persian words at the gap. One is empty beside a digit or a Latin letter."""
    left, right = before.rpartition(ZWNJ)[2], after.partition(ZWNJ)[0]
    if not left or not right:
        stays = (written, wanted) != (JOINED, SPACE) or _sticks_to_numbers(left or right)
        return None if stays else Name("run-together")
    if left == "و" != before:  # inside a compound such as رفت‌وآمد
        return None
    standing = variants.standing(left, right, written)
    if written == JOINED and left[-1] in NON_JOINERS:  # then a half-space looks just the same
        standing = standing or variants.standing(left, right, HALF_SPACE)
    rule = None if standing == "accepted" else _rule(left, right, written, wanted)
    if not rule:
        return None
    if rule == "zwnj-for-space" and _is_participle(right):  # it may be an adjective, such as درهم‌تنیده
        return Name(rule, may_fix=False)
    return Name(
        rule,
        # Many write a doubled word, such as کم‌کم, with a space.
        may_fix=standing is None and (left != right or written != SPACE),
        is_plain=left.endswith("نمی") if rule == "verb-prefix" else written == SPACE and bool(_is_bound_stem(right)),
    )


def _rule(left: str, right: str, written: int, wanted: int) -> str | None:
    if wanted == SPACE:
        return "run-together" if written == JOINED else "zwnj-for-space"
    if written == HALF_SPACE:
        at_affix = morphology.is_verb_prefix(left) or _is_plural(right) or _is_comparative(right)
        return None if at_affix else "stray-zwnj"
    if morphology.is_verb_prefix(left) and wanted == HALF_SPACE:
        return "verb-prefix" if _is_verb_form(right) else None
    # After ه the joined form is wrong in every style.
    style_only = written == JOINED and not left.endswith("ه")
    if _is_plural(right):
        return "joined-plural" if style_only else "plural"
    if _is_comparative(right):
        return "joined-comparative" if style_only else "comparative"
    if _is_clitic(right):
        return "clitic"
    if wanted == JOINED:
        return "split-word"
    must_part = right[0] in "اآ" or left[-1] == right[0] or left == right or len(left + right) >= LONG_COMPOUND
    return None if style_only and not must_part else "compound"
