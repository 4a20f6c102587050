"""The menu of quick fixes, and the source actions fix-all and clean-up."""

from collections.abc import Iterator, Sequence
from functools import partial

from lsprotocol import types

from nimfasele import Finding
from nimfasele.checks.catalog import RULES
from nimfasele_ls import actions
from nimfasele_ls.actions import CLEAN_UP, FIX_ALL, QUICK_FIX, bulk_action
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json, Span
from nimfasele_ls.workers import Priority, Steps

# A selection may hold thousands of findings, and a menu cannot.
MOST_FINDINGS = 10


def register(server: Server) -> None:
    options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL, CLEAN_UP], resolve_provider=True)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    async def code_action(params: types.CodeActionParams) -> list[Json]:
        uri, only = params.text_document.uri, params.context.only or [""]
        if _is_among(QUICK_FIX, only):
            found = await server.answer(uri, Priority.FINDINGS, partial(_menu, server, params.range, only))
        else:
            found = await server.answer(uri, Priority.EDITS, partial(_source_actions, server, params.context))
        if server.client.takes_action_literals:
            return found or []
        return [action.get("command") or _as_command(server, uri, action) for action in found or ()]

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction | Json:
        """The edit is worked out now, so it fits the text even if that changed while the menu was open."""
        uri = action.data.get("uri") if isinstance(action.data, dict) else None
        if not isinstance(uri, str):
            return action
        plain = {"title": action.title, "kind": action.kind or QUICK_FIX, "data": action.data}
        return await server.answer(uri, Priority.EDITS, partial(actions.with_edit, server, plain)) or action


def _is_among(kind: str, wanted: Sequence[str]) -> bool:
    return any(kind == parent or kind.startswith(parent + ".") or not parent for parent in wanted)


def _source_actions(server: Server, context: types.CodeActionContext, analysis: Analysis) -> Steps[list[Json]]:
    """These are asked for by kind, as at a save, so their edits come inline."""
    found, trigger = [], context.trigger_kind
    for does, kind in (("fixAll", FIX_ALL), ("cleanUp", CLEAN_UP)):
        # A client that does not say why it asks for fix-all may be saving.
        by_hand = trigger == types.CodeActionTriggerKind.Invoked or (trigger is None and kind == CLEAN_UP)
        action = bulk_action(analysis, does, kind=kind, byHand=by_hand)
        if _is_among(kind, context.only or ()) and (edits := (yield from actions.bulk_edits(analysis, action["data"]))):
            found.append(action | {"edit": actions.workspace_edit(server, analysis, edits)})
    return found


def _menu(server: Server, where: types.Range, only: Sequence[str], analysis: Analysis) -> Steps[list[Json]]:
    """The fixes come first, then the actions in bulk, and then the ways to dismiss."""
    span = analysis.text.span(where)
    here = yield from analysis.first_findings(*span, most=MOST_FINDINGS)
    own = [action for finding in here for action in actions.finding_actions(server, analysis, finding)]
    bulk = []
    if analysis.policy.mends_selection:
        is_fixable = bool((yield from analysis.fixable_rules()))
        for action in _bulk_actions(analysis, span, here, only, is_fixable):
            is_deferred = server.client.resolves_edits and server.client.takes_action_literals
            bulk.append(action if is_deferred else (yield from actions.with_edit(server, action, analysis)))
    dismissals = {str(action["command"]): action for action in own if "command" in action}
    return [action for action in own if "edit" in action] + bulk + list(dismissals.values())


def _bulk_actions(
    analysis: Analysis, span: Span, here: list[Finding], only: Sequence[str], is_fixable: bool
) -> Iterator[Json]:
    """A client that asks for quick fixes alone gets these as quick fixes, beside a finding."""

    def kind(source: str) -> str:
        return source if _is_among(source, only) else QUICK_FIX

    is_source_code = bool(analysis.policy.reason)
    may_hold_fixes = is_fixable and (len(here) == MOST_FINDINGS or any(finding.confident for finding in here))
    if (may_hold_fixes or is_source_code) and len(here) > 1 and span[0] < span[1]:
        yield bulk_action(analysis, "fixSelection", span=span, version=analysis.version)
    if is_source_code:
        return
    if is_fixable and (here or kind(FIX_ALL) == FIX_ALL):
        yield bulk_action(analysis, "fixAll", kind=kind(FIX_ALL))
    if any(RULES[finding.rule].cleans_up for finding in here):
        yield bulk_action(analysis, "cleanUp", kind=kind(CLEAN_UP))


def _as_command(server: Server, uri: str, action: Json) -> Json:
    arguments = [uri, server.buffers[uri].version, action["edit"]]
    return {"title": action["title"], "command": actions.APPLY_EDIT, "arguments": arguments}
