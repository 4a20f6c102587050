"""What a key in JSON or YAML says about the values under it."""

from enum import Enum

from nimfasele.formats.catalog import is_foreign

# Even among translations, a program may look these up.
_DATA_KEYS = {"id", "key", "slug", "url", "href", "path", "permalink", "route", "src"}
_LONGEST_LOCALE = len("ckb-IQ")


class Content(Enum):
    """Each value is a key that has this effect."""

    TRANSLATION = "text"
    DATA = "id"
    NOT_PERSIAN = "ar"

    def under(self, key: str) -> "Content":
        # ARB describes a message under its key with @ before it.
        if key.startswith("@") or (len(key) <= _LONGEST_LOCALE and "_" not in key and is_foreign(key)):
            return Content.NOT_PERSIAN
        return Content.DATA if key in _DATA_KEYS and self is Content.TRANSLATION else self
