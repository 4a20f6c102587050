"""`nimfasele open`, from the command to the page in Chromium."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.documents import write_word_file
from benchmarks.editor import typing
from benchmarks.measuring import ARTICLE, BOOK, DOCUMENT, Bench, Rows, duration, percentiles, seconds

_IS_CHANGED, _IS_SAVED = (f"document.querySelector('.state').textContent {sign} 'Saved'" for sign in ("!==", "==="))


def opening_and_saving(bench: Bench) -> Rows:
    with import_module("headless").headless_chromium() as chromium:
        for file, length in (("a.txt", ARTICLE), ("b.txt", BOOK), ("c.docx", DOCUMENT)):
            path, is_word = bench.folder / file, file.endswith(".docx")
            if is_word:
                write_word_file(bench.text[:length], path)
            else:
                path.write_text(bench.text[:length], "utf-8")
            name = f"`nimfasele open`, {'a Word file of ' * is_word}{length:,} characters"
            page = chromium.new_page(locale="en-US")
            started = time.perf_counter()
            with _command(path) as address:
                page.goto(address)
                times = [
                    _until(page, f"document.querySelector('{part}')") - started for part in (".cm-line", ".phrase")
                ]
                yield f"{name}: text shown / marks shown", " / ".join(map(duration, times))
                if not is_word:
                    page.locator(".cm-content").press("Control+End")
                    yield f"{name}: drawing a key", percentiles(typing(page)[0])
                    _until(page, _IS_CHANGED)
                    yield f"{name}: saving", duration(seconds(_save, page))
                page.close()


@contextmanager
def _command(path: Path) -> Iterator[str]:
    command = import_module("open_command").Command(path.parent / "home", path)
    try:
        yield command.address
    finally:
        command.stop()


def _save(page: Any) -> None:
    page.keyboard.press("Control+s")
    _until(page, _IS_SAVED)


def _until(page: Any, condition: str) -> float:
    """The time at which the condition came true, to within a frame."""
    page.evaluate(f"async () => {{ while (!({condition})) await new Promise(requestAnimationFrame) }}")
    return time.perf_counter()
