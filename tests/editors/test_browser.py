"""`nimfasele open` in real Chromium, from the command to the saved bytes."""

import signal
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from code_server import ROOT
from command_line import RIGHT, WRONG, write
from headless import headless_chromium
from nimfasele.text.characters import ZWNJ
from open_command import starter
from waiting import eventually
from word_files import field, r, revisions, text_of, word_file

pytestmark = pytest.mark.editors


@pytest.fixture(scope="module")
def browser():
    with headless_chromium() as chromium:
        yield chromium


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path / "home")


@pytest.fixture
def visit(browser):
    """Opens a command's page. Tabs of one locale share a profile."""
    profiles, faults = {}, []

    def visit(command, locale="en-US", size=(1000, 700)):
        if locale not in profiles:
            profiles[locale] = browser.new_context(locale=locale, permissions=["clipboard-read", "clipboard-write"])
        page = profiles[locale].new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(command.address) or faults.append(sent.url))
        page.goto(command.address)
        page.locator(".cm-content, .notices .error").first.wait_for()
        return page

    yield visit
    for profile in profiles.values():
        profile.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def append(page, text):
    page.locator(".cm-content").press("Control+End")
    page.keyboard.type(text)


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator(".state")).to_have_text("Saved")


def fix_all(page, mended):
    press(page, "Fix all")
    shows(page, mended)


def shows(page, text):
    expect(page.locator(".cm-content")).to_contain_text(text.strip())


def tells(page, text):
    expect(page.locator(".notices")).to_contain_text(text)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def drop(page, name, content):
    files = "([name, bytes]) => { const t = new DataTransfer(); t.items.add(new File([Uint8Array.from(bytes)], name))"
    transfer = page.evaluate_handle(files + "; return t }", [name, list(content)])
    page.locator(".cm-content").dispatch_event("drop", {"dataTransfer": transfer})


