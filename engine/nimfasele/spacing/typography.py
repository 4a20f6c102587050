"""Gaps that need no model: punctuation, doubled spaces, and stray or false half-spaces."""

import re
from collections.abc import Callable, Iterator

from nimfasele import characters as ch
from nimfasele.characters import CLOSER, GAP, LETTER, LETTER_OR_MARK, ZWNJ
from nimfasele.spacing.morphology import SUFFIX
from nimfasele.spacing.proposal import Proposal

# A wider gap lines up verse or columns.
WIDEST_SLIP = 3

_WORD_END = f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{CLOSER}]"
_CLAUSE_END = f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{CLOSER}»)]"
_SMALL_GAP = f"{GAP}{{1,{WIDEST_SLIP}}}"
_NOT_ATTACHED = f"(?!{SUFFIX}(?!{LETTER}))"
_HONORIFIC = "ع|ص|س|ره|عج|رض|ج|علیه.?السلام"


def _gap(before: str, after: str) -> str:
    """A small gap between two contexts. Its first character leads the pattern, which makes the search quick."""
    return f"(?P<gap>{GAP}(?<={before}.){GAP}{{0,{WIDEST_SLIP - 1}}})(?={after})"


def _no_gap(mark: str, before: str, after: str) -> str:
    """A place right after `mark` that has no space."""
    return f"{mark}(?<={before}.)(?P<gap>{ZWNJ}*)(?={after})"


_PUNCTUATION = [
    (_gap(f"[\\w{ch.ALL_MARKS}{CLOSER}»)٪%]", "[،؛؟]"), ""),
    # Not an ellipsis, a smiley, a decimal or an operator.
    (
        _gap(_CLAUSE_END, rf"(?:[!?]+|[,;]|\.(?!{GAP}*\.)|:(?! ?[()|*/\-]|[DPدpo]ی?\b))(?:[\s«»)؟{ZWNJ}]|{LETTER}|$)"),
        "",
    ),
    (_gap(f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{CLOSER}{ch.DIGITS}.؟!]", rf"[»)](?![()]|{LETTER})"), ""),
    (_gap(f"(?<![:;(]){'[«(]'}(?<!{LETTER}.)", f"[{ch.ALL_LETTERS}{ch.DIGITS}]"), ""),
    (_no_gap("[،؛]", _CLAUSE_END, f"[{ch.ALL_LETTERS}{ch.DIGITS}A-Za-z«]"), " "),
    (_no_gap("[،؛]", f"[{ch.DIGITS}A-Za-z]", LETTER), " "),
    (_no_gap("[؟!?,;]", f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{CLOSER}»)]", LETTER), " "),
    (_no_gap("[؟!]", f"{_WORD_END}[؟!]", LETTER), " "),
    (_no_gap(":", _CLAUSE_END, f"«|[{ch.DIGITS}]|(?!دی\\b){LETTER}{{2}}"), " "),
    # The number of a list item.
    (_no_gap(r"\.", rf"(?<![^\s:])[{ch.DIGITS}]", f"{LETTER}{{2}}"), " "),
    (_no_gap("[»)]", rf"[{ch.ALL_LETTERS}{ch.ALL_MARKS}{ch.DIGITS}A-Za-z.؟!]", _NOT_ATTACHED + LETTER), " "),
]
_BRACKET_PAIR = re.compile(r"\([^()\n]{1,300}\)|«[^«»\n]{1,300}»")
_ATTACHED_NOTE = re.compile(f"\\( ?(?:{_HONORIFIC}|{SUFFIX}|[^{ch.ALL_LETTERS}]*|.) ?\\)")
_FULL_STOP = re.compile(rf"\.(?<={_CLAUSE_END}.)(?={LETTER})")
_DOTTED_WORD = re.compile(rf"[\w{ch.ALL_MARKS}{ZWNJ}.»){CLOSER}]*")
_is_letter = re.compile(LETTER_OR_MARK).match

