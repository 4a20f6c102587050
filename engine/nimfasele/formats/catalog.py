"""The list of formats, and the one decision on what a file or a buffer is."""

import os
import re
from itertools import takewhile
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
        return self.module in ("code.programs", "code.components") or "data" in self.options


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
    "qt": _row("translations.qt"),
    "arb": _row("translations.json_values", ".arb", "arb"),
    "json-translations": _row("translations.json_values"),
    "yaml-translations": _row("translations.yaml_values"),
    "php-translations": _row("translations.php"),
    "json": _row("translations.json_values data", ".json .jsonc", "json jsonc"),
    "yaml": _row("translations.yaml_values data", ".yml .yaml", "yaml"),
    "python": _row("code.programs python", ".py .pyi .pyw", "python"),
    "javascript": _row("code.programs javascript", ".js .mjs .cjs .jsx", "javascript javascriptreact jsx js"),
    "typescript": _row("code.programs javascript", ".ts .mts .cts", "typescript"),
    "tsx": _row("code.programs javascript", ".tsx", "typescriptreact tsx"),
    "vue": _row("code.components vue", ".vue", "vue"),
    "svelte": _row("code.components svelte", ".svelte", "svelte"),
    "php": _row("code.components php", ".php", "php blade"),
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
_TRANSLATIONS = ("gettext", "xliff", "android", "qt", "arb")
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
# Folders, and first words of a file's name, that say that it holds translations.
_CATALOG = re.compile(r"_?(?:locales?|langs?|languages?|i18n|l10n|intl|translations?|messages|strings)(?:[-_+].*)?")
_QT = re.compile(r"\s*<(?:\?xml|!DOCTYPE TS|TS\s)")
# Nothing runs after such a first statement.
_RETURNS_ARRAY = re.compile(
    r"\s*<\?php(?:\s|(?://|#).*|/\*(?s:.*?)\*/|(?:declare|namespace|use)\b[^;]*;)*+return\s*(?:\[|array\s*\()"
)


class _Locale(NamedTuple):
    language: str = ""
    # Whether the names around it show a set of translations. A site's or a data set's `fa` folder does not.
    is_catalog: bool = False


def format_of(path: Path | None, language_id: str = "", project: Project | None = None, head: str = "") -> str | None:
    """None for what is not known to hold prose. An untitled buffer has no path. `head` is how the text begins."""
    if path and project and (mapped := project.mapped_format(path)):
        return mapped
    head = head.removeprefix("\ufeff")
    name, suffix = (path.name.lower(), path.suffix.lower()) if path else ("", "")
    by_id, by_name = _BY_ID.get(language_id.lower()), _BY_FILE.get(name) or _BY_FILE.get(suffix)
    if path and suffix == ".xml" and path.parent.name.partition("-")[0] == "values":
        by_name = "android"
    # Editors call every file that they do not know plain text, so then the name decides.
    format = by_name if by_id in (None, "plain") or by_name in _SPECIAL_CASES else by_id
    if format in (None, "plain") and by_id in (None, "plain") and _NOT_PROSE.fullmatch(name):
        return None
    if not format and not suffix and (by_id or not language_id):
        return None if head.startswith(("#!", "<?")) else "plain"
    if suffix == ".ts" and _QT.match(head):
        format = "qt"
    if path and format in _TRANSLATIONS and is_foreign(_locale(path, project).language):
        return None
    if path and f"{format}-translations" in FORMATS and (format != "php" or _RETURNS_ARRAY.match(head)):
        locale = _locale(path, project)
        if locale.language in ("fa", "prs") and locale.is_catalog:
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


def _locale(path: Path, project: Project | None) -> _Locale:
    """Persian or a foreign language, if the file's name or a near folder is its locale. The nearest one counts."""
    path = Path(os.path.abspath(path))  # noqa: PTH100
    # The folders that hold a whole project, or a user's files, say nothing about one file.
    root, home = project.file.parent if project and project.file else None, os.path.expanduser("~")  # noqa: PTH111
    folders = list(takewhile(lambda folder: folder not in (root, Path(home)), path.parents))
    words = path.stem.lower().split(".")[::-1]
    names = words + [folder.name.lower() for folder in folders]
    for index, name in enumerate(names[: len(words) + _LOCALE_DEPTH]):
        if (locale := _LOCALE.fullmatch(name)) and (is_foreign(locale[1]) or _PERSIAN_LOCALE.fullmatch(name)):
            near = names[index : max(index + 1, len(words)) + 2]
            return _Locale(locale[1], any(map(_CATALOG.fullmatch, near)))
    return _Locale()
