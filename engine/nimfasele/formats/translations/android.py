"""Android's string resources."""

import re

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.translations import elements, messages

# A bare quote is no text. It keeps the spaces inside it.
_QUOTING = messages.Quoting(escapes.BOTH, Flag.BACKSLASHES | Flag.ENTITIES, re.compile(r'(?<!\\)"'))


def paint(source: str, canvas: Canvas) -> None:
    elements.Painter(source, canvas, _classify, _QUOTING).run()


def _classify(name: str, attributes: dict[str, str], parent: Role) -> Role:
    if attributes.get("translatable") == "false" or name == "g":
        return Role.OPAQUE
    if parent == Role.PROSE or name in ("string", "item"):
        return Role.PROSE
    return Role.BREAK if name in ("resources", "plurals", "string-array") else Role.OPAQUE
