"""^ stands for a half-space."""

import json
import unicodedata
from pathlib import Path

import pytest

import nimfasele
from nimfasele import Edit, Settings

FAULTS = [
    json.loads(line)
    for name in ("reported-faults", "more-faults", "third-faults")
    for line in (Path(__file__).parent / f"data/{name}.jsonl").read_bytes().splitlines()
]


def fix(text, **settings):
    return nimfasele.fix(text.replace("^", "\u200c"), settings=Settings(**settings)).replace("\u200c", "^")


def check(text, **settings):
    return nimfasele.check(text.replace("^", "\u200c"), settings=Settings(**settings))


STILL_WRONG = {
    "بروزرسانی برنامه انجام شد.\n": "it lacks a letter, and fix-all changes only gaps",
    "این پردازنده چهار هسته\u200cای است.\n": "the finder has no doubt, since its text mostly has the same error",
}


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault["kind"][:50])
def test_reported_fault(fault, request):
    if reason := STILL_WRONG.get(fault["input"]):
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    format = "latex" if fault.get("file") == "a.tex" else "plain"
    assert nimfasele.fix(fault["input"], format) in [fault["expected"], *fault.get("also", [])]


@pytest.mark.parametrize(
    ("rule", "written", "mended"),
    [
        ("verb-prefix", "او هر روز می دود.", "او هر روز می^دود."),
        ("verb-prefix", "این کار نمیشه.", "این کار نمی^شه."),
        ("verb-prefix", "بهش میگم بیاد.", "بهش می^گم بیاد."),
        ("verb-prefix", "می خوانم", "می^خوانم"),
        ("verb-prefix", "او می  رود.", "او می^رود."),
        ("plural", "درخت ها سبز شدند.", "درخت^ها سبز شدند."),
        ("plural", "کار ها تمام شد.", "کارها تمام شد."),
        ("joined-plural", "درختها سبز شدند.", "درخت^ها سبز شدند."),
        ("comparative", "این راه نزدیک تر است.", "این راه نزدیک^تر است."),
        ("joined-comparative", "این مهمترین خبر است.", "این مهم^ترین خبر است."),
        ("clitic", "خانه ی ما دور است.", "خانه^ی ما دور است."),
        ("clitic", "من او را دیده ام.", "من او را دیده^ام."),
        ("compound", "او دانش آموز است.", "او دانش^آموز است."),
        ("compound", "برنامهریزی لازم است.", "برنامه^ریزی لازم است."),
        ("run-together", "او را درخانه دیدم.", "او را در خانه دیدم."),
        ("run-together", "در این کلاس ۱۲نفر هستند.", "در این کلاس ۱۲ نفر هستند."),
        ("split-word", "او به دانش گاه رفت.", "او به دانشگاه رفت."),
        ("zwnj-for-space", "این کتاب^را خواندم.", "این کتاب را خواندم."),
        ("zwnj-for-space", "تیم^ملی^بازی^ها^را^برد", "تیم ملی بازی^ها را برد"),
        ("stray-zwnj", "سلام^ دوست من", "سلام دوست من"),
        ("false-half-space", "او می¬رود.", "او می^رود."),
        ("false-half-space", "او می\u200bرود.", "او می^رود."),
        ("double-space", "سلام  دوست من", "سلام دوست من"),
        ("punctuation", "آمدی ؟", "آمدی؟"),
        ("punctuation", "باران آمد.هوا سرد شد.", "باران آمد. هوا سرد شد."),
        ("punctuation", "او گفت:سلام", "او گفت: سلام"),
        ("punctuation", "تهران( پایتخت )بزرگ است.", "تهران (پایتخت) بزرگ است."),
        ("punctuation", "کتاب « گلستان » را خواندم.", "کتاب «گلستان» را خواندم."),
    ],
)
def test_each_rule_mends_and_can_be_switched_off(rule, written, mended):
    assert fix(written) == mended
    assert {finding.rule for finding in check(written)} == {rule}
    assert rule not in {finding.rule for finding in check(written, rules={rule: "off"})}


@pytest.mark.parametrize(
    "text",
    [
        # Careful editors differ.
        "آنها و این^ها بیشتر و کم^تر آمدند.",
        "او به عنوان معلم و به^عنوان پدر آمد.",
        "کتابخانه و کتاب^خانه هر دو درست است.",
        "هیچ کس و هیچ^کس و هیچکس نیامد.",
        "گفت این که و این^که و اینکه یکی است.",
        "رفت و آمد و رفت^وآمد زیاد بود.",
        "کتاب^شان و کتابشان را بردند.",
        "او به شهر رفته^است.",
        "یک سوم سیب زمینی را خوردم.",
        "این APIها و API ها تازه^اند.",
        # Homographs.
        "کاغذ تر را در آفتاب گذاشت.",
        "سبزی تر و تازه خریدم.",
        "جام می را بر زمین نهاد.",
        "او در ماه می به دنیا آمد.",
        "جشن در ۱۲ می ۲۰۲۰ برگزار شد.",
        "گفت که ای دوست بیا.",
        "او هم کار دارد.",
        # An initial.
        "این کتاب ترجمه ی. امید است.",
        # Other languages.
        "قال رسول الله : إنما الأعمال بالنيات ولكل امرئ ما نوى",
        "او آیهٔ «وما توفيقي إلا بالله» را خواند.",
        "میں اسکول جا رہا ہوں ، تم کہاں ہو",
        "من دەچمە قوتابخانە و کتێب دەخوێنمەوە",
        "Hello , world  ( again )",
        # Not prose.
        "نشانی https://fa.example.org/wiki/کتابها?q=میرود است.",
        "پرونده در /home/ali/کتاب های من/درختها.txt است.",
        "پرونده در C:\\کتاب ها\\درختها است.",
        "برای ادامه %1$sاینجا را بزنید%2$s و صبر کنید.",
        "برچسب #کتابها_میرود و @درختها را بزن.",
        "\x1b[1;31mخطا\x1b[0m در پرونده رخ داد.",
        # Punctuation that has its own ways.
        "ساعت ۱۰:۳۰ عدد ۳٫۱۴ و ۱،۰۰۰ را نوشت.",
        "ر.ک. به فصل دوم و مدرک پی.اچ.دی او",
        "امام علی(ع) فرمود ... و رفت :)",
        "این «کتاب»ها را بخوان.",
        "    این سطر با دو فاصله در پایان  ",
        "نام کتاب      نام نویسنده",
    ],
)
def test_correct_text_has_no_findings(text):
    assert check(text, rules={"consistency": "off"}) == []


