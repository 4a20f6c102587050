import tomllib

import pytest

from nimfasele import Settings, SettingsError, find_project
from nimfasele.project import accept_spelling, turn_rule_off

# Every key of format version 1. Later releases must still read this.
VERSION_1 = """
version = 1
style = "strict"
language = "fa"
accepted = ["نرم افزار"]
exclude = ["drafts/"]
shortest_phrase = 3

[rules]
plural = "error"
"""


def test_the_file_is_found_upward_and_wins_over_the_defaults(tmp_path):
    (tmp_path / "nimfasele.toml").write_text(VERSION_1, "utf-8-sig", newline="\r\n")
    defaults = Settings(rules={"plural": "off", "clitic": "hint"}, accepted=("می شه",))
    project = find_project(tmp_path / "a/b", defaults)
    rules = {"plural": "error", "clitic": "hint"}
    assert project.settings == Settings("strict", "fa", rules, ("می شه", "نرم افزار"), ("drafts/",), 3)
    assert project.excludes(tmp_path / "a/drafts/one.md")
    assert not project.excludes(tmp_path / "a/one.md")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"stile = 'strict'", "unknown key stile"),
        (b"style = 3", "style must be"),
        (b"rules = 'off'", "rules must be"),
        (b"rules.plurals = 'off'", "unknown key rules.plurals"),
        (b"rules.plural = false", "rules.plural must be"),
        (b"accepted = 'word'", "accepted must be"),
        (b"exclude = ['!']", "exclude"),
        (b"shortest_phrase = true", "shortest_phrase must be"),
        (b"version = 2", "version must be"),
        (b"style = \n", "line 1"),
        (b"\xff\xfe", "UTF-8"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_not_written_to(tmp_path, content, named):
    file = tmp_path / "nimfasele.toml"
    file.write_bytes(content)
    with pytest.raises(SettingsError, match=named):
        find_project(tmp_path)
    with pytest.raises(SettingsError, match=named):
        accept_spelling(file, "a")
    assert file.read_bytes() == content


def test_additions_keep_comments_and_keep_text_as_text(tmp_path):
    file, words = tmp_path / "nimfasele.toml", 'a"]\nstyle = "\\'
    file.write_bytes(b"\xef\xbb\xbf# ours\r\n[rules] # why\r\nplural = 'hint'\r\n")
    accept_spelling(file, words)
    accept_spelling(file, words)
    turn_rule_off(file, "clitic")
    content = file.read_bytes()
    assert tomllib.loads(content.decode("utf-8-sig")) == {
        "accepted": [words],
        "rules": {"plural": "hint", "clitic": "off"},
    }
    assert content.startswith(b"\xef\xbb\xbf# ours\r\n")
    assert b"[rules] # why\r\nplural = 'hint'\r\n" in content
    assert content.count(b"\n") == content.count(b"\r\n")
