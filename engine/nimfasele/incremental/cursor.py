"""Where the writer is typing. LSP does not say, so it is told from the edits."""

import re

from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit

_is_letter = re.compile(ch.LETTER_OR_MARK).fullmatch


class Cursor:
    def __init__(self) -> None:
        self.offset: int | None = None
        # The same, if the last key typed or deleted a letter.
        self.unfinished_word: int | None = None

    def follow(self, old: str, change: Edit) -> None:
        start, end, new = change
        replaced = old[start:end]
        is_gap = not (replaced + new).strip(ch.GAP_CHARACTERS)
        if is_gap and not (self.offset is not None and start <= self.offset <= end):
            # Most likely a fix, which leaves the cursor with its word.
            if self.offset is not None and end < self.offset:
                self.offset += len(new) - len(replaced)
        else:
            self.offset = None if replaced and new else start + len(new)
        self.unfinished_word = self.offset if _is_letter(replaced + new) else None
