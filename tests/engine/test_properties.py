import re

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimfasele
from nimfasele import characters as ch
from nimfasele.findings import apply_edits
from nimfasele.formats import FORMATS, mask
from nimfasele.formats.markdown import OPTIONS
from texts import documents

GAP_CHARACTERS = " " + ch.ZWNJ + ch.FALSE_HALF_SPACES


def without_gaps(text):
    return re.sub(f"[{GAP_CHARACTERS}]", "", text)


@pytest.mark.parametrize("format", FORMATS)
@given(data=st.data(), style=st.sampled_from(["default", "strict"]))
def test_a_fix_changes_only_gaps_in_prose_and_a_second_changes_nothing(format, data, style):
    text, settings = data.draw(documents(format)), nimfasele.Settings(style=style)
    edits = [finding.edit for finding in nimfasele.check(text, format, settings) if finding.confident]
    mended = nimfasele.fix(text, format, settings)

    assert mended == apply_edits(text, edits)
    assert without_gaps(mended) == without_gaps(text)
    assert re.findall(r"(?m)^[ \t]*|[ \t]*\r?$", mended) == re.findall(r"(?m)^[ \t]*|[ \t]*\r?$", text)
    # The parser sees the same markup, with the same text hidden.
    assert mask(mended, format) == apply_edits(mask(text, format), edits)
    assert all(mask(text, format)[start:end] == text[start:end] for start, end, _ in edits)
    assert nimfasele.fix(mended, format, settings) == mended


@given(documents("markdown").filter(lambda text: "\ud83d" not in text))
def test_markdown_renders_the_same_but_for_gaps(text):
    before, after = (pyromark.html(each, options=OPTIONS) for each in (text, nimfasele.fix(text, "markdown")))
    assert without_gaps(before) == without_gaps(after)


@given(documents(), documents())
def test_a_line_is_judged_alone(first, second):
    first, second = "a" + first, "a" + second
    assert nimfasele.fix(f"{first}\n{second}") == f"{nimfasele.fix(first)}\n{nimfasele.fix(second)}"


@given(documents("markdown"))
def test_phrases_lie_in_order_within_one_line(text):
    phrases = nimfasele.noun_phrases(text, "markdown")
    edges = [edge for phrase in phrases for edge in phrase[:2]]
    assert edges == sorted(edges)
    assert all(len(phrase.text.splitlines()) == 1 and phrase.text == phrase.text.strip() for phrase in phrases)
