"""What the writer chose on the page. It is kept on disk, since a browser would keep it for one port only."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from nimfasele.errors import InputError, Language
from nimfasele.files.storage import write_atomically

DEFAULTS: dict[str, Any] = {
    "language": "",  # the browser's
    "strict": False,
    "fixOnType": False,
    "showPhrases": True,
    "showHalfSpaces": False,
    "port": 0,
}


def own_folder() -> Path:
    """Holds the preferences, the drafts, and the nimfasele.toml of text that has no file."""
    return user_state_path("nimfasele", appauthor=False) / "browser"


def write_own(file: Path, content: bytes) -> None:
    """For a file under `own_folder`, which only its user can enter."""
    own_folder().mkdir(0o700, parents=True, exist_ok=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, content)


class Preferences:
    def __init__(self, language: Language | None) -> None:
        """A language given here holds for this run alone."""
        self._file = own_folder() / "preferences.json"
        self.values = DEFAULTS | self._stored() | ({"language": language} if language else {})

    def language(self, otherwise: Language) -> Language:
        chosen = self.values["language"] or otherwise
        return "fa" if chosen == "fa" else "en"

    def change(self, changes: object) -> None:
        self.values |= _valid(changes)
        with suppress(OSError, InputError):  # they then last for this run
            write_own(self._file, json.dumps(self._stored() | _valid(changes)).encode())

    def _stored(self) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return _valid(json.loads(self._file.read_bytes()))
        return {}


def _valid(given: object) -> dict[str, Any]:
    items = given.items() if isinstance(given, dict) else ()
    return {name: value for name, value in items if name in DEFAULTS and type(value) is type(DEFAULTS[name])}
