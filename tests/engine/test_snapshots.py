"""Whole texts, correct and spoiled. A model that grows careless or timid shows here as a changed report.

The texts are model-written. After training, read the differences, then run with UPDATE_SNAPSHOTS=1.
"""

import os
from pathlib import Path

import pytest

import nimfasele
from nimfasele.text.characters import ZWNJ

TEXTS = sorted((Path(__file__).parent / "texts").glob("*.txt"))
TYPISTS = {
    "as written": lambda text: text,
    "with spaces for half-spaces": lambda text: text.replace(ZWNJ, " "),
    "with no half-spaces": lambda text: text.replace(ZWNJ, ""),
    "with words run together": lambda text: text.replace(" و ", " و").replace(" در ", " در").replace(" از ", " از"),
}


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.stem)
def test_fix_all_leaves_correct_text_alone(path):
    text = path.read_text("utf-8")
    assert nimfasele.fix(text) == text


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.stem)
def test_the_report_is_as_it_was(path):
    lines = []
    for name, typed in TYPISTS.items():
        findings = nimfasele.check(typed(path.read_text("utf-8")))
        lines += [f"# {name}", *(f"{each.level}[{each.rule}] {each.written} → {each.mended}" for each in findings)]
    report, snapshot = "\n".join([*lines, ""]).replace(ZWNJ, "·"), path.with_suffix(".snapshot")
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(report, "utf-8")
    assert report == snapshot.read_text("utf-8")
