"""Noun phrases as semantic tokens. Every second one in a line is `alternate`, so neighbours can be told apart."""

from collections.abc import Iterator
from functools import partial

from lsprotocol import types

from nimfasele import Phrase
from nimfasele.text.characters import FIXED_SPACE, PAD
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.features.diagnostics import note_view
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json
from nimfasele_ls.workers import Priority, Steps

LEGEND = types.SemanticTokensLegend(token_types=["nounPhrase"], token_modifiers=["alternate"])
_AROUND_A_WRAP = " \t\r\n" + FIXED_SPACE + PAD


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
    async def full(params: types.SemanticTokensParams) -> Json:
        work = partial(_tokens, None)
        return {"data": await server.answer(params.text_document.uri, Priority.ALL_PHRASES, work) or []}

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)
    async def in_range(params: types.SemanticTokensRangeParams) -> Json:
        note_view(server, params.text_document.uri, params.range.start.line)
        work = partial(_tokens, params.range)
        return {"data": await server.answer(params.text_document.uri, Priority.PHRASES_ON_SCREEN, work) or []}


def _tokens(where: types.Range | None, analysis: Analysis) -> Steps[list[int]]:
    text = analysis.text
    lines = range(where.start.line, where.end.line + (where.end.character > 0)) if where else range(len(text.lines))
    data: list[int] = []
    last_line = last_column = alternate = 0
    for phrases in analysis.phrases(text.start_of(lines.start), text.start_of(lines.stop)):
        for phrase in phrases:
            for line, column, length in _parts(analysis, phrase):
                if line in lines:
                    is_first = line != last_line or not data
                    alternate = 0 if is_first else 1 - alternate
                    data += (line - last_line, column if is_first else column - last_column, length, 0, alternate)
                    last_line, last_column = line, column
        yield
    return data


def _parts(analysis: Analysis, phrase: Phrase) -> Iterator[tuple[int, int, int]]:
    """A token cannot span lines, so a wrapped phrase gives one for each, without the blanks and marks between."""
    text, mask = analysis.text, analysis.document.prose.text
    for line in range(text.line_at(phrase.start), text.line_at(phrase.end - 1) + 1):
        start, end = max(phrase.start, text.start_of(line)), min(phrase.end, text.start_of(line + 1))
        if (start, end) != (phrase.start, phrase.end):
            piece = mask[start:end]
            start, end = end - len(piece.lstrip(_AROUND_A_WRAP)), start + len(piece.rstrip(_AROUND_A_WRAP))
        if start < end:
            first, last = text.position(start)["character"], text.position(end)["character"]
            yield line, first, last - first
