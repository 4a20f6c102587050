"""Remembers the results of the last call, so that an edit costs only what it changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar, cast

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
        values = cast("list[Value]", list(map(known.get, keys)))
        if holes := [index for index, value in enumerate(values) if value is None]:
            missing = list(dict.fromkeys(keys[index] for index in holes))
            known.update(zip(missing, self._compute(missing), strict=True))
            for index in holes:
                values[index] = known[keys[index]]
        if len(known) > len(keys) + SPARE:
            self._known = dict(zip(keys, values, strict=True))
        return values
