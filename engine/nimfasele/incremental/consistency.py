"""Keeps the tally of a document's spellings up to date, and has sentences mended again under its rulings."""

from collections.abc import Sequence, Set

from nimfasele.checks.consistency.changes import Rulings, spelling_changes
from nimfasele.checks.consistency.rule import CONSISTENCY
from nimfasele.checks.consistency.tally import Tally
from nimfasele.checks.proofreader import Proofreader
from nimfasele.checks.rule import RuleSettings
from nimfasele.incremental.backlog import Backlog
from nimfasele.incremental.layout import Occurrence
from nimfasele.language.sentence import Sentence
from nimfasele.language.spellings import LATIN_NUMBER


class Consistency:
    def __init__(self, occurrences: list[Occurrence], proofreader: Proofreader, settings: RuleSettings) -> None:
        self.tally = Tally(unwanted=[LATIN_NUMBER] if settings.latin_digits else [])
        level = settings.level(CONSISTENCY.code)
        # Those whose findings changed though their text did not.
        self.revised: set[Occurrence] = set()
        self._occurrences, self._proofreader = occurrences, proofreader
        self._hints_at_rare, self._mends_rare = level == "hint", level not in ("off", "hint")
        self._to_rule_on = Backlog(self._apply_rulings)
        self._is_ruled = True
        self._compared: set[str] = set()

    def add(self, occurrences: Sequence[Occurrence]) -> None:
        self.tally.add([each.sentence for each in occurrences])
        self._to_rule_on.add(occurrences)
        self._is_ruled = False

    def remove(self, occurrences: Sequence[Occurrence]) -> None:
        self.tally.add([each.sentence for each in occurrences], -1)
        self._to_rule_on.discard(occurrences)
        self._is_ruled = False

    def work(self, size: int, with_hints: bool) -> bool:
        """Once every sentence is added, does the next step. Returns False if there was nothing left to do."""
        if not self._is_ruled:
            ruled_anew = self.tally.rule()
            if len(self._to_rule_on) < len(self._occurrences):
                self._to_rule_on.add(self.using(ruled_anew))
            self._is_ruled = True
        if self._mends_rare or (self._hints_at_rare and with_hints):
            if (changed := self.tally.compare(size // 2)) is not None:
                self._compared |= changed
                return True
            users, self._compared = self.using(self._compared), set()
            self.revised.update(users)
            self._to_rule_on.add(users if self._mends_rare else ())
        return self._to_rule_on.work(4 * size)

    def using(self, spellings: Set[str]) -> list[Occurrence]:
        """The sentences that use any of these spellings once they are mended."""
        occurrences = self._occurrences if spellings else ()
        return [each for each in occurrences if each.sentence.spellings_among(spellings)]

    def _apply_rulings(self, occurrences: Sequence[Occurrence]) -> None:
        rulings = {each.text: self._rulings_on(each.sentence) for each in occurrences}
        changed = [each for each in occurrences if rulings[each.text] != each.rulings]
        overrides = {each.text: own for each in changed if (own := rulings[each.text])}
        ruled = dict(zip(overrides, self._proofreader.mend(list(overrides), overrides), strict=True))
        for each in changed:
            each.rulings, each.proposals = rulings[each.text], ruled.get(each.text, each.sentence).proposals
        self.revised.update(changed)

    def _rulings_on(self, sentence: Sentence) -> Rulings | None:
        rare = self.tally.rare if self._mends_rare else {}
        found = {rare[each] for each in sentence.spellings_among(rare)}
        if sentence.spellings_among(self.tally.overruled):
            written = {*sentence.spellings, *(change.written for change in spelling_changes(sentence))}
            found.update(self.tally.rulings[each] for each in self.tally.rulings.keys() & written)
        return Rulings(sorted(found)) if found else None
