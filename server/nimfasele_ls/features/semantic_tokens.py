"""Noun phrases as semantic tokens. Every second one in a line is `alternate`, so neighbours can be told apart."""

from lsprotocol import types

from nimfasele_ls.analysis import Span
from nimfasele_ls.marks import Json
from nimfasele_ls.server import Server

LEGEND = types.SemanticTokensLegend(token_types=["nounPhrase"], token_modifiers=["alternate"])


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
    async def full(params: types.SemanticTokensParams) -> Json:
        return _tokens(await server.answer(params.text_document.uri, lambda own, text: own.phrases(text, None)), 0)

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)
    async def in_range(params: types.SemanticTokensRangeParams) -> Json:
        start, end = params.range.start, params.range.end
        lines = slice(start.line, end.line + (end.character > 0))
        phrases = await server.answer(params.text_document.uri, lambda own, text: own.phrases(text, lines))
        return _tokens(phrases, start.line)


def _tokens(lines: list[list[Span]], first_line: int) -> Json:
    data: list[int] = []
    last_line = 0
    for line, phrases in enumerate(lines, first_line):
        last_start = 0
        for index, (start, end) in enumerate(phrases):
            data += (line - last_line, start - last_start, end - start, 0, index % 2)
            last_line, last_start = line, start
    return {"data": data}
