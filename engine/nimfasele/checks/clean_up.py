"""Letters and marks that came from another keyboard or another age. These rules change more than gaps."""

import re
import unicodedata
from collections.abc import Iterator

from nimfasele.checks.rule import Example, RuleSettings, bilingual, clean_up_rule
from nimfasele.checks.spacing.punctuation import NOT_NAMED
from nimfasele.text import characters as ch
from nimfasele.text.characters import CLOSER, LETTER, LETTER_OR_MARK, PERSIAN_DIGITS, TATWEEL, ZWNJ
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import IN_WORD, with_persian_letters

_PERSIAN_WORD = re.compile(f"{LETTER}+")
_LATIN_WORD = re.compile("[A-Za-z]+")
_BLANK = f"[ {ch.FIXED_SPACE}]"


def _is_persian(sentence: str) -> bool:
    """A few Persian words in an English sentence leave it English."""
    persian = len(_PERSIAN_WORD.findall(sentence))
    return persian > 0 and persian >= len(_LATIN_WORD.findall(sentence))


def _in_persian(pattern: str, sentence: str) -> list[re.Match[str]]:
    matches = list(re.finditer(pattern, sentence))
    return matches if matches and _is_persian(sentence) else []


def _arabic_letters(sentence: str, _: object) -> Iterator[Proposal]:
    # ي before a hamza is ئ, saved as two characters. ھ alone abbreviates a calendar.
    for letter in re.finditer(f"[يىكھ](?<!ي(?=\u0654))(?<!ھ(?!{LETTER}))", sentence):
        yield Proposal(*letter.span(), ch.SAME_LETTER[letter[0]])


def _glyphs(sentence: str, _: object) -> Iterator[Proposal]:
    """Text copied from a PDF holds the shapes of letters. Only as letters will they show their language."""
    for glyphs in re.finditer(
        "[\ufb56-\ufb59\ufb7a-\ufb7d\ufb8a\ufb8b\ufb8e-\ufb95\ufbfc-\ufbff\ufe80-\ufefc]+", sentence
    ):
        yield Proposal(*glyphs.span(), unicodedata.normalize("NFKC", glyphs[0]))


ARABIC_LETTER = clean_up_rule(
    "arabic-letter",
    bilingual("Arabic letter", "حرف عربی"),
    bilingual(
        "Persian has its own ی and ک. The Arabic ones look alike, but searches and sorting tell them apart.",
        "فارسی «ی» و «ک» خود را دارد. گونهٔ عربی به آن‌ها می‌ماند، ولی در جست‌وجو و مرتب‌سازی حرف دیگری است.",
    ),
    [
        Example("اين كيك را مصطفى پخت.", "این کیک را مصطفی پخت."),
        Example("این \ufb90\ufe98\ufe8e\ufe8f را بخوان.", "این کتاب را بخوان."),
        Example("إن الله مع الصابرين وهو على كل شيء قدير"),
    ],
    finders=(_arabic_letters, _glyphs),
    joins_across=f"{IN_WORD}*",
)

_PERSIAN_MARKS = str.maketrans(",;?", "،؛؟")
_ENDS_PERSIAN = re.compile(f'[{ch.ALL_LETTERS}{ch.ALL_MARKS}][{CLOSER}{ZWNJ}»)"”!؟]* ?$')
# A number, a term or a piece of code that stands alone between Persian words.
_ENDS_LOAN = re.compile(rf"(?:{LETTER_OR_MARK}[،,:]?{_BLANK}|[{PERSIAN_DIGITS}], )\S+$")
_STARTS_PERSIAN = re.compile(f'{_BLANK}[«("{ch.MARKUP}]*[{ch.ALL_LETTERS}{PERSIAN_DIGITS}]|(?<=\\?)$')


def _latin_marks(sentence: str, _: object) -> Iterator[Proposal]:
    for marks in _in_persian(rf"[,;?](?<={NOT_NAMED}(?!;-?[)(]).)\?*", sentence):
        start, end = marks.span()
        before = sentence[max(0, start - 60) : start]
        if _ENDS_PERSIAN.search(before) or (_ENDS_LOAN.search(before) and _STARTS_PERSIAN.match(sentence, end)):
            yield Proposal(start, end, marks[0].translate(_PERSIAN_MARKS))