@pytest.mark.parametrize(
    ("written", "strict"),
    [
        ("هیچکس نیامد.", "هیچ^کس نیامد."),
        ("او بیش^تر ماند.", "او بیشتر ماند."),
        ("او به شهر رفته^است.", "او به شهر رفته است."),
        ("كتاب^شان اين^جا بود.", "كتابشان اينجا بود."),
    ],
)
def test_strict_style_follows_the_academy(written, strict):
    assert fix(written) == written
    assert fix(written, style="strict") == strict == fix(strict, style="strict")


def test_a_finding_spans_whole_words_and_its_edit_is_minimal():
    (finding,) = check("😀 او می ^رود.")
    assert (finding.start, finding.end, finding.edit) == (5, 12, Edit(7, 8, ""))
    assert 0.9 < finding.confidence <= 1
    assert finding.message() == "Verb prefix: write «می·رود», not «می␣·رود» (· is a half-space)"
    assert finding.message("fa").startswith("پیشوند فعل: ")


def test_a_false_half_space_is_named_in_the_message():
    assert "«می<U+200F>رود»" in check("او می\u200fرود.")[0].message()


def test_hints_stay_out_of_fix_all_until_their_rule_is_raised():
    assert [(finding.rule, finding.level) for finding in check("کار^ها تمام شد.")] == [("invisible-zwnj", "hint")]
    assert fix("کار^ها تمام شد.") == "کار^ها تمام شد."
    assert fix("کار^ها تمام شد.", rules={"invisible-zwnj": "warning"}) == "کارها تمام شد."
    assert fix("او می رود.", rules={"verb-prefix": "hint"}) == "او می رود."


def test_a_participle_used_as_an_adjective_keeps_its_half_spaces():
    assert fix("واژه^های به^هم^چسبیده") == "واژه^های به^هم^چسبیده"


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("جدول\\ref{a}را با\\lr{Vim}،\\lr{Go}،و $x$است.", "جدول \\ref{a} را با \\lr{Vim}، \\lr{Go}، و $x$ است."),
        ("این روش \\footnote{تازه} خوب است.", "این روش\\footnote{تازه} خوب است."),
        ("جملهٔ $n$ام و زیر$R$مدول و \\lr{API}ها را ببین.", None),
        ("این روش\\cite{a}،\\index{b} خوب است.", None),
    ],
)
def test_gaps_beside_macros_are_mended_where_it_is_known_what_they_print(written, mended):
    assert nimfasele.fix(written, "latex") == (mended or written)


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("گزینهٔ Save : پرونده را نگه می^دارد.", "گزینهٔ Save: پرونده را نگه می^دارد."),
        ("نام انگلیسی:Tehran", "نام انگلیسی: Tehran"),
        ("با Python.سپس آن را اجرا کنید.", "با Python. سپس آن را اجرا کنید."),
        ("پروندهٔ گزارش.Docx را در کاربر:Ali بگذارید.", None),
        ("شرط if ( x ) را با نویسه ؛ تمام کنید.", None),
        ("او می¬ رود و نقیض ¬پ را می^نویسد.", "او می^رود و نقیض ¬پ را می^نویسد."),
    ],
)
def test_only_plain_gaps_beside_latin_words_and_signs_are_mended(written, mended):
    assert fix(written) == (mended or written)


def test_tatweel_does_not_hide_an_error():
    assert fix("او مـی رود.") == "او مـی^رود."


def test_decomposed_letters_read_as_composed_ones():
    text = "آن دانش آموز مسئله ها را می آورد."
    assert fix(unicodedata.normalize("NFD", text)) == unicodedata.normalize("NFD", fix(text)) != text


@pytest.mark.parametrize(
    "typed",
    [lambda text: text.replace("ی", "ي").replace("ک", "ك"), lambda text: unicodedata.normalize("NFD", text)],
    ids=["Arabic letters", "decomposed"],
)
@pytest.mark.parametrize(
    "text",
    [
        "این «نوآوری»^هایی است که دیدم.",
        "نویسنده(ی) متن آمد.",
        "هر دستور با یک ; تمام شد.",
        "او گفت:آب بیاور.",
        "آر.اف. کوتاه است.",
    ],
)
def test_punctuation_is_mended_alike_in_every_form_of_the_letters(typed, text):
    assert fix(typed(text)) == typed(fix(text))
