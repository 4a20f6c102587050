import json

import psutil
import pytest
from playwright.sync_api import expect

from code_server import run_command, vscode

pytestmark = pytest.mark.editors
STORY = "😀 کتاب‌های قدیمی پدرم را به کتابخانهٔ مدرسه بردم.\n"


@pytest.fixture
def story(tmp_path):
    # Not Markdown: on a busy machine, code actions went missing while VS Code's own Markdown server started.
    (tmp_path / "work").mkdir()
    (tmp_path / "work/story.txt").write_text(STORY, "utf-8")
    return tmp_path / "work/story.txt"


def status(page, count):
    item = page.locator(".statusbar-item", has_text="Nimfasele")
    expect(item).to_have_text(f"Nimfasele {count}")
    return item


def type_at_end(page, text):
    page.locator(".editor-instance .view-lines").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def last_line(page):
    return page.locator(".editor-instance .view-line").last


def saved(page, file):
    expect(page.locator(".tab.dirty")).to_have_count(1)
    page.keyboard.press("Control+s")
    expect(page.locator(".tab.dirty")).to_have_count(0)
    return file.read_bytes().decode().removeprefix(STORY)


def expect_backgrounds(page, count):
    page.wait_for_function(
        """count => new Set([...document.querySelectorAll('.view-overlays .cdr[class*=ced-]')]
               .map(box => getComputedStyle(box).backgroundColor)
               .filter(colour => colour != 'rgba(0, 0, 0, 0)')).size == count""",
        arg=count,
    )


def test_an_error_is_shown_then_mended_and_saved(tmp_path, story):
    with vscode(tmp_path, story, {"editor.semanticHighlighting.enabled": False}) as page:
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
        assert saved(page, story) == "بچه ها را نمی بیند و می‌رود"

        status(page, 2).click()
        status(page, 0)
        type_at_end(page, " و کتاب")
        page.keyboard.press("Control+Shift+2")
        expect(last_line(page)).to_contain_text("کتاب")
        page.wait_for_function(
            "() => /کتاب\u200c/.test([...document.querySelectorAll('.view-line')].at(-1).textContent)"
        )
        page.keyboard.type("ها")
        assert saved(page, story) == "بچه‌ها را نمی‌بیند و می‌رود و کتاب‌ها"

        run_command(page, "Nimfasele: Toggle Noun Phrases")
        expect_backgrounds(page, 0)
        run_command(page, "Nimfasele: Toggle Noun Phrases")
        expect_backgrounds(page, 2)

        type_at_end(page, " را می برد")
        status(page, 1)
        (story.parent / "nimfasele.toml").write_text("rules.verb-prefix = 'off'")
        status(page, 0)


def test_nothing_starts_before_persian_is_typed_and_then_typing_and_saving_fix(tmp_path, story):
    def servers():
        children = psutil.Process().children(recursive=True)
        return {child.pid for child in children if child.name() == "nimfasele-ls" and child.status() != "zombie"}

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
        assert saved(page, story) == "English only.\n\nاو به خانه می‌رود "

        first = servers()
        run_command(page, "Nimfasele: Restart the Server")
        run_command(page, "File: New Untitled Text File")
        expect(page.locator(".tab.active")).to_contain_text("Untitled")
        type_at_end(page, "بچه ها")
        status(page, 1)
        assert len(first) == len(servers()) == 1
        assert servers() != first


def test_a_missing_server_is_installed_and_an_untrusted_workspace_cannot_name_one(tmp_path, story):
    planted = story.parent / "planted"
    planted.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    planted.chmod(0o755)
    (story.parent / ".vscode").mkdir()
    (story.parent / ".vscode/settings.json").write_text(json.dumps({"nimfasele.serverPath": str(planted)}))
    with vscode(tmp_path, story, server_on_path=False, trusted=False) as page:
        page.locator(".notification-toast").get_by_role("button", name="Install").click()
        expect(page.locator(".statusbar-item", has_text="Nimfasele 0")).to_be_visible(timeout=400_000)
        expect_backgrounds(page, 2)
    assert not (tmp_path / "ran").exists()
