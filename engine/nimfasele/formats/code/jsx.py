"""The text of JSX elements."""

from tree_sitter import Node

from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.code.trees import Tree, span
from nimfasele.formats.markup import tags

# Translation libraries use the text of these as a key.
_KEYED = {"Trans", "Translate", "T", "FormattedMessage", "fbt"}


def paint(tree: Tree, element: Node, canvas: Canvas) -> list[Node]:
    """Paints the element's own text, and returns the children that may hold more."""
    children = element.named_children
    name = _name(tree, element)
    if name in tags.NOT_PROSE:
        canvas.paint(*span(element), Role.OPAQUE)
        return []
    is_keyed = name in _KEYED or (name == "option" and "value" not in tree.text(children[0]))
    # With an end tag missing, the parser takes code for text.
    if is_keyed or element.has_error or name != tree.text(children[-1].child_by_field_name("name")):
        canvas.flag(*span(element), Flag.HINT)
    canvas.paint(*span(element), Role.PROSE)
    for child in children:
        if child.type != "jsx_text":
            canvas.paint(*span(child), _role(tree, child, name))
    for child in children:
        if child.type == "jsx_text":
            canvas.join_lines(tree.source, *span(child))
    return children


def is_attribute(source: str, string: Node) -> bool:
    """JSX reads no backslash in the value of an attribute."""
    return source[span(string)[0] - 1] == "=" and bool(string.parent and string.parent.type == "jsx_attribute")


def _name(tree: Tree, element: Node) -> str:
    return tree.text((element.child_by_field_name("open_tag") or element).child_by_field_name("name"))


def _role(tree: Tree, child: Node, parent: str) -> Role:
    if child.type in ("jsx_opening_element", "jsx_closing_element"):
        return Role.MARKUP if parent in tags.INLINE else Role.BREAK
    is_block = child.type in ("jsx_element", "jsx_self_closing_element") and _name(tree, child) not in tags.INLINE
    return Role.BREAK if is_block else Role.OPAQUE
