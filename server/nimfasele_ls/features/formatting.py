"""Formatting applies the confident fixes: to the document, to a range, or to what was just typed."""

from functools import partial

from lsprotocol import types

from nimfasele_ls.actions import bulk_edits
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json
from nimfasele_ls.workers import Priority, Steps

WORD_ENDERS = [" ", "\n", ".", "،", "؛", ":", "؟", "!", ")", "»"]


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    async def format_document(params: types.DocumentFormattingParams) -> list[Json]:
        return await server.answer(params.text_document.uri, Priority.EDITS, partial(_within, None)) or []

    @server.feature(types.TEXT_DOCUMENT_RANGE_FORMATTING)
    async def format_range(params: types.DocumentRangeFormattingParams) -> list[Json]:
        return await server.answer(params.text_document.uri, Priority.EDITS, partial(_within, params.range)) or []

    options = types.DocumentOnTypeFormattingOptions(WORD_ENDERS[0], WORD_ENDERS[1:])

    @server.feature(types.TEXT_DOCUMENT_ON_TYPE_FORMATTING, options)
    async def format_on_type(params: types.DocumentOnTypeFormattingParams) -> list[Json]:
        await server.configured()
        if not server.projects.switches.fix_on_type:
            return []
        return await server.answer(params.text_document.uri, Priority.EDITS, partial(_just_typed, params)) or []


def _within(where: types.Range | None, analysis: Analysis) -> Steps[list[Json]]:
    """A range is the writer's selection, but the whole document may be formatted at a save."""
    data = {"span": analysis.text.span(where), "byHand": True} if where else {}
    return analysis.offered((yield from bulk_edits(analysis, data)))


def _just_typed(params: types.DocumentOnTypeFormattingParams, analysis: Analysis) -> Steps[list[Json]]:
    if analysis.policy.reason:
        return []
    # After Enter, the editor may have indented the new line.
    cursor = analysis.text.offset(params.position.line, 0 if params.ch == "\n" else params.position.character)
    return analysis.offered((yield from analysis.judged("edits")).edits_while_typing(cursor))
