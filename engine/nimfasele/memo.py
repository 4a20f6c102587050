"""Remembers the results of the last call, so that an edit costs only what it changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(Generic[Key, Value]):
    def __init__(self, compute: Callable[[list[Key]], Iterable[Value]]) -> None:
        self._compute = compute
        self._known: dict[Key, Value] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        """If `compute` is interrupted, what it has yielded is kept for the next call."""
        known = self._known
        if missing := [key for key in dict.fromkeys(keys) if key not in known]:
            known.update(zip(missing, self._compute(missing), strict=True))
        values = [known[key] for key in keys]
        self._known = dict(zip(keys, values, strict=True))
        return values
