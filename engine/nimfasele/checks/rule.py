"""What a rule is made of."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, Protocol

from nimfasele.text.proposals import Proposal

Level = Literal["off", "hint", "info", "warning", "error"]
Style = Literal["default", "strict"]


@dataclass(frozen=True, match_args=False)
class RuleSettings(Protocol):
    """The settings that rules read."""

    style: Style
    accepted: tuple[str, ...]
    preferred: tuple[str, ...]
    ezafe_links: int
    latin_digits: bool

    @property
    def replacements(self) -> frozenset[tuple[str, str]]: ...

    def level(self, rule: str) -> Level: ...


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
    # What its finders read. Code, addresses and other languages are opaque in each.
    #   letters   the text of a sentence as it was written
    #   gaps      that of many sentences, one a line, with ی and ک for ي and ك
    #   words     a `Sentence`, whose gaps are mended
    #   document  nothing: the tally of the whole document raises it
    stage: Literal["letters", "gaps", "words", "document"] = "gaps"
    # Where two name one place, the first wins. A gap rule with none is raised by the spacing model.
    finders: tuple[Callable[[Any, RuleSettings], Iterable[Proposal]], ...] = ()
    # What applies its confident findings. Fix-all takes over from clean-up if the rule is raised above a hint.
    fixed_by: Literal["fix-all", "clean-up", "hand"] = "fix-all"
    # Editors underline only its first few hints.
    is_rationed: bool = False
    # `accepted` silences it, so editors offer to add the spelling there.
    obeys_accepted: bool = False
    # Changes with only this pattern between them are one error, and get one quick fix.
    joins_across: str | None = None
    # A rule with nothing to look for is left out, since any that fix-all applies costs it a pass.
    is_needed: Callable[[RuleSettings], bool] = lambda _: True
    message: dict[str, str] = field(
        default_factory=lambda: bilingual(
            "{title}: write {mended}, not {written}", "{title}: به‌جای {written} بنویسید {mended}"
        )
    )

    @property
    def cleans_up(self) -> bool:
        return self.fixed_by == "clean-up"

    def is_in_fix_all(self, level: Level) -> bool:
        return self.fixed_by != "hand" and level not in ("off", "hint")

    def propose(self, subject: object, settings: RuleSettings) -> Iterator[Proposal]:
        for find in self.finders:
            for proposal in find(subject, settings):
                yield proposal._replace(rule=self.code)


clean_up_rule = partial(Rule, level="hint", stage="letters", fixed_by="clean-up", is_rationed=True)


@dataclass(frozen=True)
class Replace:
    """A finder that turns the group `here` of each match into `text`."""

    pattern: str
    text: str
    settled: bool = True

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.MULTILINE)

    def __call__(self, text: str, _: object) -> Iterator[Proposal]:
        for match in self._compiled.finditer(text):
            yield Proposal(*match.span("here"), self.text, settled=self.settled)
