"""The links in a project's other files that may lead to a document's headings."""

import os
import re
import time
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from nimfasele.formats.catalog import VENDORED
from nimfasele.text.words import bare

MOST_ENTRIES, MOST_BYTES = 50_000, 50_000_000
# In seconds. A run over a folder asks once for each of its files.
_FRESH_FOR = 5
_ROOT_MARKS = ("nimfasele.toml", ".git")
_PAGES = (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd", ".mdx", ".rst", ".adoc", ".asciidoc", ".org", ".ipynb")
_LINKING = (*_PAGES, ".html", ".htm", ".yml", ".yaml")
# Each captures a page, perhaps an empty one, and a heading or its anchor. Its first text must occur for it to match.
_LINKS = {
    "#": re.compile(r"""(?<![^\s()"'<>[\]=])([^\s()"'<>[\]=#]++)#([^\s()"'<>[\],#\\]+)"""),
    "[[": re.compile(r"\[\[(?:file:)?([^][#|:\n]++)(?:#|::\*?)([^][|\n]+)"),
    ":ref:": re.compile(r":ref:`(?:[^`<>]{0,300}<)?()(?:[\w/-]+:)?([^`<>]{1,300})"),
    "<<": re.compile(r"<<()([^<>,#\n]{1,300})[>,]"),
    "xref:": re.compile(r"xref:()([^\s[#]{1,300})\["),
}
_NOT_IN_KEY = re.compile(r"[\W_]+")
_LATIN = re.compile("[a-z0-9]+")


class Link(NamedTuple):
    # The name of the page that it leads to, or "" if a site may have given that address to any page.
    page: str
    key: str


class Backlinks(NamedTuple):
    keys: frozenset[str]
    # The project is too large to search, so any heading may have a link.
    unknown: bool = False


def key(text: str) -> str:
    """What a heading and its anchor have in common, whichever site made the anchor, before a fix and after it."""
    return "#" + _NOT_IN_KEY.sub("", bare(unquote(text))).casefold()


def loose_key(text: str) -> str:
    """An anchor may have a prefix or a number that its heading lacks, and a heading may hold markup."""
    return _LATIN.sub("", key(text))


def find(path: Path) -> Backlinks:
    path = Path(os.path.abspath(path))  # noqa: PTH100
    project = next((at for at in path.parents if any(os.path.lexists(at / mark) for mark in _ROOT_MARKS)), None)
    here = Path.cwd()
    root = project or (here if here in path.parents and here.parent != here else path.parent)
    links, is_whole = _search(root, int(time.monotonic() / _FRESH_FOR))
    pages = ("", path.stem.casefold(), path.parent.name.casefold())
    keys = frozenset(name for page in pages for file, name in links.get(page, ()) if file != str(path))
    return Backlinks(keys, unknown=bool(project) and not is_whole)


@lru_cache(maxsize=8)
def _search(root: Path, _period: int) -> tuple[dict[str, list[tuple[str, str]]], bool]:
    """For each page, the files that link to it, with their keys. And whether the search came to its end."""
    links: dict[str, list[tuple[str, str]]] = {}
    size = 0
    for count, entry in enumerate(_entries(root)):
        if count >= MOST_ENTRIES:
            return links, False
        try:
            if entry.name.lower().endswith(_LINKING) and entry.is_file():
                status = entry.stat()
                if (size := size + status.st_size) > MOST_BYTES:
                    return links, False
                for page, name in _links_in(entry.path, status.st_mtime_ns):
                    links.setdefault(page, []).append((entry.path, name))
        except OSError:
            continue
    return links, True


def _entries(root: Path) -> Iterator[os.DirEntry[str]]:
    """The nearest come first. Hidden and linked folders, and those of other people's code, are not entered."""
    folders = deque([str(root)])
    while folders:
        try:
            with os.scandir(folders.popleft()) as entries:
                for entry in entries:
                    if not entry.is_dir(follow_symlinks=False):
                        yield entry
                    elif entry.name not in VENDORED and (entry.name == ".github" or not entry.name.startswith(".")):
                        folders.append(entry.path)
                        yield entry
        except OSError:
            continue


@lru_cache(maxsize=MOST_ENTRIES)
def _links_in(file: str, _modified: int) -> frozenset[Link]:
    """Only those whose target is not all Latin, since no fix changes the others."""
    lines = Path(file).read_text("utf-8", "replace").splitlines()
    return frozenset(
        Link(_page(address), loose_key(target))
        for sign, pattern in _LINKS.items()
        for line in lines
        if sign in line
        for address, target in pattern.findall(line)
        if not unquote(target).isascii()
    )


def _page(address: str) -> str:
    path = PurePosixPath(unquote(address).casefold())
    return path.stem.rpartition(":")[2] if path.suffix in _PAGES or "://" in address else ""
