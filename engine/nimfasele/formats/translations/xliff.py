"""XLIFF 1 and 2: only targets are prose."""

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.catalog import is_foreign
from nimfasele.formats.translations import elements, messages

_HOLDERS = {"xliff", "file", "body", "group", "trans-unit", "unit", "segment"}
_AROUND_TEXT = {"g", "pc", "mrk"}


def paint(source: str, canvas: Canvas) -> None:
    elements.Painter(source, canvas, _classify, messages.XML).run()


def _classify(name: str, attributes: dict[str, str], parent: Role) -> Role:
    language = attributes.get("target-language") or attributes.get("trgLang") or attributes.get("xml:lang", "")
    if attributes.get("translate") == "no" or attributes.get("mtype") == "protected" or is_foreign(language):
        return Role.OPAQUE
    if name in (_AROUND_TEXT if parent == Role.PROSE else {"target"}):
        return Role.PROSE
    return Role.BREAK if name in _HOLDERS else Role.OPAQUE
