"""Scores the speller's findings on a test file.

Each line is JSON with `text`; `errors`, each with `start`, `end` and its `right` forms; and `either`, the spans that
may be flagged or not. An error is found if a finding touches it, and corrected if that finding's edit gives a right
form, gaps and hamzas aside. Any other finding is a false alarm.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from nimfasele import Checker, Finding
from nimfasele.checks.spelling.rules import HEKASRE, SPELLING, WRONG_WORD
from nimfasele.text.edits import Edit, apply_edits
from nimfasele_training.corpus import fold
from nimfasele_training.spelling.vocabulary import plain

RULES = {rule.code for rule in (SPELLING, WRONG_WORD, HEKASRE)}
BETWEEN = "\n\n"

Row = dict[str, Any]


def score(checker: Checker, rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    findings = [each for each in checker.check(BETWEEN.join(row["text"] for row in rows)) if each.rule in RULES]
    warnings = [each for each in findings if each.level != "hint"]
    return {"warnings": _tally(rows, warnings), "with_hints": _tally(rows, findings)}


def _tally(rows: Sequence[Row], findings: Sequence[Finding]) -> dict[str, float]:
    starts = list(accumulate((len(row["text"]) + len(BETWEEN) for row in rows), initial=0))
    found, corrected, alarms = set(), set(), 0
    for finding in findings:
        number = bisect_right(starts, finding.start) - 1
        row, at, edit = rows[number], starts[number], finding.edit
        start, end = finding.start - at, finding.end - at
        mended = _after(row["text"], Edit(edit.start - at, edit.end - at, edit.text))
        touched = [error for error in row["errors"] if error["start"] < end and start < error["end"]]
        for error in touched:
            found.add((number, error["start"]))
            if mended in (_after(row["text"], Edit(error["start"], error["end"], form)) for form in error["right"]):
                corrected.add((number, error["start"]))
        alarms += not touched and not any(first < end and start < last for first, last in row["either"])
    errors, words = sum(len(row["errors"]) for row in rows), sum(len(row["text"].split()) for row in rows)
    return {
        "found": round(100 * len(found) / errors, 1),
        "corrected": round(100 * len(corrected) / errors, 1),
        "false_alarms_per_10000_words": round(10_000 * alarms / words, 1),
        "precision": round(100 * len(found) / max(1, len(found) + alarms), 1),
    }


def _after(text: str, edit: Edit) -> str:
    return plain(fold(apply_edits(text, [edit]))).replace("ئ", "ی").replace("ء", "")
