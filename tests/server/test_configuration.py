import pytest

from lsp_client import plain

TEXT = "او درخت ها را می بیند."


def levels(client, uri):
    return {diagnostic["code"]: diagnostic["severity"] for diagnostic in client.diagnostics(uri)}


def change_file(client, file, content):
    file.write_text(content, "utf-8")
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": file.as_uri(), "type": 2}]})


def test_the_file_wins_over_the_editor_and_both_apply_live(start, tmp_path):
    client = start(options={"rules": {"plural": "hint"}})
    uri = client.open(TEXT, (tmp_path / "نامه ها/a.txt").as_uri())
    assert levels(client, uri) == {"plural": 4, "verb-prefix": 2}
    client.notify("workspace/didChangeConfiguration", {"settings": {"nimfasele": {"rules": {"plural": "off"}}}})
    assert levels(client, uri) == {"verb-prefix": 2}
    change_file(client, tmp_path / "nimfasele.toml", "rules.plural = 'error'")
    assert levels(client, uri) == {"plural": 1, "verb-prefix": 2}
    change_file(client, tmp_path / "nimfasele.toml", "exclude = ['*.txt']")
    assert levels(client, uri) == {}


def test_fix_all_waits_for_the_editors_answer_about_settings(start):
    client = start(capabilities={"workspace": {"configuration": True}}, configuration={"accepted": ["درخت ها"]})
    assert client.fix_all(client.open(TEXT)) == "او درخت ها را می\u200cبیند."


def test_a_mistake_is_named_checking_goes_on_and_fix_all_waits(start, tmp_path):
    (tmp_path / "nimfasele.toml").write_text("stile = 'strict'")
    client = start()
    uri = client.open(TEXT, (tmp_path / "a.txt").as_uri())
    assert len(client.diagnostics(uri)) == 2
    assert "stile is an unknown key" in client.notification("window/showMessage")["message"]
    assert client.fix_all(uri) == TEXT
    (tmp_path / "nimfasele.toml").write_text("language = 'fa'")
    assert client.fix_all(uri) != TEXT
    assert plain(client.actions(uri, 4, 4)[0]["title"]) == "بنویسید «درخت·ها»"


@pytest.mark.parametrize("wrong", [{"style": "loose"}, {"exclude": ["!"]}, {"fix_on_type": "yes"}])
def test_wrong_editor_settings_are_named_and_stop_only_fix_all(start, tmp_path, wrong):
    client = start(options=wrong)
    uri = client.open(TEXT, (tmp_path / "a.txt").as_uri())
    assert len(client.diagnostics(uri)) == 2
    assert client.fix_all(uri) == TEXT
    message = client.notification("window/showMessage")["message"]
    assert message.startswith(f"Nimfasele: {next(iter(wrong))}")
    assert "editor settings" in message


@pytest.mark.parametrize("empty", [None, {}])
def test_an_empty_answer_drops_removed_settings_and_keeps_the_other_options(start, empty):
    options = {"rules": {"plural": "off"}, "accepted": ["می بیند"]}
    client = start(capabilities={"workspace": {"configuration": True}}, options=options, configuration=empty)
    uri = client.open(TEXT)
    assert levels(client, uri) == {}
    for client.configuration, shown in (({"rules": {"plural": "off"}}, {"verb-prefix": 2}), (empty, {"plural": 2})):
        client.notify("workspace/didChangeConfiguration", {"settings": None})
        assert levels(client, uri) == shown


def test_a_notebook_cell_takes_the_settings_nearest_to_its_notebook(start, tmp_path):
    (tmp_path / "درس").mkdir()
    (tmp_path / "درس/nimfasele.toml").write_text("rules.plural = 'off'")
    client = start(root=tmp_path)
    cell = (tmp_path / "درس/a.ipynb").as_uri().replace("file://", "vscode-notebook-cell:") + "#W1sZmlsZQ"
    assert client.fix_all(client.open(TEXT, cell, "markdown")) == TEXT.replace("می ", "می\u200c")


