"""The list of formats, and the one decision on what a file or a buffer is."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from nimfasele.project import Project


class Format(NamedTuple):
    """The VS Code manifest, the Neovim file types and the pre-commit hook are held to these rows."""

    # The module of this package that reads it.
    module: str
    # Extensions, or whole file names, in lower case.
    files: tuple[str, ...]
    vscode: tuple[str, ...]
    neovim: tuple[str, ...]
    # What Helix and Emacs call it.
    other_ids: tuple[str, ...] = ()


def _row(module: str, *columns: str) -> Format:
    return Format(module, *(tuple(column.split()) for column in columns))


FORMATS = {
    "plain": _row("plain", ".txt .text", "plaintext", "text", "plain txt"),
    "markdown": _row(
        "markdown", ".md .markdown .mdown .mkd .qmd .rmd", "markdown quarto rmd", "markdown quarto rmd", "gfm"
    ),
    "latex": _row("latex", ".tex .ltx .latex", "latex tex", "tex plaintex"),
    "html": _row("html", ".html .htm .xhtml", "html", "html xhtml htmldjango", "mhtml"),
    "subtitles": _row("subtitles", ".srt .vtt", "srt vtt", "srt vtt", "webvtt subtitles"),
    "commit": _row("commit", "commit_editmsg merge_msg tag_editmsg", "git-commit scminput", "gitcommit"),
}
_BY_FILE = {file: name for name, row in FORMATS.items() for file in row.files}
_BY_ID = {id: name for name, row in FORMATS.items() for id in (*row.vscode, *row.neovim, *row.other_ids)}
# Code and data that have no extension, or that of plain text.
_NOT_PROSE = re.compile(
    r"\.[^.]*|(?:[a-z]*make|docker|container|jenkins|vagrant|gem|rake|pod|proc|just|caddy|brew|pip|snake|fast)file|"
    r"build|workspace|codeowners|pkgbuild|config|crontab|hosts|(?:cmakelists|robots|requirements.*|constraints)\.txt"
)


def format_of(path: Path | None, language_id: str = "", project: "Project | None" = None, head: str = "") -> str | None:
    """None for what is not known to hold prose. An untitled buffer has no path. `head` is how the text begins."""
    by_id = _BY_ID.get(language_id.lower())
    if by_id not in (None, "plain"):
        return by_id
    # Editors call every file that they do not know plain text, so the name decides.
    name = path.name.lower() if path else ""
    if _NOT_PROSE.fullmatch(name):
        return None
    if path and path.suffix:
        return _BY_FILE.get(path.suffix.lower())
    is_script = head.removeprefix("\ufeff").startswith(("#!", "<?"))
    return _BY_FILE.get(name) or (None if is_script or (language_id and not by_id) else "plain")


def in_folder_run(path: Path, project: "Project | None" = None) -> bool:
    """Whether a run over a folder reads this file, which nobody named."""
    return bool(path.suffix and format_of(path, "", project))
