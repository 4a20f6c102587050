"""Commands that write to the project's nimfasele.toml. They run here so that every editor has them."""

from collections.abc import Callable
from pathlib import Path

from nimfasele import SettingsError, project
from nimfasele_ls.document import Document
from nimfasele_ls.features.configuration import refresh
from nimfasele_ls.server import Server

ACCEPT_SPELLING = "nimfasele.acceptSpelling"
TURN_RULE_OFF = "nimfasele.turnRuleOff"


def register(server: Server) -> None:
    @server.command(ACCEPT_SPELLING)
    def accept_spelling(uri: str, words: str) -> None:
        _write(server, uri, project.accept_spelling, words)

    @server.command(TURN_RULE_OFF)
    def turn_rule_off(uri: str, rule: str) -> None:
        _write(server, uri, project.turn_rule_off, rule)


def settings_file(server: Server, document: Document) -> Path | None:
    """The file in force, or else a new one at the root of the document's workspace, or beside the document."""
    folder = server.folder_of(document)
    if not folder:
        return None
    root = max((root for root in server.roots() if folder.is_relative_to(root)), default=folder)
    return project.find_file(folder) or root / project.FILE_NAME


def _write(server: Server, uri: str, change: Callable[[Path, str], None], subject: str) -> None:
    document = server.documents.get(uri)
    if document and (file := settings_file(server, document)):
        try:
            change(file, subject)
        except SettingsError as error:
            server.tell(error.message(server.language(document)))
        except (OSError, UnicodeEncodeError) as error:
            server.tell(f"{file}: {error}")
        refresh(server)
