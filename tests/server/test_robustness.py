import subprocess
import sys

import psutil
import pytest

from lsp_client import SCRIPTS, ResponseError
from nimfasele.formats import MOST_CHARACTERS

OPTIONS = {"tabSize": 4, "insertSpaces": True}
ORIGIN = {"line": 0, "character": 0}


def assert_alive(client):
    assert client.fix_all(client.open("او می رود", "untitled:alive")) == "او می\u200cرود"


def test_fix_all_equals_the_command_line(client, uri):
    text = "\ufeff# کتاب ها\r\n\r\n😀 او **درخت** ها را ، نمیبیند `می رود`\r\n"
    fixed = subprocess.run(
        [SCRIPTS / "nimfasele", "fix", "--as=markdown", "-"], input=text.encode(), capture_output=True
    )
    assert client.fix_all(client.open(text, uri, "markdown")) == fixed.stdout.decode() != text


def test_positions_out_of_range_are_clamped(client, uri):
    client.open("او\r\nسلام", uri)
    for line, new in ((0, " می رود"), (99, " درخت ها")):
        place = {"line": line, "character": 999}
        client.change(uri, {"start": place, "end": place}, new)
    client.texts[uri] = "او می رود\r\nسلام درخت ها"
    assert [client.covered(uri, d["range"]) for d in client.diagnostics(uri)] == ["می رود", "درخت ها"]
    assert client.about(uri, "hover", position=place) is None
    assert client.about(uri, "semanticTokens/range", range={"start": place, "end": place}) == {"data": []}


def test_lone_surrogates_are_kept(client):
    uri = client.open("\ud83d او می رود \udc00", "untitled:\ud800")
    assert len(client.diagnostics(uri)) == 1
    assert client.fix_all(uri) == "\ud83d او می\u200cرود \udc00"


def test_malformed_messages_get_errors(start):
    client = start()
    for body, code in ((b"{not json", -32700), (b"\xff", -32700), (b"[]", -32600), (b'{"id": 5}', -32600)):
        client.send_bytes(body)
        assert client.wait_for(lambda message: "error" in message)["error"]["code"] == code
    for method, params, code in (
        ("textDocument/hover", {"position": -1}, "-32602"),
        ("no/such", {}, "-32601"),
    ):
        with pytest.raises(ResponseError, match=code):
            client.request(method, params)
    client.notify("textDocument/didOpen", {"textDocument": 3})
    client.notify("$/cancelRequest", {"id": 999})
    assert client.about("untitled:never-opened", "semanticTokens/full") == {"data": []}
    assert_alive(client)


def test_a_document_past_the_limit_is_refused_until_it_shrinks(start):
    client = start()
    uri = client.open("a" * (MOST_CHARACTERS + 1))
    assert "10,000,000 characters" in client.diagnostics(uri)[0]["message"]
    client.change(uri, None, "او می رود")
    assert client.diagnostics(uri)[0]["code"] == "verb-prefix"


@pytest.mark.parametrize(("shuts_down", "status"), [(True, 0), (False, 1)])
def test_exit_status(start, shuts_down, status):
    client = start()
    client.open("او می رود.\n" * 40_000)
    if shuts_down:
        client.request("shutdown", None)
        with pytest.raises(ResponseError, match="-32600"):
            client.about("untitled:one", "semanticTokens/full")
    client.notify("exit", None)
    assert client.process.wait(60) == status


def test_nothing_is_served_before_initialize(start):
    client = start(capabilities=False)
    uri = client.open("او می رود")
    with pytest.raises(ResponseError, match="-32002"):
        client.about(uri, "semanticTokens/full")
    client.request("initialize", {"processId": None, "capabilities": {}})
    assert client.about(uri, "formatting", options=OPTIONS) == client.unread == []


def test_the_server_ends_with_its_editor(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = start(processId=editor.pid)
        assert_alive(client)
        editor.kill()
        assert client.process.wait(60) == 1


@pytest.mark.parametrize("where", [None, {"start": ORIGIN, "end": {"line": 2**32 - 1, "character": 2**32 - 1}}])
def test_a_change_in_a_form_that_editors_send_is_taken(client, uri, where):
    client.open("او می رود", uri)
    change = {"range": where, "rangeLength": None, "text": "درخت ها سبز است"}
    client.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": None}, "contentChanges": [change]})
    client.texts[uri] = change["text"]
    assert client.fix_all(uri) == "درخت\u200cها سبز است"


@pytest.mark.parametrize("change", [b'{"text": null}', b'{"range": {"start": 0}, "text": ""}', b'{"text": "\xff"}'])
def test_after_an_unreadable_change_nothing_is_edited_until_the_text_is_known_again(start, change):
    client = start()
    uri = client.open("او می رود")
    params = b'{"textDocument": {"uri": "%b", "version": 1}, "contentChanges": [%b]}' % (uri.encode(), change)
    client.send_bytes(b'{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": %b}' % params)
    client.edit(uri, 0, 0, "و ")
    assert "open it again" in client.diagnostics(uri)[0]["message"]
    assert client.about(uri, "formatting", options=OPTIONS) == client.actions(uri, 6, 6) == []
    client.change(uri, None, client.texts[uri])
    assert client.fix_all(uri) == "و او می\u200cرود"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the process's memory map")
def test_the_server_spends_no_memory_on_openssl(client):
    assert_alive(client)
    mapped = " ".join(each.path for each in psutil.Process(client.process.pid).memory_maps())
    assert "onnxruntime" in mapped and "/_ssl." not in mapped