def drafts(tmp_path):
    return "".join(file.read_text("utf-8") for file in tmp_path.glob("home/**/text.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
def test_a_markdown_file_is_mended_and_saved_by_keyboard_alone(start, visit, tmp_path, encoding):
    before = "\ufeff# نامه 😀\r\n\r\nاو می رود و `می رود` را می خواند.\r\n"
    file = write(tmp_path / "نامه <b>.md", before, encoding)
    page = visit(start(file))
    expect(page.locator("h1")).to_have_text(file.name)
    for key in ("Alt+n", "Alt+1", "Control+End"):
        page.keyboard.press(key)
    page.keyboard.type("پایان\n")
    expect(page.locator(".state")).to_have_text("Not saved")
    save(page)
    assert file.read_bytes() == (before.replace("می ", f"می{ZWNJ}", 1) + "پایان\r\n").encode(encoding)
    for key in ("Escape", "Shift+Tab"):
        page.keyboard.press(key)
    expect(page.locator("button:focus")).to_have_count(1)
    assert not drafts(tmp_path)


def test_pasted_text_is_mended_and_copied(start, visit):
    page = visit(start())
    page.evaluate("text => navigator.clipboard.writeText(text)", WRONG)
    page.keyboard.press("Control+v")
    press(page, "Fix all")
    press(page, "Copy")
    expect(page.locator(".state")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == RIGHT


@pytest.mark.parametrize("as_revisions", [False, True])
def test_a_word_file_is_reviewed_finding_by_finding(start, visit, tmp_path, as_revisions):
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    original = word_file(
        r("او م") + r("ی", "<w:b/>") + r(" رود.") + note,
        r("در ") + field("REF", r("فصل دو")) + r(" کتاب ها را خواندم."),
        r("این درخت ها سبزند."),
        r("از این برنامه هر روز اصتفاده کردم."),
    )
    file = write(tmp_path / "a.docx", original)
    page = visit(start(file))
    tells(page, "you cannot type here")
    shows(page, "در فصل دو کتاب ها")
    page.keyboard.type("ب")
    for key, next_one in (("n", "می"), ("Enter", "کتاب"), ("i", "درخت"), ("a", "اصتفاده")):
        page.keyboard.press(key)
        expect(page.locator(".current").first).to_contain_text(next_one)
    page.keyboard.press("Enter")
    shows(page, "استفاده")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.get_by_role("button", name="No findings")).to_be_visible()
    press(page, "Save as revisions" if as_revisions else "Save")
    expect(page.locator(".state")).to_have_text("Saved")
    saved = file.read_bytes()
    assert text_of(saved) == text_of(original).replace("می ", f"می{ZWNJ}").replace("اصت", "است")
    assert text_of(saved, rejecting=True) == text_of(original if as_revisions else saved)
    assert (("ins", "استفاده") in revisions(saved)) == as_revisions
    assert "درخت ها" in (tmp_path / "nimfasele.toml").read_text("utf-8")


def test_a_protected_word_file_says_so_before_the_review_begins(start, visit, tmp_path):
    locked = '<w:documentProtection w:edit="readOnly" w:enforcement="1"/>'
    tells(visit(start(write(tmp_path / "a.docx", word_file(r(WRONG), settings=[locked])))), "protected")


def test_dropped_files_come_back_as_downloads(start, visit):
    page = visit(start())
    drop(page, "a.md", (WRONG + "\n`می رود`").replace("\n", "\r\n").encode("utf-16"))
    shows(page, WRONG)
    fix_all(page, RIGHT)
    assert downloaded(page, "Download") == ("a.md", (RIGHT + "\n`می رود`").replace("\n", "\r\n").encode("utf-16"))
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file…")
    chooser.value.set_files({"name": "b.docx", "mimeType": "", "buffer": word_file(r("کتاب ها"))})
    tells(page, "review")
    fix_all(page, f"کتاب{ZWNJ}ها")
    name, content = downloaded(page, "Download with revisions")
    assert (name, revisions(content)) == ("b.docx", [("del", "کتاب ها"), ("ins", f"کتاب{ZWNJ}ها")])
    drop(page, "c.pdf", b"%PDF")
    tells(page, "not a kind of file")
    shows(page, f"کتاب{ZWNJ}ها")


def test_late_news_of_a_draft_does_not_undo_a_download(start, visit):
    page, held = visit(start()), []

    def hold_statuses(socket):
        socket.connect_to_server().on_message(
            lambda message: held.append((socket, message)) if '"isUnsaved": true}' in message else socket.send(message)
        )

    page.route_web_socket("**", hold_statuses)
    page.reload()
    page.locator(".cm-content").fill(RIGHT)
    eventually(lambda: page.title() and held)  # Playwright hears messages only during a call
    downloaded(page, "Download")
    socket, status = held[-1]
    socket.send(status)
    socket.send('{"type": "note", "text": "after the status"}')
    tells(page, "after the status")
    assert page.locator(".state").inner_text() == "Downloaded"


def test_a_change_on_disk_is_never_overwritten(start, visit, tmp_path):
    file = write(tmp_path / "a.txt", "یک")
    page = visit(start(file))
    write(file, "دو")
    page.evaluate("dispatchEvent(new Event('focus'))")
    shows(page, "دو")
    append(page, " سه")
    write(file, "چهار")
    press(page, "Save")
    tells(page, "changed by another program")
    assert (file.read_text("utf-8"), downloaded(page, "Download my version")[1].decode()) == ("چهار", "دو سه")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Discard my changes")
    shows(page, "چهار")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_unsaved_text_survives_a_reload_and_a_restart(start, visit, tmp_path, number):
    file = write(tmp_path / "a.txt", "یک")
    page, warnings = visit(command := start(file)), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    append(page, " دو")
    page.reload()
    shows(page, "یک دو")
    assert warnings == ["beforeunload"]
    append(page, " سه")
    eventually(lambda: "سه" in drafts(tmp_path))
    command.stop(number)
    # Another profile, so that the browser's own store plays no part.
    page = visit(start(file), "en-GB")
    tells(page, "unsaved text")
    save(page)
    assert (file.read_text("utf-8"), drafts(tmp_path)) == ("یک دو سه", "")


def test_a_draft_does_not_overwrite_a_file_that_changed_between_two_runs(start, visit, tmp_path):
    file = write(tmp_path / "a.txt", "یک")
    append(visit(command := start(file)), " دو")
    eventually(lambda: "دو" in drafts(tmp_path))
    command.stop()
    write(file, "سه")
    page = visit(start(file))
    shows(page, "یک دو")
    tells(page, "changed by another program")
    press(page, "Save")
    tells(page, "was not saved")
    assert file.read_text("utf-8") == "سه"


def test_what_is_typed_after_the_command_ended_comes_back(start, visit, tmp_path):
    file = write(tmp_path / "a.txt", "یک")
    old = visit(command := start(file))
    command.stop()
    tells(old, "connection")
    append(old, " دو")
    assert downloaded(old, "Download my version")[1].decode() == "یک دو"
    save(visit(start(file)))
    assert file.read_text("utf-8") == "یک دو"
    tells(old, "another tab")


def test_the_page_outlives_its_language_server(start, visit, tmp_path):
    file = write(tmp_path / "a.txt", "")
    page = visit(command := start(file))
    command.language_servers()[0].kill()
    page.keyboard.type(WRONG, delay=100)
    expect(page.locator(".finding")).to_have_count(1)
    fix_all(page, RIGHT)
    save(page)
    assert file.read_text("utf-8") == RIGHT


def test_two_tabs_or_two_runs_cannot_overwrite_each_other(start, visit, tmp_path):
    file = write(tmp_path / "a.txt", "یک")
    first, other_run = visit(command := start(file)), visit(start(file))
    append(first, " دو")
    append(other_run, " پنج")
    second = visit(command)
    tells(first, "another tab")
    append(first, " سه")
    first.keyboard.press("Control+s")
    append(second, " چهار")
    save(second)
    press(other_run, "Save")
    tells(other_run, "was not saved")
    assert file.read_text("utf-8") == "یک دو چهار"
    press(first, "Use it here")
    shows(first, "یک دو چهار")


def test_a_letter_that_the_encoding_lacks_is_saved_only_as_utf8(start, visit, tmp_path):
    file = write(tmp_path / "a.txt", "سلام", "cp1256")
    page = visit(command := start(file, "--encoding", "windows-1256"))
    append(page, " علی")
    press(page, "Save")
    tells(page, "U+06CC")
    assert file.read_text("cp1256") == "سلام"
    command.stop()
    # The draft remembers the encoding.
    page = visit(start(file))
    press(page, "Save")
    press(page, "Use UTF-8")
    expect(page.locator(".state")).to_have_text("Saved")
    assert file.read_text("utf-8") == "سلام علی"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", lambda: b"PK broken", "damaged"),
        ("a.txt", lambda: WRONG.encode() * 50 + b"\xff", "line 51"),
        ("a.pdf", lambda: b"%PDF", "not a kind of file"),
        ("a.md", lambda: b"a" * 10_000_001, "10,000,000"),
    ],
)
def test_a_file_that_cannot_be_opened_gets_a_message(start, visit, tmp_path, name, content, cause):
    file = write(tmp_path / name, content())
    page = visit(start(file))
    tells(page, cause)
    page.keyboard.press("Control+s")
    press(page, "فارسی")
    tells(page, "باز نشد")
    assert (page.locator(".cm-content").count(), file.read_bytes() == content()) == (0, True)


def test_the_page_follows_the_browsers_language_keeps_its_settings_and_fits_a_narrow_window(start, visit):
    page = visit(command := start(), "fa-IR", size=(340, 600))
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.keyboard.type(WRONG)
    page.keyboard.press("F8")
    expect(page.locator(".card")).to_contain_text("نیم‌فاصله")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.locator(".cm-scroller").bounding_box()["height"] > 250
    press(page, "English")
    expect(page.locator(".card")).to_contain_text("half-space")
    press(page, "Settings")
    page.get_by_label("Correct as I type").check()
    command.stop()
    page = visit(start(), "fa-AF")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    append(page, "کتاب ها ")
    shows(page, f"کتاب{ZWNJ}ها")


def test_the_wheel_holds_the_page(tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT], check=True)
    names = zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    assert {f"nimfasele_browser/page/{name}" for name in ("main.js", "style.css", "Vazirmatn.woff2")} < set(names)
