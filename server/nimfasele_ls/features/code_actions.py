"""Quick fixes and fix-all."""

from collections.abc import Iterator, Sequence
from itertools import islice

from lsprotocol import types

from nimfasele.errors import Language
from nimfasele.findings import visible
from nimfasele_ls.document import Document
from nimfasele_ls.features import commands
from nimfasele_ls.features.formatting import confident_edits
from nimfasele_ls.marks import Json, Mark, confident, touching
from nimfasele_ls.messages import say
from nimfasele_ls.server import Server

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.nimfasele"
# A selection may hold thousands of findings, and a menu cannot.
MOST_QUICK_FIXES = 50


def register(server: Server) -> None:
    options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL], resolve_provider=True)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    async def code_action(params: types.CodeActionParams) -> list[Json]:
        uri, only = params.text_document.uri, params.context.only
        if only and not _is_among(QUICK_FIX, only):
            edits = await confident_edits(server, uri) if _is_among(FIX_ALL, only) else []
            return [_fix_all(server, server.documents[uri], FIX_ALL, edits)] if edits else []
        lines = await server.marks(uri)
        if not lines:
            return []
        document, here = server.documents[uri], list(islice(touching(lines, params.range), MOST_QUICK_FIXES))
        language = server.language(document)
        actions = [_quick_fix(server, document, language, line, mark) for line, mark in here]
        kind = FIX_ALL if not only or _is_among(FIX_ALL, only) else QUICK_FIX
        if (here or kind == FIX_ALL) and any(confident(lines)) and not server.reason_not_to_fix(document):
            inline = None if server.client.resolves_edits else [mark.edit(line) for line, mark in confident(lines)]
            actions.append(_fix_all(server, document, kind, inline))
        if commands.settings_file(server, document):
            actions += {
                action["title"]: action for _, mark in here for action in _dismissals(uri, language, mark)
            }.values()
        return actions

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction | Json:
        """The edit is worked out now, so it fits the text even if that changed while the menu was open."""
        uri = action.data.get("uri") if isinstance(action.data, dict) else None
        if not isinstance(uri, str) or uri not in server.documents:
            return action
        document = server.documents[uri]
        return _fix_all(server, document, action.kind or FIX_ALL, await confident_edits(server, uri))


def _is_among(kind: str, wanted: Sequence[str]) -> bool:
    return any(kind == parent or kind.startswith(parent + ".") or not parent for parent in wanted)


def _quick_fix(server: Server, document: Document, language: Language, line: int, mark: Mark) -> Json:
    return {
        "title": say("write", language, visible(mark.finding.mended)),
        "kind": QUICK_FIX,
        "diagnostics": [mark.diagnostic(line)],
        "isPreferred": mark.finding.confident,
        "edit": _workspace_edit(server, document, [mark.edit(line)]),
    }


def _fix_all(server: Server, document: Document, kind: str, edits: list[Json] | None) -> Json:
    action = {"title": say("fix all", server.language(document)), "kind": kind, "data": {"uri": document.uri}}
    return action if edits is None else action | {"edit": _workspace_edit(server, document, edits)}


def _dismissals(uri: str, language: Language, mark: Mark) -> Iterator[Json]:
    for title, command, subject in (
        (say("accept", language, visible(mark.spelling)), commands.ACCEPT_SPELLING, mark.spelling),
        (say("turn off", language, mark.finding.rule), commands.TURN_RULE_OFF, mark.finding.rule),
    ):
        call = {"title": title, "command": command, "arguments": [uri, subject]}
        yield {"title": title, "kind": QUICK_FIX, "command": call}


def _workspace_edit(server: Server, document: Document, edits: list[Json]) -> Json:
    """With the version in it, the editor refuses the edit once the text has moved on."""
    if server.client.versions_edits:
        return {
            "documentChanges": [{"textDocument": {"uri": document.uri, "version": document.version}, "edits": edits}]
        }
    return {"changes": {document.uri: edits}}
