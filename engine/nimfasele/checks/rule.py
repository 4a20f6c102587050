"""What a rule is made of."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from nimfasele.text.proposals import Proposal

if TYPE_CHECKING:
    from nimfasele.config.settings import Settings

Level = Literal["off", "hint", "info", "warning", "error"]
# It reads sentences in which code, addresses and other languages are opaque: one a line, or for clean-up just one.
# Only clean-up sees Arabic ي and ك; the others get ی and ک.
Finder = Callable[[str, "Settings"], Iterable[Proposal]]


def bilingual(english: str, persian: str) -> dict[str, str]:
    return {"en": english, "fa": persian}


class Example(NamedTuple):
    """A test runs each. `·` stands for a half-space. If `mended` is None, the rule must stay silent."""

    written: str
    mended: str | None = None
    settings: Mapping[str, Any] = {}


@dataclass(frozen=True)
class Rule:
    code: str
    title: dict[str, str]
    explanation: dict[str, str]
    examples: list[Example]
    level: Level = "warning"
    # Where two name one place, the first wins. A rule with none is raised by the model or by the whole document.
    finders: tuple[Finder, ...] = ()
    # It changes letters or marks, so it runs in a pass of its own.
    cleans_up: bool = False
    # Its findings are about how a word is spelled, so the spelling can be accepted or preferred.
    about_spelling: bool = False
    # Changes with only this pattern between them are one slip, and get one quick fix.
    one_slip: str | None = None
    message: dict[str, str] = field(
        default_factory=lambda: bilingual(
            "{title}: write {mended}, not {written}", "{title}: به‌جای {written} بنویسید {mended}"
        )
    )

    def propose(self, text: str, settings: "Settings") -> Iterator[Proposal]:
        for find in self.finders:
            for proposal in find(text, settings):
                yield proposal._replace(rule=self.code)


@dataclass(frozen=True)
class Replace:
    """A finder that turns the group `here` of each match into `text`."""

    pattern: str
    text: str
    settled: bool = True

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.MULTILINE)

    def __call__(self, text: str, _: "Settings") -> Iterator[Proposal]:
        for match in self._compiled.finditer(text):
            yield Proposal(*match.span("here"), self.text, settled=self.settled)
