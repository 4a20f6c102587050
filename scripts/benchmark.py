"""Times Nimfasele through LSP, the command line and Python, and prints a Markdown table."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for the LSP client

from benchmarks import answers, browser, commands, editor, keystrokes, library
from benchmarks.measuring import BOOK, Bench

GROUPS = {
    "typing": keystrokes.in_documents,
    "books": keystrokes.in_books,
    "formats": keystrokes.in_other_formats,
    "session": answers.session,
    "requests": answers.features,
    "editor": editor.opening_and_typing,
    "browser": browser.opening_and_saving,
    "peer": commands.against_peer,
    "hunspell": commands.against_hunspell,
    "spelling": commands.spelling,
    "commands": commands.features,
    "files": commands.files,
    "python": library.functions,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help=f"a UTF-8 file of at least {BOOK:,} characters of Persian prose")
    parser.add_argument("--peer", help="a command to time beside `nimfasele fix -`; it filters standard input")
    parser.add_argument("--hunspell", type=Path, help="a Hunspell dictionary to time, as its path without .dic")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS), help="the groups of rows to run")
    parser.add_argument("--runs", type=int, default=3, help="how many runs a median is taken of (default: 3)")
    options = parser.parse_args()
    text = options.text.read_text("utf-8")
    if len(text) < BOOK:
        parser.error("the text is too short")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    print("| Measure | Result |\n|---|--:|")
    for group in options.only:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(text, Path(folder), options.runs, shlex.split(options.peer or ""), options.hunspell)
            for name, result in GROUPS[group](bench):
                print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
