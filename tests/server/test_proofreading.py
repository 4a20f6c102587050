import pytest

from lsp_client import plain

TEXT = "# 😀 درخت ها\n\nاو **خانهٔ بزرگ** را با `x y` می بیند.\n\n```\nمی رود\n```\n\nسنگ ها را می برد.\n"


def covered(client, uri, ranges):
    return [client.covered(uri, where) for where in ranges]


def test_a_passage_gets_markup_code_phrases_and_numbered_findings(client, uri):
    client.open(TEXT, uri, "markdown")
    view = client.own(uri, "proofread", range=client.span(TEXT, TEXT.index("او"), TEXT.index("سنگ") - 1))
    assert [mark for mark in covered(client, uri, view["markup"]) if mark != "```"] == ["**", "**"]
    assert [code for code in covered(client, uri, view["code"]) if code != "```"] == ["`x y`", "می رود"]
    assert "خانهٔ بزرگ" in covered(client, uri, view["phrases"])
    assert [(each["index"], client.covered(uri, each["range"])) for each in view["findings"]] == [(1, "می بیند")]


def test_a_passage_reads_escapes_and_sets_source_code_apart(client):
    uri = client.open('x = "او \\u0645ی رود"', "file:///nowhere/a.py", "python")
    view = client.own(uri, "proofread")
    assert [(client.covered(uri, each["range"]), each["text"]) for each in view["escapes"]] == [("\\u0645", "م")]
    assert covered(client, uri, view["code"]) == ['x = "', '"']


def test_a_passage_shows_the_hints_that_diagnostics_hold_back(client, uri):
    client.open("علي آمد.\n" * 100, uri)
    assert len(client.diagnostics(uri)) < 100
    assert [each["index"] for each in client.own(uri, "proofread")["findings"]] == list(range(100))
    (row,) = client.own(uri, "summary")["rules"]
    client.choose(*row["actions"])
    assert (row["count"], client.texts[uri]) == (100, "علی آمد.\n" * 100)


def test_stepping_goes_by_index_or_from_a_position_and_wraps(client, uri):
    def step(**params):
        found = client.own(uri, "finding", **params)
        return found["index"], found["total"], client.covered(uri, found["diagnostic"]["range"])

    client.open(TEXT, uri, "markdown")
    assert step(index=-1) == step(index=7) == (3, 4, "می برد")
    for words, found in (("بیند", (1, 4, "می بیند")), ("```", (2, 4, "سنگ ها")), ("را می برد", (3, 4, "می برد"))):
        assert step(position=client.position(TEXT, TEXT.index(words))) == found
    assert step(position=client.position(TEXT, len(TEXT))) == (0, 4, "درخت ها")
    client.choose(client.own(uri, "finding", index=1)["actions"][0])
    assert step(index=1) == (1, 3, "سنگ ها")
    assert client.own(client.open("سلام", uri), "finding", index=0) is None


def test_a_finding_offers_to_fix_all_of_its_kind(client, uri):
    client.open(TEXT, uri, "markdown")
    (action,) = (each for each in client.own(uri, "finding", index=0)["actions"] if each["data"]["does"] == "fixRule")
    client.choose(action)
    assert client.texts[uri] == TEXT.replace(" ها", "\u200cها")


def test_the_summary_counts_by_rule_and_each_row_has_its_fix(client, uri):
    client.open(TEXT + "او می خواند.", uri, "markdown")
    rules = client.own(uri, "summary")["rules"]
    assert [(plain(row["title"]), row["count"], row["index"]) for row in rules] == [
        ("Verb prefix", 3, 1),
        ("Plural", 2, 0),
    ]
    client.choose(*rules[1]["actions"])
    assert client.texts[uri] == TEXT.replace(" ها", "\u200cها") + "او می خواند."


@pytest.mark.parametrize(
    ("name", "settings", "checked", "reason"),
    [
        ("a.txt", "", True, None),
        ("a.txt", "exclude = ['*.txt']", False, "exclude"),
        ("a.txt", "stile = 1", True, "stile"),
        ("a.csv", "", False, "not known to hold prose"),
        ("nimfasele.toml", "", False, "holds settings"),
    ],
)
def test_the_status_says_why_a_file_is_not_checked_or_fixed(start, tmp_path, name, settings, checked, reason):
    (tmp_path / "nimfasele.toml").write_text(settings)
    client = start(options={"prose_only": True})
    status = client.own(client.open("", (tmp_path / name).as_uri()), "status")
    assert status["checked"] is checked
    assert reason in status["reason"] if reason else status["reason"] is None
    assert client.own("untitled:closed", "status")["checked"] is False
