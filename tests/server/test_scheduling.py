"""Urgent work goes first, and work that is out of date stops and never reaches the editor."""

import asyncio
from itertools import count
from threading import Event

import psutil
import pytest

from lsp_client import ResponseError
from nimfasele_ls.workers import Priority, Workers

BOOK = "".join(f"او {number} بار به خانه می رود.\n" for number in range(5_000))
OPTIONS = {"tabSize": 4, "insertSpaces": True}
PULLS = {"textDocument": {"diagnostic": {}}}


def begin(client, uri, feature):
    """Asks, and returns once the server has taken up the request."""
    number = client.ask(f"textDocument/{feature}", {"textDocument": {"uri": uri}, "options": OPTIONS})
    client.own(uri, "status")
    return number


@pytest.mark.parametrize(
    ("interrupt", "code"),
    [
        (lambda client, uri, number: client.notify("$/cancelRequest", {"id": number}), "-32800"),
        (lambda client, uri, number: client.edit(uri, 0, 0, "و "), "-32801"),
        (lambda client, uri, number: client.close(uri), "-32801"),
        (lambda client, uri, number: client.open("سلام", uri), "-32801"),
        (
            lambda client, uri, number: client.notify(
                "workspace/didChangeConfiguration", {"settings": {"nimfasele": {"accepted": ["می رود"]}}}
            ),
            "-32801",
        ),
    ],
    ids=["cancel", "edit", "close", "reopen", "settings"],
)
def test_edits_for_an_older_text_or_older_settings_are_never_sent(start, interrupt, code):
    client = start(capabilities=PULLS)
    uri = client.open(BOOK)
    number = begin(client, uri, "formatting")
    interrupt(client, uri, number)
    with pytest.raises(ResponseError, match=code):
        client.result(number)
    assert client.fix_all(client.open("درخت ها", "untitled:alive")) == "درخت\u200cها"


def test_a_request_that_arrives_together_with_a_later_change_is_not_answered_for_the_newer_text(start):
    client = start(capabilities=PULLS)
    uri = client.open(BOOK)
    client.own(uri, "status")
    server = psutil.Process(client.process.pid)
    server.suspend()
    number = client.ask("textDocument/formatting", {"textDocument": {"uri": uri}, "options": OPTIONS})
    client.edit(uri, 0, 0, "و ")
    server.resume()
    with pytest.raises(ResponseError, match="-32801"):
        client.result(number)


def test_diagnostics_that_were_overtaken_are_not_pushed(start):
    client = start()
    uri = client.open(BOOK)
    client.own(uri, "status")
    client.edit(uri, 0, len(BOOK), "درخت ها")
    assert [each["code"] for each in client.notification("textDocument/publishDiagnostics")["diagnostics"]] == [
        "plural"
    ]


def test_saving_goes_before_diagnostics_and_those_before_phrases(start):
    client = start(capabilities=PULLS)
    uri = client.open(BOOK[:60_000])
    asked = [begin(client, uri, feature) for feature in ("semanticTokens/full", "diagnostic", "formatting")]
    assert [client.wait_for(lambda message: "result" in message)["id"] for _ in asked] == asked[::-1]


def test_open_documents_share_a_few_threads(start):
    client = start()
    for number in range(60):
        assert client.diagnostics(client.open("او می رود", f"untitled:{number}"))
        if not number:
            threads = psutil.Process(client.process.pid).num_threads()
    assert psutil.Process(client.process.pid).num_threads() < threads + 10


def test_urgent_work_overtakes_work_that_has_begun():
    async def race():
        workers, is_queued, order = Workers(), Event(), []

        def steps(priority):
            is_queued.wait()
            for _ in range(2):
                order.append(priority.name)
                yield

        tasks = [asyncio.create_task(workers.run(each, "book", steps(each))) for each in reversed(Priority)]
        await asyncio.sleep(0)
        is_queued.set()
        await asyncio.wait(tasks)
        return order

    # The first step may have gone to any of them, before the others came.
    order = asyncio.run(race())[1:]
    assert order == sorted(order, key=["EDITS", "FINDINGS", "PHRASES_ON_SCREEN", "FAR_LINES", "ALL_PHRASES"].index)


def test_cancelled_work_stops():
    steps = count()

    def endless():
        while True:
            next(steps)
            yield

    def steps_so_far():
        yield
        return next(steps)

    async def cancel():
        workers = Workers()
        task = asyncio.create_task(workers.run(Priority.FINDINGS, "book", endless()))
        while not await workers.run(Priority.FINDINGS, "book", steps_so_far()):
            pass
        task.cancel()
        await asyncio.wait([task])
        return [await workers.run(Priority.FINDINGS, "book", steps_so_far()) for _ in range(2)]

    first, second = asyncio.run(cancel())
    assert second == first + 1


def test_a_fix_all_of_thousands_of_changes_is_followed_and_so_is_its_undo(start):
    client = start(capabilities=PULLS)
    uri = client.open(BOOK)
    edits = client.about(uri, "formatting", options=OPTIONS)[::-1]
    for gap, left in (("\u200c", 0), (" ", len(edits))):
        changes = [{"range": edit["range"], "text": gap} for edit in edits]
        client.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2}, "contentChanges": changes})
        assert len(client.about(uri, "diagnostic")["items"]) == left
        assert client.about(uri, "formatting", options=OPTIONS) == []
    assert len(edits) == 5_000
