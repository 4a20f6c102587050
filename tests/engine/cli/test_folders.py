import json
import os
import random
import subprocess
from pathlib import Path

import pytest

from command_line import RIGHT, WRONG, run, write
from nimfasele.cli.arguments import parse
from nimfasele.cli.projects import Projects
from nimfasele.cli.walk import Walker

TREE = [
    f"{folder}{name}"
    for folder in ("", "docs/", "docs/old/", "docs/old/docs/", "b.txt/", "src/")
    for name in ("a.md", "keep.md", "1 x.txt", "#c.txt", "نامه.md")
]
PIECES = [
    "*",
    "**",
    "*.md",
    "docs",
    "old",
    "keep.md",
    "?.*",
    "[a-k]*",
    "[!a]*",
    "[[:digit:]]*",
    "1\\ x.txt",
    "\\#*",
    "ن*",
]


def test_folders_honour_gitignore_and_exclude():
    Path(".git").mkdir()
    write(".gitignore", "*.html\nbuild/\n")
    write("docs/.gitignore", "!kept.html\n")
    write("nimfasele.toml", "exclude = ['docs/old']")
    for name in ("a.md", "b.html", "kept.html", "build/c.md", "old/d.md", ".hidden/e.md", "f.csv", "deep/g.tex"):
        write(f"docs/{name}")
    report = run("check", "--format", "json", "docs", "docs/old/d.md", "docs/a.md")[1]
    assert [json.loads(line)["path"] for line in report.splitlines()] == [
        "docs/a.md",
        "docs/deep/g.tex",
        "docs/kept.html",
    ]


def _random_patterns(generator):
    def pattern():
        start, end = generator.choice(["", "", "/", "!", "!", "!/", "#"]), generator.choice(["", "", "/", "  ", "\r"])
        return start + "/".join(generator.choices(PIECES, k=generator.choice([1, 1, 2, 3]))) + end

    return "\n".join(pattern() for _ in range(generator.randrange(5)))


def test_a_walk_finds_what_git_lists():
    subprocess.run(["git", "init", "-q"], check=True)
    for name in TREE:
        write(name)
    generator = random.Random(0)
    cases = [("*\n!*/\n!*.md", "", ""), ("docs/**\n!docs/keep.md", "", ""), ("docs/\n!docs/keep.md\n!\na\\", "", "")]
    cases += [[_random_patterns(generator) for _ in range(3)] for _ in range(200)]
    options = parse(["check", "."])
    listing = ["git", "-c", "core.excludesFile=", "ls-files", "-z", "--others", "--exclude-standard"]
    for case in cases:
        for file, patterns in zip((".gitignore", "docs/.gitignore", ".git/info/exclude"), case, strict=True):
            write(file, patterns)
        listed = set(subprocess.check_output(listing).decode().split("\0")) & set(TREE)
        walked = {str(job.path) for job in Walker(options, Projects(options), pytest.fail).jobs()}
        assert walked == listed, case


def test_an_empty_path_is_not_the_current_folder():
    file = write("a.txt")
    status, _, errors = run("fix", "")
    assert (status, "path is empty" in errors, file.read_text("utf-8")) == (2, True, WRONG)


def test_a_folder_with_nothing_to_read_is_an_error_unless_it_is_excluded():
    write("scans/a.pdf")
    status, _, errors = run("check", "scans")
    assert (status, "scans: holds no file" in errors) == (2, True)
    write("nimfasele.toml", "exclude = ['scans']")
    assert run("check", "scans")[0] == 0


def test_wildcards_that_the_shell_left_are_expanded():
    files = [write(name) for name in ("a.md", "[1]/b.md", "c.txt")]
    assert run("fix", "*.md", "[1]/?.md")[0] == 0
    assert [file.read_text("utf-8") for file in files] == [RIGHT, RIGHT, WRONG]
    assert "*.tex: No such file" in run("fix", "*.tex")[2]


def test_a_named_pipe_is_passed_over_in_a_folder():
    os.mkfifo("pipe.txt")
    write("a.txt", RIGHT)
    assert run("check", ".") == (0, "", "Files read: 1. Findings: 0.\n")


def test_a_hook_may_name_every_staged_file():
    data, picture, prose = write("a.csv"), write("a.png", bytes(range(256))), write("a.md")
    assert run("fix", "--skip-unknown", data, picture) == (0, "", "Files read: 0. Files mended: 0.\n")
    assert run("fix", "--skip-unknown", data, prose)[0] == 0
    assert (data.read_text("utf-8"), prose.read_text("utf-8")) == (WRONG, RIGHT)


def test_data_and_generated_code_do_not_fail_a_run():
    write("a.txt", RIGHT)
    for name in ("node_modules/a.md", "app.min.js", "people.json"):
        write(name, f"// {WRONG}")
    write("video.ts", bytes(range(256)) * 9)
    write("legacy.java", "// Le café est très bon, à côté de l'hôtel.", "cp1252")
    write("table.py", "0," * 5_000_001)
    write("cities.js", "f();\n" * 100_000 + f"// {WRONG}")
    status, _, errors = run("check", ".")
    assert (status, errors.splitlines()[-1]) == (0, "Files read: 1. Findings: 0. Code or data passed over: 4.")
    assert "legacy.java: not text" in errors
    assert (run("check", "table.py")[0], run("check", "--hints", "cities.js")[0]) == (2, 1)


def test_a_format_given_for_a_folder_is_not_forced_on_its_code():
    prose, code = write("a.txt"), write("a.py", f"key = '{WRONG.strip()}'")
    assert run("fix", "--as", "markdown", ".")[0] == 0
    assert (prose.read_text("utf-8"), code.read_text("utf-8")) == (RIGHT, f"key = '{WRONG.strip()}'")


def test_a_heading_that_another_file_links_to_is_left():
    linked, other = write("docs/a.md", "# کتاب ها\n"), write("docs/b.md", "# کتاب ها\n")
    write("README.md", "[a](docs/a.md#کتاب-ها)\n")
    assert run("fix", "docs")[0] == 0
    assert (linked.read_text("utf-8"), other.read_text("utf-8")) == ("# کتاب ها\n", "# کتاب\u200cها\n")


def test_no_pattern_excludes_the_projects_own_folder():
    write("a.txt")
    write("nimfasele.toml", "exclude = ['.*']")
    assert run("check", ".")[0] == 1
