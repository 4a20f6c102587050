"""Document formats. Each is a module whose `paint` marks what in a source is not prose."""

from nimfasele.formats.catalog import FORMATS, VENDORED, format_of, in_folder_run
from nimfasele.formats.prose import MOST_CHARACTERS, Prose, has_persian, read, too_long

__all__ = [
    "FORMATS",
    "MOST_CHARACTERS",
    "VENDORED",
    "Prose",
    "format_of",
    "has_persian",
    "in_folder_run",
    "read",
    "too_long",
]
