from pathlib import Path

import pytest

import nimfasele
from lsp_client import LITERALS, plain

TEXT = "😀 سلام\u2028او 😀 می رود.\r\nدرخت ها و کار\u200cها\rپایان"
MENDED = TEXT.replace("می ", "می\u200c").replace("درخت ", "درخت\u200c")
OPTIONS = {"tabSize": 4, "insertSpaces": True}
MODERN = {
    "textDocument": {
        "diagnostic": {"dynamicRegistration": False},
        "codeAction": {"resolveSupport": {"properties": ["edit"]}, **LITERALS},
    },
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}


def test_diagnostics_underline_whole_words_and_follow_edits(client, uri):
    client.open(TEXT, uri)
    shown = [(client.covered(uri, d["range"]), d["code"], d["severity"]) for d in client.diagnostics(uri)]
    assert shown == [("می رود", "verb-prefix", 2), ("درخت ها", "plural", 2), ("کار\u200cها", "invisible-zwnj", 4)]
    gap = TEXT.index(" رود")
    client.edit(uri, gap, gap + 1, "\u200c")
    assert [d["code"] for d in client.diagnostics(uri)] == ["plural", "invisible-zwnj"]
    client.edit(uri, 0, 0, "\n\n")
    assert [client.covered(uri, d["range"]) for d in client.diagnostics(uri)] == ["درخت ها", "کار\u200cها"]
    client.close(uri)
    assert client.diagnostics(uri) == []


def test_a_quick_fix_mends_one_finding_and_the_menu_offers_fix_all(client, uri):
    client.open(TEXT, uri)
    at = TEXT.index("رود")
    one, everything, _ = client.actions(uri, at, at, only=["quickfix"])
    assert (plain(one["title"]), everything["kind"]) == ("Write «می·رود»", "quickfix")
    assert client.applied(uri, one["edit"]["changes"][uri]) == TEXT.replace("می ", "می\u200c")
    assert client.applied(uri, everything["edit"]["changes"][uri]) == MENDED
    assert client.actions(uri, 0, 0, only=["quickfix"]) == client.actions(uri, at, at, only=["refactor"]) == []


def test_a_hint_has_a_quick_fix_of_its_own(client, uri):
    client.open("کار\u200cها", uri)
    action, _ = client.actions(uri)
    assert (client.applied(uri, action["edit"]["changes"][uri]), action["isPreferred"]) == ("کارها", False)


def test_fix_all_and_formatting_agree(client, uri):
    client.open(TEXT, uri)
    assert client.fix_all(uri) == client.applied(uri, client.about(uri, "formatting", options=OPTIONS)) == MENDED
    second_line = client.span(TEXT, TEXT.index("درخت"), len(TEXT))
    edits = client.about(uri, "rangeFormatting", range=second_line, options=OPTIONS)
    assert client.applied(uri, edits) == TEXT.replace("درخت ", "درخت\u200c")


def test_hover_explains_in_plain_text(client, uri):
    client.open(TEXT, uri)
    hover = client.about(uri, "hover", position=client.position(TEXT, TEXT.index("رود")))
    assert (client.covered(uri, hover["range"]), hover["contents"]["kind"]) == ("می رود", "plaintext")
    assert "tied to their verb" in hover["contents"]["value"]
    assert "with a half-space" in hover["contents"]["value"]
    assert plain(client.diagnostics(uri)[0]["message"]) not in plain(hover["contents"]["value"])
    assert client.about(uri, "hover", position=client.position(TEXT, 0)) is None


def test_an_ezafe_chain_is_a_hint_that_can_be_ignored_but_not_fixed(client, uri):
    chain = "بررسی علل کاهش میزان تولید محصولات کشاورزی کشور"
    client.open(f"{chain} ضروری است.", uri)
    (diagnostic,) = client.diagnostics(uri)
    assert (diagnostic["code"], diagnostic["severity"]) == ("ezafe-chain", 4)
    assert client.covered(uri, diagnostic["range"]) == chain
    context = {"only": ["quickfix"], "diagnostics": []}
    actions = client.about(uri, "codeAction", range=diagnostic["range"], context=context)
    assert {action["data"]["does"] for action in actions} - {"turnOff"} == {"ignore"}


def test_tokens_are_phrases_of_two_words_and_neighbours_alternate(client, uri):
    def decoded(tokens):
        line = start = 0
        for lines, columns, length, _, modifiers in zip(*[iter(tokens["data"])] * 5, strict=True):
            line, start = line + lines, columns if lines else start + columns
            ends = [{"line": line, "character": column} for column in (start, start + length)]
            yield client.covered(uri, {"start": ends[0], "end": ends[1]}), modifiers

    text = "😀\u2028کتاب های قدیمی را به مدیر مدرسه دادم.\nاو خانهٔ بزرگ را دید."
    client.open(text, uri)
    assert client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"] == ["nounPhrase"]
    everything = [("کتاب های قدیمی", 0), ("مدیر مدرسه", 1), ("خانهٔ بزرگ", 0)]
    assert list(decoded(client.about(uri, "semanticTokens/full"))) == everything
    last_line = client.span(text, text.index("او"), len(text))
    assert list(decoded(client.about(uri, "semanticTokens/range", range=last_line))) == everything[2:]


