"""A Word file as one plain text."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from nimfasele.errors import InputError
from nimfasele.files.word import editing
from nimfasele.files.word.archive import Archive, damaged
from nimfasele.files.word.elements import Element, is_on, namespace_of
from nimfasele.files.word.paragraphs import Paragraph, Reader
from nimfasele.files.word.revisions import Reviser
from nimfasele.files.word.styles import Styles
from nimfasele.text.edits import Edit

# How the content types of the parts with text end, in the order in which they are read.
_BODY, _COMMENTS = ".main+xml", ".comments+xml"
_REVISABLE = (".footnotes+xml", ".endnotes+xml", ".header+xml", ".footer+xml")
# The other parts that may hold revisions, whose ids ours must differ from.
_ALSO_REVISED = (_COMMENTS, ".styles+xml", ".numbering+xml", ".glossary+xml")
_BETWEEN_PARAGRAPHS = "\n\n"


class Position(NamedTuple):
    """Both numbers count from 1."""

    part: str
    paragraph: int
    column: int


class _Placed(NamedTuple):
    part: str
    number: int
    paragraph: Paragraph


class WordFile:
    def __init__(self, content: bytes, track_changes: bool = False) -> None:
        self._archive = Archive(content)
        self._types = {name: kind for name, kind in self._archive.content_types().items() if "word" in kind}
        # Where the extension declares the main part, every other XML file shares its type.
        main = [name for name, relation in self._archive.related("").items() if relation == "officeDocument"]
        self._body = next((name for name in self._named(_BODY) if name in main or not main), "")
        if not self._body:
            raise damaged()
        self._protection, self.always_tracks = _protection_and_tracking(self._main_part(".settings+xml"))
        self._tracks = track_changes or self.always_tracks
        # In a comment, LibreOffice shows a revision's old and new text side by side, with nothing to accept.
        others = self._named(*_REVISABLE) if self._tracks else self._named(*_REVISABLE, _COMMENTS)
        self._parts = {name: self._archive.parse(name) for name in (self._body, *others)}
        styles = Styles(self._main_part(".styles+xml"), namespace_of(self._parts[self._body]))
        self._paragraphs = [
            _Placed(name, number, paragraph)
            for name, root in self._parts.items()
            for number, paragraph in enumerate(Reader(root, styles).read(root), 1)
        ]
        texts = [placed.paragraph.text + _BETWEEN_PARAGRAPHS for placed in self._paragraphs]
        self._starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)

    def position(self, offset: int) -> Position:
        index = self._index(offset)
        part, number, _ = self._paragraphs[index]
        name = "body" if part == self._body else PurePosixPath(part).stem
        return Position(name, number, offset - self._starts[index] + 1)

    def parts(self) -> list[tuple[str, int]]:
        """The name of each part that holds a paragraph, and where in `text` it starts."""
        starts = (start for placed, start in zip(self._paragraphs, self._starts, strict=False) if placed.number == 1)
        return [(self.position(start).part, start) for start in starts]

    def stands_for(self) -> list[str]:
        """For each stand-in in `text`, what a reader of the document sees there."""
        return [shown for placed in self._paragraphs for shown in placed.paragraph.stands_for]

    def refusal(self) -> InputError | None:
        """Why the file cannot be changed, if so."""
        if self._archive.is_signed():
            return InputError(
                "is signed, and a fix would void the signature", "امضای دیجیتال دارد و اصلاح آن را باطل می‌کند"
            )
        if self._protection in ("readOnly", "comments", "forms"):
            return InputError(
                "is protected against editing; stop the protection in Word, under Review, Restrict Editing",
                "در برابر ویرایش محافظت شده است؛ محافظت را در Word، در بخش Review و Restrict Editing، بردارید",
            )
        return None

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file with these edits to `text`, which are in order. This uses the object up."""
        if refusal := self.refusal():
            raise refusal
        apply = self._reviser().revise if self._tracks else editing.edit_outright
        changed = {}
        for index, group in groupby(edits, key=lambda edit: self._index(edit.start)):
            (part, _, paragraph), at = self._paragraphs[index], self._starts[index]
            own = [Edit(start - at, end - at, new) for start, end, new in group]
            for each in (paragraph, *paragraph.copies):
                apply(each, own)
            changed[part] = self._parts[part]
        return self._archive.with_parts(changed)

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _named(self, *endings: str) -> list[str]:
        """The parts whose content types end so."""
        return [name for ending in endings for name, kind in sorted(self._types.items()) if kind.endswith(ending)]

    def _main_part(self, ending: str) -> Element | None:
        """A file's building blocks have styles and settings of their own."""
        related = self._archive.related(self._body)
        names = sorted(self._named(ending), key=lambda name: name not in related)
        return self._archive.parse(names[0]) if names else None

    def _reviser(self) -> Reviser:
        return Reviser([*self._parts.values(), *map(self._archive.parse, self._named(*_ALSO_REVISED))])


def _protection_and_tracking(settings: Element | None) -> tuple[str, bool]:
    """The only kind of editing that the file allows, if it enforces one, and whether its changes are tracked."""
    if settings is None:
        return "", False
    w = namespace_of(settings)
    enforced = (each for each in settings.iterfind(f"{w}documentProtection") if is_on(each, "enforcement", False))
    protection = next((each.get(f"{w}edit", "") for each in enforced), "")
    return protection, protection == "trackedChanges" or any(map(is_on, settings.iterfind(f"{w}trackRevisions")))