LATIN_PUNCTUATION = clean_up_rule(
    "latin-punctuation",
    bilingual("Latin punctuation", "نشانهٔ لاتین"),
    bilingual(
        "A Persian sentence takes the Persian comma, semicolon and question mark.",
        "در جملهٔ فارسی ویرگول، نقطه‌ویرگول و نشانهٔ پرسش فارسی می‌آید.",
    ),
    [
        Example("نان, پنیر و گردو داریم; چای هم هست?", "نان، پنیر و گردو داریم؛ چای هم هست؟"),
        Example("با Python, کار در سال ۱۴۰۰, آسان شد.", "با Python، کار در سال ۱۴۰۰، آسان شد."),
        Example("بهای کتاب Smith, John حدود 1,000 دلار است ;)"),
        Example("هر دستور با ; پایان می·یابد."),
        Example("We say سلام, and they answer."),
    ],
    finders=(_latin_marks,),
)

_QUOTE = re.compile('["“”«»]')
_OPENS_WRONGLY = re.compile(r'\w["“”](?:\s|$)|\w\(["“”]|[=\[{] ?["“”]')
_CLOSES_WRONGLY = re.compile(r'\s["“”]\w')


def _quotes(sentence: str, _: object) -> Iterator[Proposal]:
    """Quotes inside others stay, as they should. If any pair is in doubt, all stay."""
    pairs, depth, opener = [], 0, None
    for quote in _QUOTE.finditer(sentence):
        if quote[0] in "«»":
            depth = max(0, depth + (1 if quote[0] == "«" else -1))
        elif not opener and quote[0] == '"' and sentence[quote.start() - 1 : quote.start()].isdecimal():
            continue  # inches
        elif not depth and not opener:
            opener = quote
        elif not depth and opener and (opener[0] == '"') == (quote[0] == '"'):
            pairs.append((opener.start(), quote.start()))
            opener = None
    if opener or not pairs:
        return
    outside = " ".join(re.split('["“”]', sentence)[::2])
    if _LATIN_WORD.search(outside) and not _is_persian(outside):
        return
    if any(
        _OPENS_WRONGLY.search(sentence[max(0, start - 2) : start + 2])
        or _CLOSES_WRONGLY.match(sentence, end - 1)
        or re.search("[«»]", sentence[start:end])
        for start, end in pairs
    ):
        return
    for start, end in pairs:
        if _is_persian(sentence[start:end]):
            yield Proposal(start, start + 1, "«", settled=False, partner=end - start)
            yield Proposal(end, end + 1, "»", settled=False, partner=start - end)


QUOTES = clean_up_rule(
    "quotes",
    bilingual("Quotation marks", "گیومه"),
    bilingual("Persian quotes with « and ».", "نقل‌قول فارسی در گیومه می‌آید."),
    [
        Example('او "گلستان" و “بوستان” را خواند.', "او «گلستان» و «بوستان» را خواند."),
        Example('گفت: "باران آمد. هوا سرد شد."', "گفت: «باران آمد. هوا سرد شد.»"),
        Example('گفت: «من "گلستان" را خواندم.»'),
        Example('title: "گلستان سعدی و بوستان او"'),
        Example('مدل "سپهر" صفحهٔ ۱۵" دارد.', 'مدل «سپهر» صفحهٔ ۱۵" دارد.'),
        Example('نمایشگر ۱۲" و نمایشگر ۱۴" را دیدم.'),
        Example('دستور print("سلام") و مقدار "true" را بنویسید.'),
    ],
    finders=(_quotes,),
    message=bilingual("{title}: Persian takes guillemets", "{title}: به‌جای نشانهٔ لاتین گیومه بگذارید"),
)

_TO_PERSIAN_DIGITS = str.maketrans(ch.LATIN_DIGITS + ch.ARABIC_DIGITS, PERSIAN_DIGITS * 2)
# Not part of a name, a version or an address: x2, Python 3, COVID-19, 2.4.1.
_LATIN_NUMBER = (
    r"(?<![A-Za-z][ \-])(?<![A-Za-z0-9.,:/_\-+#])(?![0-9]+\.[0-9]+\.[0-9])(?:[0-9]+[.,:/\-]?)++(?![A-Za-z_])"
)


def _digits(sentence: str, settings: RuleSettings) -> Iterator[Proposal]:
    for number in _in_persian("[٠-٩]+" + (f"|{_LATIN_NUMBER}" if settings.latin_digits else ""), sentence):
        digits = number[0].rstrip(".,:/-")
        yield Proposal(number.start(), number.start() + len(digits), digits.translate(_TO_PERSIAN_DIGITS))


