"""Keeps unsaved text on disk, for the next run of the command."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from nimfasele_browser.preferences import own_folder, write_own


class Draft(NamedTuple):
    name: str
    # The bytes that the text was read from, before it was edited.
    original: bytes
    codec: str
    text: str
    # In seconds since 1970.
    edited_at: float


class Drafts:
    """Each run has a folder of its own, so two runs on one file keep both their texts."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._folder = own_folder() / "drafts" / f"{key}_{_name_of(psutil.Process())}"
        self._original: bytes | None = None

    def adopt(self) -> Draft | None:
        """Takes over the newest draft whose run has ended."""
        with suppress(OSError):
            folders = sorted(self._folder.parent.glob(f"{self._key}_*"), key=lambda folder: -folder.stat().st_mtime)
            for folder in filter(_is_abandoned, folders):
                with suppress(OSError, ValueError, TypeError):  # half written, or another run came first
                    fields = json.loads((folder / "text.json").read_bytes())
                    draft = Draft(original=(folder / "original").read_bytes(), **fields)
                    folder.rename(self._folder)
                    return draft
        return None

    def keep(self, draft: Draft) -> None:
        if draft.original is not self._original:
            write_own(self._folder / "original", draft.original)
            self._original = draft.original
        fields = {name: value for name, value in draft._asdict().items() if name != "original"}
        write_own(self._folder / "text.json", json.dumps(fields, ensure_ascii=False).encode(errors="surrogatepass"))

    def drop(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._original = None


def _name_of(process: psutil.Process) -> str:
    """An id alone is used again."""
    return f"{process.pid}_{process.create_time():.0f}"


def _is_abandoned(folder: Path) -> bool:
    try:
        owner = psutil.Process(int(folder.name.split("_")[1]))
        return not folder.name.endswith(_name_of(owner)) or owner.status() == psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError):
        return True
