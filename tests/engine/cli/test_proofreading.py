import json
import tomllib
from pathlib import Path

import pytest

from command_line import RIGHT, WRONG, run, write
from nimfasele import Edit, Finding
from nimfasele.cli.interactive import _Chosen
from nimfasele.cli.report import Page
from nimfasele.cli.sources import TextSource

PLURAL, PLURAL_MENDED = "کتاب ها را خواند.\n", "کتاب\u200cها را خواند.\n"
TIED, JOINED = "آن\u200cها آمدند.\n", "آنها آمدند.\n"
UNTIDY = 'علي گفت "خوب است" و مي رود.\n'


def answer(answers, *arguments):
    status, output, _ = run("fix", "--interactive", *arguments, stdin="\n".join(answers.split()).encode())
    assert status == 0
    return output


def test_letters_change_only_with_clean_up_and_its_hints_fail_no_check():
    file = write("a.txt", UNTIDY)
    run("fix", file)
    assert file.read_text("utf-8") == UNTIDY.replace("مي ", "مي\u200c")
    assert (run("check", file)[0], run("check", "--hints", file)[0]) == (0, 1)
    run("fix", "--clean-up", file)
    assert file.read_text("utf-8") == "علی گفت «خوب است» و می\u200cرود.\n"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("y n y", RIGHT + PLURAL + RIGHT),
        ("what 7 No YES n", WRONG + PLURAL_MENDED + WRONG),
        ("د غ د", WRONG + PLURAL_MENDED + WRONG),
        ("a n n", RIGHT + PLURAL + RIGHT),
        ("s y y", WRONG + PLURAL_MENDED + WRONG),
        ("y q y", RIGHT + PLURAL + WRONG),
        ("y", RIGHT + PLURAL + WRONG),
    ],
)
def test_each_answer_does_what_it_says(answers, expected):
    file = write("a.txt", WRONG + PLURAL + WRONG)
    assert "او ⟦می رود⟧" in answer(answers, file)
    assert file.read_text("utf-8") == expected


def test_all_holds_for_later_files_and_quit_ends_the_run():
    files = [write("a.txt"), write("b.txt", WRONG + PLURAL), write("c.txt")]
    answer("a q", ".")
    assert [file.read_text("utf-8") for file in files] == [RIGHT, RIGHT + PLURAL, WRONG]


def test_an_accepted_spelling_is_stored_and_not_asked_about_again():
    files = [write("docs/a.txt", WRONG + PLURAL + WRONG), write("docs/b.txt")]
    assert answer("k y y y", "docs").count("warning") == 2
    assert [file.read_text("utf-8") for file in files] == [WRONG + PLURAL_MENDED + WRONG, WRONG]
    assert tomllib.loads(Path("nimfasele.toml").read_text("utf-8"))["accepted"] == ["می رود"]


def test_a_pair_of_quotes_is_one_question_and_only_with_clean_up():
    text = 'او گفت "خوب است" و رفت.\n'
    file = write("a.txt", text)
    assert answer("y", file) == ""
    answer("n y", "--clean-up", file)
    assert file.read_text("utf-8") == text
    assert answer("y", "--clean-up", file).count("[quotes]") == 1
    assert file.read_text("utf-8") == "او گفت «خوب است» و رفت.\n"


def test_a_numbered_suggestion_changes_every_place():
    file = write("a.txt", TIED * 3 + JOINED * 2)
    assert answer("2", file).count("[consistency]") == 1
    assert file.read_text("utf-8") == TIED * 5


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "# کتاب ها و گل ها\n\n[a](#کتاب-ها-و-گل-ها)\n", "# کتاب·ها و گل·ها\n\n[a](#کتابها-و-گلها)\n"),
        ("a.org", "* کتاب ها و گل ها\n[[*کتاب ها و گل ها]]\n", "* کتاب·ها و گل·ها\n[[*کتاب·ها و گل·ها]]\n"),
        ("a.rst", "========\nیک،دو،سه\n========\n", "==========\nیک، دو، سه\n==========\n"),
    ],
)
def test_what_depends_on_a_heading_follows_all_its_fixes(name, text, expected):
    file = write(name, text)
    answer("y y", file)
    assert file.read_text("utf-8") == expected.replace("·", "\u200c")


