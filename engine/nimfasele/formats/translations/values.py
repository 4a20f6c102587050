"""JSON, ARB and YAML. Their values are fixed in bulk only if they are translations."""

import re

from tree_sitter import Node

from nimfasele.formats.canvas import Canvas, Role
from nimfasele.formats.catalog import is_foreign
from nimfasele.formats.code import comments
from nimfasele.formats.code.trees import Tree, span
from nimfasele.formats.translations import messages

WORDS_ARE_INERT = True

_QUOTED = {"string": messages.ESCAPED, "double_quote_scalar": messages.ESCAPED, "single_quote_scalar": messages.RAW}
# Even among translations, a program may look these up.
_DATA_KEYS = {"id", "key", "slug", "url", "href", "path", "permalink", "route", "src"}
_SPACES = re.compile(" *")


def paint(source: str, canvas: Canvas, grammar: str, translations: str = "") -> None:
    canvas.paint(0, len(source), Role.BREAK)
    tree = canvas.tree = canvas.tree or Tree(source, grammar)
    pending = [(tree.root, bool(translations))]
    while pending:
        node, bulk = pending.pop()
        if node.type == "comment":
            canvas.embed(source, *span(node), comments.paint)
        elif node.type in _QUOTED or node.type in ("plain_scalar", "block_scalar"):
            _paint_value(source, canvas, node, bulk)
        else:
            key = node.child_by_field_name("key") if node.type.endswith("pair") else None
            name = tree.text(key).strip("\"'")
            # ARB describes a message under its key with @ before it. A stray string may be a key.
            if not (name.startswith("@") or (is_foreign(name) and len(name) <= len("ckb-IQ") and "_" not in name)):
                bulk = bulk and name not in _DATA_KEYS and not node.is_error
                children = tree.in_window(node.named_children)
                pending += [(child, bulk) for child in children if child != key and tree.has_persian(*span(child))]
    tree.flag_fault(canvas)


def _paint_value(source: str, canvas: Canvas, node: Node, bulk: bool) -> None:
    start, end = span(node)
    if node.type in _QUOTED:
        messages.embed(source, canvas, start + 1, max(start + 1, end - 1), _QUOTED[node.type], bulk)
        return
    # Spaces at the end are part of a value that is being typed.
    spaces = _SPACES.match(source, end)
    assert spaces
    if node.type == "plain_scalar":
        messages.embed(source, canvas, start, spaces.end(), messages.UNQUOTED, bulk)
    elif (header_end := source.find("\n", start, end)) >= 0:
        messages.embed(source, canvas, header_end + 1, spaces.end(), messages.RAW, bulk)
