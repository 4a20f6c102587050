"""Runs the rules that find wrong gaps by pattern."""

from collections.abc import Iterator

from nimfasele.checks.catalog import RULES
from nimfasele.config.settings import Settings
from nimfasele.text.proposals import Proposal
from nimfasele.text.words import with_persian_letters

_DEFAULTS = Settings()


def propose(text: str, settings: Settings = _DEFAULTS) -> Iterator[Proposal]:
    """Where two proposals name one gap, the first is the better."""
    text = with_persian_letters(text)
    for rule in RULES.values():
        if not rule.cleans_up:
            yield from rule.propose(text, settings)
