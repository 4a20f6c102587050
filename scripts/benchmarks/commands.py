"""The command line. Each time is that of the whole process."""

import json
import random
import re
import statistics
import subprocess
import textwrap
from itertools import islice, pairwise
from pathlib import Path

from benchmarks.documents import EDITOR_FORMATS, document, write_word_file
from benchmarks.measuring import ARTICLE, BOOK, DOCUMENT, SMALL_FILE, Bench, Rows, duration, lsp_client, seconds

_FILES, _ACCEPTED, _FILES_WITHOUT_PERSIAN = 200, 10_000, 2000
_FIX = ["fix", "-"]


def against_peer(bench: Bench) -> Rows:
    """The commands run by turns, so that a busy moment slows them alike."""
    for length in (ARTICLE, BOOK):
        text = bench.text[:length]
        commands = [_ours(*_FIX), _ours("phrases", "-"), _ours("check", "-"), *([bench.peer] if bench.peer else [])]
        runs = [
            [_time(command, Path.cwd() if command is bench.peer else bench.folder, text) for command in commands]
            for _ in range(bench.runs)
        ]
        fix, phrases, check, *peer = map(statistics.median, zip(*runs, strict=True))
        beside = f" (peer {duration(peer[0])}: {peer[0] / fix:.1f}×)" if peer else ""
        yield f"`nimfasele fix -`, {length:,} characters", duration(fix) + beside
        yield f"`nimfasele phrases -`, {length:,} characters", f"{duration(phrases)} ({phrases / fix:.1f}× `fix`)"
        yield f"`nimfasele check -`, {length:,} characters", f"{duration(check)} ({check / fix:.1f}× `fix`)"


def against_hunspell(bench: Bench) -> Rows:
    """With suggestions Hunspell is too slow for a book."""
    for flag, purpose, length in (("-l", "without", BOOK), ("-l", "without", ARTICLE), ("-a", "with", ARTICLE)):
        if bench.dictionary:
            command = ["hunspell", flag, "-i", "utf-8", "-d", str(bench.dictionary.absolute())]
            took = bench.median(_time, command, bench.folder, bench.text[:length])
            yield f"Hunspell {purpose} suggestions, {length:,} characters", duration(took)


def spelling(bench: Bench) -> Rows:
    chance = random.Random(0)
    letters = "".join(chance.choices("ابتثجچحخسشصطعفقکگلمنهی", k=DOCUMENT))
    unknown = ". ".join(" ".join(textwrap.wrap(line, 6)) for line in textwrap.wrap(letters, 60))
    for name, text in (("unknown words", unknown[:DOCUMENT]), ("one word", letters)):
        took = _time(_ours("check", "-"), bench.folder, text)
        yield f"`nimfasele check -`, {DOCUMENT:,} characters of {name}", duration(took)


def features(bench: Bench) -> Rows:
    text = bench.text[:BOOK]
    for command in ("check --hints --format json -", "fix --clean-up -", "spellings -"):
        yield (
            f"`nimfasele {command}`, {BOOK:,} characters",
            duration(_time(_ours(*command.split()), bench.folder, text)),
        )
    took = _time(_ours(*_FIX), bench.folder, re.sub("[\n.؟!]", "،", text))
    yield f"`nimfasele fix -`, one sentence of {BOOK:,} characters", duration(took)
    took = _time(_ours("fix", "--as", "markdown", "-"), bench.folder, document(bench.text, "markdown", BOOK).text)
    yield f"`nimfasele fix -`, {BOOK:,} characters of Markdown", duration(took)


def files(bench: Bench) -> Rows:
    for command in ("check", "fix", "fix --track-changes"):
        took = bench.median(_time_word_file, bench, command)
        yield f"`nimfasele {command}`, a Word file of {DOCUMENT:,} characters", duration(took)

    small = {f"{number}.md": text for number, text in enumerate(bench.small_files(_FILES))}
    pairs = dict.fromkeys(map(" ".join, pairwise(re.findall("[ا-غف-وپچژکگی]{2,}", bench.text))))
    accepted = json.dumps(list(islice(pairs, _ACCEPTED)), ensure_ascii=False)
    formats = {}
    for number, format in enumerate(EDITOR_FORMATS):
        file = document(bench.text[number * ARTICLE :][: 2 * ARTICLE], format, ARTICLE)
        formats[f"{format}/{file.name}"] = file.text
    folders = {
        f"{_FILES} files of {SMALL_FILE} characters": small,
        f"the same with {_ACCEPTED:,} accepted spellings": {
            **small,
            "nimfasele.toml": f"version = 1\naccepted = {accepted}\n",
        },
        f"a file of {ARTICLE:,} characters in each format": formats,
        f"{_FILES_WITHOUT_PERSIAN:,} source files without Persian": {
            f"{number % 50}/{number}.py": "def f(a):\n    return a  # a note\n" * 150
            for number in range(_FILES_WITHOUT_PERSIAN)
        },
    }
    for number, (name, contents) in enumerate(folders.items()):
        folder = bench.folder / str(number)
        for path, text in contents.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
        yield f"`nimfasele check .`, {name}", duration(bench.median(_time, _ours("check", "."), folder))


def _time_word_file(bench: Bench, command: str) -> float:
    write_word_file(bench.text[:DOCUMENT], bench.folder / "text.docx")
    return _time(_ours(*command.split(), "text.docx"), bench.folder)


def _ours(*arguments: str) -> list[str]:
    return [str(lsp_client.SCRIPTS / "nimfasele"), *arguments]


def _time(command: list[str], folder: Path, text: str = "") -> float:
    def run() -> None:
        result = subprocess.run(command, input=text.encode(), cwd=folder, capture_output=True, check=False)
        has_findings = "check" in command and result.returncode == 1
        if result.returncode and not has_findings:
            raise SystemExit(f"{' '.join(command)} failed: {result.stderr.decode()}")

    return seconds(run)
