"""A sentence, analysed once: its mended text, the way back to what was written, and what is known of its words."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from nimfasele.language.phrases.chunker import Chunker, NounPhrase, Syntax, Token
from nimfasele.language.spellings import folded, forms_in, spellings_in
from nimfasele.text.proposals import Proposal, fixes_among
from nimfasele.text.rewrite import Rewrite, applied

Result = TypeVar("Result")
# For so few spellings, a search for each is the quicker.
_FEW = 12


class Sentence:
    """In `written` and `text`, code, addresses and other languages are opaque, and markup has its stand-ins."""

    def __init__(self, written: str, proposals: Sequence[Proposal], models: Path) -> None:
        """`proposals` are the fixes that turn `written` into `text`, and the doubtful gaps."""
        self.written, self.proposals, self.models = written, proposals, models
        self.text = applied(written, fixes_among(proposals)).replace("\n", " ")
        forms = [form for form, _, _ in forms_in(self.text)]
        # As one string, which is small, and quick to send between processes.
        self._spellings = "\n".join(["", *spellings_in(folded(self.text)), *forms, ""])
        # What the rules found that fix-all leaves, in `written`. Only a check works it out.
        self.advice: Sequence[Proposal] | None = None
        self._analyses: dict[object, Any] = {}
        self._batch: Sequence[Sentence] = ()

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def way_back(self) -> Rewrite:
        return Rewrite(self.written, fixes_among(self.proposals))

    @property
    def spellings(self) -> list[str]:
        """Each part of a word in `text`, each two neighbours with their gap, and the forms of ezafes and numbers."""
        return self._spellings.splitlines()[1:]

    def spellings_among(self, wanted: Collection[str]) -> list[str]:
        if len(wanted) <= _FEW:
            return [spelling for spelling in wanted if f"\n{spelling}\n" in self._spellings]
        return list(filter(wanted.__contains__, self.spellings))

    @property
    def tokens(self) -> list[Token]:
        """With their parts of speech, so this runs the phrase network."""
        return self.analysis(_syntax).tokens

    @property
    def phrases(self) -> Sequence[NounPhrase]:
        return self.analysis(_syntax).phrases

    def ezafes(self, phrase: NounPhrase) -> list[int]:
        return Chunker(self.models).ezafes(self.analysis(_syntax), phrase)

    def analysis(self, analyse: Callable[[Sequence["Sentence"]], Sequence[Result]]) -> Result:
        """What `analyse` says of this sentence. It runs on first use, for the whole batch, as models like to."""
        if analyse not in self._analyses:
            batch = [each for each in self._batch or [self] if analyse not in each._analyses]
            for sentence, result in zip(batch, analyse(batch), strict=True):
                sentence._analyses[analyse] = result
        own: Result = self._analyses[analyse]
        return own


@contextmanager
def as_batch(sentences: Sequence[Sentence]) -> Iterator[None]:
    """Meanwhile, an analysis that one of them needs is made for all at once."""
    for sentence in sentences:
        sentence._batch = sentences
    try:
        yield
    finally:
        for sentence in sentences:
            sentence._batch = ()


def _syntax(sentences: Sequence[Sentence]) -> list[Syntax]:
    return Chunker(sentences[0].models).analyse([sentence.text for sentence in sentences])
