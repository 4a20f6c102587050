"""Headings that a document links to. Mending one would break its links, so it gets a hint that mends them too."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter

from nimfasele.formats.backlinks import key, loose_key
from nimfasele.formats.canvas import Canvas, Flag, Role, next_or_end
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit, apply_edits

# Its span, and its text.
Heading = tuple[int, int, str]


def flag_linked(canvas: Canvas, links: Iterable[tuple[int, str]], headings: Iterable[Heading]) -> None:
    # A link with no Persian in it can name no heading that a fix would change.
    canvas.names.update((offset, name) for offset, target in links if (name := loose_key(target)) != "#")
    linked = canvas.known.union(canvas.names.values())
    for start, end, text in headings:
        if not text.isascii():
            elsewhere = canvas.context.find_backlinks()
            if elsewhere.unknown or ((linked or elsewhere.keys) and _is_linked(text, linked, elsewhere.keys)):
                canvas.flag(start, end, Flag.HINT)


def _is_linked(heading: str, here: frozenset[str], elsewhere: frozenset[str]) -> bool:
    return (name := loose_key(heading)) in here or name in elsewhere


def flag_repeated(source: str, canvas: Canvas, heading: re.Pattern[str], link: re.Pattern[str]) -> None:
    """For formats whose links repeat a heading's text, or that text with underscores. Each pattern captures it."""
    titles = [(*each.span(1), each[1]) for each in heading.finditer(source)]
    flag_linked(canvas, ((each.start(), each[each.lastindex or 0]) for each in link.finditer(source)), titles)
    for _, end, _ in titles:
        line_end = next_or_end(source, "\n", end)
        canvas.paint(line_end, line_end + 1, Role.BREAK)


def mended(source: str, headings: list[Heading], edits: Iterable[Edit]) -> dict[int, str]:
    """The new source of each heading that the edits change, by its index."""
    inside = defaultdict(list)
    for start, end, text in sorted(edits):
        index = bisect_right(headings, start, key=itemgetter(0)) - 1
        if index >= 0 and end <= headings[index][1]:
            inside[index].append((start - headings[index][0], end - headings[index][0], text))
    return {index: apply_edits(source[slice(*headings[index][:2])], own) for index, own in inside.items()}


class RepeatingLinks:
    """The links that `flag_repeated` finds."""

    def __init__(self, source: str, heading: re.Pattern[str], link: re.Pattern[str]) -> None:
        self._source, self._titles = source, list(heading.finditer(source))
        self._headings = [(*title.span(1), title[1]) for title in self._titles]
        self._links: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for each in link.finditer(source):
            self._links[key(each[each.lastindex or 0])].append(each.span(each.lastindex or 0))

    def companions(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """The edits that keep each link on its heading."""
        texts = mended(self._source, self._headings, edits)
        # Of two headings that read alike, the first has the links.
        by_key = {key(self._headings[index][2]): text for index, text in reversed(texts.items())}
        for name, text in by_key.items():
            kept = re.sub(rf"[^\w{ch.ALL_MARKS}{ch.ZWNJ} .-]", "", text)
            anchor = "_" + re.sub(r"[ .-]+", "_", kept).strip("_").lower()
            yield from (
                Edit(start, end, anchor if self._source[start] == "_" else text) for start, end in self._links[name]
            )
