import tomllib

import pytest

from nimfasele import Settings, SettingsError, find_project
from nimfasele.config.project import edit_file, parse, with_accepted, with_level, with_listed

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
    ("content", "key"),
    [
        ("stile = 'strict'", ("stile",)),
        ("style = 3", ("style",)),
        ("rules = 'off'", ("rules",)),
        ("rules.plurals = 'off'", ("rules", "plurals")),
        ("rules.plural = false", ("rules", "plural")),
        ("accepted = 'word'", ("accepted",)),
        ("preferred = [1]", ("preferred",)),
        ("exclude = ['!']", ("exclude",)),
        ("shortest_phrase = true", ("shortest_phrase",)),
        ("ezafe_links = 1", ("ezafe_links",)),
        ("latin_digits = 'yes'", ("latin_digits",)),
        ("formats.'*.x' = 'word'", ("formats", "*.x")),
        ("formats.'*.x' = ['plain']", ("formats", "*.x")),
        ("formats.'!' = 'plain'", ("formats", "!")),
        ("latex_commands.note = 1", ("latex_commands", "note")),
        ("version = 2", ("version",)),
    ],
)
def test_a_mistake_starts_with_its_key_wherever_the_settings_come_from(content, key):
    for read in (parse, lambda content: Settings().overlaid(tomllib.loads(content))):
        with pytest.raises(SettingsError) as raised:
            read(content)
        assert raised.value.key == key
        assert all(raised.value.message(language).startswith(".".join(key) + " ") for language in ("en", "fa"))


@pytest.mark.parametrize(
    ("content", "named", "line"),
    [
        (b"exclude = ['!']", "exclude", None),
        (b"\nstyle = \n", "not valid TOML", 2),
        (b"\n\naccepted = [\n", "not valid TOML", 3),
        (b"\xff\xfe", "not UTF-8", None),
    ],
)
def test_a_file_with_a_mistake_is_named_and_not_written_to(tmp_path, content, named, line):
    file = tmp_path / "nimfasele.toml"
    file.write_bytes(content)
    with pytest.raises(SettingsError, match=f"nimfasele.toml: {named}") as raised:
        find_project(tmp_path)
    assert raised.value.line == line
    with pytest.raises(SettingsError, match=f"nimfasele.toml: {named}"):
        edit_file(file, lambda content: with_accepted(content, "a"))
    assert file.read_bytes() == content


def test_the_last_matching_pattern_names_the_format(tmp_path):
    (tmp_path / "nimfasele.toml").write_text("[formats]\n'*.note' = 'plain'\n'/web/*.note' = 'html'")
    project = find_project(tmp_path)
    assert [project.mapped_format(tmp_path / name) for name in ("a/b.note", "web/b.note", "b.x")] == [
        "plain",
        "html",
        None,
    ]


def test_additions_keep_comments_and_keep_text_as_text(tmp_path):
    file, words = tmp_path / "nimfasele.toml", 'a"]\nstyle = "\\'
    file.write_bytes(b"\xef\xbb\xbf# ours\r\n[rules] # why\r\nplural = 'hint'\r\n")
    edit_file(file, lambda content: with_accepted(with_accepted(content, words), words))
    edit_file(file, lambda content: with_listed(with_level(content, "clitic", "off"), "preferred", "آن‌ها"))
    content = file.read_bytes()
    assert tomllib.loads(content.decode("utf-8-sig")) == {
        "accepted": [words],
        "preferred": ["آن‌ها"],
        "rules": {"plural": "hint", "clitic": "off"},
    }
    assert content.startswith(b"\xef\xbb\xbf# ours\r\n")
    assert b"[rules] # why\r\nplural = 'hint'\r\n" in content
    assert content.count(b"\n") == content.count(b"\r\n")
