"""The anchors of Markdown's headings, and the links that name them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote, unquote

from nimfasele.formats.backlinks import key
from nimfasele.formats.markup.headings import Heading, mended
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit

# The second group is a wiki link, which repeats the heading's text.
_LINK = re.compile(r"""#(?:(?<=[("'<]#)|(?<=\]: #)|(?<=\.md#))([^\s()"'<>#]+)|#(?<=\[\[#)([^][|#\n]+)""")
_NOT_IN_SLUG = re.compile(rf"[^\w{ch.ALL_MARKS} -]")


def links(source: str) -> Iterator[tuple[int, str]]:
    return ((link.start(), link[1] or link[2]) for link in _LINK.finditer(source))


class Anchors:
    """As GitHub makes them: a heading that repeats an earlier one gets a number."""

    def __init__(self, source: str, mask: str, headings: list[Heading], text_of: Callable[[str], str]) -> None:
        """`text_of` takes the markup out of a heading."""
        self._source, self._headings, self._text_of = source, headings, text_of
        self._slugs = [_slug(text) for *_, text in headings]
        self._namesakes: dict[str, list[int]] = defaultdict(list)
        for index, slug in enumerate(self._slugs):
            self._namesakes[slug].append(index)
        self._anchors = [_anchor(slug, index, self._namesakes[slug]) for index, slug in enumerate(self._slugs)]
        # Sites differ in what they drop from an anchor, so a link need match only in its letters.
        indexes = {key(anchor): index for index, anchor in reversed(list(enumerate(self._anchors)))}
        indexes.update((anchor, index) for index, anchor in enumerate(self._anchors))
        self._links: dict[int, list[re.Match[str]]] = defaultdict(list)
        for link in _LINK.finditer(source):
            target = link[1] or link[2]
            found = indexes.get(unquote(target), indexes.get(key(target)))
            is_code = mask[link.start() - 1] == ch.OPAQUE and link[1]
            if found is not None and not is_code and not source.endswith(".md", 0, link.start()):
                self._links[found].append(link)

    def companions(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """The edits that keep each link on its heading."""
        texts = {index: self._text_of(new) for index, new in mended(self._source, self._headings, edits).items()}
        namesakes = {
            slug: [each for each in self._namesakes[slug] if each not in texts]
            for index, text in texts.items()
            for slug in (self._slugs[index], _slug(text))
        }
        for index, text in texts.items():
            namesakes[_slug(text)].append(index)
        for slug, indexes in namesakes.items():
            indexes.sort()
            for index in filter(self._links.__contains__, indexes):
                if (anchor := _anchor(slug, index, indexes)) != self._anchors[index]:
                    for link in self._links[index]:
                        by_text = texts.get(index, self._headings[index][2])
                        target = (quote(anchor) if "%" in link[1] else anchor) if link[1] else by_text
                        yield Edit(link.start() + 1, link.end(), target)


def _slug(heading: str) -> str:
    return _NOT_IN_SLUG.sub("", heading.lower()).replace(" ", "-")


def _anchor(slug: str, index: int, namesakes: list[int]) -> str:
    number = bisect_left(namesakes, index)
    return f"{slug}-{number}" if number else slug
