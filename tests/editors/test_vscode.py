import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from code_server import frozen, open_file, processes, run_command, saved, servers, status, type_at_end, vscode
from waiting import eventually

pytestmark = pytest.mark.editors
STORY = "😀 کتاب‌های قدیمی پدرم را به کتابخانهٔ مدرسه بردم.\n"
EVERY_PHRASE = {"nimfasele.phraseConfidence": 0}


@pytest.fixture
def story(tmp_path):
    # Not Markdown: on a busy machine, code actions went missing while VS Code's own Markdown server started.
    (tmp_path / "work").mkdir()
    (tmp_path / "work/story.txt").write_text(STORY, "utf-8")
    return tmp_path / "work/story.txt"


def expect_backgrounds(page, count):
    page.wait_for_function(
        """count => new Set([...document.querySelectorAll('.view-overlays .cdr[class*=ced-]')]
               .map(box => getComputedStyle(box).backgroundColor)
               .filter(colour => colour != 'rgba(0, 0, 0, 0)')).size == count""",
        arg=count,
    )


def test_an_error_is_shown_then_mended_and_saved(tmp_path, story):
    with vscode(tmp_path, story, EVERY_PHRASE | {"editor.semanticHighlighting.enabled": False}) as page:
        status(page, 0)
        expect_backgrounds(page, 2)
        type_at_end(page, "بچه ها را نمی بیند و می رود")
        status(page, 3)
        expect(page.locator(".squiggly-warning").first).to_be_visible()

        page.keyboard.press("Control+.")
        expect(page.locator(".action-widget").first).to_contain_text("Fix all spacing")
        expect(page.locator(".action-widget .focused")).to_contain_text("می·رود")
        page.keyboard.press("Enter")
        status(page, 2)
        assert saved(page, story) == STORY + "بچه ها را نمی بیند و می‌رود"

        status(page, 2).click()
        status(page, 0)
        type_at_end(page, " و کتاب")
        with frozen(processes("--type=extensionHost")):
            page.keyboard.press("Control+Shift+2")
            page.keyboard.type("ها")
        assert saved(page, story) == STORY + "بچه‌ها را نمی‌بیند و می‌رود و کتاب‌ها"

        run_command(page, "Nimfasele: Toggle Noun Phrases")
        expect_backgrounds(page, 0)
        run_command(page, "Nimfasele: Toggle Noun Phrases")
        expect_backgrounds(page, 2)

        type_at_end(page, " را می برد")
        status(page, 1)
        page.keyboard.press("Control+.")
        # The menu takes no click until the pointer has moved.
        page.locator(".action-widget .monaco-list-row", has_text="Turn this rule off").hover(force=True)
        page.locator(".action-widget .monaco-list-row", has_text="Turn this rule off").click()
        status(page, 0)
        page.locator(".notification-toast", has_text="nimfasele.toml").get_by_role("button", name="Undo").click()
        status(page, 1)
        (story.parent / "nimfasele.toml").write_text("rules.verb-prefix = 'off'")
        status(page, 0)


def test_nothing_starts_before_persian_is_typed_and_then_typing_and_saving_fix(tmp_path, story):
    story.write_text("English only.\n\n")
    settings = {"nimfasele.fixOnType": True, "editor.codeActionsOnSave": {"source.fixAll.nimfasele": "explicit"}}
    with vscode(tmp_path, story, settings) as page:
        run_command(page, "Nimfasele: Fix All Spacing")
        assert not servers()
        type_at_end(page, "او به خانه می رود")
        status(page, 1)
        page.keyboard.type(" ")
        status(page, 0)
        page.keyboard.press("Control+z")
        status(page, 1)
        page.keyboard.insert_text("و بچه ها را دید")
        status(page, 2)
        assert saved(page, story) == "English only.\n\nاو به خانه می رود و بچه‌ها را دید", "an undone fix stays undone"
        status(page, 1).click()
        status(page, 0)
        type_at_end(page, "")
        page.keyboard.press("Control+z")
        status(page, 1)
        page.keyboard.press("Control+a")
        run_command(page, "Nimfasele: Fix Spacing in the Selection")
        status(page, 0)
        type_at_end(page, "")

        with frozen(servers()):
            page.keyboard.insert_text(" و نمی بیند")
            expect(page.locator(".view-line", has_text="بیند")).to_be_visible()
            assert saved(page, story).endswith(" و نمی بیند")
            expect(page.locator(".notification-toast", has_text="did not answer")).to_be_visible()

        first = servers()
        run_command(page, "Nimfasele: Restart the Server")
        run_command(page, "File: New Untitled Text File")
        expect(page.locator(".tab.active")).to_contain_text("Untitled")
        type_at_end(page, "بچه ها")
        status(page, 1)
        assert len(first) == len(servers()) == 1
        assert servers() != first


