"""Whether a buffer is checked, and whether it is fixed in bulk. `Server.policy` decides."""

from typing import NamedTuple

from nimfasele_ls.messages import Voice
from nimfasele_ls.projects import Configuration


class WithheldError(Exception):
    """There are edits, but they may not be made in bulk. The user is told this reason."""


class Policy(NamedTuple):
    config: Configuration
    voice: Voice
    # None if it is not checked.
    format: str | None
    # Why it is not checked, or else why nothing in it is fixed in bulk.
    reason: str | None
    # The writer expects it to be checked, so the reason is shown as a diagnostic.
    is_unexpected: bool = False
    # In source code, it does so despite the reason.
    mends_selection: bool = False
