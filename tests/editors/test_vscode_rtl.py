"""The right-to-left editor as a file's own editor, in real VS Code."""

import random
import re
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from code_server import (
    frozen,
    open_file,
    open_right_to_left,
    processes,
    right_to_left,
    run_command,
    saved,
    status,
    type_at_end,
    vscode,
)
from rtl_page import expect_current, press
from waiting import eventually

pytestmark = pytest.mark.editors
BOM = "\ufeff"
FIX_ON_SAVE = {"editor.codeActionsOnSave": {"source.fixAll.nimfasele": "explicit"}}
BY_DEFAULT = {"workbench.editorAssociations": {"**/work/*.txt": "nimfasele.editor"}}


def write(tmp_path, name, content):
    (tmp_path / "work").mkdir(exist_ok=True)
    (tmp_path / "work" / name).write_bytes(content)
    return tmp_path / "work" / name


def expect_lines(editor, text):
    eventually(lambda: editor.locator(".cm-line").all_text_contents() == text.split("\n"))


def test_a_page_is_written_from_opening_to_the_saved_bytes(tmp_path):
    text = "# یادداشت\n\n😀 او می رود و بچه ها را دید.\n"
    essay = write(tmp_path, "essay.md", (BOM + text.replace("\n", "\r\n")).encode())
    with vscode(tmp_path, essay, FIX_ON_SAVE | {"nimfasele.fixOnType": True}) as page:
        editor = open_right_to_left(page)
        expect(editor.locator(".finding")).to_have_text(["می رود", "بچه ها"])
        assert editor.locator("body").evaluate("async () => (await document.fonts.load('1em Vazirmatn')).length") == 1

        # A letter straight after a fix and its undo must replace no words.
        press(page, "Alt+n", "Alt+Enter", "Control+z", "p")
        expect_lines(editor, text.replace("می رود", "می رودp"))
        press(page, "Control+z")
        expect_lines(editor, text)
        expect(page.locator(".tab.dirty")).to_have_count(0)

        press(page, "Control+End")
        page.keyboard.type("ما نمی دانیم ")
        expect_lines(editor, text + "ما نمی‌دانیم ")
        with frozen(processes("--type=extensionHost")):
            page.keyboard.type("که کتاب")
            press(page, "Shift+Space")
            page.keyboard.type("ها و دفتر")
            press(page, "Control+Shift+2")
            page.keyboard.type("ها کجا غلط")
            press(page, "Control+z")
            page.keyboard.type("ست.\n")
        text += "ما نمی‌دانیم که کتاب‌ها و دفتر‌ها کجاست.\n"
        expect_lines(editor, text)

        press(page, "Control+Home", "Shift+End", "Control+c", "Control+End", "Control+v", "Control+f")
        press(page, "Control+a")
        page.keyboard.type("دفتر‌ها")
        editor.get_by_placeholder("Replace").press_sequentially("قلم‌ها")
        editor.get_by_role("button", name="replace all").click()
        press(page, "Escape")
        text = (text + "# یادداشت").replace("دفتر", "قلم").replace("بچه ها", "بچه‌ها")
        assert saved(page, essay) == BOM + text.replace("\n", "\r\n"), "the fix that was undone is spared"
        expect_lines(editor, text)

        status(page, 1).click()
        expect_lines(editor, text := text.replace("می رود", "می‌رود"))
        assert saved(page, essay) == BOM + text.replace("\n", "\r\n")

        essay.write_bytes((BOM + "درخت ها سبزند.\r\n").encode())
        expect_lines(editor, "درخت ها سبزند.\n")
        editor.locator(".finding").click()
        expect_current(editor, "درخت ها")
        assert editor.locator(".page").bounding_box()["height"] > 300, "of a window of 600"
        press(page, "Alt+a")
        expect(editor.locator(".notice")).to_contain_text("nimfasele.toml")
        assert "درخت ها" in (essay.parent / "nimfasele.toml").read_text("utf-8")
        press(page, "Control+z")
        expect(editor.locator(".notice")).to_have_text("Taken back.")
        expect_current(editor, "درخت ها")
        assert not (essay.parent / "nimfasele.toml").exists()


