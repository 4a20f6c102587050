"""The engine's front: a text goes in, and findings, a mended text or noun phrases come out."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from nimfasele import sentences
from nimfasele.findings import Edit, Finding, Phrase, apply_edits
from nimfasele.formats import mask
from nimfasele.memo import Memo
from nimfasele.rewrite import Rewrite
from nimfasele.runtime import BUNDLED_MODELS, CORES, in_batches
from nimfasele.settings import Settings
from nimfasele.spacing.mender import Mender
from nimfasele.spacing.proposal import Proposal, words_around

if TYPE_CHECKING:
    from nimfasele.phrases.chunker import Chunker


class Checker:
    """Checks texts under one set of settings. It remembers the sentences of its last text."""

    def __init__(self, settings: Settings | None = None, *, models: Path = BUNDLED_MODELS, threads: int = CORES):
        self.settings = settings or Settings()
        self._models = models
        mend = Mender(self.settings, models).mend
        self._proposals: Memo[str, Sequence[Proposal]] = Memo(lambda missing: in_batches(mend, missing, threads))
        self._phrases: Memo[str, list[tuple[int, int, int]]] = Memo(
            lambda missing: in_batches(self._chunker.phrases, missing, threads)
        )

    def check(self, text: str, format: str = "plain") -> list[Finding]:
        """Every finding, confident or not, in the order of the text."""
        return self.findings_in(text, mask(text, format))

    def fix(self, text: str, format: str = "plain") -> str:
        """The text with every confident finding mended."""
        return apply_edits(
            text,
            (
                (at + proposal.start, at + proposal.end, proposal.text)
                for at, _, proposals in self._judged(mask(text, format))
                for proposal in proposals
                if proposal.confident
            ),
        )

    def noun_phrases(self, text: str, format: str = "plain") -> list[Phrase]:
        """Every noun phrase, one-word ones too, in the order of the text."""
        return self.phrases_in(text, mask(text, format))

    def findings_in(self, text: str, prose: str) -> list[Finding]:
        """`check`, for a caller that has masked the text itself."""
        return [
            self._finding(text, at, sentence, proposal)
            for at, sentence, proposals in self._judged(prose)
            for proposal in proposals
        ]

    def phrases_in(self, text: str, prose: str) -> list[Phrase]:
        """`noun_phrases`, for a caller that has masked the text itself."""
        mended = [
            (at, Rewrite(sentence, [proposal[:3] for proposal in proposals if proposal.confident]))
            for at, sentence, proposals in self._judged(prose)
        ]
        found = []
        for (at, rewrite), phrases in zip(mended, self._phrases([each.text for _, each in mended]), strict=True):
            for start, end, words in phrases:
                start, end = rewrite.original_span(start, end)
                found.append(Phrase(at + start, at + end, text[at + start : at + end], words))
        return found

    @cached_property
    def _chunker(self) -> "Chunker":
        from nimfasele.phrases.chunker import Chunker

        return Chunker(self._models)

    def _judged(self, prose: str) -> Iterator[tuple[int, str, Sequence[Proposal]]]:
        offsets, texts = sentences.split(prose)
        return zip(offsets, texts, self._proposals(texts), strict=True)

    def _finding(self, text: str, at: int, sentence: str, proposal: Proposal) -> Finding:
        first, last = words_around(sentence, proposal.start, proposal.end)
        start, end = at + first, at + last
        edit = _least_edit(text, at + proposal.start, at + proposal.end, proposal.text)
        level = self.settings.level(proposal.rule) if proposal.confident else "hint"
        mended = text[start : edit.start] + edit.text + text[edit.end : end]
        return Finding(start, end, edit, proposal.rule, proposal.confidence, level, text[start:end], mended)


def _least_edit(text: str, start: int, end: int, new: str) -> Edit:
    old = text[start:end]
    if old.startswith(new):
        return Edit(start + len(new), end, "")
    if old.endswith(new):
        return Edit(start, end - len(new), "")
    return Edit(start, end, new)
