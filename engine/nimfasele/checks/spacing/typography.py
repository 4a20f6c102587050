"""Runs the rules that find wrong gaps by pattern."""

from collections.abc import Iterator

from nimfasele.checks.catalog import RULES
from nimfasele.checks.rule import RuleSettings
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import with_persian_letters


def propose(text: str, settings: RuleSettings) -> Iterator[Proposal]:
    """Where two proposals name one gap, the first is the better."""
    text = with_persian_letters(text)
    for rule in RULES.values():
        if rule.stage == "gaps":
            yield from rule.propose(text, settings)
