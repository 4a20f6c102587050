"""Patterns in the syntax of .gitignore, matched as git matches them."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

# A backslash keeps the space after it.
_WITHOUT_TRAILING_SPACES = re.compile(r"((?:\\.|[^\\])*?) *")


class _Pattern(NamedTuple):
    matches: Callable[[str], bool]
    # Otherwise it is matched against the name alone, at any depth.
    anchored: bool
    folders_only: bool
    ignores: bool


class Patterns:
    """Paths are relative to the folder that the patterns belong to, with `/` between their parts."""

    def __init__(self, lines: Iterable[str]) -> None:
        """Like git, this passes over a line that it cannot read."""
        self._last_first = [pattern for line in lines if (pattern := _parse(line))][::-1]

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the last pattern for this very entry ignores it, or None if there is none."""
        name = path.rpartition("/")[2]
        for pattern in self._last_first:
            if (is_folder or not pattern.folders_only) and pattern.matches(path if pattern.anchored else name):
                return pattern.ignores
        return None

    def ignores(self, path: str, is_folder: bool) -> bool:
        """Whether the entry, or a folder that it lies in, is ignored."""
        if path == ".":
            return False
        folders = accumulate(path.split("/")[:-1], "{}/{}".format)
        return any(self.verdict(folder, True) for folder in folders) or bool(self.verdict(path, is_folder))


@lru_cache(maxsize=64)
def patterns(lines: tuple[str, ...]) -> Patterns:
    """For settings, where a line that cannot be read is a mistake. Raises ValueError."""
    for line in lines:
        if line.strip() and not line.startswith("#") and not _parse(line):
            raise ValueError(f"not a pattern: {line}")
    return Patterns(lines)


def _parse(line: str) -> _Pattern | None:
    from wcmatch import glob  # slow to import, and most runs do without

    trimmed = _WITHOUT_TRAILING_SPACES.fullmatch(line)
    if not trimmed or line.startswith("#") or trimmed[1] in ("", "!"):
        return None
    body = trimmed[1].removeprefix("!")
    stem = body.removesuffix("/")
    matcher = glob.compile(stem.removeprefix("/"), flags=glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX)
    return _Pattern(matcher.match, "/" in stem, body.endswith("/"), not line.startswith("!"))