def test_a_mistake_gets_a_squiggle_on_its_key_each_time_it_is_made(start, tmp_path):
    file, wrong = tmp_path / "nimfasele.toml", "# plural\naccepted = ['plural']\n[rules]\n  plural = 'loud'"
    file.write_text(wrong)
    client = start()
    client.open(TEXT, (tmp_path / "a.txt").as_uri())
    for mend in (lambda: change_file(client, file, ""), file.unlink):
        (squiggle,) = client.diagnostics(file.as_uri())
        assert squiggle["range"] == client.span(wrong, wrong.rindex("plural"), wrong.rindex(" ="))
        assert squiggle["message"].startswith("rules.plural")
        assert client.notification("window/showMessage")["message"].startswith("Nimfasele: rules.plural")
        mend()
        client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        assert client.diagnostics(file.as_uri()) == []
        change_file(client, file, wrong)


@pytest.mark.parametrize("pulls", [False, True])
def test_an_open_settings_file_is_checked_as_it_is_typed_with_no_popup(start, tmp_path, pulls):
    def covered():
        shown = client.about(uri, "diagnostic")["items"] if pulls else client.diagnostics(uri)
        return [client.covered(uri, each["range"]) for each in shown]

    client = start(capabilities={"textDocument": {"diagnostic": {}}} if pulls else None)
    uri = client.open("version = 1\nstile = 'strict'", (tmp_path / "nimfasele.toml").as_uri(), "toml")
    assert covered() == ["stile"]
    client.edit(uri, 14, 15, "y")
    assert covered() == []
    client.edit(uri, 18, 19, "")
    assert covered() == ["style  'strict'"]
    assert "showMessage" not in str(client.unread)


@pytest.mark.parametrize("applies_edits", [True, False])
def test_an_open_settings_file_is_never_written_behind_the_editor(start, tmp_path, applies_edits):
    file = tmp_path / "nimfasele.toml"
    file.write_text("# saved\n")
    client = start(capabilities={"workspace": {"applyEdit": applies_edits}})
    settings = client.open("# not saved\n", file.as_uri(), "toml")
    uri = client.open(TEXT, (tmp_path / "a.txt").as_uri())
    client.request("workspace/executeCommand", {"command": "nimfasele.acceptSpelling", "arguments": [uri, "درخت ها"]})
    assert file.read_text() == "# saved\n"
    if applies_edits:
        assert client.texts[settings] == '# not saved\naccepted = ["درخت ها"]\n'
        assert client.fix_all(uri) == TEXT.replace("می ", "می\u200c")
    else:
        assert "Close that file" in client.notification("window/showMessage")["message"]


def test_dismissals_are_written_to_the_project_file(start, tmp_path):
    def choose(title, at):
        (action,) = [action for action in client.actions(uri, at, at) if action["title"].startswith(title)]
        client.choose(action)

    client = start(root=tmp_path)
    uri = client.open("او **درخت** ها را می بیند.", (tmp_path / "docs/a.md").as_uri(), "markdown")
    assert len(client.diagnostics(uri)) == 2
    choose("Accept this spelling", 6)
    assert levels(client, uri) == {"verb-prefix": 2}
    choose("Turn this rule off", 20)
    assert levels(client, uri) == {}
    assert (tmp_path / "nimfasele.toml").read_text(
        "utf-8"
    ) == 'accepted = ["درخت ها"]\n\n[rules]\nverb-prefix = "off"\n'


def test_a_client_that_pulls_is_asked_to_pull_again(start, tmp_path):
    workspace = {"diagnostics": {"refreshSupport": True}, "didChangeWatchedFiles": {"dynamicRegistration": True}}
    client = start(capabilities={"textDocument": {"diagnostic": {}}, "workspace": workspace})
    assert "nimfasele.toml" in str(client.notification("client/registerCapability"))
    uri = client.open(TEXT, (tmp_path / "a.txt").as_uri())
    change_file(client, tmp_path / "nimfasele.toml", "rules.plural = 'off'")
    client.notification("workspace/diagnostic/refresh")
    assert [item["code"] for item in client.about(uri, "diagnostic")["items"]] == ["verb-prefix"]