_PERSIAN_SIDE = f"[{ch.ALL_LETTERS}{ch.ALL_MARKS}،؛؟«»]"
_SOLID = rf"[\w{ch.ALL_MARKS}{CLOSER}،؛؟«».!:()]"
_HALF_SPACES = f"[{ZWNJ}{ch.FALSE_HALF_SPACES}]"
_OTHER_RULES = [
    (
        "false-half-space",
        f"(?P<gap>{_HALF_SPACES}(?<={LETTER_OR_MARK}.)(?:(?<!{ZWNJ})|{ZWNJ}*+{_HALF_SPACES}){_HALF_SPACES}*+)(?={LETTER})",
        ZWNJ,
    ),
    ("stray-zwnj", f"(?P<gap>{ZWNJ}(?<=[\\w{ch.ALL_MARKS}{CLOSER}].){ZWNJ}++)(?={LETTER})", ZWNJ),
    ("stray-zwnj", f"(?P<gap>{ZWNJ}(?<={LETTER_OR_MARK}.){ZWNJ}*+)(?=[.،؛؟!:?,)])", ""),
    ("stray-zwnj", f"(?P<gap>{ZWNJ}(?<![^\\n«(].){ZWNJ}*+)(?!{SUFFIX}\\b)(?={LETTER})", ""),
    ("invisible-zwnj", f"(?P<gap>{ZWNJ})(?<=[{ch.NON_JOINERS}].)(?={LETTER})", ""),
]
_LONG_GAP = re.compile(f"{GAP}{GAP}+")
_BETWEEN_WORDS = re.compile(f"{_PERSIAN_SIDE}{_SOLID}|{_SOLID}{_PERSIAN_SIDE}").fullmatch

_PATTERNS = [
    (rule, re.compile(pattern, re.MULTILINE), mended)
    for rule, pattern, mended in [*(("punctuation", *row) for row in _PUNCTUATION), *_OTHER_RULES]
]


def propose(text: str) -> Iterator[Proposal]:
    """Where two proposals name one gap, the first is the better."""
    for rule, pattern, mended in _PATTERNS:
        for match in pattern.finditer(text):
            yield Proposal(*match.span("gap"), mended, rule)
    finders: list[Callable[[str], Iterator[Proposal]]] = [_around_brackets, _after_full_stops, _long_gaps]
    for find in finders:
        yield from find(text)


def _around_brackets(text: str) -> Iterator[Proposal]:
    """Only a pair shows that a bracket which touches a word faces the right way."""
    for pair in _BRACKET_PAIR.finditer(text):
        start, end = pair.span()
        if start and _is_letter(text, start - 1) and not _ATTACHED_NOTE.fullmatch(pair[0]):
            yield Proposal(start, start, " ", "punctuation")
        if text[end - 2] == " " and _is_letter(text, end - 3) and _is_letter(text, end):
            yield Proposal(end - 2, end - 1, "", "punctuation")


def _after_full_stops(text: str) -> Iterator[Proposal]:
    """Abbreviations such as ر.ک. and پی.اچ.دی have only short parts."""
    for stop in _FULL_STOP.finditer(text):
        before = _DOTTED_WORD.match(text[max(0, stop.start() - 12) : stop.start()][::-1])
        after = _DOTTED_WORD.match(text, stop.end(), stop.end() + 12)
        assert before and after
        left, right = before[0].split("."), after[0].rstrip(".").split(".")
        shortest, longest = sorted((len(left[0]), len(right[0])))
        if (shortest > 1 or right[0] == "و") and longest > (2 if len(left + right) == 2 else 3):
            yield Proposal(stop.end(), stop.end(), " ", "punctuation")


def _long_gaps(text: str) -> Iterator[Proposal]:
    for gap in _LONG_GAP.finditer(text):
        start, end = gap.span()
        if start and 1 <= gap[0].count(" ") <= WIDEST_SLIP and _BETWEEN_WORDS(text[start - 1] + text[end : end + 1]):
            yield Proposal(start, end, " ", "stray-zwnj" if ZWNJ in gap[0] else "double-space")
