"""Formatting applies the confident fixes: to the document, to a range, or to the word just typed."""

from lsprotocol import types

from nimfasele_ls.marks import Json, confident
from nimfasele_ls.positions import columns, offset_of
from nimfasele_ls.server import Server

WORD_ENDERS = [" ", "\n", ".", "،", "؛", ":", "؟", "!", ")", "»"]


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    async def format_document(params: types.DocumentFormattingParams) -> list[Json]:
        return await confident_edits(server, params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_RANGE_FORMATTING)
    async def format_range(params: types.DocumentRangeFormattingParams) -> list[Json]:
        return await confident_edits(server, params.text_document.uri, params.range)

    options = types.DocumentOnTypeFormattingOptions(WORD_ENDERS[0], WORD_ENDERS[1:])

    @server.feature(types.TEXT_DOCUMENT_ON_TYPE_FORMATTING, options)
    async def format_on_type(params: types.DocumentOnTypeFormattingParams) -> list[Json]:
        """Only the word just finished is touched, so a fix that was undone does not come back with the next word."""
        uri, line = params.text_document.uri, params.position.line - (params.ch == "\n")
        lines = await server.marks(uri) if server.projects.fix_on_type else []
        if not 0 <= line < len(lines) or server.reason_not_to_fix(server.documents[uri]):
            return []
        text = server.documents[uri].text.lines[line].rstrip("\r\n")
        typed = len(text) if params.ch == "\n" else offset_of(text, params.position.character, server.encoding) - 1
        word_end = columns(text, server.encoding)[typed]
        return [mark.edit(line) for mark in lines[line].marks if mark.finding.confident and mark.end == word_end]


async def confident_edits(server: Server, uri: str, within: types.Range | None = None) -> list[Json]:
    """What fix-all applies. If it must not run, the user is told why."""
    marks = list(confident(await server.marks(uri)))
    if marks and (reason := server.reason_not_to_fix(server.documents[uri])):
        server.tell(reason)
        return []
    if within:
        start, end = ((place.line, place.character) for place in (within.start, within.end))
        marks = [
            (line, mark) for line, mark in marks if start <= (line, mark.edit_start) <= (line, mark.edit_end) <= end
        ]
    return [mark.edit(line) for line, mark in marks]
