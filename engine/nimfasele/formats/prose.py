"""A source, and what in it is prose."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nimfasele.findings import Edit

if TYPE_CHECKING:
    from nimfasele.settings import Settings

# Follows the meaning of an escape, to fill the escape's length. It is cut out before the text is judged.
PAD = "\ufdd4"


@dataclass(frozen=True)
class Prose:
    source: str
    format: str
    text: str
    changed: tuple[int, int]

    def hint_only(self, start: int, end: int) -> bool:
        return False

    def spelled(self, edit: Edit) -> Edit:
        return edit

    def companions(self, edit: Edit) -> list[Edit]:
        return []

    def unclosed(self, offset: int) -> bool:
        return False

    def edited(self, start: int, end: int, new: str) -> "Prose":
        return read(self.source[:start] + new + self.source[end:], self.format)


def read(source: str, format: str = "plain", settings: "Settings | None" = None) -> Prose:
    from nimfasele.formats import mask

    return Prose(source, format, mask(source, format), (0, len(source)))
