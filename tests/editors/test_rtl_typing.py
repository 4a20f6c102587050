"""Writing in the right-to-left editor, at the end of a slow line to the document."""

import random
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from rtl_page import expect_current, expect_text, held, press, settle

pytestmark = pytest.mark.editors
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.mark.parametrize("seed", range(4))
def test_no_key_is_lost_doubled_or_misplaced_while_both_sides_write(edit, seed):
    """The writer has the text between the brackets, and another pane has all around it."""
    chance = random.Random(seed)
    page = edit("یک\n[]\nدو", "a.txt", seed=seed, most_delay=25)
    press(page, "Control+Home", "ArrowDown", "Home")
    page.evaluate("fake.view().dispatch({ selection: { anchor: 4 } })")
    sides, own = ["یک\n", "\nدو"], ""
    for _ in range(150):
        if chance.random() < 0.4:
            side, new = chance.randrange(2), chance.choice(["", "ب", "x y", "\n"])
            start = chance.randint(0, len(sides[side]))
            end = min(start + chance.randrange(3), len(sides[side]))
            shift = -len(sides[1]) if side else None
            page.evaluate(
                """([start, end, text, shift]) => {
                  const at = shift === null ? 0 : fake.text().length + shift;
                  fake.edit(at + start, at + end, text);
                }""",
                [start, end, new, shift],
            )
            sides[side] = sides[side][:start] + new + sides[side][end:]
        elif own and chance.random() < 0.2:
            press(page, "Backspace")
            own = own[:-1]
        else:
            own += (key := chance.choice("سلام ab\n😀"))
            page.keyboard.type(key)
    expect_text(page, f"{sides[0]}[{own}]{sides[1]}")


@pytest.mark.parametrize("seed", range(3))
def test_both_sides_end_with_one_text_when_they_change_the_same_words(edit, seed):
    chance = random.Random(seed)
    page = edit("او می رود.\nما نمی بینیم.", "a.txt", seed=seed, most_delay=15)
    keys = [
        "a",
        "b",
        "Space",
        "Enter",
        "Backspace",
        "Delete",
        "ArrowLeft",
        "Shift+ArrowRight",
        "Control+z",
        "Control+y",
    ]
    for _ in range(120):
        if chance.random() < 0.3:
            page.evaluate(
                """([share, length, text]) => {
                  const from = Math.floor(share * fake.text().length);
                  fake.edit(from, Math.min(from + length, fake.text().length), text);
                }""",
                [chance.random(), chance.randrange(4), chance.choice(["", "کتاب ها", "\n"])],
            )
        else:
            press(page, chance.choice(keys))
    settle(page)
    expect_text(page, page.evaluate("fake.text()"))


def test_undo_goes_by_words_and_later_keys_wait_for_it(edit):
    page = edit("", most_delay=10)
    page.keyboard.type("یک دو سه")
    with held(page):
        press(page, "Control+z", "Backspace", "Shift+Space")
        page.keyboard.type("ها")
        page.evaluate(PASTE, "!\r\n")
        press(page, "Control+Shift+2", "Control+s")
    expect_text(page, "یک د\u200cها!\n\u200c")
    assert page.evaluate("fake.saved") == "یک د\u200cها!\n\u200c"
    page.keyboard.type(" چهار", delay=60)
    press(page, "Control+z")
    expect_text(page, "یک د\u200cها!\n\u200c")
    press(page, "Control+y")
    expect_text(page, "یک د\u200cها!\n\u200c چهار")


def test_a_letter_straight_after_a_fix_and_its_undo_replaces_no_words(edit):
    page = edit("او می رود و بچه ها را دید.")
    with held(page):
        press(page, "Alt+n", "Alt+Enter", "Control+z", "p")
    expect_text(page, "او می رودp و بچه ها را دید.")


def test_composed_text_survives_a_change_from_elsewhere(edit):
    page = edit("یک\nدو ", most_delay=10)
    press(page, "Control+End")
    session = page.context.new_cdp_session(page)
    for text in ("س", "سل"):
        session.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})
        page.evaluate("fake.edit(0, 0, 'ب')")
        settle(page)
    session.send("Input.insertText", {"text": "سلام"})
    expect_text(page, "ببیک\nدو سلام")


def test_a_reload_of_the_whole_text_keeps_the_cursor_and_waiting_keys_in_place(edit):
    page = edit("سطر نخست\nسطر دوم\nسطر سوم")
    press(page, "ArrowDown", "End")
    with held(page):
        page.keyboard.type(" ما")
        page.evaluate("fake.edit(0, fake.text().length, 'آغاز\\nسطر نخست\\nسطر دوم\\nسطر پایانی')")
    settle(page)
    page.keyboard.type("!")
    expect_text(page, "آغاز\nسطر نخست\nسطر دوم ما!\nسطر پایانی")


@pytest.mark.parametrize("is_crossing", [False, True])
def test_a_space_that_auto_save_trims_comes_back_with_the_next_word(edit, is_crossing):
    page = edit("")
    page.keyboard.type("یک ")
    settle(page)
    with held(page) if is_crossing else nullcontext():
        page.evaluate("fake.edit(2, 3, '')")
        page.wait_for_timeout(100)
        page.keyboard.type("دو سه")
    expect_text(page, "یک دو سه")


def test_find_and_replace(edit):
    page = edit("کتاب‌ها و کتاب‌ها و کتابها", language="fa")
    press(page, "Control+f")
    page.keyboard.type("کتاب")
    press(page, "Shift+Space")
    page.keyboard.type("ها")
    page.get_by_placeholder("جایگزین").press_sequentially("$دفتر")
    page.get_by_role("button", name="جایگزینی همه").click()
    expect_text(page, "$دفتر و $دفتر و کتابها")


def test_a_word_is_corrected_as_it_is_finished_and_one_undo_takes_that_back(edit):
    page = edit("", correctsAfter=[" "])
    page.keyboard.type("او به خانه می رود ")
    expect_text(page, "او به خانه می‌رود ")
    press(page, "Control+z")
    expect_text(page, "او به خانه می رود ")
    page.keyboard.type("و")
    expect_text(page, "او به خانه می رود و")


def test_what_the_document_refuses_does_not_stay_on_the_screen(edit):
    page = edit("او می رود")
    page.evaluate("fake.isReadOnly = true")
    page.keyboard.type("x")
    expect_text(page, "او می رود")
    assert page.evaluate("fake.refusals") == 1


def test_typing_leaves_the_card_and_no_letter_is_a_command(edit):
    page = edit("او می رود و بچه ها را دید.")
    press(page, "F8")
    expect_current(page, "می رود")
    page.keyboard.type(" np1 ia\n")
    expect(page.locator(".card")).to_be_hidden()
    expect_text(page, "او می رود np1 ia\n و بچه ها را دید.")
