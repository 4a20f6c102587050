"""Turns a file's bytes into text that can be written back unchanged."""

import codecs
from argparse import ArgumentTypeError

from nimfasele.errors import InputError


def codec_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"unknown encoding {name}") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def decode(content: bytes, encoding: str) -> tuple[str, str]:
    """The text, with any byte order mark as its first character, and the codec that writes it back."""
    codec = encoding
    if encoding in ("utf-16", "utf-32"):
        codec += "-be" if content.startswith("\ufeff".encode(f"{encoding}-be")) else "-le"
    elif encoding != "utf-8" and not content.isascii() and content.decode("utf-8", "ignore").encode() == content:
        # A one-byte encoding accepts anything, and a fix would then break characters apart.
        raise InputError("this file is UTF-8; leave out --encoding", "این پرونده UTF-8 است؛ --encoding را بردارید")
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        raise _not_text(encoding, error.start) from error
    if "\0" in text:
        raise _not_text(encoding, content.index(0))
    return text, codec


def encode(text: str, codec: str) -> bytes:
    try:
        return text.encode(codec)
    except UnicodeEncodeError as error:
        raise InputError(
            f"{codec} has no half-space; save the file as UTF-8",
            f"{codec} نیم‌فاصله ندارد؛ پرونده را با UTF-8 ذخیره کنید",
        ) from error


def _not_text(encoding: str, offset: int) -> InputError:
    examples = "--encoding windows-1256, --encoding utf-16"
    return InputError(
        f"not {encoding.upper()} text (at byte {offset}); name its encoding, for example {examples}",
        f"متن {encoding.upper()} نیست (بایت {offset})؛ کدگذاری آن را بنویسید، برای نمونه {examples}",
    )
