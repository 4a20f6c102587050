"""The list of formats, and the one decision on what a file or a buffer is."""

import os
import re
from pathlib import Path
from typing import NamedTuple, Protocol


class Project(Protocol):
    """What the choice of a format needs to know of a project's settings."""

    @property
    def file(self) -> Path | None: ...

    def mapped_format(self, path: Path) -> str | None: ...


class Format(NamedTuple):
    # The module that reads it, and further arguments for its `paint`.
    module: str
    options: tuple[str, ...]
    # Extensions, or whole file names, in lower case.
    files: tuple[str, ...]
    # What VS Code, Neovim, Helix and Emacs call it.
    language_ids: tuple[str, ...]

    @property
    def code(self) -> bool:
        """Whether it is code or data, and not a document."""
        return not self.module.startswith("markup.")

    @property
    def is_source_code(self) -> bool:
        """Whether a program may depend on any of its text, so that nothing in it may change unasked."""
        return self.code and bool(self.options) and "translations" not in self.options


def _row(reader: str, files: str = "", language_ids: str = "") -> Format:
    module, *options = reader.split()
    return Format(module, tuple(options), tuple(files.split()), tuple(language_ids.split()))


FORMATS = {
    "plain": _row("markup.plain", ".txt .text", "plaintext text plain txt"),
    "markdown": _row("markup.markdown", ".md .markdown .mdown .mkd .qmd .rmd", "markdown gfm rmd quarto pandoc"),
    "mdx": _row("markup.mdx", ".mdx", "mdx markdown.mdx"),
    "latex": _row("markup.latex", ".tex .ltx .latex", "latex tex plaintex"),
    "html": _row("markup.html", ".html .htm .xhtml", "html xhtml mhtml htmldjango django-html jinja-html"),
    "rst": _row("markup.rst", ".rst", "restructuredtext rst"),
    "typst": _row("markup.typst", ".typ", "typst"),
    "asciidoc": _row("markup.asciidoc", ".adoc .asciidoc", "asciidoc adoc"),
    "org": _row("markup.org", ".org", "org"),
    "subtitles": _row("markup.subtitles", ".srt .vtt", "srt vtt webvtt subtitles"),
    "ass": _row("markup.ass", ".ass .ssa", "ass ssa"),
    "commit": _row("markup.commit", "commit_editmsg merge_msg tag_editmsg", "git-commit gitcommit scminput"),
    "notebook": _row("code.notebook", ".ipynb"),
    "gettext": _row("translations.gettext", ".po", "po gettext"),
    "xliff": _row("translations.xliff", ".xlf .xliff", "xliff"),
    "android": _row("translations.android", "strings.xml"),
    "arb": _row("translations.values json translations", ".arb", "arb"),
    "json-translations": _row("translations.values json translations"),
    "yaml-translations": _row("translations.values yaml translations"),
    "php-translations": _row("code.programs php translations"),
    "json": _row("translations.values json", ".json .jsonc", "json jsonc"),
    "yaml": _row("translations.values yaml", ".yml .yaml", "yaml"),
    "python": _row("code.programs python", ".py .pyi .pyw", "python"),
    "javascript": _row("code.programs javascript", ".js .mjs .cjs .jsx", "javascript javascriptreact jsx js"),
    "typescript": _row("code.programs typescript", ".ts .mts .cts", "typescript"),
    "tsx": _row("code.programs tsx", ".tsx", "typescriptreact tsx"),
    "vue": _row("code.components vue", ".vue", "vue"),
    "svelte": _row("code.components svelte", ".svelte", "svelte"),
    "php": _row("code.programs php", ".php", "php blade"),
    "java": _row("code.programs java", ".java", "java"),
    "kotlin": _row("code.programs kotlin", ".kt .kts", "kotlin"),
    "csharp": _row("code.programs csharp", ".cs", "csharp cs c-sharp"),
    "go": _row("code.programs go", ".go", "go"),
    "dart": _row("code.programs dart", ".dart", "dart"),
    "rust": _row("code.programs rust", ".rs", "rust"),
}
# Folders of other people's code, which a run over a folder does not enter.
VENDORED = frozenset("node_modules bower_components vendor site-packages __pycache__ Pods".split())

