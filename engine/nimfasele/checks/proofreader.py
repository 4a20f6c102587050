"""Runs the rules on sentences, stage by stage. Each is read alone, so that what is found can be remembered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path

from nimfasele.checks.catalog import RULES
from nimfasele.checks.rule import Rule, RuleSettings
from nimfasele.checks.spacing.mender import Draft, Mender, Overrides
from nimfasele.language.sentence import Sentence, as_batch
from nimfasele.language.word_lists import Accepted
from nimfasele.runtime.parallel import Pool, Result
from nimfasele.text import characters as ch
from nimfasele.text.proposals import Proposal, fixes_among, without_clashes
from nimfasele.text.rewrite import applied, composed

MOST_PASSES = 4


class Proofreader:
    def __init__(self, settings: RuleSettings, models: Path, pool: Pool) -> None:
        self._settings, self._models, self._pool = settings, models, pool
        # No other rule may undo a preferred spelling or a replacement, or hide from it what it replaces.
        self.accepted = Accepted(chain(settings.accepted, settings.preferred, *settings.replacements))
        self._mender = Mender(settings, self.accepted, models)
        rules = [rule for rule in RULES.values() if rule.stage in ("letters", "words") and rule.is_needed(settings)]
        self._fixing = [rule for rule in rules if rule.is_in_fix_all(settings.level(rule.code))]
        self._advising = [rule for rule in rules if rule not in self._fixing and settings.level(rule.code) != "off"]

    def mend(self, texts: Sequence[str], overrides: Mapping[str, Overrides] | None = None) -> list[Sentence]:
        """Finds what fix-all does to each text, alone or under what its document has decided."""

        def mend_batch(batch: Sequence[str]) -> list[Sentence]:
            readable = self._mender.readable(batch)
            drafts = list(map(Draft, batch, readable, map((overrides or {}).get, batch)))
            return list(map(Sentence, readable, self._mend(drafts), repeat(self._models)))

        return self._pool.map(mend_batch, texts)

    def advise(self, sentences: Sequence[Sentence]) -> None:
        """Finds what only a check needs."""
        new = [sentence for sentence in sentences if sentence.advice is None]
        for sentence, advice in zip(new, self.map(self._advice, new), strict=True):
            sentence.advice = advice

    def map(self, work: Callable[[Sentence], Result], sentences: Sequence[Sentence]) -> list[Result]:
        def work_on_batch(batch: Sequence[Sentence]) -> list[Result]:
            with as_batch(batch):
                return list(map(work, batch))

        distinct = list(dict.fromkeys(sentences))
        results = dict(zip(distinct, self._pool.map(work_on_batch, distinct), strict=True))
        return [results[sentence] for sentence in sentences]

    def _mend(self, drafts: list[Draft]) -> list[Sequence[Proposal]]:
        """Letters, gaps and then words, and all again while that lays bare more to change."""
        if not self._fixing:
            return self._mender.mend(drafts)
        found: dict[Draft, Sequence[Proposal]] = dict.fromkeys(drafts, ())
        changes = {draft: self._letters(self._fixing, draft.readable) for draft in drafts}
        for _ in range(MOST_PASSES):
            for draft, own in changes.items():
                found[draft] = composed(draft.original, fixes_among(found[draft]), own)
            texts = [applied(draft.original, found[draft]) for draft in changes]
            again = list(map(Draft, texts, self._mender.readable(texts), (draft.overrides for draft in changes)))
            for draft, gaps in zip(changes, self._mender.mend(again), strict=True):
                found[draft] = composed(draft.original, found[draft], gaps)
            texts = [applied(draft.original, fixes_among(found[draft])) for draft in changes]
            mended = [Sentence(text, (), self._models) for text in self._mender.readable(texts)]
            with as_batch(mended):
                changes = {draft: own for draft, own in zip(changes, map(self._fixes, mended), strict=True) if own}
        # A sentence that will not settle is left alone, since a second fix would change it again.
        return [() if draft in changes else proposals for draft, proposals in found.items()]

    def _fixes(self, sentence: Sentence) -> list[Proposal]:
        """Of a sentence whose gaps are mended."""
        words = fixes_among(self._words(self._fixing, sentence))
        return self._letters(self._fixing, sentence.text) or without_clashes(words)

    def _advice(self, sentence: Sentence) -> Sequence[Proposal]:
        advice = self._letters(self._advising, sentence.written)
        doubtful = (each for each in self._words(self._fixing, sentence) if not each.confident)
        for each in (*self._words(self._advising, sentence), *doubtful):
            back = sentence.way_back
            if not (back.splits_a_change(each.start) or back.splits_a_change(each.end)):
                advice.append(each.at(*back.original_span(each.start, each.end)))
        hints = (each._replace(confident=False) if RULES[each.rule].fixed_by != "hand" else each for each in advice)
        return tuple(hints)

    def _letters(self, rules: list[Rule], text: str) -> list[Proposal]:
        text = text.replace("\n", " ")
        return without_clashes(
            each for rule in rules if rule.stage == "letters" for each in self._run(rule, text, text)
        )

    def _words(self, rules: list[Rule], sentence: Sentence) -> Iterator[Proposal]:
        for rule in rules:
            for each in self._run(rule, sentence, sentence.text) if rule.stage == "words" else ():
                # A new word in place of one with markup in it would lose the markup.
                if not (each.has_fix and ch.has_stand_in(sentence.text, each.start, each.end)):
                    yield each

    def _run(self, rule: Rule, subject: str | Sentence, text: str) -> Iterator[Proposal]:
        is_accepted = self.accepted.covers if rule.stage == "letters" else self.accepted.holds
        for each in rule.propose(subject, self._settings):
            if not (rule.obeys_accepted and is_accepted(text, each.start, each.end)):
                yield each
