"""Programs. Comments and template text are prose. A string may be compared or stored, so it gets only hints."""

import re
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Node

from nimfasele.formats import escapes
from nimfasele.formats.canvas import Canvas, Role, blanked
from nimfasele.formats.code import comments, jsx
from nimfasele.formats.code.trees import Tree, span
from nimfasele.formats.markup import html
from nimfasele.formats.translations import messages

WORDS_ARE_INERT = True


class Language(NamedTuple):
    # The tree-sitter package, and its function if it has several.
    grammar: str
    # The types of node that are strings.
    strings: str
    # How a string begins in which a backslash is no escape.
    raw: str = "(?!)"


LANGUAGES = {
    "python": Language("python", "string", "(?i)[ft]?[rb]"),
    "javascript": Language("javascript", "string template_string"),
    "typescript": Language("typescript.language_typescript", "string template_string template_literal_type"),
    "tsx": Language("typescript.language_tsx", "string template_string template_literal_type"),
    "php": Language("php.language_php", "string encapsed_string heredoc nowdoc", "'|<<<'"),
    "java": Language("java", "string_literal"),
    "kotlin": Language("kotlin", "string_literal multiline_string_literal", '"""'),
    "csharp": Language(
        "c_sharp",
        "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression",
        r'\$*(?:@|""")',
    ),
    "go": Language("go", "interpreted_string_literal raw_string_literal", "`"),
    "dart": Language("dart", "string_literal", "r"),
    "rust": Language("rust", "string_literal raw_string_literal", "[bc]?r"),
}
# The named parts of a string that are not code.
_is_literal = re.compile("string|escape|heredoc|nowdoc|interpolation_(?:start|quote)|html_character").search
_DELIMITERS = re.compile(r"""<<<.*\n|[A-Za-z@$]*(#*)("{3,}(?!$)|'''|["'`])""")
_QUOTES = ("'", '"', "'''", '"""')
_GENERATED = re.compile(r"@generated|DO NOT (?:EDIT|MODIFY)|(?i:<auto-?generated|automatically generated)")
_HEADER, _MINIFIED_LINE = 500, 5000
# All that may stand above a translation in PHP.
_IN_ARRAY = set(
    "program return_statement expression_statement array_creation_expression "
    "array_element_initializer binary_expression parenthesized_expression".split()
)


def paint(source: str, canvas: Canvas, language: str, translations: str = "") -> None:
    canvas.paint(0, len(source), Role.BREAK)
    is_minified = len(source) > _MINIFIED_LINE * (source.count("\n") + 1)
    if translations or not (is_minified or _GENERATED.search(source[:_HEADER].encode("ascii", "ignore").decode())):
        _Painter(source, canvas, language).run(bool(translations))
    else:
        canvas.tree = None


