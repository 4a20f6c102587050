"""The writer stays in charge: which fixes are made, where, and which are not made again."""

import pytest

from lsp_client import LITERALS, plain

TEXT = "او می رود.\nاو می رود.\nدرخت ها سبز است.\n"
MENDED = TEXT.replace("می ", "می\u200c").replace(" ها", "\u200cها")
MIXED = "آن\u200cها آمدند. آن\u200cها رفتند. آن\u200cها ماندند.\nآنها خفتند. آنها خواندند.\n"
INVOKED, AUTOMATIC = 1, 2
OPTIONS = {"tabSize": 4, "insertSpaces": True}


@pytest.fixture(params=["inline", "resolved"])
def editor(request, start):
    resolves = {"resolveSupport": {"properties": ["edit"]}} if request.param == "resolved" else {}
    return start(capabilities={"textDocument": {"codeAction": LITERALS | resolves}})


def offered(client, uri, does, words, end=None):
    start = client.texts[uri].rindex(words)
    return [action for action in client.actions(uri, start, end or start) if action["data"]["does"] == does]


def save(client, uri):
    client.apply(uri, client.about(uri, "formatting", options=OPTIONS))
    return client.texts[uri]


@pytest.mark.parametrize("undo", ["each gap", "whole text"])
def test_a_fix_that_was_undone_is_not_made_at_the_next_save(client, uri, undo):
    client.open(TEXT, uri)
    assert save(client, uri) == MENDED
    if undo == "whole text":
        client.change(uri, None, TEXT)
        client.texts[uri] = TEXT
    while (gap := client.texts[uri].find("\u200c")) >= 0:
        client.edit(uri, gap, gap + 1, " ")
    client.edit(uri, 0, 0, "سنگ ها سخت است.\n")
    assert save(client, uri) == "سنگ\u200cها سخت است.\n" + TEXT
    assert len(client.diagnostics(uri)) == 3
    hover = client.about(uri, "hover", position={"line": 3, "character": 0})
    assert "You undid this" in hover["contents"]["value"]
    client.open(TEXT, uri)
    assert save(client, uri) == MENDED


def test_a_quick_fix_that_was_retyped_stays_until_the_writer_asks_again(editor):
    uri = editor.open(TEXT)
    editor.choose(*offered(editor, uri, "fix", "درخت"))
    at = TEXT.index("درخت")
    editor.edit(uri, at, at + len("درخت ها"), "")
    for offset, key in enumerate("درخت ها", at):
        editor.edit(uri, offset, offset, key)
    assert save(editor, uri) == TEXT.replace("می ", "می\u200c")
    editor.choose(*offered(editor, uri, "fixAll", "درخت"))
    assert editor.texts[uri] == MENDED


def fix_all_as(client, uri, trigger):
    context = {"diagnostics": [], "only": ["source.fixAll"], "triggerKind": trigger}
    found = client.about(uri, "codeAction", range=client.span("", 0, 0), context=context)
    return client.applied(uri, found[0]["edit"]["changes"][uri] if found else [])


def test_asking_by_hand_makes_a_fix_that_was_undone(client, uri):
    client.open(TEXT, uri)
    client.edit(uri, 0, len(save(client, uri)), TEXT)
    assert (fix_all_as(client, uri, AUTOMATIC), fix_all_as(client, uri, INVOKED)) == (TEXT, MENDED)
    edits = client.about(uri, "rangeFormatting", range=client.span(TEXT, 0, len(TEXT)), options=OPTIONS)
    assert client.applied(uri, edits) == MENDED


@pytest.mark.parametrize("how", ["paste", "delete and paste", "type"])
@pytest.mark.parametrize(("old", "new"), [("کتاب ها", "اسب ها"), ("او می رود.", "او می رسد.")])
def test_other_words_are_not_taken_for_an_undone_fix(client, uri, old, new, how):
    client.open(old, uri)
    client.edit(uri, 0, len(save(client, uri)), new if how == "paste" else "")
    for piece in {"paste": "", "delete and paste": [new], "type": new}[how]:
        client.edit(uri, len(client.texts[uri]), len(client.texts[uri]), piece)
    assert save(client, uri) == "\u200c".join(new.rsplit(" ", 1))


@pytest.mark.parametrize("deletes_first", [False, True])
def test_a_pasted_revision_is_mended_whole(client, uri, deletes_first):
    client.open(TEXT, uri)
    save(client, uri)
    if deletes_first:
        client.edit(uri, 0, len(MENDED), "")
    client.edit(uri, 0, len(client.texts[uri]), TEXT.replace("سبز", "بلند"))
    assert save(client, uri) == MENDED.replace("سبز", "بلند")


def test_a_save_leaves_the_unfinished_phrase_at_the_cursor(client, uri):
    def type_in(keys):
        for key in keys:
            client.edit(uri, len(client.texts[uri]), len(client.texts[uri]), key)

    client.open("", uri)
    type_in("او می گوید من در زندگی ام")
    assert save(client, uri) == save(client, uri) == "او می\u200cگوید من در زندگی ام"
    assert fix_all_as(client, uri, INVOKED).endswith("زندگی\u200cام")
    type_in(".")
    assert save(client, uri).endswith("زندگی\u200cام.")


def test_source_code_is_mended_only_in_a_selection(editor):
    text = "# او می رود. درخت ها سبز است.\nx = 1\n"
    uri = editor.open(text, "untitled:a.py", "python")
    assert {each["severity"] for each in editor.diagnostics(uri)} == {4}
    assert save(editor, uri) == fix_all_as(editor, uri, INVOKED) == text
    editor.choose(*offered(editor, uri, "fixSelection", "او", len(text)))
    assert editor.texts[uri] == text.replace("می ", "می\u200c").replace(" ها", "\u200cها")


