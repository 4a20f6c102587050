"""Remembers the results of the last call, so that an edit costs only what it changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
# How many results that are no longer asked for may pile up before they are dropped.
SPARE = 64


class Memo(Generic[Key, Value]):
    def __init__(self, compute: Callable[[list[Key]], Iterable[Value]]) -> None:
        self._compute = compute
        self._known: dict[Key, Value] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        """If `compute` is interrupted, what it has yielded is kept for the next call."""
        known = self._known
        found = list(map(known.get, keys))
        if missing := list(dict.fromkeys(key for key, value in zip(keys, found, strict=True) if value is None)):
            known.update(zip(missing, self._compute(missing), strict=True))
        values = [known[key] if value is None else value for key, value in zip(keys, found, strict=True)]
        if len(known) > len(keys) + SPARE:
            self._known = dict(zip(keys, values, strict=True))
        return values
