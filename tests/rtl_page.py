"""Runs the right-to-left editor in plain Chromium, with the real server. The benchmark uses it too."""

import json
import os
import subprocess
from contextlib import contextmanager

from code_server import ROOT
from headless import headless_chromium
from lsp_client import Client, ResponseError
from waiting import eventually

PAGE = """<!DOCTYPE html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src file:; font-src file:;
  style-src file: 'nonce-test'; require-trusted-types-for 'script'">
<link rel="stylesheet" href="style.css"><link rel="stylesheet" href="page.css">
<body data-nonce="test"><script src="fake_vscode.js"></script><script src="main.js"></script>"""
OPTIONS = {"language": "en", "showPhrases": True, "showHalfSpaces": False, "correctsAfter": []}


@contextmanager
def chromium(folder):
    """Builds the page in the folder, and gives a function that opens a text in it."""
    modules = ROOT / "editors/node_modules"
    sources = ["tests/editors/fake_vscode.ts", "editors/vscode/webview/main.ts", "editors/rtl-editor/style.css"]
    command = [modules / ".bin/esbuild", *sources, "--bundle", "--loader:.woff2=file", "--log-level=warning"]
    command += ["--entry-names=[name]", "--asset-names=font", f"--outdir={folder}"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"NODE_PATH": str(modules)}, check=True)
    (folder / "index.html").write_text(PAGE)
    (folder / "page.css").write_text("body { height: 100vh; margin: 0 }")
    with headless_chromium() as browser:
        yield lambda *arguments, **options: _opened(browser, folder, *arguments, **options)


@contextmanager
def _opened(browser, built, text, file, *, size=(1000, 700), seed=0, most_delay=0, **options):
    """Each message between the page and the document is delayed by up to `most_delay` milliseconds."""
    options = OPTIONS | options
    settings = {"language": options["language"], "fix_on_type": bool(options["correctsAfter"])}
    client = Client(root=file.parent, options=settings)
    uri = client.open(text, file.as_uri(), "")

    def did_change(changes):
        for change in changes:
            client.change(uri, change["range"], change["text"])

    # Playwright would let another call in while one waits, but none here waits on Playwright.
    def request(method, params):
        client.unread.clear()
        try:
            return client.request(method, params)
        except ResponseError:
            return None

    page, errors = browser.new_page(viewport={"width": size[0], "height": size[1]}), []
    try:
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.expose_function("didChange", did_change)
        page.expose_function("request", request)
        given = {"uri": uri, "text": text, "options": options, "seed": seed, "mostDelay": most_delay}
        page.add_init_script(f"window.given = {json.dumps(given)}")
        page.goto((built / "index.html").as_uri())
        page.locator(".cm-content").focus()
        yield page
        assert not errors, errors
    finally:
        page.close()
        client.stop()


def expect_text(page, text):
    """In the editor and in the document behind it."""
    settle(page)
    assert page.evaluate("[`${fake.view().state.doc}`, fake.text()]") == [text, text]


def settle(page):
    """Until no message is on its way."""
    page.evaluate("fake.settled()")


def expect_current(where, words):
    marked = where.locator(".current")
    eventually(lambda: "".join(marked.all_text_contents()) == words)


@contextmanager
def held(page):
    """Nothing passes between the page and the document meanwhile."""
    page.evaluate("() => void (fake.held = new Promise((resolve) => (fake.release = resolve)))")
    yield
    page.evaluate("fake.release()")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
