"""The zip archive that holds a Word file's parts."""

import copy
import io
import posixpath
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from nimfasele.errors import InputError
from nimfasele.files.word import COMPOUND_FILE, MOST_BYTES, MOST_XML_BYTES, too_large
from nimfasele.files.word.elements import Element

_DAMAGE = (BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, KeyError, NotImplementedError, ValueError)


class Archive:
    def __init__(self, content: bytes) -> None:
        if content.startswith(COMPOUND_FILE):
            raise _encrypted()
        with _refusing_damage():
            self._zip = ZipFile(io.BytesIO(content))
        entries = self._zip.infolist()
        # No entry is read past the size that it states.
        if sum(entry.file_size for entry in entries) > MOST_BYTES:
            raise too_large(MOST_BYTES)
        if any(entry.flag_bits & 1 for entry in entries):
            raise _encrypted()
        # Word takes the names of parts in any case.
        self._entries = {entry.filename.lower(): entry for entry in entries}
        if len(self._entries) < len(entries) or {e.compress_type for e in entries} - {ZIP_STORED, ZIP_DEFLATED}:
            raise damaged()
        self._parsed_bytes = 0

    def content_types(self) -> dict[str, str]:
        """A part has a type of its own, or else that of its extension."""
        types = self.parse("[content_types].xml")

        def declared(tag: str, key: str) -> dict[str, str]:
            return {each.get(key, "").lstrip("/").lower(): each.get("ContentType", "") for each in types.iterfind(tag)}

        own, shared = declared("{*}Override", "PartName"), declared("{*}Default", "Extension")
        return {name: own.get(name) or shared.get(name.rpartition(".")[2], "") for name in self._entries}

    def related(self, name: str) -> dict[str, str]:
        """The parts that this one refers to, each with the last word of the relation. The archive's own name is ""."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        relations = self.parse(listing).iterfind("{*}Relationship") if listing in self._entries else ()
        targets = {each.get("Target", "").lower(): each.get("Type", "").rpartition("/")[2] for each in relations}
        return {posixpath.normpath(posixpath.join(folder, to)).lstrip("/"): kind for to, kind in targets.items()}

    def parse(self, name: str) -> Element:
        with _refusing_damage():
            entry = self._entries[name]
            self._parsed_bytes += entry.file_size
            if self._parsed_bytes > MOST_XML_BYTES:
                raise too_large(MOST_XML_BYTES)
            with self._zip.open(entry) as part:
                tree = etree.parse(part, etree.XMLParser(resolve_entities=False))
        if tree.docinfo.internalDTD is not None:  # the format forbids one, and Word refuses it
            raise damaged()
        return tree.getroot()

    def is_signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/") for name in self._entries)

    def with_parts(self, changed: Mapping[str, Element]) -> bytes:
        """Every other part keeps its bytes and its place."""
        content = io.BytesIO()
        with _refusing_damage(), ZipFile(content, "w") as new:
            new.comment = self._zip.comment
            for name, entry in self._entries.items():
                with new.open(copy.copy(entry), "w") as target, self._zip.open(entry) as source:
                    if name in changed:
                        changed[name].getroottree().write(target, encoding="UTF-8", standalone=True)
                    else:
                        shutil.copyfileobj(source, target)
        return content.getvalue()


def damaged() -> InputError:
    return InputError(
        "damaged, or not a Word file; open it in Word and save it again",
        "آسیب دیده است یا پروندهٔ Word نیست؛ آن را در Word باز و دوباره ذخیره کنید",
    )


def _encrypted() -> InputError:
    return InputError(
        "encrypted, or in the old .doc format; save it as .docx without a password",
        "رمز دارد یا در قالب قدیمی doc است؛ آن را بی‌رمز و با قالب docx ذخیره کنید",
    )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged() from error
