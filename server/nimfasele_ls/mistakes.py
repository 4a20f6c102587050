"""A mistake in the settings, as a message and as a diagnostic on its key."""

import re
import tomllib
from itertools import islice
from typing import Any

from nimfasele import SettingsError
from nimfasele_ls.analysis import SEVERITIES, SOURCE
from nimfasele_ls.messages import Voice
from nimfasele_ls.projects import Configuration
from nimfasele_ls.text import Json, Span, Text

# Each place that might be the key costs a parse.
MOST_CANDIDATES = 20


def mistake_message(config: Configuration, voice: Voice) -> str:
    """Starts with the key, and ends with where it is."""
    return f"{_bare_message(config, voice)} ({config.mistaken or voice.words('editor settings')})"


def with_key_in_view(message: str, config: Configuration, voice: Voice) -> str:
    """Editors cut a long line at the right, where a Persian one starts. So its key also stands at the left."""
    key = ".".join(config.mistake.key) if config.mistake else ""
    shown = voice.shown(message)
    return f"{key}: {shown}" if key and shown != message else shown


def mistake_diagnostic(config: Configuration, voice: Voice, text: Text) -> Json:
    assert config.mistake
    return {
        "range": text.range(*_place(config.mistake, text)),
        "severity": SEVERITIES["error"],
        "source": SOURCE,
        "message": with_key_in_view(_bare_message(config, voice), config, voice),
    }


def _bare_message(config: Configuration, voice: Voice) -> str:
    assert config.mistake
    return config.mistake.message(voice.language).removeprefix(f"{config.mistaken}: ")


def _place(mistake: SettingsError, text: Text) -> Span:
    """No TOML library gives positions. The key is the place whose renaming renames it in the table."""
    content = text.content()
    for match in islice(re.finditer(re.escape(mistake.key[-1]), content), MOST_CANDIDATES) if mistake.key else ():
        if _is_renamed(content[: match.end()] + "_" + content[match.end() :], mistake.key):
            return match.span()
    line = min(mistake.line or 1, len(text.lines)) - 1
    return text.start_of(line), text.start_of(line) + len(text.lines[line].rstrip())


def _is_renamed(content: str, key: tuple[str, ...]) -> bool:
    try:
        table: Any = tomllib.loads(content.removeprefix("\ufeff"))
        for part in key[:-1]:
            table = table[part]
        return key[-1] + "_" in table
    except (ValueError, LookupError, TypeError):
        return False
