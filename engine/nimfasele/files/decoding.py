"""Turns a file's bytes into text that can be written back unchanged."""

import codecs
import re
from argparse import ArgumentTypeError
from contextlib import suppress

from nimfasele.errors import InputError

# Other encodings cannot hold a half-space. chardet also names one of them for most damaged UTF-8.
_DETECTED = ("cp1256", "utf-16", "utf-32")
# Two Persian letters in a row.
_UTF8_PERSIAN = re.compile(rb"(?:[\xd8-\xdb][\x80-\xbf]){2}")


def codec_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"unknown encoding {name}") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with any byte order mark as its first character, and the codec that writes it back."""
    if not encoding and b"\0" not in content:  # UTF-16 can pass for UTF-8, but for its zero bytes
        with suppress(UnicodeDecodeError):
            return content.decode(), "utf-8"
    codec = encoding or _detect(content)
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if content.startswith("\ufeff".encode(f"{codec}-be")) else "-le"
    if not codec.startswith("utf-") and _looks_like_utf8(content):
        _decode_as(content, "utf-8")
        raise InputError("this file is UTF-8; leave out --encoding", "این پرونده UTF-8 است؛ --encoding را بردارید")
    return _decode_as(content, codec), codec


def encode(text: str, codec: str) -> bytes:
    try:
        return text.encode(codec)
    except UnicodeEncodeError as error:
        lacking = f"U+{ord(text[error.start]):04X}"
        raise InputError(
            f"the fix needs {lacking}, which {codec} lacks; save the file as UTF-8",
            f"اصلاح به نویسهٔ {lacking} نیاز دارد که در {codec} نیست؛ پرونده را با UTF-8 ذخیره کنید",
        ) from error


def _detect(content: bytes) -> str:
    import chardet  # slow to import, and valid UTF-8 does without

    found = chardet.detect(content, max_bytes=len(content), compat_names=False)["encoding"] or ""
    if found.startswith(_DETECTED):
        return found
    if _is_utf8(content) or (found and _UTF8_PERSIAN.search(content)):
        return "utf-8"
    raise InputError(
        "not text in UTF-8, UTF-16 or Windows-1256; if you know its encoding, name it with --encoding",
        "متنی با کدگذاری UTF-8، UTF-16 یا Windows-1256 نیست؛ اگر کدگذاری آن را می‌دانید، با --encoding بنویسید",
    )


def _looks_like_utf8(content: bytes) -> bool:
    """A one-byte encoding reads any bytes, and a fix would then break UTF-8's letters apart."""
    return not content.isascii() and (_is_utf8(content) or bool(_UTF8_PERSIAN.search(content)))


def _is_utf8(content: bytes) -> bool:
    return content.decode("utf-8", "ignore").encode() == content


def _decode_as(content: bytes, codec: str) -> str:
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        raise _damaged(content[: error.start].decode(codec, "replace"), codec) from error
    if "\0" in text:
        raise _damaged(text.partition("\0")[0], codec)
    return text


def _damaged(before: str, codec: str) -> InputError:
    line, name = len(re.split(r"\r\n?|\n", before)), codec.upper()
    return InputError(
        f"line {line} holds bytes that are not {name} text; mend that line in an editor",
        f"سطر {line} بایت‌هایی دارد که متن {name} نیستند؛ آن سطر را در ویرایشگر درست کنید",
    )
