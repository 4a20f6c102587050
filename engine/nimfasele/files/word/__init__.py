"""Word files: their text is read as plain prose, and edits to it go back into the runs that it came from."""

from pathlib import PurePath

from nimfasele.errors import InputError

EXTENSIONS = (".docx", ".docm", ".dotx", ".dotm")
# How a .doc file begins. A password wraps a newer file in the same container.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# What an archive may unpack to: in all, and in the parts that are parsed.
MOST_BYTES, MOST_XML_BYTES = 500_000_000, 100_000_000


def is_word_file(path: PurePath) -> bool:
    """Word keeps a lock file, whose name starts with ~$, beside a document that is open."""
    return path.suffix.lower() in EXTENSIONS and not path.name.startswith("~$")


def too_large(limit: int) -> InputError:
    return InputError(
        f"unpacks to more than {limit // 10**6} MB; split it into smaller files",
        f"بازشدهٔ آن بیش از {limit // 10**6} مگابایت است؛ آن را به پرونده‌های کوچک‌تر بخش کنید",
    )
