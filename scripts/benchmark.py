"""Times Nimfasele through LSP, the command line and Python, and prints a Markdown table."""

import argparse
import random
import re
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil

import nimfasele

sys.path.append(str(Path(__file__).parents[1] / "tests"))
lsp_client = import_module("lsp_client")

Row = tuple[str, str]
DOCUMENT, SCREEN_LINES, RUNS = 100_000, 40, 5
TYPED = " دانش آموزان این مدرسه هر روز کتاب های تازه ای را به خانه می برند."
# How each format wraps a line, and the first long word in it.
MARKUP = {
    "plaintext": ("{}", "{}"),
    "markdown": ("{}\n", "**{}**"),
    "latex": ("{}\n", "\\textbf{{{}}}"),
    "html": ("<p>{}</p>", "<b>{}</b>"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a UTF-8 file of at least 2,000,000 characters of Persian prose")
    parser.add_argument("--peer", help="a command to time beside `nimfasele fix -`; it filters standard input")
    options = parser.parse_args()
    text = options.text.read_text("utf-8")
    if len(text) < 2_000_000:
        parser.error("the text is too short")
    print("| Measure | Result |\n|---|--:|")
    for rows in (typing(text), session(text), fix_all(text), command_line(text, options.peer), python(text)):
        for name, result in rows:
            print(f"| {name} | {result} |", flush=True)


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def latency(client: Any, press: Callable[[], None], wait: Callable[[], object]) -> float:
    """From a keystroke to the last byte of the answer. Parsing it is the editor's work."""
    started = time.perf_counter()
    press()
    wait()
    return float(client.received_at - started)


def marked_up(text: str, language: str) -> str:
    line, word = MARKUP[language]
    prose = re.sub(r"[\\{}$%<>`*_]", "", text[:DOCUMENT]).split("\n")
    return "\n".join(line.format(re.sub(r"\w{5,}", lambda m: word.format(m[0]), each, count=1)) for each in prose)


def keystrokes(client: Any, uri: str, count: int) -> Iterator[tuple[int, Callable[[], None]]]:
    """Types a sentence into one line after another, and deletes it again. Yields the line and the keystroke."""
    lines, places = client.texts[uri].split("\n"), random.Random(0)
    while True:
        line = places.choice([number for number, content in enumerate(lines) if content.count(" ") > 3])
        start = len(lines[line].rpartition(" ")[0].encode("utf-16-le")) // 2
        for column, key in enumerate(TYPED, start):
            if (count := count - 1) < 0:
                return
            yield line, partial(client.change, uri, span(line, column, line, column), key)
        client.change(uri, span(line, start, line, start + len(TYPED)), "")
        client.diagnostics(uri)


def span(first: int, start: int, last: int, end: int) -> dict[str, object]:
    return {"start": {"line": first, "character": start}, "end": {"line": last, "character": end}}


def percentiles(times: list[float]) -> str:
    return f"{1000 * statistics.median(times):.1f} / {1000 * statistics.quantiles(times, n=20)[-1]:.1f} ms"


def typing(text: str) -> Iterator[Row]:
    for language in MARKUP:
        client = lsp_client.Client()
        uri = client.open(marked_up(text, language), language=language)
        shown = len(client.diagnostics(uri))
        times = [latency(client, press, partial(client.diagnostics, uri)) for _, press in keystrokes(client, uri, 1000)]
        yield f"Keystroke to pushed diagnostics, {language}, {shown} findings (median / 95th)", percentiles(times)
        client.stop()

    client = lsp_client.Client(capabilities={"textDocument": {"diagnostic": {}}})
    uri, times = client.open(text[:DOCUMENT]), []
    client.diagnostics = lambda _: None
    for line, press in keystrokes(client, uri, 1000):
        screen = span(line, 0, line + SCREEN_LINES, 0)
        times.append(latency(client, press, partial(client.about, uri, "semanticTokens/range", range=screen)))
    yield f"Keystroke to phrase tokens for {SCREEN_LINES} lines (median / 95th)", percentiles(times)
    client.stop()


def session(text: str) -> Iterator[Row]:
    starts = []
    for _ in range(RUNS):
        started = time.perf_counter()
        client = lsp_client.Client()
        client.diagnostics(client.open(text[:DOCUMENT]))
        starts.append(time.perf_counter() - started)
        client.stop()
    yield "Process start to diagnostics", f"{statistics.median(starts):.2f} s"

    client = lsp_client.Client()
    uri, server = client.open(text[:DOCUMENT]), psutil.Process(client.process.pid)
    client.about(uri, "semanticTokens/full")
    memory = [server.memory_info().rss]
    for count, (_, press) in enumerate(keystrokes(client, uri, 10_000), 1):
        press()
        client.diagnostics(uri)
        if count in (1000, 10_000):
            memory.append(server.memory_info().rss)
    yield "Server memory: open / after 1,000 edits / after 10,000", " / ".join(f"{m / 1e6:.0f}" for m in memory) + " MB"
    yield "Server processor use over 5 idle seconds", f"{server.cpu_percent(5):.1f}%"
    client.stop()


def fix_all(text: str) -> Iterator[Row]:
    careless = text[:1_000_000].replace("\u200c", " ")
    careless = careless[: [finding for finding in nimfasele.check(careless) if finding.confident][4999].end]
    client = lsp_client.Client()
    uri = client.open(careless)
    params = {"range": span(0, 0, 0, 0), "context": {"diagnostics": [], "only": ["source.fixAll"]}}
    for when in ("straight after opening", "once diagnostics are shown"):
        yield f"Fix-all with 5,000 findings, {when}", f"{seconds(client.about, uri, 'codeAction', **params):.2f} s"
    client.stop()


def command_line(text: str, peer: str | None) -> Iterator[Row]:
    commands = [[lsp_client.SCRIPTS / "nimfasele", "fix", "-"], *([shlex.split(peer)] if peer else [])]
    inputs = {f"{size:,} characters": text[:size] for size in (20_000, 1_000_000, 2_000_000)}
    one_line = re.sub("[\n.؟!]", "،", text[:1_000_000]).encode()
    took = seconds(subprocess.run, commands[0], input=one_line, capture_output=True, check=True)
    yield "`nimfasele fix -`, whole process, one sentence of 1,000,000 characters", f"{took:.2f} s"
    for name, piece in inputs.items():
        runs = [
            [seconds(subprocess.run, each, input=piece.encode(), capture_output=True, check=True) for each in commands]
            for _ in range(RUNS)
        ]
        ours, *theirs = map(statistics.median, zip(*runs, strict=True))
        beside = f" (peer {theirs[0]:.2f} s: {theirs[0] / ours:.1f}×)" if theirs else ""
        yield f"`nimfasele fix -`, whole process, {name}", f"{ours:.2f} s{beside}"


def python(text: str) -> Iterator[Row]:
    for function in (nimfasele.fix, nimfasele.check, nimfasele.noun_phrases):
        short = statistics.median(seconds(function, TYPED) for _ in range(100))
        long = seconds(function, text[:1_000_000])
        yield (
            f"`nimfasele.{function.__name__}()`, a sentence / 1,000,000 characters",
            f"{1000 * short:.1f} ms / {long:.2f} s",
        )


if __name__ == "__main__":
    main()
