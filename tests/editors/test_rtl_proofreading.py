"""The right-to-left editor's card, keys and summary."""

import pytest
from playwright.sync_api import expect

from rtl_page import expect_current, expect_text, held, press, settle

pytestmark = pytest.mark.editors
TEXT = "😀 او می رود و بچه ها را نمی بیند.\n\nکتاب ها را آوردم.\n"
CHAIN = "گزارش نتایج بررسی علل افزایش قیمت خانه های شهر منتشر شد."


def test_keys_pressed_during_a_request_are_all_carried_out(edit):
    page = edit(TEXT, most_delay=20)
    with held(page):
        press(page, "Alt+n", "Alt+Enter", "Alt+n", "Alt+1", "Alt+p", "Alt+i")
    expect_current(page, "کتاب ها")
    expect_text(page, TEXT.replace("می رود", "می‌رود").replace("نمی بیند", "نمی‌بیند"))
    expect(page.locator(".finding")).to_have_text(["کتاب ها"])


def test_all_of_a_kind_is_one_key_and_an_undo_returns_to_the_finding(edit):
    page = edit(TEXT)
    press(page, "Alt+n", "Alt+n", "Alt+k")
    expect_text(page, TEXT.replace(" ها", "\u200cها"))
    expect_current(page, "نمی بیند")
    press(page, "Control+z")
    expect_text(page, TEXT)
    expect_current(page, "بچه ها")


def test_a_key_means_the_same_on_every_finding(edit, tmp_path):
    page = edit("او آمد ، و بچه ها را دید.")
    press(page, "Alt+n")
    expect(page.locator(".card")).to_contain_text("Punctuation")
    press(page, "Alt+2", "Alt+3", "Alt+4", "Alt+a")
    expect_text(page, "او آمد ، و بچه ها را دید.")
    assert not (tmp_path / "nimfasele.toml").exists()
    for _ in range(2):
        expect(page.get_by_role("button", name="Turn this rule off").locator("kbd")).to_have_text("Alt+O")
        press(page, "Alt+n")
        settle(page)


@pytest.mark.parametrize(("key", "written"), [("a", "بچه ها"), ("o", "plural"), ("r", "بچه‌ها")])
@pytest.mark.parametrize("back", ["Control+z", "Alt+u"])
def test_a_write_to_the_settings_says_so_and_can_be_taken_back(edit, tmp_path, key, written, back):
    (settings := tmp_path / "nimfasele.toml").write_text("# mine\n")
    page = edit(TEXT)
    press(page, "Alt+n", "Alt+Enter", f"Alt+{key}")
    expect(page.locator(".notice")).to_contain_text("nimfasele.toml")
    assert written in settings.read_text("utf-8")
    press(page, back)
    expect(page.locator(".notice")).to_contain_text("Taken back")
    expect_current(page, "بچه ها")
    assert written not in settings.read_text("utf-8")
    expect_text(page, TEXT.replace("می رود", "می‌رود"))


MISSPELT = "من توجیح نشدم.\n\nاو حاظر نشد.\n\nما حاظر بودیم.\n"


def test_a_misspelling_takes_any_suggestion_here_or_the_first_everywhere(edit):
    page = edit(MISSPELT)
    press(page, "Alt+n")
    choice = page.locator(".card button", has_text="Alt+2").inner_text()
    second = next(word for word in ("توجیه", "ترجیح", "توضیح") if word in choice)
    press(page, "Alt+2", "Alt+c")
    expect_text(page, MISSPELT.replace("توجیح", second).replace("حاظر", "حاضر"))


def test_a_word_joins_the_dictionary_of_every_project(edit, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    page = edit(MISSPELT)
    press(page, "Alt+n", "Alt+n", "Alt+e")
    expect(page.locator(".finding")).to_have_text(["توجیح"])
    assert not (tmp_path / "nimfasele.toml").exists()
    (tmp_path / "other").mkdir()
    expect(edit(MISSPELT, "other/b.md").locator(".finding")).to_have_text(["توجیح"])


def test_a_fix_is_made_once_and_where_its_finding_has_moved(edit):
    page = edit(TEXT + "کتاب ها را بردم.")
    page.locator(".finding", has_text="کتاب ها").first.click()
    expect_current(page, "کتاب ها")
    with held(page):
        page.evaluate("fake.edit(0, 0, 'آغاز\\n')")
        page.get_by_role("button", name="Write").dblclick()
    expect_text(page, "آغاز\n" + TEXT.replace("کتاب ها", "کتاب‌ها") + "کتاب ها را بردم.")


def test_each_of_two_findings_that_overlap_is_marked_in_its_turn(edit, tmp_path):
    (tmp_path / "nimfasele.toml").write_text("ezafe_links = 3\n")
    page = edit(CHAIN)
    press(page, "F8")
    expect_current(page, CHAIN.removesuffix(" منتشر شد."))
    press(page, "F8")
    expect_current(page, "خانه های")
    press(page, "Shift+F8")
    expect_current(page, CHAIN.removesuffix(" منتشر شد."))
    press(page, "Escape")
    expect_current(page, "")


def test_fix_all_by_hand_makes_a_fix_that_was_undone(edit):
    page = edit("او می رود.")
    for _ in range(2):
        page.get_by_role("button", name="Fix all").click()
        expect_text(page, "او می‌رود.")
        press(page, "Control+z")
        expect_text(page, "او می رود.")


def test_a_hover_explains(edit):
    page = edit(TEXT)
    page.locator(".finding").first.hover()
    expect(page.locator(".hover")).to_contain_text("half-space")


def test_the_summary_fixes_a_rule_and_a_spelling(edit):
    page = edit("آن‌ها آمدند و آن‌ها رفتند، ولی آنها می مانند.")
    page.get_by_role("button", name="Findings: 2").click()
    page.locator(".row", has_text="Verb prefix").get_by_role("button", name="Fix", exact=True).click()
    page.locator("h2 + .row").get_by_role("button").nth(1).click()
    expect_text(page, "آن‌ها آمدند و آن‌ها رفتند، ولی آن‌ها می‌مانند.")
    expect(page.locator(".total")).to_have_text("No findings")


@pytest.mark.parametrize("width", [420, 1000])
def test_the_text_keeps_most_of_a_low_window(edit, width):
    """A window of 600 pixels leaves an editor 500."""
    page = edit(TEXT + "آن‌ها و آن‌ها و آنها آمدند ، بزرگ تر.", size=(width, 500))
    page.locator(".total").click()
    for _ in range(2):
        assert page.locator(".page").bounding_box()["height"] > 280
        press(page, "Alt+p")
        expect(page.locator(".current").first).to_be_in_viewport()
