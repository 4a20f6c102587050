import re

import pytest

from nimfasele.checks.spacing.model import SpacingModel
from nimfasele.text.proposals import Proposal

ZWNJ = "\u200c"


@pytest.fixture
def scripted_model(monkeypatch):
    """Puts patterns in place of the model, so that a test can say which uses it is sure of."""

    def install(*rows, **fields):
        def propose(_, text):
            for pattern, new, rule in rows:
                for match in re.finditer(pattern.replace("^", ZWNJ), text):
                    yield Proposal(*match.span(1), new.replace("^", ZWNJ), rule, **fields)

        monkeypatch.setattr(SpacingModel, "propose", propose)

    return install
