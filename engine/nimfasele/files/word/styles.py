"""Works out how a run is shown, from its own properties and the styles that it inherits."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from nimfasele.files.word.elements import Element, is_on, name_of, namespace_of

# By name, since Word localises a style's id but not its name.
_CODE_STYLE = re.compile(r"\bcode|source ?text|verbatim|preformatted|html (keyboard|sample|typewriter)|macro", re.I)
_NOTE_STYLE = re.compile(r"(foot|end)note (reference|anchor|characters)", re.I)
_CODE_FONT = re.compile(r"Consolas|Courier|Menlo|Monaco|Console|Typewriter|Inconsolata|\b(Mono|Code)\b", re.I)
_LATIN_LETTER = re.compile("[A-Za-z]")
_PERSIAN_LETTER = re.compile("[\u0621-\u06d3]")
# Of styles that are based on each other. A damaged file may hold a circle.
_DEEPEST = 50

# A mark is text above or below the line, such as a note's sign or an exponent.
Role = Literal["prose", "code", "mark", "hidden"]
# The properties that matter here. One that is missing is inherited.
Format = Mapping[str, bool]


class _Run(NamedTuple):
    element: Element
    format: Format
    text: str

    @property
    def is_latin(self) -> bool:
        """Whether it is set in its Latin font, and not in the one for complex scripts."""
        if self.format.get("rtl") or self.format.get("cs"):
            return False
        # Word goes by those two marks alone, but LibreOffice by the letters.
        is_persian = _PERSIAN_LETTER.search(self.text) and not _LATIN_LETTER.search(self.text)
        return not (is_persian and "complex_monospaced" in self.format)


class Styles:
    def __init__(self, styles: Element | None, namespace: str) -> None:
        w = self._w = namespace
        self._styles = {each.get(f"{w}styleId", ""): each for each in ([] if styles is None else styles)}
        self._formats: dict[str, Format] = {}
        self._default = next((id for id, style in self._styles.items() if self._is_default(style)), "")

    def of_table(self, table: Element) -> Format:
        return self._named_in(table.find(f"{self._w}tblPr"), "tblStyle")

    def of_paragraph(self, paragraph: Element, table: Format) -> Format:
        properties = paragraph.find(f"{self._w}pPr")
        return {**table, **self._named_in(properties, "pStyle", self._default), **_stated(properties)}

    def roles(self, runs: Iterable[Element], paragraph: Format) -> dict[Element, Role]:
        """For neighbouring runs of one paragraph."""
        roles: dict[Element, Role] = {}
        formatted = (self._run(run, paragraph) for run in runs)
        for monospaced, group in groupby(formatted, key=lambda run: run.format.get("latin_monospaced", False)):
            stretch = list(group)
            is_listing = monospaced and _is_listing(stretch, paragraph)
            roles.update((run.element, _role(run, is_listing)) for run in stretch)
        return roles

    def _run(self, run: Element, paragraph: Format) -> _Run:
        properties = run.find(f"{self._w}rPr")
        style = self._named_in(properties, "rStyle")
        # Between two styles, this property toggles.
        hidden = paragraph.get("vanish", False) != style.get("vanish", False)
        text = "".join(each.text or "" for each in run.iterchildren(f"{self._w}t"))
        return _Run(run, {**paragraph, **style, "vanish": hidden, **_stated(properties)}, text)

    def _named_in(self, properties: Element | None, reference: str, default: str = "") -> Format:
        id = default if properties is None else self._value(properties, reference) or default
        if id not in self._formats:
            self._formats[id] = self._inherited(id, _DEEPEST)
        return self._formats[id]

    def _inherited(self, id: str, depth: int) -> Format:
        if not id or id not in self._styles or not depth:
            return {}
        style, w = self._styles[id], self._w
        own = {**_stated(style.find(f"{w}pPr")), **_stated(style.find(f"{w}rPr"))}
        if id == self._default:  # a whole document in a typewriter's font is no listing
            own = {name: value for name, value in own.items() if not name.endswith("monospaced")}
        for name, pattern in (("code", _CODE_STYLE), ("mark", _NOTE_STYLE)):
            if pattern.search(self._value(style, "name")):
                own[name] = True
        return {**self._inherited(self._value(style, "basedOn"), depth - 1), **own}

    def _is_default(self, style: Element) -> bool:
        return style.get(f"{self._w}type") == "paragraph" and is_on(style, "default", missing=False)

    def _value(self, parent: Element, name: str) -> str:
        return next((each.get(f"{self._w}val", "") for each in parent.iterchildren(self._w + name)), "")


def _stated(properties: Element | None) -> Format:
    stated = {}
    for each in () if properties is None else properties:
        name = name_of(each)
        if name in ("vanish", "rtl", "cs", "bidi"):
            stated[name] = is_on(each)
        elif name == "vertAlign":
            stated["mark"] = each.get(f"{namespace_of(each)}val") != "baseline"
        elif name == "rFonts":
            w = namespace_of(each)
            for script, font, theme in (("latin", "ascii", "asciiTheme"), ("complex", "cs", "cstheme")):
                if chosen := each.get(w + theme) or each.get(w + font):
                    stated[f"{script}_monospaced"] = bool(_CODE_FONT.search(chosen))
    return stated


def _is_listing(stretch: list[_Run], paragraph: Format) -> bool:
    """Few fonts for code hold Persian, so a program's strings and comments are known by the code around them."""
    written = [run for run in stretch if run.text.strip()]
    return bool(written) and written[0].is_latin and (written[-1].is_latin or not paragraph.get("bidi"))


def _role(run: _Run, is_listing: bool) -> Role:
    if run.format["vanish"]:
        return "hidden"
    if run.format.get("mark"):
        return "mark"
    monospaced = run.format.get("latin_monospaced" if run.is_latin else "complex_monospaced")
    return "code" if is_listing or monospaced or run.format.get("code") else "prose"
