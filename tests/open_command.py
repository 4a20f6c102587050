"""Runs `nimfasele open`, with a home folder of the test's own."""

import os
import signal
import subprocess
from pathlib import Path

import psutil

from command_line import COMMAND


class Command:
    def __init__(self, home: Path, *arguments, browser=None):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        self.process = subprocess.Popen(
            [COMMAND, "open", *([] if browser else ["--no-browser"]), *arguments],
            env=inherited | {"HOME": str(home)} | (browser or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # The tests themselves may run under nohup, which the command would inherit.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()

    def stop(self, number=signal.SIGINT):
        """Signals its whole group, as a terminal does. The end of its streams shows that no child is left."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, number)
            self.errors = self.process.communicate(timeout=60)[1]
            assert "Traceback" not in self.errors, self.errors
        return self.process.returncode

    def language_servers(self):
        return psutil.Process(self.process.pid).children()


def starter(home):
    """The body of a fixture that starts commands, and ends them after the test."""
    started = []

    def start(*arguments, **options):
        started.append(Command(home, *arguments, **options))
        return started[-1]

    yield start
    for command in started:
        command.stop()