DIGITS = clean_up_rule(
    "digits",
    bilingual("Digits", "رقم‌ها"),
    bilingual("Persian has digits of its own: ۴، ۵، ۶.", "فارسی رقم‌های خود را دارد: ۴، ۵، ۶."),
    [
        Example("او در سال ١٣٥٤ به دنیا آمد.", "او در سال ۱۳۵۴ به دنیا آمد."),
        Example("او در سال 1354 به دنیا آمد."),
        Example("ساعت 10:30 با 12 نفر آمد.", "ساعت ۱۰:۳۰ با ۱۲ نفر آمد.", {"latin_digits": True}),
        Example("نسخهٔ 2.4.1 را با Python 3.11 و x2 و 4K بیازمایید.", None, {"latin_digits": True}),
    ],
    finders=(_digits,),
    joins_across=r"[\d.,:/٫٬]*",
)


def _stretches(sentence: str, _: object) -> Iterator[Proposal]:
    """Many type tatweel for a dash, so one between two long words stays. So does that of the abbreviation هـش."""
    for run in re.finditer(f"{TATWEEL}(?<={LETTER_OR_MARK}.)(?<![{ch.NON_JOINERS}].){TATWEEL}*+(?={LETTER})", sentence):
        start, end = run.span()
        before, after = sentence[max(0, start - 4) : start], sentence[end : end + 4]
        is_dash = end - start == 1 and re.fullmatch(f"{LETTER}{{8}}", before + after)
        is_date = re.search(r"(?<!\w)ه$", before) and re.match(r"[شق]\b", after)
        if not is_dash and not is_date:
            yield Proposal(start, end, "")


TATWEEL_RULE = clean_up_rule(
    "tatweel",
    bilingual("Stretched word", "واژهٔ کشیده"),
    bilingual("Tatweel only stretches a word, and hides it from searches.", "کشیده واژه را از جست‌وجو پنهان می‌کند."),
    [
        Example("این کتـــاب بسیـار خـوب اسـت.", "این کتاب بسیار خوب است."),
        Example("سال ۱۳۰۰ هـ.ش و ۱۳۴۰ هـق ـ که گذشت ـ دورهٔ رشد اقتصادیـاجتماعی بود."),
    ],
    finders=(_stretches,),
    joins_across=f"{IN_WORD}*",
)

_AFTER_BE = (
    "صورت|عنوان|طور|وسیله|دلیل|علت|خاطر|منظور|ویژه|خصوص(?!ی)|علاوه|شدت|سرعت|ندرت|تدریج|همراه|دنبال|نظر|وجود|عهده|واسطه|"
    "سمت|سوی|طرف|شکل|جای|هیچ|همین|راحتی|سادگی|زودی|خوبی|درستی|آسانی|تازگی|تنهایی|موقع|مدت|محض|ترتیب|شرح|موجب|نحو|عبارت"
)
# Alone, these may be a verb: بکار is "sow", بشمار is "count" and بدست is "it is bad".
_BEFORE_VERB = (
    f"(?:کار|شمار|دست)(?= (?:ن?می{ch.GAP}?|[نب])?(?:برد|بر[ینم]|رف|رو[دن]|گرف|گیر|ی?[آا]ور|ی?[آا]مد|ی?[آا]ی))"
)
_JOINED_BE = rf"ب(?<!{IN_WORD}.)(?=(?:{_AFTER_BE})(?:ی(?:که)?|ش)?\b|{_BEFORE_VERB})"
_JOINED_RA = r"را\b(?:(?<=\bآن..)|(?<=\bاین..))"
_JOINED_KE = r"که\b(?:(?<=حالی..)|(?<=صورتی..)|(?<=طوری..)|(?<=\bوقتی..)|(?<=\bزمانی..)|(?<=\bهنگامی..)|(?<=جایی..))"


def _joined_words(sentence: str, _: object) -> Iterator[Proposal]:
    sentence = with_persian_letters(sentence)
    for be in re.finditer(_JOINED_BE, sentence):
        yield Proposal(be.end(), be.end(), "ه ", alternatives=(f"ه{ZWNJ}",))
    for word in re.finditer(f"{_JOINED_RA}|{_JOINED_KE}", sentence):
        yield Proposal(word.start(), word.start(), " ")


DATED_FORM = clean_up_rule(
    "dated-form",
    bilingual("Dated form", "املای قدیمی"),
    bilingual("Today به، را and که are written as words of their own.", "امروز «به»، «را» و «که» جدا نوشته می‌شوند."),
    [
        Example("او بعنوان معلم بصورت رایگان درس داد.", "او به عنوان معلم به صورت رایگان درس داد."),
        Example("آنرا بطوریکه گفتم بدست آورد.", "آن را به طوری که گفتم به دست آورد."),
        Example("درخت دوستی بکار و تا ده بشمار."),
    ],
    finders=(_joined_words,),
    obeys_accepted=True,
)
