"""What a command writes is told, reaches the disk, and can be taken back."""

import pytest

from lsp_client import plain

TEXT = "درخت ها سبز است."
COMMANDS = [("acceptSpelling", "درخت ها"), ("acceptEverywhere", "درخت ها"), ("turnRuleOff", "plural")]


@pytest.fixture
def opened(start, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    client = start(root=tmp_path, capabilities={"workspace": {"applyEdit": True}, "textDocument": {"diagnostic": {}}})
    return client, client.open(TEXT, (tmp_path / "a.txt").as_uri())


def run(client, command, *arguments):
    return client.request("workspace/executeCommand", {"command": f"nimfasele.{command}", "arguments": arguments})


def shown(client, uri):
    return client.about(uri, "diagnostic")["items"]


@pytest.mark.parametrize(("command", "argument"), COMMANDS)
def test_a_new_file_is_named_and_goes_again(opened, tmp_path, command, argument):
    client, uri = opened
    done = run(client, command, uri, argument)
    (file,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert file.name in plain(done["message"])
    assert shown(client, uri) == []
    client.request("workspace/executeCommand", done["undo"])
    assert (len(shown(client, uri)), file.exists()) == (1, False)


def test_taking_back_keeps_what_was_written_since(opened, tmp_path):
    (client, uri), file = opened, tmp_path / "nimfasele.toml"
    file.write_text('[rules]\nplural = "error"\n')
    undos = [run(client, "turnRuleOff", uri, "plural"), run(client, "acceptSpelling", uri, "الف")]
    run(client, "acceptSpelling", uri, "ب")
    for done in undos:
        client.request("workspace/executeCommand", done["undo"])
    assert file.read_text("utf-8").split() == ["accepted", "=", '["ب"]', "[rules]", "plural", "=", '"error"']


def test_an_ignored_finding_comes_back(opened):
    client, uri = opened
    done = run(client, "ignoreHere", uri, shown(client, uri)[0]["range"], "plural")
    client.edit(uri, 0, 0, "این ")
    assert shown(client, uri) == []
    client.request("workspace/executeCommand", done["undo"])
    assert len(shown(client, uri)) == 1


def test_choices_reach_the_disk_while_the_settings_are_open_and_saved(opened, tmp_path):
    (client, uri), file = opened, tmp_path / "nimfasele.toml"
    file.write_text("# saved\n")
    client.open("# saved\n", file.as_uri(), "toml")
    for words in ("درخت ها", "الف"):
        run(client, "acceptSpelling", uri, words)
    assert file.read_text("utf-8") == '# saved\naccepted = ["درخت ها", "الف"]\n'
    assert shown(client, uri) == []


def test_a_persian_mistake_shows_its_key_at_the_left(start, tmp_path):
    (tmp_path / "nimfasele.toml").write_text("stile = 1")
    client = start(locale="fa")
    client.open(TEXT, (tmp_path / "a.txt").as_uri())
    assert client.notification("window/showMessage")["message"].startswith("Nimfasele: stile: ")
    assert client.diagnostics((tmp_path / "nimfasele.toml").as_uri())[0]["message"].startswith("stile: ")