def test_it_outlasts_other_files_and_a_reload_and_follows_the_theme(tmp_path):
    story = write(tmp_path, "story.txt", "او می رود.\n".encode())
    write(tmp_path, "other.txt", b"Other.\n")
    with vscode(tmp_path, story, {"workbench.colorTheme": "Default High Contrast"}) as page:
        editor = open_right_to_left(page)
        press(page, "Control+End")
        page.keyboard.type("سلام")
        page.locator(".explorer-item", has_text="other.txt").click()
        expect(page.locator(".tab")).to_have_text([re.compile("story.txt"), re.compile("other.txt")])
        page.locator(".tab", has_text="story.txt").click()
        expect_lines(editor, "او می رود.\nسلام")
        assert saved(page, story) == "او می رود.\nسلام"

        # The address would open the file as text again.
        page.evaluate("history.replaceState(null, '', location.href.split('&payload')[0])")
        with page.expect_event("load"):
            run_command(page, "Developer: Reload Window")
        expect(editor.locator(".finding")).to_have_text("می رود")
        page.locator(".tab", has_text="story.txt").click()
        expect(editor.locator(".cm-content")).to_be_focused()
        page.keyboard.type("!")
        assert saved(page, story) == "او می رود.\nسلام!"

        press(page, "F8")
        current = editor.locator(".current").first
        expect(current).to_have_css("color", "rgb(255, 255, 255)")
        expect(current).to_have_css("outline-style", "solid")
        expect(current).to_have_css("background-color", re.compile(r"/ 0\.1\d*\)"))
        run_command(page, "Preferences: Toggle between Light/Dark Themes")
        expect(current).not_to_have_css("color", "rgb(255, 255, 255)")

        page.get_by_role("button", name="Back to the Text Editor").click()
        expect(page.locator(".squiggly-warning")).to_be_visible()

        run_command(page, "File: New Untitled Text File")
        expect(page.locator(".tab.active")).to_contain_text("Untitled")
        type_at_end(page, "بچه ها")
        status(page, 1)
        expect_lines(open_right_to_left(page), "بچه ها")
        page.get_by_role("button", name="Back to the Text Editor").click()
        expect(page.locator(".editor-instance .view-line")).to_have_text("بچه ها")


def test_two_panes_write_at_once_in_a_file_of_another_encoding(tmp_path):
    """The text editor has the first line and ours the last. Often, neither hears of the other for a while."""
    chance = random.Random(0)
    lines = ["بالا", "وسط", "ته"]
    story = write(tmp_path, "story.txt", (BOM + "\r\n".join(lines)).encode("utf-16-le"))
    settings = BY_DEFAULT | {"files.autoSave": "afterDelay", "files.autoSaveDelay": 100}
    settings["files.trimTrailingWhitespace"] = True
    with vscode(tmp_path, write(tmp_path, "start.md", b"Start."), settings, size=(1300, 600)) as page:
        open_file(page, "story.txt")
        editor = right_to_left(page)
        run_command(page, "View: Split Editor Right")
        expect(page.locator("iframe.webview")).to_have_count(2)
        page.locator(".editor-group-container").last.get_by_role("button", name="Back to the Text Editor").click()
        expect(page.locator("iframe.webview")).to_have_count(1)
        panes = {0: page.locator(".editor-instance .overflow-guard").last, -1: editor.locator(".cm-scroller")}

        for _ in range(8):
            with frozen(processes("--type=extensionHost")) if chance.random() < 0.6 else nullcontext():
                for side in chance.choices([0, -1], k=4):
                    panes[side].click(position={"x": 150, "y": 200})
                    press(page, *(["Control+End"] if side else ["Control+Home", "End"]))
                    for key in chance.choices(["a", "b", "c", "1", "Backspace"], k=5):
                        press(page, key)
                        lines[side] = lines[side][:-1] if key == "Backspace" else lines[side] + key
        panes[-1].click(position={"x": 150, "y": 200})
        press(page, "Control+End")
        for typed, kept in (("x ", "x"), ("y", " y")):
            page.keyboard.type(typed)
            lines[-1] += kept
            expect_lines(editor, "\n".join(lines))
            eventually(lambda: page.title() and story.read_bytes() == (BOM + "\r\n".join(lines)).encode("utf-16-le"))
