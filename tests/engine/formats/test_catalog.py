import subprocess
import sys
from pathlib import Path

import pytest

from nimfasele import find_project
from nimfasele.formats import FORMATS, format_of, in_folder_run


@pytest.mark.parametrize(
    ("name", "language_id", "format"),
    [
        ("a.MD", "", "markdown"),
        ("a.srt", "plaintext", "subtitles"),
        ("a.txt", "latex", "latex"),
        ("a.mdx", "markdown", "mdx"),
        ("COMMIT_EDITMSG", "", "commit"),
        ("README", "", "plain"),
        (None, "plaintext", "plain"),
        (None, "python", "python"),
        (None, "shellscript", None),
        ("a.csv", "plaintext", None),
        ("a.toml", "text", None),
        ("Makefile", "", None),
        (".env", "plaintext", None),
        ("requirements.txt", "", None),
        ("cities.json", "json", "json"),
        ("open-prs.json", "", "json"),
        ("fa-solid.json", "", "json"),
        ("fa/a/b/c/d.json", "", "json"),
        ("fa/ar.json", "", "json"),
        ("locales/fa-IR/common.json", "json", "json-translations"),
        ("messages.prs.yml", "", "yaml-translations"),
        ("_locales/fa/messages.json", "", "json-translations"),
        ("src/i18n/admin/fa.json", "", "json-translations"),
        ("strings_fa.json", "", "json-translations"),
        ("fa.json", "", "json"),
        ("data/fa/stopwords.json", "", "json"),
        ("docs/fa/mkdocs.yml", "", "yaml"),
        ("lang/tests/data/fixtures/fa.json", "", "json"),
        ("locales/fa/ar.json", "", "json"),
        ("res/values-fa/arrays.xml", "xml", "android"),
        ("res/values-ar/strings.xml", "xml", None),
        ("res/layout/main.xml", "xml", None),
        ("ur/LC_MESSAGES/django.po", "plaintext", None),
        ("app_ar.arb", "json", None),
        ("app_fa.arb", "json", "arb"),
    ],
)
def test_format_by_language_id_or_name(name, language_id, format):
    assert format_of(name and Path("/project", name), language_id) == format


@pytest.mark.parametrize(
    ("name", "head", "format"),
    [
        ("lang/fa_IR/auth.php", "<?php\n// a\ndeclare(strict_types=1);\n/* b */\nreturn [", "php-translations"),
        ("lang/fa.php", "\ufeff<?php return array (", "php-translations"),
        ("lang/fa/shop.php", "<?php /* a */ $a = [1]; /* b */ return [", "php"),
        ("site/fa/menu.php", "<?php return [", "php"),
        ("app_fa.ts", '<?xml version="1.0"?>', "qt"),
        ("app_ar.ts", "<!DOCTYPE TS>", None),
        ("app_fa.ts", "export default {", "typescript"),
    ],
)
def test_format_by_how_the_text_begins(name, head, format):
    assert format_of(Path("/project", name), head=head) == format


@pytest.mark.parametrize("path", [Path("deploy"), None])
def test_a_script_is_not_prose(path):
    assert format_of(path, "plaintext", head="#!/bin/sh\n") is None


def test_a_project_maps_paths_and_its_own_name_is_no_locale(tmp_path):
    root = tmp_path / "lang/fa"
    root.mkdir(parents=True)
    (root / "nimfasele.toml").write_text('[formats]\n"texts/*.json" = "json-translations"\n"*.story" = "markdown"\n')
    project = find_project(root)
    names = ["texts/a.json", "a.story", "a.json"]
    assert [format_of(root / name, "json", project) for name in names] == ["json-translations", "markdown", "json"]
    assert [in_folder_run(root / name, project) for name in names] == [True, True, False]


def test_a_folder_run_passes_over_data_and_generated_code():
    names = ["a.py", "locales/fa.json", "a.md", "a.json", "a.yml", "a.min.js", "a.g.dart", "a.pb.go", "LICENSE"]
    assert [name for name in names if in_folder_run(Path("/project", name))] == names[:3]


def test_a_file_without_persian_loads_no_parser():
    program = (
        "import sys; from nimfasele.formats import FORMATS, read; [read('# text', each) for each in FORMATS];"
        "print(sys.modules.keys() & {'yaml', 'pyromark', 'pylatexenc'})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_manual_names_every_format_and_file():
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text("utf-8").lower()
    assert [each for name, row in FORMATS.items() for each in (name, *row.files) if f"`{each}`" not in manual] == []
