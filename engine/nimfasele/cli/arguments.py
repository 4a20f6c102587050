"""The commands and their options."""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

from nimfasele.checks.rule import Style
from nimfasele.errors import Language
from nimfasele.files.decoding import codec_name
from nimfasele.formats import FORMATS

STDIN = "-"


class Options(NamedTuple):
    command: str
    paths: list[str]
    input_format: str | None
    encoding: str | None
    style: Style | None
    language: Language | None
    skip_unknown: bool
    format: str = "text"
    hints: bool = False
    diff: bool = False
    clean_up: bool = False
    interactive: bool = False
    track_changes: bool = False


def parse(arguments: Sequence[str]) -> Options:
    parser = _parser()
    options = Options(**vars(parser.parse_args(arguments)))
    if options.interactive and STDIN in options.paths:
        parser.error("--interactive reads its answers from standard input, so it needs files")
    return options


def is_filter(arguments: Sequence[str]) -> bool:
    """Whether the output stands in for the input. This holds even for arguments that do not parse."""
    return list(arguments[:1]) == ["fix"] and STDIN in arguments and "--diff" not in arguments


def _path(given: str) -> str:
    if not given:  # usually a shell variable that was never set
        raise argparse.ArgumentTypeError("the path is empty; write . for the current folder")
    return given


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print("nimfasele", version("nimfasele"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nimfasele", description="Mends spaces and half-spaces in Persian text.")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, default=argparse.SUPPRESS, help="show the version")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=purpose, description=purpose)
        add = own.add_argument
        add("paths", nargs="+", type=_path, metavar="PATH", help="a file, a folder, or - for standard input")
        add("--as", dest="input_format", choices=FORMATS, metavar="FORMAT", help="read the input as: %(choices)s")
        add("--encoding", type=codec_name, help="needed only if it is not UTF-8, UTF-16 or Windows-1256")
        add("--style", choices=("default", "strict"), help="strict follows the Academy's preferences")
        add("--language", choices=("en", "fa"), help="the language of messages")
        add("--skip-unknown", action="store_true", help="pass over named files that a folder run would not read")
        return own

    # Only listed here: it is a program of its own, with its own options.
    commands.add_parser("open", help="open a text or Word file, or a blank page, in an editor in your browser")
    check = command("check", "list findings; exit 0 when clean, 1 on findings, 2 on errors")
    check.add_argument("--format", choices=("text", "json", "github"), default="text", help="how to print findings")
    check.add_argument("--hints", action="store_true", help="also list hints, which fix leaves alone")
    fix = command("fix", "mend the confident findings in place")
    manner = fix.add_mutually_exclusive_group()
    manner.add_argument("--diff", action="store_true", help="show the changes and write nothing")
    manner.add_argument("--interactive", action="store_true", help="ask about each finding, doubtful ones too")
    fix.add_argument("--clean-up", action="store_true", help="also mend Arabic letters, Latin punctuation and the like")
    fix.add_argument("--track-changes", action="store_true", help="write the fixes to Word files as revisions")
    for name, purpose in (
        ("spellings", "list what the files, taken together, spell in more than one way"),
        ("phrases", "list every noun phrase"),
    ):
        command(name, purpose).add_argument("--format", choices=("text", "json"), default="text", help="how to print")
    return parser
