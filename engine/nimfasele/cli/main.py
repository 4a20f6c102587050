"""Parses the command line, runs the files and sets the exit status."""

import argparse
import gc
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from nimfasele.cli import report
from nimfasele.cli.commands import STDIN, Options, Outcome, failure, run_file
from nimfasele.cli.decoding import codec_name
from nimfasele.cli.walk import walk
from nimfasele.formats import FORMATS
from nimfasele.runtime import CORES

CLEAN, FOUND, FAILED, INTERRUPTED = 0, 1, 2, 130
# Below this, starting processes costs more than it saves.
LARGE_JOB_BYTES = 300_000


def main(arguments: Sequence[str] | None = None) -> int:
    given = vars(_parser().parse_args(arguments))
    paths = given.pop("paths")
    try:
        return _run(paths, Options(**given, on_terminal=sys.stdout.isatty()))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # such as `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FOUND
    finally:
        gc.freeze()  # spares a last collection, which is a tenth of a short run


def _run(paths: list[str], options: Options) -> int:
    problems: list[Outcome] = []

    def note(path: Path, error: Exception) -> None:
        problems.append(failure(path, error, options))

    found = (file for path in paths for file in walk(Path(path), note))
    files = list({os.path.realpath(file): file for file in found}.values())
    totals: Counter[str] = Counter()
    for outcomes in (problems, _with_progress(_outcomes(files, options), len(files))):
        for outcome in outcomes:
            sys.stdout.buffer.write(outcome.output)
            sys.stdout.buffer.flush()
            if outcome.error:
                print(f"nimfasele: {outcome.error}", file=sys.stderr)
            totals.update(outcome.counts)
    if options.format == "text" and options.command != "phrases" and not (options.command == "fix" and STDIN in files):
        print(report.summary(totals, options.summary_kind, options.language_for(Path())), file=sys.stderr)
    return FAILED if totals["errors"] else FOUND if options.command == "check" and totals["findings"] else CLEAN


def _outcomes(files: list[Path], options: Options) -> Iterator[Outcome]:
    run = partial(run_file, options=options)
    sizes = (file.stat().st_size for file in files if os.path.isfile(file))  # noqa: PTH113
    if CORES == 1 or len(files) == 1 or STDIN in files or sum(sizes) < LARGE_JOB_BYTES:
        yield from map(run, files)
        return
    from concurrent.futures import ProcessPoolExecutor

    workers = min(CORES, len(files), 61)  # the most that Windows allows
    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(run, files, chunksize=min(16, 1 + len(files) // (8 * workers)))


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    if total < 2 or not sys.stderr.isatty():
        yield from outcomes
        return
    from tqdm import tqdm

    with tqdm(total=total, unit="file", leave=False) as bar:
        for outcome in outcomes:
            if outcome.output or outcome.error:
                bar.clear()
            yield outcome
            bar.update()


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
        own.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
        own.add_argument("--as", dest="input_format", choices=FORMATS, help="the input's format (default: by its name)")
        own.add_argument("--encoding", type=codec_name, default="utf-8", help="such as windows-1256 (default: utf-8)")
        own.add_argument("--style", choices=("default", "strict"), help="strict follows the Academy's preferences")
        own.add_argument("--language", choices=("en", "fa"), help="the language of messages")
        return own

    check = command("check", "list findings; exit 0 when clean, 1 on findings, 2 on errors")
    check.add_argument("--format", choices=("text", "json", "github"), default="text", help="how to print findings")
    check.add_argument("--hints", action="store_true", help="also list doubtful findings, which fix leaves alone")
    fix = command("fix", "mend the confident findings in place")
    fix.add_argument("--diff", action="store_true", help="show the changes and write nothing")
    phrases = command("phrases", "list every noun phrase")
    phrases.add_argument("--format", choices=("text", "json"), default="text", help="how to print phrases")
    return parser
