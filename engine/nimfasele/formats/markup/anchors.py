"""The anchors of Markdown's headings, and the links that name them."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote, unquote

from nimfasele.formats.backlinks import key
from nimfasele.text import characters as ch
from nimfasele.text.edits import Edit

# The second group is a wiki link, which repeats the heading's text.
_LINK = re.compile(r"""#(?:(?<=[("'<]#)|(?<=\]: #)|(?<=\.md#))([^\s()"'<>#]+)|#(?<=\[\[#)([^][|#\n]+)""")
_NOT_IN_SLUG = re.compile(rf"[^\w{ch.ALL_MARKS} -]")


def links(source: str) -> Iterator[tuple[int, str]]:
    return ((link.start(), link[1] or link[2]) for link in _LINK.finditer(source))


def relinked(source: str, mask: str, before: list[str], after: list[str]) -> Iterator[Edit]:
    """The edits that keep each link on its heading, given the texts of all headings before and after a fix."""
    old_slugs, new_slugs = _slugs(before), _slugs(after)
    # Sites differ in what they drop from an anchor, so a link need match only in its letters.
    indexes = {key(slug): index for index, slug in reversed(list(enumerate(old_slugs)))}
    indexes.update((slug, index) for index, slug in enumerate(old_slugs))
    for link in _LINK.finditer(source):
        target = link[1] or link[2]
        index = indexes.get(unquote(target), indexes.get(key(target)))
        is_elsewhere = (mask[link.start() - 1] == ch.OPAQUE and link[1]) or source.endswith(".md", 0, link.start())
        if index is not None and old_slugs[index] != new_slugs[index] and not is_elsewhere:
            slug = quote(new_slugs[index]) if "%" in target else new_slugs[index]
            yield Edit(link.start() + 1, link.end(), slug if link[1] else after[index])


def _slugs(headings: list[str]) -> list[str]:
    """As GitHub makes them."""
    seen, slugs = Counter[str](), []
    for heading in headings:
        slug = _NOT_IN_SLUG.sub("", heading.lower()).replace(" ", "-")
        slugs.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return slugs