def test_the_server_says_what_is_checked(tmp_path, story):
    work = story.parent
    (work / "nimfasele.toml").write_text("exclude = ['draft.txt']\n")
    for name in ("draft.txt", "table.csv", "paper.qmd", "page.xhtml"):
        (work / name).write_text("او می رود,تهران\n" if name == "table.csv" else "او می رود.\n", "utf-8")
    (work / "code.py").write_text("# او می رود و نمی بیند.\n", "utf-8")
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["بچه ها می روند و نمی بینند."]}
    (work / "notes.ipynb").write_text(json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
    with vscode(tmp_path, story) as page:
        expect(status(page, 0).locator(".codicon-check")).to_be_visible()
        for name, count in [("draft.txt", ""), ("paper.qmd", 1), ("table.csv", ""), ("page.xhtml", 1)]:
            open_file(page, name)
            expect(status(page, count).locator(".codicon-wand" if count else ".codicon-eye-closed")).to_be_visible()

        open_file(page, "code.py")
        expect(status(page, 0).locator(".codicon-warning")).to_be_visible()
        type_at_end(page, "")
        page.keyboard.press("Control+a")
        run_command(page, "Nimfasele: Fix Spacing in the Selection")
        assert saved(page, work / "code.py") == "# او می‌رود و نمی‌بیند.\n"

        open_file(page, "nimfasele.toml")
        type_at_end(page, "stile = 1")
        expect(page.locator(".squiggly-error")).to_have_count(1)
        open_file(page, "story.txt")
        expect(status(page, 0).locator(".codicon-warning")).to_be_visible()

        open_file(page, "notes.ipynb")
        expect(page.locator(".statusbar")).to_contain_text("Cell 1 of 1")
        page.keyboard.press("Enter")
        status(page, 3)


def test_commands_mend_the_text_that_has_the_focus(tmp_path, story):
    subprocess.run(["git", "init", "--quiet", story.parent], check=True)
    story.write_text("او می رود.\nيك مرد نمی بیند.\nبچه ها آمدند.", "utf-8")
    with vscode(tmp_path, story, {"git.enabled": True}) as page:
        status(page, 3)
        page.keyboard.press("Control+Shift+G")
        box = page.locator(".scm-editor .view-lines")
        box.click()
        page.keyboard.type("کتاب ها را آوردم")
        expect(page.locator(".scm-editor .squiggly-warning")).to_be_visible()
        run_command(page, "اصلاح همهٔ فاصله‌ها")
        eventually(lambda: "کتاب‌ها" in box.text_content())
        status(page, 3)

        type_at_end(page, "")
        page.keyboard.press("Shift+Home")
        run_command(page, "Nimfasele: Fix Spacing in the Selection")
        assert saved(page, story) == "او می رود.\nيك مرد نمی بیند.\nبچه‌ها آمدند."
        run_command(page, "Nimfasele: Clean Up")
        assert saved(page, story) == "او می‌رود.\nیک مرد نمی‌بیند.\nبچه‌ها آمدند."

        run_command(page, "Preferences: Open User Settings")
        page.locator(".settings-header .view-lines").click()
        page.keyboard.insert_text("تتابع اضافات")
        expect(page.locator(".setting-item-label", has_text="Ezafe Links")).to_be_visible()


def test_a_phrase_that_wraps_leaves_no_empty_box(tmp_path, story):
    story.write_text("معلم مهربان کلاس اول دبستان از کتابدار جوان کتابخانهٔ مرکزی شهر تشکر کرد.", "utf-8")
    settings = {"editor.wordWrap": "wordWrapColumn", "editor.wordWrapColumn": 20, "editor.fontSize": 14}
    with vscode(tmp_path, story, EVERY_PHRASE | settings) as page:
        expect_backgrounds(page, 2)
        boxes = page.locator(".view-overlays .cdr[class*=ced-]")
        assert min(boxes.evaluate_all("boxes => boxes.map(box => box.offsetWidth)")) > 14


# Stands for every Python on PATH, and does as the file `mode` beside it says.
PYTHON = """#!/bin/sh
mode=$(cat "${0%/*}/mode")
case "$mode ${0##*/} $*" in
  *" -c "*) echo "$0" ;;
  broken*) echo "You need to install the python3-venv package."; exit 1 ;;
  slow*) exec sleep 612.345678 ;;
  "newest-fails python3 "*) echo "No matching distribution found for onnxruntime" >&2; exit 1 ;;
  *) exec REAL "$@" ;;
esac
"""


def test_a_missing_server_is_installed_and_an_untrusted_workspace_cannot_name_one(tmp_path, story):
    def install(mode):
        (programs / "mode").write_text(mode)
        toast("Install it now?").get_by_role("button", name="Install").click()

    def toast(text):
        return page.locator(".notification-toast", has_text=text)

    programs = tmp_path / "programs"
    programs.mkdir()
    for name in ("python3", "python", *(f"python3.{minor}" for minor in range(11, 16))):
        (programs / name).write_text(PYTHON.replace("REAL", sys.executable))
        (programs / name).chmod(0o755)
    planted = story.parent / "planted"
    planted.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    planted.chmod(0o755)
    (story.parent / ".vscode").mkdir()
    (story.parent / ".vscode/settings.json").write_text(json.dumps({"nimfasele.serverPath": str(planted)}))
    story.with_suffix(".html").write_text(STORY, "utf-8")

    with vscode(tmp_path, story, EVERY_PHRASE, programs=programs, trusted=False) as page:
        expect(toast("Install it now?")).to_be_visible()
        # VS Code may leave its Unicode boxes on a file that opened before the extension's defaults came.
        open_file(page, "story.html")
        install("broken")
        expect(toast("python3-venv")).to_be_visible()
        cancel = toast("Installing").get_by_role("button", name="Cancel")
        expect(cancel).to_have_count(0)  # a progress toast outlasts quick work

        status(page, "").click()
        install("slow")
        eventually(lambda: processes("612.345678"))
        cancel.click()
        eventually(lambda: not processes("612.345678"))

        status(page, "").locator(".codicon-circle-slash").click()
        install("newest-fails")
        status(page, "").locator(".codicon-loading").click(force=True)
        run_command(page, "Nimfasele: Restart the Server")
        expect(page.locator(".statusbar-item", has_text="Nimfasele 0")).to_be_visible(timeout=400_000)
        expect(toast("Install it now?")).to_have_count(0)
        expect_backgrounds(page, 2)
        expect(page.locator(".unicode-highlight")).to_have_count(0)
    assert not (tmp_path / "ran").exists()
