"""The one document of a run: its file, what was read from it, and its draft. Every method may wait on the disk."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from nimfasele import InputError
from nimfasele.cli.commands import MOST_BYTES
from nimfasele.cli.sources import read_file
from nimfasele.config.project import FILE_NAME, Project, find_project
from nimfasele.errors import NimfaseleError, SettingsError
from nimfasele.files import word
from nimfasele.files.storage import write_atomically
from nimfasele.formats import MOST_CHARACTERS, format_of, too_long
from nimfasele_browser.contents import Content, TextContent, WordContent, content_in
from nimfasele_browser.drafts import Draft, Drafts
from nimfasele_browser.preferences import own_folder, write_own
from nimfasele_browser.problems import ConflictError

BLANK_NAME = "text.txt"
# Enough to tell a script by.
HEAD_BYTES = 200


class Workspace:
    def __init__(self, file: Path | None, encoding: str | None) -> None:
        """With no file, it holds a blank page, or a copy of a file that was dropped on the page."""
        self.file, self._encoding = file, encoding
        self.key = digest(os.fsencode(file.resolve())) if file else "blank"
        self.name = file.name if file else BLANK_NAME
        self.content: Content = TextContent(b"", None)
        self._drafts = Drafts(self.key)

    @property
    def uri(self) -> str:
        return self.content.checked_as(self._path(self.name)).as_uri()

    def restore(self) -> Draft | None:
        """Goes back to the bytes that an earlier run's unsaved text came from, if there is such a text."""
        if not self.file and not (settings := own_folder() / FILE_NAME).exists():
            with suppress(OSError):  # without one here, a spelling would be accepted in a folder further up
                write_own(settings, b"")
        if draft := self._drafts.adopt():
            self.name, self.content = self._path(draft.name).name, content_in(draft.original, draft.codec)
        return draft

    def load(self) -> None:
        self.take(self.file.name if self.file else BLANK_NAME, self._on_disk() if self.file else b"")

    def take(self, name: str, original: bytes) -> None:
        path = self._path(name)
        if word.is_word_file(path) or original.startswith(word.COMPOUND_FILE):
            content: Content = WordContent(original)
        else:
            if not format_of(path, "", _project(path), original[:HEAD_BYTES].decode(errors="replace")):
                raise _unknown()
            content = TextContent(original, self._encoding)
        if len(content.text) > MOST_CHARACTERS:
            raise too_long()
        self.name, self.content = path.name, content

    def has_changed_on_disk(self) -> bool:
        try:
            return bool(self.file) and self._on_disk() != self.content.original
        except (OSError, NimfaseleError):
            return True

    def bytes_of(self, text: str, manner: str) -> bytes:
        """The manner is "revisions" for a Word file, "utf-8" for a text file, or else empty."""
        if len(text) > MOST_CHARACTERS:
            raise too_long()
        return self.content.edited(text, manner == ("revisions" if self.content.review else "utf-8"))

    def save(self, text: str, manner: str) -> None:
        assert self.file
        if self.has_changed_on_disk():
            raise ConflictError
        before, after = self.content.original, self.bytes_of(text, manner)
        # The encoding is not guessed again, since the new text could mislead the guess.
        saved = content_in(after, "utf-8" if manner == "utf-8" else self.content.codec)
        if after != before:
            write_atomically(self.file, after, replacing=before)
        self.content = saved
        if manner == "utf-8":
            self._encoding = None

    def keep_draft(self, text: str | None, edited_at: float) -> None:
        """None drops the draft."""
        if text is None:
            self._drafts.drop()
        else:
            self._drafts.keep(Draft(self.name, self.content.original, self.content.codec, text, edited_at))

    def _path(self, name: str) -> Path:
        """A dropped file's name only tells its format. Nothing is read or written there."""
        return self.file or own_folder() / (Path(name).name or BLANK_NAME)

    def _on_disk(self) -> bytes:
        assert self.file
        content = read_file(self.file, most_bytes(self.name), to_rewrite=True)
        if content is None:
            raise too_large(self.name)
        return content


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def most_bytes(name: str) -> int:
    return word.MOST_BYTES if word.is_word_file(Path(name)) else MOST_BYTES


def too_large(name: str) -> InputError:
    return word.too_large(word.MOST_BYTES) if word.is_word_file(Path(name)) else too_long()


def _project(path: Path) -> Project | None:
    with suppress(SettingsError):  # the language server tells of it
        return find_project(path.parent)
    return None


def _unknown() -> InputError:
    return InputError(
        "not a kind of file that Nimfasele knows; save it as .docx or .txt, or paste its text on a blank page",
        "نیم‌فاصله این نوع پرونده را نمی‌شناسد؛ آن را docx یا txt ذخیره کنید، یا متنش را در صفحهٔ خالی بچسبانید",
    )
