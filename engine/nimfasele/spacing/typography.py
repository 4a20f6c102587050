"""Runs the rules that find wrong gaps by pattern."""

from collections.abc import Iterator

from nimfasele.characters import SAME_LETTER
from nimfasele.rules import RULES
from nimfasele.settings import Settings
from nimfasele.spacing.proposal import Proposal

_DEFAULTS = Settings()


def propose(text: str, settings: Settings = _DEFAULTS) -> Iterator[Proposal]:
    """Where two proposals name one gap, the first is the better."""
    for other, persian in SAME_LETTER.items():
        text = text.replace(other, persian)
    for rule in RULES.values():
        if not rule.cleans_up:
            yield from rule.propose(text, settings)
