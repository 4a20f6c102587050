"""The engine's front: a text goes in, and findings, a mended text or noun phrases come out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nimfasele.checks.proofreader import Proofreader
from nimfasele.config.settings import Settings
from nimfasele.document import Document
from nimfasele.findings import Finding, Phrase
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele.runtime.parallel import CORES, Pool, RunBatches, in_threads


class Checker:
    """Checks texts under one set of settings. It keeps its last text as a document, so a like one costs little."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        models: Path = BUNDLED_MODELS,
        threads: int = CORES,
        run_batches: RunBatches = in_threads,
    ):
        self.settings = settings or Settings()
        self._models, self._pool = models, Pool(threads, run_batches)
        self.proofreader = Proofreader(self.settings, models, self._pool)
        self._last: dict[str, Document] = {}

    def document(self, text: str, format: str = "plain", path: Path | None = None) -> Document:
        """With the file's `path`, a heading that the project's other files link to is not fixed in bulk."""
        return Document(self, text, format, path)

    def cleaning(self) -> "Checker":
        """One whose fixes include the clean-up rules."""
        return Checker(
            self.settings.cleaning(), models=self._models, threads=self._pool.size, run_batches=self._pool.run
        )

    def check(self, text: str, format: str = "plain") -> list[Finding]:
        """Every finding, confident or not, in the order of the text."""
        with self._reused(text, format) as document:
            return document.findings()

    def fix(self, text: str, format: str = "plain", *, clean_up: bool = False) -> str:
        """The text with every confident finding mended."""
        with self._reused(text, format) as document:
            return document.fixed(clean_up)

    def noun_phrases(self, text: str, format: str = "plain") -> list[Phrase]:
        """Every noun phrase, one-word ones too, in the order of the text."""
        with self._reused(text, format) as document:
            return document.phrases()

    @contextmanager
    def _reused(self, text: str, format: str) -> Iterator[Document]:
        """The document is out of reach while in use, so that threads may share a checker."""
        document = self._last.pop(format, None) or self.document(text, format)
        document.update(text)
        yield document
        self._last = {format: document}


def check(text: str, format: str = "plain", settings: Settings | None = None) -> list[Finding]:
    """Every finding, confident or not, in the order of the text."""
    return Checker(settings).check(text, format)


def fix(text: str, format: str = "plain", settings: Settings | None = None, *, clean_up: bool = False) -> str:
    """The text with every confident finding mended. `clean_up` also applies the rules that change letters and marks."""
    return Checker(settings).fix(text, format, clean_up=clean_up)


def noun_phrases(text: str, format: str = "plain", settings: Settings | None = None) -> list[Phrase]:
    """Every noun phrase, one-word ones too, in the order of the text."""
    return Checker(settings).noun_phrases(text, format)
