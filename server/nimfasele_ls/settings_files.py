"""Writes the writer's choices to nimfasele.toml or to their dictionary, in a way that can be taken back."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from nimfasele import SettingsError
from nimfasele.config import project
from nimfasele_ls.buffer import Buffer
from nimfasele_ls.features.diagnostics import refresh
from nimfasele_ls.messages import Voice
from nimfasele_ls.server import Server

Change = Callable[[str], str]


def settings_file(server: Server, buffer: Buffer) -> Path | None:
    """The file in force, or else a new one at the root of the buffer's workspace, or in its folder."""
    if not (folder := server.folder_of(buffer.path)):
        return None
    root = max((root for root in server.roots() if folder.is_relative_to(root)), default=folder)
    return project.find_file(folder) or root / project.FILE_NAME


async def change_file(
    server: Server, buffer: Buffer, file: Path, change: Change, revert: Callable[[str, str], str]
) -> Callable[[], Awaitable[None]] | None:
    """Returns what takes the change back, or None if there was none.

    If the file has changed again by then, `revert` is given its content and the one from before the change.
    """
    voice, is_new = server.policy(buffer).voice, not file.exists()
    if not (contents := await _write(server, voice, file, change)) or contents[0] == contents[1]:
        return None
    before, after = contents

    async def take_back() -> None:
        undone = await _write(server, voice, file, lambda now: before if now == after else revert(now, before))
        if is_new and undone and not undone[1] and file not in server.projects.open_files:
            file.unlink(missing_ok=True)
            refresh(server)

    return take_back


async def _write(server: Server, voice: Voice, file: Path, change: Change) -> tuple[str, str] | None:
    """Returns the content before and after. After a failure the writer has been told why."""
    contents, is_open = None, next((each for each in server.buffers.values() if each.settings_file == file), None)
    try:
        if not is_open or _is_saved(file, server.projects.open_files[file]):
            contents = project.edit_file(file, change)
            if is_open:  # the editor will read it again, but need not do so at once
                server.projects.open_files[file] = contents[1]
        elif not (contents := await _edit_buffer(server, is_open, change)):
            server.tell(voice.say("cannot edit", file))
    except SettingsError as error:
        server.tell(voice.shown(error.message(voice.language)))
    except (OSError, UnicodeEncodeError) as error:
        server.tell(f"{file}: {error}")
    refresh(server)
    return contents


def _is_saved(file: Path, content: str) -> bool:
    """Editors drop the byte order mark, and may give other line ends."""
    saved = file.read_bytes().decode("utf-8-sig", "replace") if file.exists() else None
    return saved is not None and saved.rstrip().splitlines() == content.removeprefix("\ufeff").rstrip().splitlines()


async def _edit_buffer(server: Server, buffer: Buffer, change: Change) -> tuple[str, str] | None:
    """With unsaved changes, writing to the disk would be undone by the next save, or would undo what was typed."""
    if buffer.is_lost or not server.client.applies_edits:
        return None
    after = change(before := buffer.text.content())
    edits = buffer.text.text_edits([buffer.text.edit_towards(after)])
    return (
        (before, after) if await server.apply_edit(server.workspace_edit(buffer.uri, buffer.version, edits)) else None
    )
