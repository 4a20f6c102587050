"""A document that the editor has open. All of this runs on the event loop."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from lsprotocol import types
from pygls.uris import to_fs_path

from nimfasele import Edit
from nimfasele.config.project import FILE_NAME
from nimfasele_ls.analysis import Analysis, Snapshot
from nimfasele_ls.policy import Policy, WithheldError
from nimfasele_ls.text import Text
from nimfasele_ls.workers import Priority, Steps, Workers

Result = TypeVar("Result")
Work = Callable[[Analysis], Steps[Result]]

NOTEBOOK_CELL = "vscode-notebook-cell"


class StaleError(Exception):
    """The buffer or its settings changed, or it was closed."""


class Buffer:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri, self.version, self.language_id = item.uri, item.version, item.language_id
        self.text = Text.of(item.text, encoding)
        address = urlsplit(item.uri)
        named = path_of(f"file://{address.path}") if address.path.startswith("/") else None
        # The file whose settings apply, and the name that tells the format.
        self.path = named if address.scheme == NOTEBOOK_CELL else path_of(item.uri)
        self.name = None if address.scheme == NOTEBOOK_CELL else self.path or named
        self.settings_file = self.path if self.path and self.path.name == FILE_NAME else None
        # After a change that could not be read, our text is not the editor's, and edits would damage it.
        self.is_lost = False
        self.pushing: asyncio.Task[None] | None = None
        # LSP does not say what is in view, but a request for a range or a change shows it.
        self.line_in_view = 0
        # The last diagnostics were right only near that line.
        self.is_partly_shown = False
        self._changes = 0
        self._analysis: Analysis | None = None
        self._snapshot: Snapshot | None = None

    def change(self, params: Any) -> None:
        """Takes the parameters as plain JSON, in which anything may be wrong."""
        self.outdate()
        try:
            if isinstance(version := params["textDocument"].get("version"), int):
                self.version = version
            for change in params["contentChanges"]:
                self._apply(change["text"], change.get("range"))
        except (LookupError, TypeError):
            self.lose()

    def lose(self) -> None:
        self.is_lost = True
        self.outdate()

    def outdate(self) -> None:
        """Stops the work in hand."""
        self._snapshot = None

    def outdate_unless(self, policy: Policy) -> None:
        if self._snapshot and self._snapshot.policy != policy:
            self.outdate()

    def forget(self) -> None:
        self._snapshot = self._analysis = None

    async def analyse(self, workers: Workers, priority: Priority, policy: Policy, work: Work[Result]) -> Result:
        """Raises `StaleError` rather than return anything about an older text or older settings."""
        self.outdate_unless(policy)
        snapshot = self._snapshot = self._snapshot or Snapshot(self.text, self.version, self._changes, policy)
        analysis = self._analysis = self._analysis or Analysis(self.uri, self.path, snapshot)

        def steps() -> Steps[Result]:
            self._expect(snapshot)
            analysis.catch_up(snapshot)
            own = work(analysis)
            while True:
                try:
                    next(own)
                except StopIteration as end:
                    return end.value  # type: ignore[no-any-return]
                yield
                self._expect(snapshot)

        try:
            result = await workers.run(priority, analysis, steps())
        except (StaleError, WithheldError):
            raise
        except Exception:
            self.forget()  # it may have stopped halfway through a change
            raise
        self._expect(snapshot)
        return result

    def _expect(self, snapshot: Snapshot) -> None:
        if snapshot is not self._snapshot:
            raise StaleError

    def _apply(self, new: Any, where: Any) -> None:
        if not isinstance(new, str):
            raise TypeError
        if where is None:
            edit, self.is_lost = self.text.edit_towards(new), False
        else:
            start, end = sorted(
                self.text.offset(_whole_number(place["line"]), _whole_number(place["character"]))
                for place in (where["start"], where["end"])
            )
            edit = Edit(start, end, new)
        self.text, change = self.text.edited(edit)
        self._changes, self.line_in_view = self._changes + 1, change.old_lines.start
        if self._analysis:
            self._analysis.note(change)


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def _whole_number(value: Any) -> int:
    if not isinstance(value, int) or value < 0:
        raise TypeError
    return value
