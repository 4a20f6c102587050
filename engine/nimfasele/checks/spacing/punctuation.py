"""The gaps around punctuation marks, brackets and quotes."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from nimfasele.checks.rule import Example, Replace, Rule, bilingual
from nimfasele.checks.spacing.gaps import WIDEST_SLIP
from nimfasele.language.morphology import COMMON_VERB, LATIN_LETTER, SUFFIX
from nimfasele.text import characters as ch
from nimfasele.text.characters import CLOSER, DIGITS, GAP, LETTER, LETTER_OR_MARK, NOTE, OPAQUE, PRINTED, ZWNJ
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import LONGEST_WORD

_PERSIAN = ch.ALL_LETTERS + ch.ALL_MARKS
_CLAUSE_END = f"[{_PERSIAN}{CLOSER}»)]"
_NEXT_CLAUSE = rf"(?:[\s«»)؟{ZWNJ}{CLOSER}{ch.FIXED_SPACE}]|{LETTER}|$)"
_LONE_STOP = rf"\.(?!{GAP}*\.)"
_LONE_COLON = r":(?! ?[()|*/\-]|[DPدpo]ی?\b)"
_NOT_ATTACHED = f"(?!{SUFFIX}(?!{LETTER}))"
# Text about programs names marks. This stands just after the space before a mark, and rules that out.
_NOT_CALLED_A_MARK = "".join(f"(?<!\\b{word} )" for word in "علامت عملگر کاراکتر نویسه نماد".split())
NOT_NAMED = _NOT_CALLED_A_MARK + r"(?<!\bبا )(?<!\bاز )(?<!\bیک )(?!. را\b)"
# An affix that may be read or left out stands in brackets, and touches its word.
_OPTIONAL_SUFFIX = f"{SUFFIX}|[یگ]ان|ج?ات"
_NO_OPTIONAL_PREFIX = "".join(f"(?<!\\({prefix}\\))" for prefix in "ن نا بی غیر باز پسا پیش فرا ضد شبه هم".split())
_HONORIFIC = "ع|ص|س|ره|عج|رض|ج|علیه.?السلام"


# Each pattern starts with its rarest character, or rules out a letter at once. That makes the search quick.
def _no_space_before(before: str, after: str, settled: bool = True) -> Replace:
    gap = f"{GAP}(?!{LETTER})(?<={before}.){GAP}{{0,{WIDEST_SLIP - 1}}}"
    return Replace(f"(?P<here>{gap})(?={after})", "", settled)


def _no_space_after(mark: str, before: str, after: str, settled: bool = True) -> Replace:
    return Replace(f"{mark}(?<={before}.)(?P<here>{GAP}{{1,{WIDEST_SLIP}}})(?={after})", "", settled)


def _space_after(mark: str, before: str, after: str, settled: bool = True) -> Replace:
    return Replace(f"{mark}(?<={before}.){CLOSER}*(?P<here>{ZWNJ}*)(?={after})", " ", settled)


_ANY_WORD_END = f"[\\w{ch.ALL_MARKS}{CLOSER}»)٪%]"
_BEFORE_PERSIAN_MARK = _no_space_before(_ANY_WORD_END, f"{_NOT_CALLED_A_MARK}[،؛؟]")
# A space on the wrong side of a comma moves, whatever follows.
_AFTER_MOVED_COMMA = _space_after("[،؛]", f"{_ANY_WORD_END} ", f"[\\w«({OPAQUE}]")
# A citation or a formula ends a clause as a word does.
_AFTER_CODE = _no_space_after(OPAQUE, "", f"(?:[،؛؟]|{_LONE_STOP})(?: {LETTER}|{ch.FIXED_SPACE}|$)", settled=False)
# What is typed next may turn these into an ellipsis, a smiley, a decimal or an operator.
_BEFORE_SHARED_MARK = _no_space_before(
    _CLAUSE_END, f"{NOT_NAMED}(?:[!?]+|[,;]|{_LONE_STOP}|{_LONE_COLON}){_NEXT_CLAUSE}", settled=False
)
_BEFORE_CLOSING_BRACKET = _no_space_before(f"[{_PERSIAN}{CLOSER}{DIGITS}.؟!]", rf"[»)](?![()]|{LETTER})", settled=False)
_AFTER_OPENING_BRACKET = _no_space_after("[«(]", f"(?<![:;({ch.ALL_LETTERS}])", f"[{ch.ALL_LETTERS}{DIGITS}]")
_AFTER_COMMA = _space_after("[،؛]", _CLAUSE_END, f"[{ch.ALL_LETTERS}{DIGITS}A-Za-z«]")
_AFTER_LATIN_AND_COMMA = _space_after("[،؛]", f"[{DIGITS}A-Za-z]", f"{LETTER}|(?<=[A-Za-z].)[A-Za-z]")
_AFTER_OTHER_MARK = _space_after("[؟!?,;]", _CLAUSE_END, LETTER)
_AFTER_TWO_MARKS = _space_after("[؟!]", f"[{_PERSIAN}{CLOSER}][؟!]", LETTER)
_AFTER_COLON = _space_after(":", _CLAUSE_END, f"«|[{DIGITS}]|(?!دی\\b){LETTER}{LETTER_OR_MARK}")
_AFTER_ITEM_NUMBER = _space_after(r"\.", rf"(?<![^\s:])[{DIGITS}]", f"{LETTER}{LETTER_OR_MARK}")
_AFTER_CLOSING_BRACKET = _space_after(
    "[»)]", rf"[{_PERSIAN}{DIGITS}A-Za-z.؟!]", _NO_OPTIONAL_PREFIX + _NOT_ATTACHED + LETTER
)

# Beside a Latin word or a number a mark may be code, so Persian must stand on its other side too.
_LATIN_END = f"[A-Za-z{DIGITS}]"
_BEFORE_COLON_AFTER_LATIN = Replace(f":(?<={_LATIN_END}(?P<here> ).)(?= {LETTER}{LETTER_OR_MARK})", "", settled=False)
_AFTER_LATIN_AND_MARK = _space_after("[:؟]", _LATIN_END, f"(?!دی\\b){LETTER}{LETTER_OR_MARK}")
_AFTER_LATIN_AND_STOP = _space_after(r"\.", "[A-Za-z]{3}", f"{LETTER}{{3}}[^ \\n.]* {LETTER}", settled=False)
_NO_WIKI_PAGE = "".join(f"(?<!{space}:)" for space in "ویکی کاربر الگو رده ویژه پرونده".split())
_BEFORE_LATIN = _space_after("[:؟!]", f"{LETTER}{LETTER_OR_MARK}", _NO_WIKI_PAGE + "[A-Za-z]{3}")
_AFTER_PER_CENT = _space_after("[٪%]", f"[{DIGITS}]", f"{_NOT_ATTACHED}{LETTER}")

# What markup prints may be part of a word, as in $n$ام, so only small words are parted from its end.
_SMALL_WORD = "و|یا|را|از|به|با|در|بر|برای|که|است|هستند|بود|شد|نیز|هم"
_TOUCHING_PRINTED = re.compile(f"{OPAQUE}(?:(?<={LETTER}{{2}}.)|(?<=[،؛].)){PRINTED}+{OPAQUE}(?!{LETTER}|{ZWNJ})")
_AFTER_PRINTED = Replace(f"{PRINTED}{OPAQUE}(?P<here>)(?=(?:{_SMALL_WORD})(?![^ .،؛\\n]))", " ", settled=False)
_AFTER_PRINTED_AND_COMMA = Replace(f"{PRINTED}{OPAQUE}[،؛](?P<here>)(?={LETTER})", " ")
_BEFORE_NOTE = Replace(f"{NOTE}(?<=[\\w{ch.ALL_MARKS}{CLOSER}{OPAQUE}»).،](?P<here> ).)", "")

# A straight quote has no face, and a sentence may start inside a quotation. So its partner must show which it is.
_OPENS = r"(?<![^ :\n])(?<![A-Za-z0-9]: )(?<![=,+] )"
_CLOSES = r'"(?![^ .،؛؟!\n])'
_UP_TO_QUOTE = f'{LETTER}[^"\\n]{{1,300}}+'
_SURELY_INSIDE = f"(?<=[{_PERSIAN}.؟!])"
_COLON_AND_QUOTE = _space_after(":", LETTER_OR_MARK, f'" ?{_UP_TO_QUOTE}{_CLOSES}', settled=False)
_AFTER_OPENING_QUOTE = _no_space_after('"', _OPENS, f"{_UP_TO_QUOTE}{_SURELY_INSIDE}{_CLOSES}", settled=False)
_AFTER_COLON_AND_QUOTE = _no_space_after('"', f"{LETTER}: ", f"{_UP_TO_QUOTE}{_CLOSES}", settled=False)
_BEFORE_CLOSING_QUOTE = Replace(
    f'"(?<={_OPENS}.){LETTER}[^"\\n]{{1,300}}{_SURELY_INSIDE}(?P<here> ){_CLOSES}', "", settled=False
)

_BRACKET_PAIR = re.compile(r"\([^()\n]{1,300}\)|«[^«»\n]{1,300}»")
_ATTACHED_NOTE = re.compile(f"\\( ?(?:{_HONORIFIC}|{_OPTIONAL_SUFFIX}|[^{ch.ALL_LETTERS}]*|.) ?\\)")
_FULL_STOP = re.compile(rf"\.(?<={_CLAUSE_END}.)(?={LETTER})")
_DOTTED_WORD = re.compile(rf"[\w{ch.ALL_MARKS}{ZWNJ}.»){CLOSER}]*")
_STOP_BEFORE_LATIN = re.compile(rf"\.(?<={LETTER}.)(?=[A-Z][a-z])(?!Net\b)")
_ENDS_IN_VERB = re.compile(
    rf"\b(?:{COMMON_VERB}|است|نیست|هست|ن?(?:می{ZWNJ}?)?(?:شو|کن|دار|ده|باش)|ن?می{ZWNJ}\w+)[یند]*م?$"
)
_SPACED_STOP = re.compile(rf" \.(?<={_LATIN_END}..)$", re.MULTILINE)
# A full stop after a command, as in با code . or git add ., names a folder.
_ENDS_IN_ONE_LATIN_WORD = re.compile(
    rf"{LETTER}(?<!\bبا)(?<!\bدستور)(?<!\bفرمان)(?<!\bاجرای)(?<!\bزدن) (?!(?:code|ls|cd|find|open)$){_LATIN_END}+$"
)
_is_latin = re.compile("[A-Za-z]").match
_is_latin_letter = re.compile(LATIN_LETTER).fullmatch
_is_letter = re.compile(LETTER_OR_MARK).match


def _around_brackets(text: str, _: object) -> Iterator[Proposal]:
    """Only a pair shows that a bracket which touches a word faces the right way."""
    for pair in _BRACKET_PAIR.finditer(text):
        start, end = pair.span()
        if start and _is_letter(text, start - 1) and not _ATTACHED_NOTE.fullmatch(pair[0]):
            yield Proposal(start, start, " ")
        if text[end - 2] == " " and _is_letter(text, end - 3) and _is_letter(text, end):
            yield Proposal(end - 2, end - 1, "")
        if start > 1 and _is_letter(text[start - 2 : start].strip()[-1:]) and pair[0][1:-1].strip():
            if text[start + 1] == " " and _is_latin(text, start + 2):
                yield Proposal(start + 1, start + 2, "", settled=False)
            if text[end - 2] == " " and _is_latin(text, end - 3):
                yield Proposal(end - 2, end - 1, "", settled=False)


def _after_full_stops(text: str, _: object) -> Iterator[Proposal]:
    """Abbreviations such as ر.ک. and پی.اچ.دی have only short parts, or spell out Latin letters."""
    for stop in _FULL_STOP.finditer(text):
        before = _DOTTED_WORD.match(text[max(0, stop.start() - 12) : stop.start()][::-1])
        after = _DOTTED_WORD.match(text, stop.end(), stop.end() + 12)
        assert before and after
        left, right = (normalize("NFC", words).split(".") for words in (before[0][::-1], after[0].rstrip(".")))
        shortest, longest = sorted((len(left[-1]), len(right[0])))
        is_spelled_out = _is_latin_letter(left[-1]) and _is_latin_letter(right[0])
        if (shortest > 1 or right[0] == "و") and longest > (2 if len(left + right) == 2 else 3) and not is_spelled_out:
            yield Proposal(stop.end(), stop.end(), " ", settled=False)


def _full_stops_beside_latin(text: str, _: object) -> Iterator[Proposal]:
    for stop in _STOP_BEFORE_LATIN.finditer(text):
        if _ENDS_IN_VERB.search(text, max(0, stop.start() - LONGEST_WORD), stop.start()):
            yield Proposal(stop.end(), stop.end(), " ", settled=False)
    for stop in _SPACED_STOP.finditer(text):
        if _ENDS_IN_ONE_LATIN_WORD.search(text, max(0, stop.start() - LONGEST_WORD), stop.start()):
            yield Proposal(stop.start(), stop.start() + 1, "", settled=False)


def _before_printed(text: str, _: object) -> Iterator[Proposal]:
    for printed in _TOUCHING_PRINTED.finditer(text):
        yield Proposal(printed.start(), printed.start(), " ", settled=False)


PUNCTUATION = Rule(
    "punctuation",
    bilingual("Punctuation", "نشانه‌گذاری"),
    bilingual(
        "A mark takes a space after it and none before. Brackets and quotes take spaces outside only.",
        "نشانه به واژهٔ پیشین می‌چسبد و پس از آن فاصله می‌آید. فاصلهٔ کمانک و گیومه بیرون آن‌هاست.",
    ),
    [
        Example("نان ،پنیر و گردو", "نان، پنیر و گردو"),
        Example("آمدی ؟", "آمدی؟"),
        Example("باران آمد.هوا سرد شد .", "باران آمد. هوا سرد شد."),
        Example("او گفت:سلام", "او گفت: سلام"),
        Example("تهران( پایتخت )بزرگ است.", "تهران (پایتخت) بزرگ است."),
        Example("کتاب « گلستان » را خواندم.", "کتاب «گلستان» را خواندم."),
        Example("زبان·هایی مانند Go ،Rust،Zig و C", "زبان·هایی مانند Go، Rust، Zig و C"),
        Example('مربی گفت:" فردا بازی داریم."', 'مربی گفت: "فردا بازی داریم."'),
        Example('مربی گفت: " فردا بازی داریم " و رفت.', 'مربی گفت: "فردا بازی داریم" و رفت.'),
        Example('"باران آمد. هوا سرد شد" و "برف آمد. راه بسته شد"'),
        Example("هر دستور با ; پایان می·یابد و باید , را برداشت."),
        Example("این روش بهتر است.Vue هم آن را دارد، مانند Go .", "این روش بهتر است. Vue هم آن را دارد، مانند Go."),
        Example("گام ۲:نصب ( Linux ) با ۹۰٪حافظه", "گام ۲: نصب (Linux) با ۹۰٪ حافظه"),
        Example("پوشه را با code . باز کنید و بنویسید git add ."),
        Example("نشانی ما https://example.org ، و نام ما همان است."),
        Example("ساعت ۱۰:۳۰ عدد ۳٫۱۴ و ۱،۰۰۰ را نوشت."),
        Example("ر.ک. به فصل دوم و مدرک پی.اچ.دی او"),
        Example("نویسنده(گان) و دانشجو(یان) به (باز)تولید متن (غیر)رسمی (نا)امیدند."),
        Example("قالب ایکس.ام.ال را وای.تی. نوشت."),
        Example("صفحهٔ [[ویژه:تغییرات اخیر]] و [[کاربر:نمونه|این کاربر]] را ببینید."),
        Example("امام علی(ع) فرمود ... و رفت :)"),
    ],
    finders=(
        _BEFORE_PERSIAN_MARK,
        _AFTER_MOVED_COMMA,
        _AFTER_CODE,
        _BEFORE_SHARED_MARK,
        _BEFORE_CLOSING_BRACKET,
        _AFTER_OPENING_BRACKET,
        _AFTER_COMMA,
        _AFTER_LATIN_AND_COMMA,
        _AFTER_OTHER_MARK,
        _AFTER_TWO_MARKS,
        _AFTER_COLON,
        _AFTER_ITEM_NUMBER,
        _AFTER_CLOSING_BRACKET,
        _COLON_AND_QUOTE,
        _AFTER_OPENING_QUOTE,
        _AFTER_COLON_AND_QUOTE,
        _BEFORE_CLOSING_QUOTE,
        _BEFORE_COLON_AFTER_LATIN,
        _AFTER_LATIN_AND_MARK,
        _AFTER_LATIN_AND_STOP,
        _BEFORE_LATIN,
        _AFTER_PER_CENT,
        _before_printed,
        _AFTER_PRINTED,
        _AFTER_PRINTED_AND_COMMA,
        _BEFORE_NOTE,
        _full_stops_beside_latin,
        _around_brackets,
        _after_full_stops,
    ),
    joins_across='[.،؛؟!:?,;«»()"]{0,2}',
)
