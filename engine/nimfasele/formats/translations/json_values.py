"""JSON and ARB. Their values are fixed in bulk only if they are translations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nimfasele.formats.canvas import DEEPEST_CUT, Canvas, Role
from nimfasele.formats.code import comments
from nimfasele.formats.translations import messages
from nimfasele.formats.translations.keys import Content

_TOKEN = re.compile(
    r'"(?P<string>(?:[^"\\\n]++|\\.)*+)(?:(?P<key>"\s*+:)|"|(?P<unclosed>))|[][{},]|'
    r"(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))|['`<\u0600-\u06ff]+"
)


@dataclass(slots=True)
class Level:
    """An open object or array."""

    start: int
    bracket: str
    content: Content
    # The key of the member that is being read, and whether its value is still to come.
    key: str = ""
    awaits_value: bool = False


def paint(source: str, canvas: Canvas, kind: str = "") -> None:
    canvas.paint(0, len(source), Role.BREAK)
    for start, end, levels in values(source, canvas, Content.DATA if kind == "data" else Content.TRANSLATION):
        content = levels[-1].content.under(levels[-1].key)
        if content is not Content.NOT_PERSIAN:
            messages.embed(source, canvas, start, end, messages.ESCAPED, content is Content.TRANSLATION)


def values(source: str, canvas: Canvas, content: Content) -> Iterator[tuple[int, int, list[Level]]]:
    """The inside of each string that is no key, and what is open around it. Paints comments, cuts and faults."""
    levels, member = [Level(0, "", content, awaits_value=True)], 0
    for token in _TOKEN.finditer(source):
        level, kind, text = levels[-1], token.lastgroup, token[0]
        if kind == "key":
            level.key, level.awaits_value = token["string"], True
        elif kind == "comment":
            comments.paint(source, canvas, *token.span())
        elif text == ",":
            level.key, level.awaits_value, member = "", level.bracket != "{", token.start()
            if len(levels) <= DEEPEST_CUT:
                canvas.cuts[member] = "".join([f'"{each.content.value}":{each.bracket}' for each in levels[1:]])
        elif text in ("[", "{"):
            level.awaits_value = False
            levels.append(Level(token.start(), text, level.content.under(level.key), awaits_value=text == "["))
        elif level.bracket + text in ("[]", "{}"):
            levels.pop()
            levels[-1].key = ""
        elif kind:
            if kind == "unclosed" or not level.awaits_value:
                canvas.fault(member)
            if level.awaits_value:
                yield *token.span("string"), levels
            level.awaits_value = False
        else:
            canvas.fault(member)
