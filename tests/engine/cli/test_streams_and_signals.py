import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from command_line import COMMAND, RIGHT, WRONG, write
from nimfasele.runtime.parallel import CORES

needs_workers = pytest.mark.skipif(CORES == 1, reason="one core runs no workers")


def shell(line, **options):
    done = subprocess.run(["bash", "-c", line, COMMAND], capture_output=True, timeout=60, **options)
    assert b"Traceback" not in done.stderr
    assert b"Exception" not in done.stderr
    return done.returncode


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (["--as", "nonsense"], WRONG.encode()),
        (["--no-such-option"], WRONG.encode()),
        ([], WRONG.encode() + b"\xff"),
        ([], b"#!/bin/sh\n" + WRONG.encode()),
        ([], WRONG.encode() + b"a" * 40_000_000),
    ],
    ids=["format", "option", "byte", "script", "length"],
)
def test_a_filter_gives_its_input_back_after_an_error(options, text):
    done = subprocess.run([COMMAND, "fix", *options, "-"], input=text, capture_output=True)
    assert (done.returncode, done.stdout == text) == (2, True)


def test_a_fault_in_the_engine_gives_the_input_back_and_stops_no_other_file():
    file = write("a.txt")
    failing_on_html = """
import sys
from nimfasele.files import decoding
from nimfasele.cli import main
decode = decoding.decode
decoding.decode = lambda content, encoding: int(content) if b"<" in content else decode(content, encoding)
sys.exit(main.main(["fix", "-", "a.txt"]))
"""
    done = subprocess.run([sys.executable, "-c", failing_on_html], input=b"<p>", capture_output=True)
    assert (done.returncode, done.stdout, b"internal error" in done.stderr) == (2, b"<p>", True)
    assert file.read_text("utf-8") == RIGHT


def test_a_huge_character_reference_loses_no_text():
    text = f"<p>&#{'1' * 5000};</p>"
    done = subprocess.run([COMMAND, "fix", "--as", "html", "-"], input=(text + RIGHT).encode(), capture_output=True)
    assert done.stdout.decode() == text + RIGHT


def test_a_short_write_is_an_error_even_when_python_is_unbuffered():
    write("a.txt", WRONG * 100)
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))  # noqa: E731
    assert shell("PYTHONUNBUFFERED=1 $0 fix - < a.txt > out", preexec_fn=limit) == 2


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("$0 check - <&-", 2),
        ("$0 check a.txt >&-", 2),
        ("$0 check a.txt > /dev/full", 2),
        ("$0 check a.txt 2>&-", 1),
        ("$0 check a.txt 2> /dev/full", 1),
        ("$0 fix a.txt <&- >&- 2>&-", 0),
        ("$0 check <(sleep 1; cat a.txt)", 1),
        ("mkfifo p.txt; $0 check p.txt", 2),
        ("mkfifo p.txt; $0 fix p.txt", 2),
        ("$0 check /dev/zero", 2),
        ("set -o pipefail; yes $(cat a.txt) | head -3000 > b.txt; $0 check b.txt | head -1", 1),
    ],
)
def test_closed_streams_and_pipes(line, status):
    write("a.txt")
    assert shell(line) == status


def test_a_large_job_is_shared_out_and_shows_progress_on_a_terminal():
    files = [write(f"{number}.txt", "".join(f"{line} {WRONG}" for line in range(2000))) for number in range(12)]
    ours, terminal = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=terminal, check=True)
    subprocess.run([COMMAND, "fix", "."], stderr=terminal, check=True)
    assert b"/12" in os.read(ours, 65536)
    assert all(file.read_text("utf-8").count(RIGHT) == 2000 for file in files)


def test_the_progress_bar_leaves_no_semaphore_behind():
    """Python tracks semaphores wherever forking is not its default: on macOS, and on Linux from 3.14."""
    command = "import multiprocessing, nimfasele.cli; multiprocessing.set_start_method('spawn'); nimfasele.cli.run()"
    ours, terminal = pty.openpty()
    subprocess.run([sys.executable, "-c", command, "fix", write("a.txt"), write("b.txt")], stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # the end, which comes when the tracker has ended too
        while part := os.read(ours, 65536):
            shown += part
    assert b"Files" in shown
    assert b"leaked" not in shown


@pytest.fixture
def fixing():
    """A run over many files, caught once its workers have mended the first."""
    for number in range(40):
        write(f"{number:02}.txt", "".join(f"{number} {line} {WRONG}" for line in range(1500)))
    # A test run in the background would pass on its indifference to Ctrl-C.
    process = subprocess.Popen(
        [COMMAND, "fix", "."],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not mended_files() and process.poll() is None:
        time.sleep(0.01)
    yield process
    process.kill()


def mended_files():
    return sum(RIGHT in file.read_text("utf-8") for file in Path().glob("*.txt"))


@needs_workers
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_is_rewritten_once_the_command_has_ended(fixing, number):
    fixing.send_signal(number)
    fixing.wait(60)
    mended = mended_files()
    errors = fixing.communicate(timeout=60)[1]  # the stream ends when the last worker does
    assert (errors, mended_files()) == (b"", mended)
    assert mended < 40


@needs_workers
@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_ends_the_run_quietly(fixing, presses):
    for _ in range(presses):
        os.killpg(fixing.pid, signal.SIGINT)
        time.sleep(0.005)
    assert fixing.communicate(timeout=60)[1] == b""
    assert fixing.returncode in (130, -signal.SIGINT)


@needs_workers
def test_a_killed_worker_costs_one_file(fixing):
    psutil.Process(fixing.pid).children()[0].kill()
    errors = fixing.communicate(timeout=120)[1].decode()
    assert (fixing.returncode, errors.count("was killed"), "Traceback" in errors) == (2, 1, False)
    assert mended_files() == 39


@needs_workers
@pytest.mark.skipif(sys.platform != "linux", reason="other systems use threads")
@pytest.mark.parametrize("kills", [False, True])
def test_one_large_file_is_shared_out_and_a_killed_worker_costs_nothing(kills):
    file = write("book.txt", "".join(f"{line} {WRONG}" for line in range(20_000)))
    process = psutil.Popen([COMMAND, "fix", file], stderr=subprocess.PIPE)
    while not (workers := process.children()):
        assert process.poll() is None, "no worker was started"
    if kills:
        with suppress(psutil.NoSuchProcess):
            workers[0].kill()
    assert b"Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 0
    assert file.read_text("utf-8").splitlines() == [f"{line} {RIGHT.rstrip()}" for line in range(20_000)]


def test_a_large_file_is_made_consistent():
    write("nimfasele.toml", '[rules]\nconsistency = "warning"\n')
    usual, rare = "آن\u200cها دیروز از راه دور به خانه آمدند.", "آنها دیروز از راه دور به خانه آمدند."
    file = write("book.txt", "".join(f"{line} {usual if line % 5 < 3 else rare}\n" for line in range(11_000)))
    subprocess.run([COMMAND, "fix", file], check=True)
    assert file.read_text("utf-8").splitlines() == [f"{line} {usual}" for line in range(11_000)]
