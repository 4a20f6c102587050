"""What the editor can do, reduced to the few facts that matter here."""

from dataclasses import dataclass

from lsprotocol import types
from pygls.capabilities import get_capability

from nimfasele.errors import Language

# These draw a direction isolate as a code or a blank, and lay nothing out by it.
TERMINAL_EDITORS = ("neovim", "helix")


@dataclass(frozen=True)
class Client:
    language: Language = "en"
    hides_isolates: bool = True
    takes_action_literals: bool = False
    applies_edits: bool = False
    pulls_diagnostics: bool = False
    refreshes_diagnostics: bool = False
    refreshes_tokens: bool = False
    resolves_edits: bool = False
    versions_edits: bool = False
    answers_configuration: bool = False
    watches_files: bool = False

    @classmethod
    def of(cls, params: types.InitializeParams) -> "Client":
        def has(capability: str) -> bool:
            return bool(get_capability(params.capabilities, capability))

        resolved = get_capability(params.capabilities, "text_document.code_action.resolve_support.properties")
        return cls(
            language="fa" if (params.locale or "").startswith("fa") else "en",
            hides_isolates=not (params.client_info and params.client_info.name.lower() in TERMINAL_EDITORS),
            takes_action_literals=has("text_document.code_action.code_action_literal_support"),
            applies_edits=has("workspace.apply_edit"),
            pulls_diagnostics=has("text_document.diagnostic"),
            refreshes_diagnostics=has("workspace.diagnostics.refresh_support"),
            refreshes_tokens=has("workspace.semantic_tokens.refresh_support"),
            resolves_edits="edit" in (resolved or ()),
            versions_edits=has("workspace.workspace_edit.document_changes"),
            answers_configuration=has("workspace.configuration"),
            watches_files=has("workspace.did_change_watched_files.dynamic_registration"),
        )