_BY_FILE = {file: name for name, row in FORMATS.items() for file in row.files}
_BY_ID = {id: name for name, row in FORMATS.items() for id in row.language_ids}
# Editors give these the language id of a more general format.
_SPECIAL_CASES = ("mdx", "vue", "svelte", "notebook", "arb", "tsx", "xliff", "android")
_TRANSLATIONS = ("gettext", "xliff", "android", "arb")
# Code and data that have no extension, or that of plain text.
_NOT_PROSE = re.compile(
    r"\.[^.]*|(?:[a-z]*make|docker|container|jenkins|vagrant|gem|rake|pod|proc|just|caddy|brew|pip|snake|fast)file|"
    r"build|workspace|codeowners|pkgbuild|config|crontab|hosts|(?:cmakelists|robots|requirements.*|constraints)\.txt"
)
_GENERATED = re.compile(
    r".*(?:[.-](?:min|bundle|chunk)\.[cm]?js|\.(?:g|freezed|pb|gen|generated|designer)\.\w+|_pb2\.py)"
)
_LOCALE = re.compile(
    r"(?:(?:values|messages|strings|translations?|lang|locale|i18n|intl|app)[-_])?([a-z]{2,3})(?:[-_]\w{2,4})?"
)
_PERSIAN_LOCALE = re.compile(r"(?:\w+[-_])?(?:fa|prs)(?:[-_](?:ir|af))?")
# How many folders above a file may name its language.
_LOCALE_DEPTH = 3


def format_of(path: Path | None, language_id: str = "", project: Project | None = None, head: str = "") -> str | None:
    """None for what is not known to hold prose. An untitled buffer has no path. `head` is how the text begins."""
    if path and project and (mapped := project.mapped_format(path)):
        return mapped
    name, suffix = (path.name.lower(), path.suffix.lower()) if path else ("", "")
    by_id, by_name = _BY_ID.get(language_id.lower()), _BY_FILE.get(name) or _BY_FILE.get(suffix)
    if path and suffix == ".xml" and path.parent.name.partition("-")[0] == "values":
        by_name = "android"
    # Editors call every file that they do not know plain text, so then the name decides.
    format = by_name if by_id in (None, "plain") or by_name in _SPECIAL_CASES else by_id
    if format in (None, "plain") and by_id in (None, "plain") and _NOT_PROSE.fullmatch(name):
        return None
    if not format and not suffix and (by_id or not language_id):
        return None if head.removeprefix("\ufeff").startswith(("#!", "<?")) else "plain"
    if path and format in _TRANSLATIONS and is_foreign(_language(path, project)):
        return None
    if path and f"{format}-translations" in FORMATS and _language(path, project) in ("fa", "prs"):
        return f"{format}-translations"
    return format


def in_folder_run(path: Path, project: Project | None = None) -> bool:
    """Whether a run over a folder reads this file, which nobody named."""
    if project and project.mapped_format(path):
        return True
    is_source = path.suffix and not _GENERATED.fullmatch(path.name.lower())
    return bool(is_source) and format_of(path, "", project) not in (None, "json", "yaml")


def is_foreign(locale: str) -> bool:
    """Whether it names another language that is written in Persian's script."""
    return re.split("[-_@]", locale.lower())[0] in ("ar", "ur", "ps", "ckb", "ku", "az", "azb", "sd", "ug")


def _language(path: Path, project: Project | None) -> str:
    """Persian or a foreign language, if the file's name or a near folder is its locale. The nearest one counts."""
    path = Path(os.path.abspath(path))  # noqa: PTH100
    # The folders that hold a whole project, or a user's files, say nothing about one file.
    root, home = project.file.parent if project and project.file else None, os.path.expanduser("~")  # noqa: PTH111
    names = path.stem.split(".")
    for folder in path.parents[:_LOCALE_DEPTH]:
        if folder in (root, Path(home)):
            break
        names.append(folder.name)
    for name in map(str.lower, names):
        if (locale := _LOCALE.fullmatch(name)) and (is_foreign(locale[1]) or _PERSIAN_LOCALE.fullmatch(name)):
            return locale[1]
    return ""