class _Painter:
    def __init__(self, source: str, canvas: Canvas, language: str) -> None:
        self._source, self._canvas, self._name = source, canvas, language
        self._language = LANGUAGES[language]
        self._strings = self._language.strings.split()
        self._tree = canvas.tree = canvas.tree or Tree(source, self._language.grammar)

    def run(self, translations: bool) -> None:
        if self._name == "php" and ("?>" in self._source or not self._source.startswith("<?php")):
            self._paint_page()
        # Each node comes with whether a string there is a translation.
        pending = [(self._tree.root, translations)]
        while pending:
            node, is_translation = pending.pop()
            children = node.named_children
            if node.type in self._strings:
                children = self._paint_string(node, is_translation)
            elif node.type == "jsx_element":
                children = jsx.paint(self._tree, node, self._canvas)
            elif self._name == "python" and node.type in ("module", "block"):
                children = self._paint_docstring(children)
            is_translation = is_translation and self._may_hold_translation(node)
            if is_translation and node.type == "array_element_initializer":
                children = children[-1:]  # not the key
            for is_comment, group in groupby(self._tree.in_window(children), lambda child: "comment" in child.type):
                if is_comment:
                    self._paint_comments(list(group))
                else:
                    pending += [(child, is_translation) for child in group if self._tree.has_persian(*span(child))]
        self._tree.flag_fault(self._canvas)

    def _may_hold_translation(self, node: Node) -> bool:
        """In PHP, it is a value in an array, perhaps in parts that dots join."""
        operator = node.child_by_field_name("operator")
        if node.type == "assignment_expression":
            target, value = node.named_children[0], node.named_children[-1]
            return target.type == "subscript_expression" or value.type == "array_creation_expression"
        return node.type in _IN_ARRAY and self._tree.text(operator) in ("", ".")

    def _paint_comments(self, nodes: list[Node]) -> None:
        """Neighbours are read as one, since an example may span them."""
        spans = [span(nodes[0])]
        for start, end in map(span, nodes[1:]):
            between = self._source[spans[-1][1] - 1 : start]
            is_next_line = between.count("\n") == 1 and not between[1:].strip()
            spans.append((spans.pop()[0] if is_next_line else start, end))
        for start, end in spans:
            if self._tree.has_persian(start, end):
                self._canvas.embed(self._source, start, end, comments.paint)

    def _paint_docstring(self, statements: list[Node]) -> list[Node]:
        """Returns the other statements."""
        first = next((each for each in statements if each.type != "comment"), None)
        if first and first.type == "expression_statement" and [each.type for each in first.children] == ["string"]:
            text = self._tree.text(first)
            if self._tree.has_persian(*span(first)) and text.lstrip("rRuU").startswith(('"""', "'''")):
                start, end = span(first)
                start, end = start + len(text) - len(text.lstrip("rRuU")) + 3, end - 3
                self._canvas.embed(self._source, start, max(start, end), comments.paint)
                for escape in escapes.BACKSLASHES.finditer(self._source, start, end):
                    self._canvas.paint(*escape.span(), Role.OPAQUE)
                return [each for each in statements if each != first]
        return statements

    def _paint_string(self, node: Node, is_translation: bool) -> list[Node]:
        """Returns the code inside the string."""
        start, end = span(node)
        parts = [
            part
            for child in node.named_children
            for part in (child.named_children if "_body" in child.type else [child])
        ]
        code = [part for part in parts if not _is_literal(part.type)]
        opener = _DELIMITERS.match(self._source, start, end)
        if not opener:
            return code
        closer = len(opener[1] + opener[2]) if opener[2] else end - self._source.rfind("\n", start, end)
        is_raw = re.compile(self._language.raw).match(self._source, start) or jsx.is_attribute(self._source, node)
        last = max(opener.end(), end - closer)
        messages.embed(
            self._source, self._canvas, opener.end(), last, messages.RAW if is_raw else messages.ESCAPED, is_translation
        )
        # In Dart, one node holds strings that stand side by side.
        for quote in (child for child in node.children if child.type.strip("r") in _QUOTES):
            self._canvas.paint(*span(quote), Role.BREAK)
        for part in code:
            self._canvas.paint(*span(part), Role.OPAQUE)
        return code

    def _paint_page(self) -> None:
        """The HTML around PHP's tags is one page."""
        texts, pending = [], [self._tree.root]
        while pending:
            node = pending.pop()
            if node.type == "text":
                texts.append(span(node))
            elif node == self._tree.root or "?>" in self._tree.text(node):
                pending += reversed(node.named_children)
        edges = [0, *(edge for text in texts for edge in text), len(self._source)]
        code = list(zip(edges[::2], edges[1::2], strict=True))
        if texts:
            # A tag may change how all that follows is read, so a page is painted whole.
            self._tree.widen()
            self._canvas.tree = None
            self._canvas.embed(blanked(self._source, code, "x"), 0, len(self._source), html.paint_template)
            for start, end in code:
                self._canvas.paint(start, end, Role.OPAQUE)
