"""What the editor can do, reduced to the few facts that matter here."""

from dataclasses import dataclass

from lsprotocol import types
from pygls.capabilities import get_capability

from nimfasele.errors import Language


@dataclass(frozen=True)
class Client:
    language: Language = "en"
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
            pulls_diagnostics=has("text_document.diagnostic"),
            refreshes_diagnostics=has("workspace.diagnostics.refresh_support"),
            refreshes_tokens=has("workspace.semantic_tokens.refresh_support"),
            resolves_edits="edit" in (resolved or ()),
            versions_edits=has("workspace.workspace_edit.document_changes"),
            answers_configuration=has("workspace.configuration"),
            watches_files=has("workspace.did_change_watched_files.dynamic_registration"),
        )
