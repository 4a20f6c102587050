"""Runs VS Code in a browser, with the built extension. The screenshot script uses it too."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psutil
from playwright.sync_api import expect

from headless import headless_chromium
from waiting import eventually

ROOT = Path(__file__).parents[1]
HOME = ROOT / ".editors/code-server-4.114.0"
QUIET = {
    "remote.autoForwardPorts": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.quickSuggestions": {"other": "off"},
    "editor.minimap.enabled": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "telemetry.telemetryLevel": "off",
    "security.workspace.trust.startupPrompt": "never",
}
expect.set_options(timeout=60_000)


@contextmanager
def vscode(folder, file, settings=None, *, programs=ROOT / ".venv/bin", trusted=True, size=(1100, 600)):
    """A page that shows `file`. The editor keeps its own data in `folder`, and has `programs` first on PATH."""
    (folder / "data/User").mkdir(parents=True)
    (folder / "data/User/settings.json").write_text(json.dumps(QUIET | (settings or {})))
    paths = [path for path in os.get_exec_path() if not Path(path, "nimfasele-ls").exists()]
    paths = [programs, HOME / "bin", *paths]
    # VSCODE_CLI keeps it from taking the PATH of a login shell instead.
    environment = os.environ | {"PATH": os.pathsep.join(map(str, paths)), "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    command = [HOME / "bin/code-server", "--config", folder / "config.yaml", "--user-data-dir", folder / "data"]
    command += ["--extensions-dir", folder / "extensions"]
    subprocess.run([*command, "--install-extension", ROOT / "dist/nimfasele.vsix"], env=environment, check=True)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command += ["--bind-addr", f"127.0.0.1:{port}", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-proxy", *(["--disable-workspace-trust"] if trusted else [])]
    server = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        eventually(lambda: _is_listening(port))
        with headless_chromium() as browser:
            page = browser.new_page(viewport={"width": size[0], "height": size[1]})
            page.set_default_timeout(60_000)
            page.route(lambda url: not url.startswith(f"http://127.0.0.1:{port}/"), lambda route: route.abort())
            payload = json.dumps([["openFile", f"vscode-remote://127.0.0.1:{port}{file}"]])
            page.goto(f"http://127.0.0.1:{port}/?" + urlencode({"folder": file.parent, "payload": payload}))
            page.wait_for_selector(".editor-instance .view-line")
            # This comes late in the start-up, with the code that runs actions on save.
            page.wait_for_selector("[id='status.problems']")
            try:
                yield page
            finally:
                page.screenshot(path=folder / "last.png")
    finally:
        # The extension host and the language server outlive the page.
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def run_command(page, title):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(">" + title)
    page.locator(".quick-input-list .monaco-list-row", has_text=title).first.click()


def open_file(page, name):
    page.locator(".explorer-item", has_text=name).dblclick()
    expect(page.locator(".editor-group-container.active .tab.active")).to_contain_text(name)


def status(page, count):
    item = page.locator(".statusbar-item", has_text="Nimfasele")
    expect(item).to_have_text(f"Nimfasele {count}")
    return item


def type_at_end(page, text):
    # Near the top, since notifications may cover the middle.
    page.locator(".editor-instance .overflow-guard").click(position={"x": 200, "y": 40})
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def saved(page, file):
    expect(page.locator(".tab.dirty")).to_have_count(1)
    before = file.read_bytes()
    page.keyboard.press("Control+s")
    # The tab may look clean while the save is still under way. Asking the page also lets its requests through.
    eventually(lambda: not page.locator(".tab.dirty").count() and file.read_bytes() not in (before, b""))
    return file.read_bytes().decode()


def right_to_left(page):
    """The frame of the right-to-left editor, once it shows its text."""
    editor = page.frame_locator("iframe.webview").frame_locator("#active-frame")
    expect(editor.locator(".cm-line").first).to_be_visible()
    return editor


def open_right_to_left(page):
    page.get_by_role("button", name="Proofread Right to Left").click()
    editor = right_to_left(page)
    expect(editor.locator(".cm-content")).to_be_focused()
    return editor


def processes(argument):
    """Those that this test started."""
    children = psutil.Process().children(recursive=True)
    found = psutil.process_iter(["cmdline"])
    return {own for own in found if own in children and any(argument in word for word in own.info["cmdline"] or [])}


def servers():
    return processes("nimfasele-ls")


@contextmanager
def frozen(own):
    (process,) = own
    process.suspend()
    yield
    process.resume()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
