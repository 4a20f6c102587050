"""The Markdown cells of a Jupyter notebook."""

from collections.abc import Iterator

from tree_sitter import Node

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.code.trees import Tree, span
from nimfasele.formats.markup import markdown


def paint(source: str, canvas: Canvas) -> None:
    canvas.paint(0, len(source), Role.BREAK)
    tree = Tree(source, "json")
    cells = [] if tree.root.has_error else list(_markdown_cells(tree))
    _paint_cells(source, canvas, cells)
    if canvas.names:  # a link in one cell may name a heading in another
        canvas.known = frozenset(canvas.names.values())
        _paint_cells(source, canvas, cells)
    canvas.cuts.clear()


def _markdown_cells(tree: Tree) -> Iterator[list[tuple[int, int]]]:
    """For each, the spans of its strings."""
    cells = _members(tree, tree.root.named_children[0]).get("cells") if tree.root.named_children else None
    for cell in cells.named_children if cells else ():
        members = _members(tree, cell)
        if tree.text(members.get("cell_type")) == '"markdown"' and (text := members.get("source")):
            strings = [text] if text.type == "string" else text.named_children
            if strings and all(each.type == "string" for each in strings):
                yield [span(each) for each in strings]


def _members(tree: Tree, node: Node) -> dict[str, Node]:
    pairs = [pair.named_children for pair in node.named_children if pair.type == "pair"]
    return {tree.text(pair[0]).strip('"'): pair[-1] for pair in pairs}


def _paint_cells(source: str, canvas: Canvas, cells: list[list[tuple[int, int]]]) -> None:
    for strings in cells:
        start, end = strings[0][0] + 1, strings[-1][1] - 1
        canvas.embed(source, start, end, markdown.paint, escapes.joined(source, strings))
        canvas.flag(start, end, Flag.BACKSLASHES)
