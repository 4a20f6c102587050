"""Runs the examples that each rule carries."""

from pathlib import Path

import pytest

import nimfasele
from nimfasele import Settings
from nimfasele.checks.catalog import RULES
from nimfasele.text.edits import apply_edits


def typed(value):
    if isinstance(value, dict):
        return {typed(key): typed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [typed(each) for each in value]
    return value.replace("·", "\u200c") if isinstance(value, str) else value


@pytest.mark.parametrize(
    ("code", "example"),
    [
        pytest.param(code, each, id=f"{code}-{n}")
        for code, rule in RULES.items()
        for n, each in enumerate(rule.examples)
    ],
)
def test_example(code, example):
    written, mended = typed(example.written), typed(example.mended)

    def at(level):
        return Settings(**{key: typed(value) for key, value in example.settings.items()}, rules={code: level})

    def own(text, level):
        return [finding for finding in nimfasele.check(text, settings=at(level)) if finding.rule == code]

    is_by_hand = RULES[code].fixed_by == "hand"
    level = RULES[code].level.replace("off", "hint")
    found = own(written, level)
    assert bool(found) == (mended is not None)
    assert own(written, "off") == []
    for finding in found:
        assert finding.level in (level, "hint" if is_by_hand else level)
        assert finding.message("en").startswith(RULES[code].title["en"])
        assert finding.message("fa").startswith(RULES[code].title["fa"])
    if mended is not None:
        assert apply_edits(written, [finding.edit for finding in found]) == mended
        assert nimfasele.fix(written, settings=at("warning")) == (written if is_by_hand else mended)
        assert nimfasele.fix(mended, settings=at("warning")) == mended


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_has_an_example_of_its_fault_and_is_documented(rule):
    assert any(example.mended for example in rule.examples)
    assert f"`{rule.code}`" in (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
