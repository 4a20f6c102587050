"""Headings that a document links to. Mending one would break its links, so it gets a hint that mends them too."""

import re
from collections.abc import Iterable

from nimfasele.formats.backlinks import key, loose_key
from nimfasele.formats.canvas import Canvas, Flag, Role, next_or_end
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit, apply_edits


def flag_linked(canvas: Canvas, links: Iterable[tuple[int, str]], headings: Iterable[tuple[int, int, str]]) -> None:
    # A link with no Persian in it can name no heading that a fix would change.
    canvas.names.update((offset, name) for offset, target in links if (name := loose_key(target)) != "#")
    linked = canvas.known.union(canvas.names.values())
    for start, end, text in headings:
        if not text.isascii():
            elsewhere = canvas.context.backlinks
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


def relinked(source: str, edit: Edit, heading: re.Pattern[str], link: re.Pattern[str]) -> list[Edit]:
    """The edits that keep the links which `flag_repeated` found on their heading."""
    title = next((each for each in heading.finditer(source) if each.start(1) <= edit.start <= each.end(1)), None)
    if not title:
        return []
    mended = apply_edits(title[1], [(edit.start - title.start(1), edit.end - title.start(1), edit.text)])
    anchor = "_" + re.sub(r"[ .-]+", "_", re.sub(rf"[^\w{ch.ALL_MARKS}{ch.ZWNJ} .-]", "", mended)).strip("_").lower()
    return [
        Edit(*each.span(each.lastindex or 0), anchor if target.startswith("_") else mended)
        for each in link.finditer(source)
        if key(target := each[each.lastindex or 0]) == key(title[1])
    ]
