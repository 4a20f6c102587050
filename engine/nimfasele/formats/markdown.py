"""Markdown: CommonMark with GitHub's extensions, maths, footnotes, wiki links and front matter."""

import re
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from nimfasele import characters as ch
from nimfasele.formats import html
from nimfasele.formats.canvas import Canvas, Role

OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}
OPAQUE = {"Code", "InlineMath", "DisplayMath", "FootnoteReference"}
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?:.*\n)*?(?:\1|\.\.\.)[ \t]*$", re.MULTILINE)
_TEX_MATHS = re.compile(r"\\\((?:[^\\\n]|\\[^()\n])*+\\\)|\\\[(?:[^\\]|\\[^][])*+\\\]")


def paint(source: str, canvas: Canvas) -> None:
    front_matter = _FRONT_MATTER.match(source)
    body = front_matter.end() if front_matter else 0
    encoded = ("\n" * body + source[body:]).encode("utf-8", "replace")
    markup, in_html = _paint_bytes(encoded)
    # The parser counts bytes, so each character takes the role of its first one.
    first_bytes = np.frombuffer(encoded, np.uint8) & 0xC0 != 0x80
    canvas.roles[:] = np.frombuffer(markup.roles, np.uint8)[first_bytes].tobytes()
    if any(in_html.roles):
        is_html = np.frombuffer(in_html.roles, np.uint8)[first_bytes] > 0
        html.paint(ch.from_code_points(np.where(is_html, ch.code_points(source), np.uint32(ord(" ")))), canvas)
    canvas.paint_matches(_TEX_MATHS, source, Role.OPAQUE)


def _paint_bytes(source: bytes) -> tuple[Canvas, Canvas]:
    """The roles, and which bytes are HTML."""
    canvas, in_html = Canvas(len(source)), Canvas(len(source))
    done = 0
    # What stands between two events is the opening markup of the last element to start.
    between = Role.BREAK
    for event, span in pyromark.events_with_range(source.decode(), options=OPTIONS):
        start, end = span["start"], span["end"]
        kind, value = _unpack(event)
        if kind == "End":
            if end > done:
                canvas.paint(done, end, _closing_role(_unpack(value)[0], source, done))
                done = end
            continue
        if start < done:  # inside an element that was hidden whole
            continue
        canvas.paint(done, start, Role.MARKUP if source[done:start] == b"\\" else between)
        done, between = end, Role.BREAK
        if kind == "Start":
            name, details = _unpack(value)
            if name == "CodeBlock" or (name in ("Link", "Image") and _text_is_target(details["link_type"])):
                canvas.paint(start, end, Role.OPAQUE)
            else:
                done, between = start, Role.MARKUP if name in INLINE else Role.BREAK
        elif kind in ("Html", "InlineHtml"):
            in_html.paint(start, end, Role.MARKUP)
        elif kind != "Text":
            canvas.paint(start, end, Role.OPAQUE if kind in OPAQUE else Role.BREAK)
        elif source[start] == ord("&") and value.encode() != source[start:end]:
            canvas.paint(start, end, html.entity_role(value))
    canvas.paint(done, len(source), Role.BREAK)
    return canvas, in_html


def _unpack(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


def _text_is_target(link_type: Any) -> bool:
    kind, details = _unpack(link_type)
    return not details["has_pothole"] if kind == "WikiLink" else kind not in ("Inline", "Reference")


def _closing_role(name: str, source: bytes, at: int) -> Role:
    if name not in INLINE:
        return Role.BREAK
    # With no space after it, _ never closes emphasis, and * or ~ does so only right after a letter.
    last = source[max(0, at - 12) : at].decode("utf-8", "ignore").rstrip("*~")[-1:]
    return Role.CLOSER if name == "Link" or (source[at] != ord("_") and last.isalnum()) else Role.MARKUP
