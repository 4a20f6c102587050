import re

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

import nimfasele
from nimfasele import Checker, Settings
from nimfasele.checks.consistency.changes import MATTERS_OF_HABIT
from nimfasele.formats import read
from nimfasele.text import characters as ch
from nimfasele.text.edits import apply_edits
from texts import MARKUP, documents

GAP_CHARACTERS = " \xa0" + ch.ZWNJ + ch.FALSE_HALF_SPACES
CORE_FORMATS = ["plain", "markdown", "latex", "html", "subtitles", "commit"]
# What the document rules and the clean-up rules feed on.
PIECES = (
    "آنها|آن‌ها|به عنوان|به‌عنوان|دانش آموز|دانش‌آموز|صفحه نمایش|صفحه‌نمایش|می رود|کتابها|را خواند|"
    "لطفا|تاييد|سوال ها|چارچوب|چهارچوب|خانهٔ ما|خانه ی ما|را را|آن جا|می باشد|اطاق ها|با ۱۲ نفر|با 12 نفر|"
    'بصورت|آنرا|كيك|کتـــاب|مي|١٢|12|,|?|"|"سلام"| ،|.|ـ'
).split("|")
SETTINGS = [
    Settings(),
    Settings(style="strict", accepted=["کتاب ها"]),
    Settings(preferred=["آن‌ها", "به‌صورت"], latin_digits=True).cleaning(),
    Settings(rules={"consistency": "warning", "tatweel": "warning"}),
    Settings(replace={"اطاق": "خانه", "صفحه نمایش": "نمایشگر"}, rules={"wordy": "warning", "hamza": "warning"}),
]


def texts(format):
    piece = st.one_of(*[st.sampled_from(PIECES)] * 4, st.sampled_from(MARKUP[format]), documents(format, 3))
    gap = st.sampled_from([" "] * 5 + ["", ". ", "\n", "\n\n", "\r\n"])
    return st.lists(st.tuples(piece, gap).map("".join), max_size=16).map("".join)


def without_gaps(text):
    return re.sub(f"[{GAP_CHARACTERS}]", "", text)


def layout(text):
    return re.findall(r"(?m)^[ \t]*|[ \t]*\r?$", text)


@pytest.mark.parametrize("format", CORE_FORMATS)
@hypothesis_settings(max_examples=75)
@given(data=st.data(), style=st.sampled_from(["default", "strict"]))
def test_a_fix_changes_only_gaps_in_prose_and_a_second_changes_nothing(format, data, style):
    text, settings = data.draw(documents(format)), Settings(style=style)
    edits = [finding.edit for finding in nimfasele.check(text, format, settings) if finding.confident]
    mended = nimfasele.fix(text, format, settings)

    assert mended == apply_edits(text, edits)
    assert without_gaps(mended) == without_gaps(text)
    assert layout(mended) == layout(text)
    # The parser sees the same markup, with the same text hidden.
    prose = read(text, format).text
    assert read(mended, format).text == apply_edits(prose, edits)
    assert all(prose[start:end] == text[start:end] for start, end, _ in edits)
    assert nimfasele.fix(mended, format, settings) == mended


@given(texts("plain"), st.sampled_from(SETTINGS))
def test_fix_is_the_confident_findings_whatever_rules_are_on(text, settings):
    findings = nimfasele.check(text, settings=settings)
    mended = nimfasele.fix(text, settings=settings)

    assert mended == apply_edits(text, [finding.edit for finding in findings if finding.confident])
    assert layout(mended) == layout(text)
    assert nimfasele.fix(mended, settings=settings) == mended
    assert all(finding.message() for finding in findings)
    # This raises if any two overlap, hints included.
    apply_edits(text, [finding.edit for finding in findings if finding.suggestions])


@given(texts("markdown"))
def test_a_second_clean_up_changes_nothing(text):
    cleaned = nimfasele.fix(text, "markdown", clean_up=True)
    assert nimfasele.fix(cleaned, "markdown", clean_up=True) == cleaned == nimfasele.fix(cleaned, "markdown")


@pytest.mark.parametrize("format", ["plain", "markdown"])
@hypothesis_settings(max_examples=50)
@given(data=st.data(), settings=st.sampled_from(SETTINGS))
def test_an_edited_document_equals_a_fresh_one_and_says_what_changed(format, data, settings):
    def outside(findings, spans):
        return [each[3:8] for each in findings if not any(start <= each.start <= end for start, end in spans)]

    document = Checker(settings).document(data.draw(texts(format)), format)
    for _ in range(3):
        document.changes()
        before, old = document.findings(brief=True), document.text
        start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(old))] * 2)))
        document.edit(start, min(end, start + 12), data.draw(st.sampled_from(["", " ", *PIECES, *MARKUP[format]])))
        document.work(size=1)
        spans = document.changes()
        fresh = Checker(settings).document(document.text, format)

        assert document.findings() == fresh.findings()
        assert document.edits() == fresh.edits()
        assert document.phrases() == fresh.phrases()
        growth = len(document.text) - len(old)
        old_spans = [(a if a <= start else a - growth, b if b < start else b - growth) for a, b in spans]
        assert outside(before, old_spans) == outside(fresh.findings(brief=True), spans)


@given(documents(), documents())
def test_the_plain_errors_of_a_line_are_judged_alone(first, second):
    def fix(text):
        return nimfasele.fix(text, settings=Settings(rules=dict.fromkeys(MATTERS_OF_HABIT, "off")))

    first, second = "a" + first, "a" + second
    assert fix(f"{first}\n{second}") == f"{fix(first)}\n{fix(second)}"


@given(documents("markdown"))
def test_phrases_lie_in_order(text):
    phrases = nimfasele.noun_phrases(text, "markdown")
    edges = [edge for phrase in phrases for edge in phrase[:2]]
    assert edges == sorted(edges)
    assert all(phrase.text == phrase.text.strip() == text[phrase.start : phrase.end] for phrase in phrases)
