"""The server's start, its memory, and its answers to all but keystrokes."""

import statistics
import time
from functools import partial
from itertools import islice

import psutil

import nimfasele
from benchmarks.documents import document
from benchmarks.keystrokes import typed
from benchmarks.measuring import (
    BOOK,
    DOCUMENT,
    PULLS,
    SENTENCE,
    SMALL_FILE,
    Bench,
    Rows,
    duration,
    latency,
    server,
    span,
)

_EDITS, _OPEN_FILES, _FINDINGS = 3000, 200, 5000
_PLACES = 30


def _source_action(kind: str) -> dict[str, object]:
    return {"range": span(0, 0, 0, 0), "context": {"diagnostics": [], "only": [f"source.{kind}"]}}


def session(bench: Bench) -> Rows:
    plain = document(bench.text, "plain", DOCUMENT)

    def start() -> float:
        started = time.perf_counter()
        with server() as client:
            client.diagnostics(client.open(plain.text))
            return float(client.received_at - started)

    yield f"Process start to diagnostics, {DOCUMENT:,} characters", duration(bench.median(start))

    def open_book() -> tuple[float, float]:
        with server() as client:
            client.diagnostics(client.open(bench.text[:SMALL_FILE], "untitled:first"))
            started, uri = time.perf_counter(), client.open(bench.text[:BOOK])
            in_view = client.diagnostics(uri) and client.received_at - started
            return in_view, client.diagnostics(uri) and client.received_at - started

    in_view, every = map(statistics.median, zip(*(open_book() for _ in range(bench.runs)), strict=True))
    yield f"Opening {BOOK:,} characters to the diagnostics in view / to all", f"{duration(in_view)} / {duration(every)}"

    with server(PULLS) as client:
        uri, process = client.open(plain.text), psutil.Process(client.process.pid)
        memory = []
        for feature in ("diagnostic", "semanticTokens/full"):
            client.about(uri, feature)
            memory.append(process.memory_info().rss)
        list(islice(typed(client, uri, plain.in_prose, SENTENCE, lambda *_: client.about(uri, "diagnostic")), _EDITS))
        memory.append(process.memory_info().rss)
        yield (
            f"Server memory, {DOCUMENT:,} characters: checked / with phrases / after {_EDITS:,} edits",
            " / ".join(f"{each / 1e6:.0f}" for each in memory) + " MB",
        )
        yield "Server processor use over 3 idle seconds", f"{process.cpu_percent(3):.1f}%"

    with server() as client:
        process, started = psutil.Process(client.process.pid), time.perf_counter()
        for uri in [client.open(text, f"untitled:{n}") for n, text in enumerate(bench.small_files(_OPEN_FILES))]:
            client.diagnostics(uri)
        took = duration(time.perf_counter() - started)
        yield f"Opening {_OPEN_FILES} small documents to their diagnostics", f"{took}, {process.num_threads()} threads"


def features(bench: Bench) -> Rows:
    yield from _fix_all(bench)
    with server(PULLS) as client:
        uri = client.open(bench.text[:DOCUMENT])
        found = client.about(uri, "diagnostic")["items"]
        places = [each["range"] for each in found[:: len(found) // _PLACES + 1]]
        about, own = partial(latency, client, client.about, uri), partial(latency, client, client.own, uri)
        times = {
            "Hover": [about("hover", position=place["start"]) for place in places],
            "Quick fixes": [about("codeAction", range=place, context={"diagnostics": []}) for place in places],
            "Next finding in the right-to-left editor": [own("finding", position=place["start"]) for place in places],
            "Summary of findings": [own("summary")],
            "Phrase tokens of the whole document": [about("semanticTokens/full")],
            "Clean-up": [about("codeAction", **_source_action("cleanUp"))],
        }
    for name, each in times.items():
        yield f"{name}, {DOCUMENT:,} characters", duration(statistics.median(each))


def _fix_all(bench: Bench) -> Rows:
    careless = bench.text[: BOOK // 2].replace("\u200c", " ")
    fixes = [finding for finding in nimfasele.check(careless) if finding.confident][:_FINDINGS]
    with server(PULLS) as client:
        uri = client.open(careless[: fixes[-1].end])
        for when in ("straight after opening", "once it is checked"):
            took = latency(client, client.about, uri, "codeAction", **_source_action("fixAll"))
            yield f"Fix-all with {len(fixes):,} findings, {when}", duration(took)

    def during_tokens() -> float:
        with server(PULLS) as client:
            uri = client.open(bench.text[: 2 * DOCUMENT])
            client.about(uri, "diagnostic")
            client.ask("textDocument/semanticTokens/full", {"textDocument": {"uri": uri}})
            time.sleep(0.1)  # so that the work has begun
            return latency(client, client.about, uri, "codeAction", **_source_action("fixAll"))

    yield (
        f"Fix-all while all phrase tokens are computed, {2 * DOCUMENT:,} characters",
        duration(bench.median(during_tokens)),
    )
