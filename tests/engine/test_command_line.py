import json
import os
import pty
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from lsp_client import SCRIPTS

WRONG, RIGHT = "او می رود.\n", "او می\u200cرود.\n"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, stdin=b"", **options):
    done = subprocess.run([SCRIPTS / "nimfasele", *arguments], input=stdin, capture_output=True, **options)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()


def write(name, text=WRONG, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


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


def test_fix_keeps_the_mark_line_ends_permissions_and_links():
    real = write("real.txt", "\ufeffاو می رود\r\nاو می رود\rپایان")
    real.chmod(0o640)
    Path("link.txt").symlink_to(real)
    clean = write("clean.txt", RIGHT)
    before = clean.stat()
    assert run("fix", "link.txt", "clean.txt")[0] == 0
    assert real.read_bytes().decode() == "\ufeffاو می\u200cرود\r\nاو می\u200cرود\rپایان"
    assert real.stat().st_mode & 0o777 == 0o640
    assert Path("link.txt").is_symlink()
    assert (clean.stat().st_ino, clean.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_write_that_fails_leaves_the_file_whole():
    file = write("a.txt", WRONG * 100)
    status, _, errors = run("fix", "a.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (status, "File too large" in errors) == (2, True)
    assert file.read_text("utf-8") == WRONG * 100
    assert list(Path().iterdir()) == [file]


def test_the_diff_applies_and_writes_nothing():
    text = WRONG + "a\n" * 9 + WRONG + "b\r\n" + WRONG.strip()
    file = write("a.txt", text)
    diff = run("fix", "--diff", "a.txt")[1]
    assert file.read_bytes().decode() == text
    subprocess.run(["git", "apply", "-p0"], input=diff.encode(), check=True)
    assert file.read_bytes().decode() == text.replace("می ", "می\u200c")


@pytest.mark.parametrize(("codec", "name", "mark"), [("cp1256", "windows-1256", ""), ("utf-16-be", "utf-16", "\ufeff")])
def test_other_encodings_need_naming_and_are_kept(codec, name, mark):
    file = write("a.txt", f"{mark}او مي رود\n", codec)
    before = file.read_bytes()
    status, _, errors = run("fix", "a.txt")
    assert (status, "not UTF-8" in errors, "--encoding" in errors, file.read_bytes()) == (2, True, True, before)
    assert run("fix", "--encoding", name, "a.txt")[0] == 0
    assert file.read_bytes() == f"{mark}او مي\u200cرود\n".encode(codec)


def test_one_bad_file_does_not_stop_the_rest():
    good, code, locked = write("good.txt"), write("code.py"), write("locked.txt")
    locked.chmod(0o444)
    status, _, errors = run("fix", "missing.txt", "code.py", "locked.txt", "good.txt")
    assert status == 2
    assert all(cause in errors for cause in ("missing.txt: No such file", "--as plain", "read-only"))
    assert [file.read_text("utf-8") for file in (good, code, locked)] == [RIGHT, WRONG, WRONG]
    assert "leave out --encoding" in run("fix", "--encoding", "cp1256", "good.txt")[2]


def test_wrong_settings_stop_the_fix_and_give_piped_text_back():
    file = write("a.txt")
    write("nimfasele.toml", "rules.plural = 'never'")
    status, output, errors = run("fix", "-", ".", stdin=WRONG.encode())
    assert (status, output, "rules.plural" in errors, file.read_text("utf-8")) == (2, WRONG, True, WRONG)


def test_folders_honour_gitignore_and_exclude():
    Path(".git").mkdir()
    write(".gitignore", "*.html\nbuild/\n")
    write("docs/.gitignore", "!kept.html\n")
    write("nimfasele.toml", "exclude = ['docs/old']")
    for name in ("a.md", "b.html", "kept.html", "build/c.md", "old/d.md", ".hidden/e.md", "f.py", "deep/g.tex"):
        write(f"docs/{name}")
    report = run("check", "--format", "json", "docs", "docs/old/d.md", "docs/a.md")[1]
    assert [json.loads(line)["path"] for line in report.splitlines()] == [
        "docs/a.md",
        "docs/deep/g.tex",
        "docs/kept.html",
    ]


def test_a_large_job_is_shared_out_and_shows_progress_on_a_terminal():
    files = [write(f"{number}.txt", "".join(f"{line} {WRONG}" for line in range(2000))) for number in range(12)]
    ours, terminal = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=terminal, check=True)
    subprocess.run([SCRIPTS / "nimfasele", "fix", "."], stderr=terminal, check=True)
    assert b"/12" in os.read(ours, 65536)
    assert all(file.read_text("utf-8").count(RIGHT) == 2000 for file in files)


def test_a_run_imports_little_and_writes_nothing_at_home(tmp_path):
    script = "import sys, nimfasele; nimfasele.fix('می رود'); print(*sys.modules)"
    environment = {"HOME": str(tmp_path), "PYTHONUTF8": "1"}
    modules = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    ).stdout.split()
    assert "onnxruntime" in modules
    assert not {"torch", "transformers", "lsprotocol", "pyromark", "pylatexenc", "tomlkit", "tqdm"} & set(modules)
    assert list(tmp_path.iterdir()) == []
