"""Qt Linguist's files: only current translations are prose."""

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.catalog import is_foreign
from nimfasele.formats.translations import elements, messages


def paint(source: str, canvas: Canvas) -> None:
    elements.Painter(source, canvas, _classify, messages.XML).run()


def _classify(name: str, attributes: dict[str, str], parent: Role) -> Role:
    if is_foreign(attributes.get("language", "")) or attributes.get("type") in ("obsolete", "vanished"):
        return Role.OPAQUE
    if name in ("TS", "context", "message") or attributes.get("variants") == "yes":
        return Role.BREAK
    return Role.PROSE if name in ("translation", "numerusform", "lengthvariant") else Role.OPAQUE
