"""A key that changes how the rest of a file reads is answered for the near lines first."""

import pytest

LINES = 500
PAGE = "<p>a</p><p>b</p>\n<a href=>\n" + "<p>او می رود.</p>\n" * LINES
AT = PAGE.index("=") + 1


def test_far_lines_follow_after_a_pause(start):
    client = start()
    uri = client.open(PAGE, language="html")
    assert len(client.diagnostics(uri)) == LINES
    client.edit(uri, AT, AT, '"')
    assert 0 < len(client.diagnostics(uri)) < LINES
    assert client.diagnostics(uri) == []
    client.edit(uri, AT + 1, AT + 1, '"')
    assert 0 < len(client.diagnostics(uri)) < LINES
    assert len(client.diagnostics(uri)) == LINES


def test_a_fix_never_goes_by_how_far_lines_used_to_read(start):
    client = start()
    uri = client.open(PAGE, language="html")
    client.diagnostics(uri)
    client.edit(uri, AT, AT, '"')
    assert client.diagnostics(uri)
    assert not client.about(uri, "formatting", options={"tabSize": 4, "insertSpaces": True})


@pytest.mark.parametrize("refreshes", [False, True])
def test_a_client_that_pulls_is_told_to_ask_again_or_waits(start, refreshes):
    capabilities = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": refreshes}}}
    client = start(capabilities=capabilities)
    uri = client.open(PAGE, language="html")
    client.about(uri, "diagnostic")
    client.edit(uri, AT, AT, '"')
    if refreshes:
        assert client.about(uri, "diagnostic")["items"]
        client.notification("workspace/diagnostic/refresh")
    assert client.about(uri, "diagnostic")["items"] == []


def test_a_book_gets_the_diagnostics_in_view_first_and_then_all(start):
    client, lines = start(), 12_000
    uri = client.open("".join(f"او {number} بار به خانه می رود.\n" for number in range(lines)))

    def shown():
        return [each["range"]["start"]["line"] for each in client.diagnostics(uri)]

    first = shown()
    assert first[0] == 0 and len(first) < 1_000
    view = {"start": {"line": 9_000, "character": 0}, "end": {"line": 9_040, "character": 0}}
    client.ask("textDocument/semanticTokens/range", {"textDocument": {"uri": uri}, "range": view})
    then = shown()
    assert 9_000 in then
    while len(then) < lines:
        then = shown()
    assert then == list(range(lines))


def test_a_preview_of_a_passage_does_not_wait_for_the_rest_of_a_book(start):
    client = start(capabilities={"textDocument": {"diagnostic": {}}})
    uri = client.open("".join(f"او {number} بار به خانه می رود.\n" for number in range(12_000)))
    view = {"start": {"line": 9_000, "character": 0}, "end": {"line": 9_003, "character": 0}}
    early, whole, late = (client.own(uri, "proofread", range=view, preview=each) for each in (True, False, True))
    assert [each.pop("index") for each in whole["findings"]] == [9_000, 9_001, 9_002]
    assert early == whole != late


def test_a_syntax_error_turns_far_warnings_into_hints_after_a_pause(start, tmp_path):
    client, entries = start(), 2_000
    text = "{\n" + '"a": "او می رود.",\n' * entries + '"b": 1}'
    uri = client.open(text, (tmp_path / "app_fa.arb").as_uri())

    def hints():
        shown = client.diagnostics(uri)
        assert len(shown) == entries
        return sum(each["severity"] == 4 for each in shown)

    assert hints() == 0
    client.edit(uri, 1, 1, '"')
    assert 0 < hints() < entries
    assert hints() == entries
    client.edit(uri, 1, 2, "")
    assert 0 < hints() < entries
    assert hints() == 0


def test_spellings_are_not_compared_while_a_quote_is_open(start):
    client = start()
    page = "<p>آنها رفتند.</p>\n<a href=>\n" + "<p>آن\u200cها آمدند.</p>\n" * LINES
    uri, at = client.open(page, language="html"), page.index("=") + 1
    mixed = client.diagnostics(uri)
    client.edit(uri, at, at, '"')
    assert [each["message"] for each in client.diagnostics(uri)] == [mixed[0]["message"]]
    assert client.diagnostics(uri) == []
