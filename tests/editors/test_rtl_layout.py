"""The order in which the right-to-left editor draws words, read off the screen."""

import pytest
from playwright.sync_api import expect

from rtl_page import expect_text, press, settle

pytestmark = pytest.mark.editors
# Where the first character of each piece is drawn.
PLACES = """([line, pieces]) => {
  const view = fake.view(), start = `${view.state.doc}`.indexOf(line);
  return pieces.map((piece) => view.coordsForChar(start + line.indexOf(piece)).left);
}"""
# Each line, with pieces of it as they stand on the screen from the left.
FROM_THE_LEFT = {
    "The word کتاب means book.": ["The", "word", "کتاب", "means", "."],
    "Node را نصب کنید.": [".", "کنید", "را", "Node"],
    "با [React](url) Native کار کنید.": ["کار", "[", "React", "]", "url", ")", "Native", "با"],
    "با **Vue** Router کار کنید.": ["کار", "**V", "Vue", "Router", "با"],
    "در [فهرست](list.md) Node آمده است.": ["آمده", "Node", "(", "list", ")", "]", "فهرست", "[", "در"],
    "زبان C++ و F# و .NET را بلدم.": ["را", ".N", "NET", "F", "#", "C", "+", "زبان"],
    "او React، Vue را بلد است.": ["را", "Vue", "،", "React"],
    "نسخهٔ Node (LTS) را بگیرید.": ["را", "Node", "(", "LTS", ")", "نسخه"],
    "کتاب (نوشتهٔ John) Smith را بخوان.": ["را", "Smith", ")", "John", "("],
    "دستور `a[0] = 1;` را بنویسید.": ["را", "a", "0", "=", "1", ";", "دستور"],
    "به https://a.b/c/ بروید.": ["بروید", "https", "c", "/ ", "به"],
    "| Node | 20 | اختیاری |": ["اختیاری", "20", "Node"],
    "| ابزار | نسخه | نیاز |\n|-|-|-|\n| Python | 3.11 LTS | yes |": ["yes", "3.11", "LTS", "Python"],
}


def test_each_line_reads_in_its_own_order(edit):
    page = edit("\n\n".join(FROM_THE_LEFT), size=(1000, 1400))
    expect(page.locator(".markup").first).to_be_visible()
    for line, pieces in FROM_THE_LEFT.items():
        places = page.evaluate(PLACES, [line, pieces])
        assert [piece for _, piece in sorted(zip(places, pieces, strict=True))] == pieces, line


def test_a_line_turns_as_it_is_typed_and_an_empty_one_follows_the_last(edit):
    page = edit("")
    line = page.locator(".cm-line").last
    for typed, way in (("", "rtl"), ("Node", "ltr"), (" را بگیر", "rtl"), ("\n", "rtl"), ("It is.\n", "ltr")):
        page.keyboard.type(typed)
        expect(line).to_have_attribute("dir", way)


def test_the_left_arrow_goes_on_through_persian(edit):
    page = edit("کتاب")
    press(page, "ArrowLeft", "ArrowLeft", "x")
    expect_text(page, "کتxاب")


def test_markup_in_the_text_stays_text_and_half_spaces_can_be_shown(edit):
    page = edit("کتاب‌های کتابخانهٔ مدرسه را با `<img src=x onerror=alert(1)>` و <img src=y> می برم.")
    expect(page.locator(".code").first).to_contain_text("<img src=x")
    expect(page.locator("img[src]")).to_have_count(0)
    expect(page.locator(".phrase").first).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.get_by_role("button", name="Half-spaces").click()
    expect(page.locator(".half-space")).to_have_css("border-left-style", "solid")


def test_escapes_show_their_letters_until_the_cursor_is_in_them(edit):
    page = edit(r'{"a": "او \u0645\u06cc رود"}', "fa.json")
    expect(page.locator(".cm-line")).to_have_text('{"a": "او می رود"}')
    page.evaluate("fake.view().dispatch({ selection: { anchor: 10 } })")
    expect(page.locator(".cm-line")).to_contain_text(r"\u0645")


def test_only_the_part_of_a_book_that_is_on_the_screen_is_drawn(edit):
    page = edit("".join(f"روز {day} او به مدرسه می رود.\n" for day in range(1, 5001)), "a.txt", language="fa")
    page.get_by_role("button", name="قبلی").click()
    expect(page.locator(".place")).to_have_text("۵٬۰۰۰ از ۵٬۰۰۰")
    expect(page.locator(".cm-line", has_text="5000").locator(".current .finding").first).to_be_in_viewport()
    settle(page)
    assert page.locator(".cm-line").count() < 200
