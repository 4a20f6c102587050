"""Asks the writer about each finding."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from nimfasele.checks.catalog import RULES
from nimfasele.cli import streams
from nimfasele.cli.projects import Projects
from nimfasele.cli.report import Page, printable
from nimfasele.document import Document
from nimfasele.errors import Language, SettingsError
from nimfasele.findings import Finding
from nimfasele.text.edits import Edit

YES, NO, ALL, SKIP, KEEP, QUIT = "ynaskq"
_LABELS = {
    YES: {"en": "yes", "fa": "بله"},
    NO: {"en": "no", "fa": "نه"},
    ALL: {"en": "all of this kind", "fa": "همهٔ این نوع"},
    SKIP: {"en": "skip this kind", "fa": "گذر از این نوع"},
    KEEP: {"en": "accept the spelling", "fa": "پذیرش این املا"},
    QUIT: {"en": "save and quit", "fa": "ذخیره و پایان"},
}
# Whole words, and what the same keys type on a Persian keyboard.
_SYNONYMS = {
    **dict(zip("yes no all skip accept quit".split(), _LABELS, strict=True)),
    **dict(zip("غدشسنض۱۲۳۴۵۶۷۸۹", [*_LABELS, *"123456789"], strict=True)),
}
_ACCEPTED = {"en": "Added to {}.", "fa": "به {} افزوده شد."}
_CLASH = {
    "en": "An earlier answer changed the same place, and it stands. Run again to see what is left.",
    "fa": "پاسخی پیش‌تر همین جا را تغییر داد و همان می‌ماند. برای دیدن باقی، دوباره اجرا کنید.",
}


class Interview:
    """What is said of a kind of finding holds for the later files too."""

    def __init__(self, projects: Projects) -> None:
        self.has_ended = False
        self._projects = projects
        self._standing_answers: dict[tuple[str, bool], str] = {}

    def edits(self, document: Document, page: Page, folder: Path) -> list[Edit]:
        """Those that the writer agrees to, in order."""
        chosen, asked = _Chosen(page.language), set[Edit]()
        waiting = deque(document.findings())
        while waiting and not self.has_ended:
            finding = waiting.popleft()
            if not _is_question(finding, document) or finding.edit in asked or finding.edit in chosen.edits:
                continue
            asked.update(finding.suggestions[0].edits)
            kind = finding.rule, finding.level != "hint"
            answer = self._standing_answers.get(kind) or _ask(finding, page)
            if answer in (ALL, SKIP):
                self._standing_answers[kind] = answer
            if answer in (YES, ALL) or answer.isdecimal():
                edits = finding.suggestions[int(answer) - 1 if answer.isdecimal() else 0].edits
                links = {link for edit in edits for link in document.prose.companions(edit)}
                chosen.add(edit for edit in edits if edit not in links)
            elif answer == KEEP:
                streams.tell(printable(self._accept(finding, document, folder)))
                waiting = deque(document.findings(finding.start))
            self.has_ended = answer == QUIT
        # A link follows all the fixes of its heading at once.
        chosen.add(document.prose.companions(*chosen.edits))
        return sorted(chosen.edits)

    def _accept(self, finding: Finding, document: Document, folder: Path) -> str:
        """Says what came of it. A failure must not cost the answers given so far."""
        language = document.checker.settings.language
        try:
            file = self._projects.accept(folder, document.spelling(finding)[0])
        except (OSError, SettingsError) as error:
            return error.message(language) if isinstance(error, SettingsError) else str(error)
        document.configure(self._projects.checker(folder), document.format)
        return _ACCEPTED[language].format(file)


class _Chosen:
    """A suggestion may reach other places, as "change all" does, so choices can clash. The earlier one stands."""

    def __init__(self, language: Language) -> None:
        self.edits: set[Edit] = set()
        self._language = language
        self._taken: set[int] = set()

    def add(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            if self._taken.isdisjoint(_half_steps(edit)):
                self.edits.add(edit)
                self._taken.update(_half_steps(edit))
            elif edit not in self.edits:
                streams.tell(_CLASH[self._language])


def _is_question(finding: Finding, document: Document) -> bool:
    """Clean-up is asked about only if --clean-up or the settings have raised it above a hint."""
    is_unasked_for = RULES[finding.rule].cleans_up and document.checker.settings.level(finding.rule) == "hint"
    return bool(finding.suggestions) and not is_unasked_for


def _half_steps(edit: Edit) -> range:
    """Odd numbers are characters, and even ones the points between them, where an insertion stands."""
    return range(2 * edit.start + 1, 2 * edit.end) or range(2 * edit.start, 2 * edit.start + 1)


def _ask(finding: Finding, page: Page) -> str:
    keys = [key for key in _LABELS if key != KEEP or RULES[finding.rule].obeys_accepted]
    numbers = [str(number) for number, _ in enumerate(finding.suggestions, 1)]
    streams.write_output(b"\n" + page.findings([finding], "text"))
    while True:
        streams.write_output(_prompt(keys, page.language).encode())
        if not (line := streams.read_line()):
            streams.write_output(b"\n")
            return QUIT
        typed = line.strip().lower()
        answer: str = _SYNONYMS.get(typed, typed)
        if answer in keys + numbers:
            return answer


def _prompt(keys: list[str], language: Language) -> str:
    return "  ".join(f"[{key}] {_LABELS[key][language]}" for key in keys) + " > "