def test_a_fix_that_was_only_offered_is_still_made_after_its_words_are_retyped(editor):
    uri = editor.open(TEXT)
    assert offered(editor, uri, "fix", "درخت")
    at = TEXT.index("ها")
    editor.edit(uri, at, at + 2, "")
    editor.edit(uri, at, at, "ها")
    assert save(editor, uri) == MENDED


def test_a_menu_that_opens_during_a_save_does_not_hide_the_undo(editor):
    uri = editor.open(TEXT)
    edits = editor.about(uri, "formatting", options=OPTIONS)
    assert offered(editor, uri, "fix", "درخت")
    editor.apply(uri, edits)
    editor.edit(uri, 0, len(MENDED), TEXT)
    assert save(editor, uri) == TEXT


def test_ignore_here_hides_one_place_and_follows_it(start):
    client = start()
    uri = client.open(TEXT)
    assert len(client.diagnostics(uri)) == 3
    client.choose(*offered(client, uri, "ignore", "می رود"))
    assert [each["range"]["start"]["line"] for each in client.diagnostics(uri)] == [0, 2]
    client.edit(uri, 0, 0, "سلام\n")
    client.notify("workspace/didChangeConfiguration", {"settings": {"nimfasele": {"rules": {"plural": "off"}}}})
    assert save(client, uri) == "سلام\n" + TEXT.replace("می ", "می\u200c", 1)


def test_fix_all_for_a_selection(editor):
    uri = editor.open(TEXT)
    editor.choose(*offered(editor, uri, "fixSelection", "او می", len(TEXT)))
    assert editor.texts[uri] == MENDED.replace("\u200c", " ", 1)


def test_a_selection_in_an_older_text_fixes_nothing(start):
    client = start(
        capabilities={"textDocument": {"codeAction": LITERALS | {"resolveSupport": {"properties": ["edit"]}}}}
    )
    uri = client.open(TEXT)
    (action,) = offered(client, uri, "fixSelection", "او می", len(TEXT))
    client.edit(uri, 0, 0, TEXT)
    client.choose(action)
    assert client.texts[uri] == TEXT * 2


def test_clean_up_runs_only_when_asked_for_by_name(editor):
    text = "علي می رود, ولی نه امروز."
    uri = editor.open(text)
    for only in (["source.fixAll"], ["source.fixAll.nimfasele"]):
        (action,) = editor.actions(uri, only=only)
        assert editor.applied(uri, action["edit"]["changes"][uri]) == text.replace("می ", "می\u200c")
    (action,) = editor.actions(uri, only=["source.cleanUp.nimfasele"])
    assert editor.applied(uri, action["edit"]["changes"][uri]) == "علی می\u200cرود، ولی نه امروز."
    for _ in range(2):  # it is chosen, so it runs again after an undo
        editor.edit(uri, 0, len(editor.texts[uri]), text)
        editor.choose(*offered(editor, uri, "cleanUp", "علي"))
        assert editor.texts[uri] == "علی می\u200cرود، ولی نه امروز."


def test_a_rarer_spelling_can_be_changed_here_or_everywhere(client, uri):
    client.open(MIXED, uri)
    (here,), (everywhere,) = (offered(client, uri, does, "آنها") for does in ("fix", "changeAll"))
    assert client.applied(uri, here["edit"]["changes"][uri]).count("آنها") == 1
    assert client.applied(uri, everywhere["edit"]["changes"][uri]) == MIXED.replace("آنها", "آن\u200cها")


def test_a_rarer_spelling_points_at_the_usual_one(client, uri):
    client.open(MIXED, uri)
    found = client.own(uri, "finding", index=0)
    related = [each["location"]["range"] for each in found["diagnostic"]["relatedInformation"]]
    assert [client.covered(uri, where) for where in related] == ["آن\u200cها"] * 3
    assert "other spelling include: 1." in found["explanation"]


def test_the_summary_changes_all_to_either_spelling(client, uri):
    client.open(MIXED, uri)
    (row,) = client.own(uri, "summary")["spellings"]
    assert (plain(row["title"]), client.covered(uri, row["range"])) == ("«آن·ها» 3, «آنها» 2", "آنها")
    assert client.own(uri, "finding", index=row["index"])["diagnostic"]["range"] == row["range"]
    client.choose(row["actions"][1])
    assert client.texts[uri] == MIXED.replace("\u200c", "")


def test_a_preferred_spelling_is_written_to_the_project_and_then_mended_by_fix_all(start, tmp_path):
    client = start(root=tmp_path)
    uri = client.open(MIXED)
    assert client.fix_all(uri) == MIXED
    client.choose(*offered(client, uri, "prefer", "آنها"))
    assert (tmp_path / "nimfasele.toml").read_text("utf-8") == 'preferred = ["آن\u200cها"]\n'
    assert client.fix_all(uri) == MIXED.replace("آنها", "آن\u200cها")


def test_the_quick_fix_of_a_linked_heading_mends_its_links_too(client, uri):
    text = "[ببین](#درخت-ها)\n\n# درخت ها\n"
    client.open(text, uri, "markdown")
    assert client.fix_all(uri) == text
    client.choose(*offered(client, uri, "fix", "درخت"))
    assert client.texts[uri].replace("\u200c", "") == "[ببین](#درختها)\n\n# درختها\n"


def test_one_slip_gets_one_quick_fix(client, uri):
    client.open("نان ،پنیر", uri)
    client.choose(*offered(client, uri, "fix", "،"))
    assert client.texts[uri] == "نان، پنیر"
