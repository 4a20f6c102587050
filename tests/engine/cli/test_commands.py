import json
import os
import subprocess
import sys

import pytest

from command_line import RIGHT, WRONG, run, write


def test_check_shows_each_finding_in_its_line():
    write("a.txt", "\ufeffHello\r\n\x1b[2J " + WRONG)
    assert run("check", "a.txt")[:2] == (
        1,
        "a.txt:2:9: warning[verb-prefix] Verb prefix: write «می·رود», not «می␣رود» (· is a half-space)\n"
        "    \ufffd[2J او ⟦می رود⟧.\n",
    )
    assert run("check", "-", stdin=RIGHT.encode())[:2] == (0, "")


def test_json_and_github_reports():
    write("a,b.md")
    finding = json.loads(run("check", "--format", "json", "--language", "fa", "a,b.md")[1])
    assert (finding["path"], finding["line"], finding["column"], finding["rule"]) == ("a,b.md", 1, 4, "verb-prefix")
    assert finding["edit"] == {"start": 5, "end": 6, "text": "\u200c"}
    assert finding["message"].startswith("پیشوند فعل")
    assert run("check", "--format", "github", "a,b.md")[1].startswith(
        "::warning file=a%2Cb.md,line=1,col=4,endColumn=10,"
    )


def test_hints_are_listed_only_on_request():
    write("a.txt", "کار\u200cها تمام شد.")
    assert run("check", "a.txt") == (0, "", "Files read: 1. Findings: 0. Doubtful findings, shown by --hints: 1.\n")
    assert "hint[invisible-zwnj]" in run("check", "--hints", "a.txt")[1]


def test_phrases_count_code_points_from_the_start_of_the_input():
    text = "😀\r\nکتاب قدیمی را خواندم."
    phrase = json.loads(run("phrases", "--format", "json", "-", stdin=text.encode())[1])
    assert phrase["text"] == text[phrase["start"] : phrase["end"]] == "کتاب قدیمی"


def test_standard_input_is_plain_text_unless_told_otherwise():
    assert run("fix", "-", stdin=f"    {WRONG}".encode()) == (0, f"    {RIGHT}", "")
    assert run("fix", "--as", "markdown", "-", stdin=f"    {WRONG}".encode())[1] == f"    {WRONG}"


def test_the_diff_applies_and_writes_nothing():
    text = WRONG + "a\n" * 9 + WRONG + "b\r\n" + WRONG.strip()
    file = write("a.txt", text)
    diff = run("fix", "--diff", "a.txt")[1]
    assert file.read_bytes().decode() == text
    subprocess.run(["git", "apply", "-p0"], input=diff.encode(), check=True)
    assert file.read_bytes().decode() == text.replace("می ", "می\u200c")


def test_one_bad_file_does_not_stop_the_rest():
    good, code, locked = write("good.txt"), write("data.csv"), write("locked.txt")
    locked.chmod(0o444)
    status, _, errors = run("fix", "missing.txt", "data.csv", "locked.txt", "good.txt")
    assert status == 2
    assert all(cause in errors for cause in ("missing.txt: No such file", "not known to be prose", "read-only"))
    assert [file.read_text("utf-8") for file in (good, code, locked)] == [RIGHT, WRONG, WRONG]


def test_wrong_settings_stop_the_fix_and_give_piped_text_back():
    file = write("a.txt")
    write("nimfasele.toml", "rules.plural = 'never'")
    status, output, errors = run("fix", "-", ".", stdin=WRONG.encode())
    assert (status, output, "rules.plural" in errors, file.read_text("utf-8")) == (2, WRONG, True, WRONG)


@pytest.mark.parametrize(
    ("name", "text"), [("deploy", f"#!/bin/sh\necho {WRONG}"), ("people.csv", "علی,تهران\n"), ("Makefile", WRONG)]
)
def test_fix_refuses_what_is_not_known_to_be_prose_and_suggests_no_way_round(name, text):
    file = write(name, text)
    status, _, errors = run("fix", name)
    assert (status, "not known to be prose" in errors, "--as" in errors) == (2, True, False)
    assert file.read_text("utf-8") == text
    assert run("check", name)[0] == 1


def test_persian_errors_are_utf8_whatever_the_code_page():
    errors = run("fix", "--language", "fa", write("a.csv"), env=os.environ | {"PYTHONIOENCODING": "cp1252"})[2]
    assert "نثر" in errors


def test_a_run_imports_little_and_writes_nothing_at_home(tmp_path):
    script = "import sys; from nimfasele.cli.main import main; main(['fix', '-']); print(*sys.modules)"
    environment = {"HOME": str(tmp_path), "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    done = subprocess.run([sys.executable, "-c", script], env=environment, input=WRONG.encode(), capture_output=True)
    modules = set(done.stdout.decode().removeprefix(RIGHT).split())
    assert "onnxruntime" in modules
    assert not {"torch", "lsprotocol", "pyromark", "tomlkit", "tqdm", "chardet", "lxml", "multiprocessing"} & modules
    assert list(tmp_path.iterdir()) == []
