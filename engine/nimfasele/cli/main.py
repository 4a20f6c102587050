"""Runs the files, writes the results and sets the exit status."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from nimfasele.checks.consistency.rule import mixed
from nimfasele.cli import report, streams
from nimfasele.cli.arguments import STDIN, Options, is_filter, parse
from nimfasele.cli.commands import MOST_BYTES, Outcome, Runner
from nimfasele.cli.projects import Projects
from nimfasele.cli.walk import Job, Walker
from nimfasele.errors import InputError
from nimfasele.files.storage import write_atomically
from nimfasele.runtime.parallel import CORES

CLEAN, FOUND, FAILED = 0, 1, 2
# Below this, starting processes costs more than it saves.
LARGE_JOB_BYTES = 300_000
# Even a tiny file takes as long as this much text.
FILE_OVERHEAD_BYTES = 1500
MOST_WORKERS = 61  # Windows can wait on no more


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments[:1]) == ["open"]:
        return _open(arguments[1:])
    streams.prepare()
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        return _Session(_options(arguments)).run()
    except BrokenPipeError:  # such as `| head`
        return FAILED if arguments[0] == "fix" else FOUND
    except OSError as error:
        streams.tell(f"nimfasele: {error.filename or 'input or output'}: {error.strerror}")
        return FAILED


def _open(arguments: Sequence[str]) -> int:
    """The browser's editor stands on the language server, which the engine knows nothing of. So it is only started."""
    command = [sys.executable, "-P", "-m", "nimfasele_browser", *arguments]
    if sys.platform == "win32":  # where exec would give the console back to the shell
        import subprocess

        with subprocess.Popen(command) as editor:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            return editor.wait()
    return os.execv(sys.executable, command)


def _stop(number: int, _: object) -> None:
    """Unwinds, which ends the workers and removes a half-written file. A second signal ends the process at once."""
    signal.signal(number, signal.SIG_DFL)
    raise SystemExit(128 + number)


def _options(arguments: Sequence[str]) -> Options:
    try:
        return parse(arguments)
    except SystemExit as refusal:
        if refusal.code == FAILED and is_filter(arguments) and not streams.is_terminal(sys.stdin):
            streams.write_output(streams.read_input())
        raise


class _Session:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._projects = Projects(options)
        self._runner = Runner(options, self._projects, streams.is_terminal(sys.stdout))
        self._totals: Counter[str] = Counter()
        self._usages: dict[Path, dict[str, int]] = {}

    def run(self) -> int:
        options, totals = self._options, self._totals
        self._run_jobs(self._jobs())
        if options.command == "spellings":
            groups = mixed(list(self._usages.values()))
            self._show(Outcome({"mixed": len(groups)}, report.spellings(groups, list(self._usages), options.format)))
        if not (totals["files"] or totals["excluded"] or totals["errors"] or options.skip_unknown):
            nothing = InputError(
                "holds no file that this command can read", "هیچ پرونده‌ای ندارد که این فرمان بتواند بخواند"
            )
            for path in options.paths:
                self._fail(Path(path), nothing)
        is_filtering = options.command == "fix" and STDIN in options.paths
        if options.format == "text" and options.command != "phrases" and not is_filtering:
            kind = "diff" if options.diff else options.command
            streams.tell(report.summary(totals, kind, self._projects.language(Path())))
        return FAILED if totals["errors"] else FOUND if totals["findings"] else CLEAN

    def _jobs(self) -> list[Job]:
        jobs = Walker(self._options, self._projects, self._fail).jobs()
        if STDIN not in self._options.paths:
            return jobs
        # What `fix` cannot mend it has to give back, however long.
        piped = streams.read_input(-1 if self._options.command == "fix" else MOST_BYTES + 1)
        return [Job(Path(STDIN), named=True, piped=piped), *jobs]

    def _run_jobs(self, jobs: list[Job]) -> None:
        with closing(self._outcomes(jobs)) as outcomes:
            saved = map(self._saved, jobs, outcomes)
            shown = saved if self._options.interactive else _with_progress(saved, len(jobs))
            for job, outcome in zip(jobs, shown, strict=True):
                self._show(outcome)
                if outcome.usage:
                    self._usages[job.path] = outcome.usage
                if self._runner.interview.has_ended:
                    break

    def _outcomes(self, jobs: list[Job]) -> Generator[Outcome]:
        needs_input = self._options.interactive or STDIN in self._options.paths
        if CORES == 1 or len(jobs) < 2 or needs_input or not _is_large(jobs):
            yield from map(self._runner.run, jobs)
            return
        from nimfasele.cli.workers import in_workers

        died = InputError("the process that read it was killed", "فرایندی که آن را می‌خواند کشته شد")
        with closing(in_workers(self._runner.run, jobs, min(CORES, MOST_WORKERS))) as outcomes:
            for job, outcome in zip(jobs, outcomes, strict=True):
                yield outcome or self._runner.failure(job.path, died)

    def _saved(self, job: Job, outcome: Outcome) -> Outcome:
        try:
            if outcome.change:
                write_atomically(job.path, outcome.change.after, replacing=outcome.change.before)
        except (OSError, InputError) as error:
            return self._runner.failure(job.path, error)
        return outcome

    def _fail(self, path: Path, error: Exception) -> None:
        self._show(self._runner.failure(path, error))

    def _show(self, outcome: Outcome) -> None:
        streams.write_output(outcome.output)
        if outcome.error:
            streams.tell(f"nimfasele: {outcome.error}")
        self._totals.update(outcome.counts)


def _is_large(jobs: list[Job]) -> bool:
    size = FILE_OVERHEAD_BYTES * len(jobs)
    for job in jobs:
        with suppress(OSError):
            size += job.path.stat().st_size
        if size >= LARGE_JOB_BYTES:
            return True
    return False


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    if total < 2 or not streams.is_terminal(sys.stderr):
        yield from outcomes
        return
    from threading import RLock

    from tqdm import tqdm

    # Its own lock is a semaphore for processes, which our quick exit would leave behind.
    tqdm.set_lock(RLock())
    with tqdm(total=total, unit="file", leave=False) as bar:
        for outcome in outcomes:
            if outcome.output or outcome.error:
                bar.clear()
            yield outcome
            bar.update()
