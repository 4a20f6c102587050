"""The Markdown cells of a Jupyter notebook."""

from collections import defaultdict

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Flag, Role
from nimfasele.formats.markup import markdown
from nimfasele.formats.translations import json_values
from nimfasele.formats.translations.keys import Content


def paint(source: str, canvas: Canvas) -> None:
    cells = _markdown_cells(source, canvas)
    canvas.paint(0, len(source), Role.BREAK)
    _paint_cells(source, canvas, cells)
    if canvas.names:  # a link in one cell may name a heading in another
        canvas.known = frozenset(canvas.names.values())
        _paint_cells(source, canvas, cells)
    canvas.cuts.clear()


def _markdown_cells(source: str, canvas: Canvas) -> list[list[tuple[int, int]]]:
    """For each, the spans of its strings."""
    kinds, strings = {}, defaultdict(list)
    for start, end, levels in json_values.values(source, canvas, Content.DATA):
        match levels:
            case [_, notebook, _, cell] if (notebook.key, cell.key) == ("cells", "cell_type"):
                kinds[cell.start] = source[start:end]
            case [_, notebook, _, cell] | [_, notebook, _, cell, _] if (notebook.key, cell.key) == ("cells", "source"):
                strings[cell.start].append((start - 1, end + 1))
    return [spans for cell, spans in strings.items() if kinds.get(cell) == "markdown"]


def _paint_cells(source: str, canvas: Canvas, cells: list[list[tuple[int, int]]]) -> None:
    for strings in cells:
        start, end = strings[0][0] + 1, strings[-1][1] - 1
        canvas.embed(source, start, end, markdown.paint, escapes.joined(source, strings))
        canvas.flag(start, end, Flag.BACKSLASHES)