def test_a_phrase_may_span_a_wrapped_line_and_the_line_end_stays(client, uri):
    text = "> او کتاب های\r\n> قدیمی را می\r\n> خواند و درخت ها را دید."
    client.open(text, uri, "markdown")
    _, start, length, _, _, lines, second, rest, *_ = client.about(uri, "semanticTokens/full")["data"]
    parts = [
        {"start": {"line": n, "character": at}, "end": {"line": n, "character": at + size}}
        for n, at, size in ((0, start, length), (lines, second, rest))
    ]
    assert [client.covered(uri, part) for part in parts] == ["کتاب های", "قدیمی"]
    view = client.own(uri, "proofread")
    assert (view["wraps"], client.covered(uri, view["phrases"][0])) == ([0, 1], "کتاب های\r\n> قدیمی")
    assert client.fix_all(uri) == text.replace(" ها", "\u200cها")


def test_a_client_that_pulls_gets_no_push(start):
    client = start(capabilities=MODERN)
    uri = client.open(TEXT)
    assert len(client.about(uri, "diagnostic")["items"]) == 3
    assert client.unread == []


def test_edits_carry_their_version_and_resolve_against_the_newest_text(start):
    client = start(capabilities=MODERN)
    uri = client.open(TEXT)
    at = TEXT.index("رود")
    one, everything, _ = client.actions(uri, at, at)
    assert one["edit"]["documentChanges"][0]["textDocument"] == {"uri": uri, "version": 1}
    assert (everything["kind"], "edit" in everything) == ("source.fixAll.nimfasele", False)
    client.edit(uri, 0, 0, "نو ")
    (change,) = client.request("codeAction/resolve", everything)["edit"]["documentChanges"]
    assert (change["textDocument"]["version"], client.applied(uri, change["edits"])) == (2, "نو " + MENDED)


NOT_PROSE = [("a.csv", ""), ("a.toml", ""), ("Makefile", ""), ("deploy", "#!/bin/sh\n")]


@pytest.mark.parametrize(("name", "head"), NOT_PROSE)
def test_what_an_editor_calls_plain_text_is_fixed_in_bulk_only_if_it_is_prose(client, name, head):
    uri = client.open(head + "او می رود", f"file:///nowhere/{name}", "plaintext")
    assert len(client.diagnostics(uri)) == 1
    assert client.about(uri, "formatting", options=OPTIONS) == client.actions(uri, only=["source"]) == []
    assert "prose cannot be told from code" in client.notification("window/showMessage")["message"]
    at = len(client.texts[uri])
    assert [action["data"]["does"] for action in client.actions(uri, at, at) if "edit" in action] == ["fix"]


def test_an_editor_that_opens_every_file_hears_nothing_of_those_that_are_not_prose(start):
    client = start(options={"prose_only": True})
    uri = client.open("او می رود", "file:///nowhere/a.csv")
    assert client.diagnostics(uri) == client.about(uri, "formatting", options=OPTIONS) == client.unread == []
    assert len(client.diagnostics(client.open("او می رود", "untitled:Untitled-1.2"))) == 1


def test_a_client_that_takes_no_action_literals_gets_commands(start):
    client = start(capabilities={"textDocument": {"codeAction": {}}, "workspace": {"applyEdit": True}})
    uri = client.open(TEXT)
    one, everything, _ = client.actions(uri, TEXT.index("رود"), TEXT.index("رود"))
    assert set(one) == set(everything) == {"title", "command", "arguments"}
    client.choose(one)
    client.choose(everything)  # of an older text
    assert client.texts[uri] == TEXT.replace("می ", "می\u200c")
    client.choose(*client.actions(uri))
    assert client.texts[uri] == MENDED


def test_messages_are_isolated_but_not_edits(start):
    client = start(options={"language": "fa"})
    uri = client.open("آن\u200fها رفتند .")
    end = len(client.texts[uri])
    action = client.actions(uri, end, end)[0]
    assert action["title"] == "\u2067بنویسید «\u2067رفتند.\u2069»\u2069"
    assert action["edit"]["changes"][uri][0]["newText"] == ""
    assert "آن\u2066<U+200F>\u2069ها" in client.diagnostics(uri)[0]["message"]
    hover = client.about(uri, "hover", position=client.position(client.texts[uri], end))["contents"]["value"]
    assert all(line.startswith("\u2067") and line.endswith("\u2069") for line in hover.split("\n"))


@pytest.mark.parametrize("params", [{"clientInfo": {"name": "helix"}}, {"options": {"direction_isolates": False}}])
def test_a_terminal_gets_no_isolates(start, params):
    client = start(**params)
    assert client.actions(client.open("می رود"))[0]["title"] == "Write «می·رود»"


def test_a_hover_on_a_phrase_shows_its_ezafes(client, uri):
    client.open("من کتاب قدیمی پدرم را خواندم.", uri)
    hover = client.about(uri, "hover", position={"line": 0, "character": 5})
    assert "کتابِ قدیمیِ پدرم" in hover["contents"]["value"]
    assert client.covered(uri, hover["range"]) == "کتاب قدیمی پدرم"


def test_only_sure_phrases_are_highlighted_unless_the_bar_is_lowered(start):
    text = (Path(__file__).parents[1] / "engine/texts/classical.txt").read_text("utf-8")
    long = [phrase for phrase in nimfasele.noun_phrases(text) if phrase.words > 1]
    counts = []
    for client in (start(), start(options={"phrase_confidence": 0})):
        counts.append(len(client.about(client.open(text), "semanticTokens/full")["data"]) // 5)
    assert counts == [sum(phrase.probability >= nimfasele.Settings().phrase_confidence for phrase in long), len(long)]
    assert counts[0] < counts[1]
