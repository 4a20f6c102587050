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
    assert "unknown key stile" in client.notification("window/showMessage")["message"]
    assert client.fix_all(uri) == TEXT
    (tmp_path / "nimfasele.toml").write_text("language = 'fa'")
    assert client.fix_all(uri) != TEXT
    assert client.actions(uri, 4, 4)[0]["title"] == "بنویس «درخت·ها»"


def test_wrong_editor_settings_also_stop_fix_all(start):
    client = start(options={"style": "loose"})
    assert client.fix_all(client.open(TEXT)) == TEXT
    assert "editor settings: style" in client.notification("window/showMessage")["message"]


def test_dismissals_are_written_to_the_project_file(start, tmp_path):
    def choose(title, at):
        (action,) = [action for action in client.actions(uri, at, at) if action["title"].startswith(title)]
        client.request("workspace/executeCommand", action["command"])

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