def test_an_answer_that_clashes_with_an_earlier_one_is_reported(capfd):
    chosen = _Chosen("en")
    chosen.add([Edit(1, 3, "a"), Edit(1, 3, "a")])
    assert capfd.readouterr().err == ""
    chosen.add([Edit(2, 3, "b"), Edit(5, 5, "c")])
    assert "earlier answer" in capfd.readouterr().err
    assert chosen.edits == {Edit(1, 3, "a"), Edit(5, 5, "c")}


def test_source_code_is_mended_only_when_asked():
    file = write("a.py", f"# {WRONG}")
    assert (run("fix", file)[0], run("check", file)[0], file.read_text("utf-8")) == (0, 0, f"# {WRONG}")
    assert "passed over: 1" in run("fix", ".")[2]
    assert run("fix", "--as", "python", "-", stdin=file.read_bytes())[:2] == (0, f"# {WRONG}")
    answer("y", file)
    assert file.read_text("utf-8") == f"# {RIGHT}"


def test_answers_cannot_share_standard_input_with_the_text():
    assert run("fix", "--interactive", "-", stdin=WRONG.encode())[:2] == (2, WRONG)


def test_reports_give_suggestions_and_related_places():
    file = write("a.txt", TIED * 3 + JOINED * 2)
    assert run("check", file)[:2] == (0, "")
    lines = run("check", "--hints", file)[1].splitlines()
    assert lines[2:5] == ["    [1] Write «آن·ها»", "    [2] Write «آن·ها» in all 2 places", "    a.txt:1:1: آن\u200cها"]
    finding = json.loads(run("check", "--hints", "--format", "json", file)[1].splitlines()[0])
    here, everywhere = finding["suggestions"]
    assert (here["edits"], everywhere) == ([finding["edit"]], {"mended": "آن\u200cها", "places": 2})
    assert finding["related"][0] == {"path": "a.txt", "line": 1, "column": 1, "start": 0, "end": 5}


def test_a_finding_may_span_lines_and_have_no_suggestion():
    text = "کتاب\nقدیمی"
    page = Page(Path("a.md"), TextSource(text.encode(), None), "en", on_terminal=False)
    findings = [Finding(0, len(text), Edit(0, 0, ""), "compound", 1.0, "hint", text, text)]
    assert page.findings(findings, "text").decode().splitlines()[1:] == ["    ⟦کتاب↵قدیمی⟧"]
    assert page.findings(findings, "github").startswith(b"::notice file=a.md,line=1,endLine=2,title=")
    fields = json.loads(page.findings(findings, "json"))
    assert (fields["suggestions"], fields["related"], fields["edit"]["text"]) == ([], [], "")


def test_spellings_are_compared_across_files():
    write("a.md", TIED * 3)
    write("b/c.txt", JOINED * 2)
    assert run("spellings", ".")[:2] == (0, "«آن·ها» 3, «آنها» 2\n    b/c.txt: «آنها» 2\n")
    assert json.loads(run("spellings", "--format", "json", ".")[1])["spellings"] == [
        {"text": "آن\u200cها", "count": 3, "files": {"a.md": 3}},
        {"text": "آنها", "count": 2, "files": {"b/c.txt": 2}},
    ]
    assert run("spellings", "a.md")[:2] == (0, "")


def test_settings_that_cannot_be_written_cost_no_answers():
    file = write("a.txt", WRONG + PLURAL)
    write("nimfasele.toml", "").chmod(0o444)
    assert "read-only" in run("fix", "--interactive", file, stdin=b"y\nk\n")[2]
    assert file.read_text("utf-8") == RIGHT + PLURAL
