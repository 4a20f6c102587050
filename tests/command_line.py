"""Runs the installed command, for the tests in tests/engine/cli that drive it."""

import subprocess
from pathlib import Path

from lsp_client import SCRIPTS

COMMAND = SCRIPTS / "nimfasele"
WRONG, RIGHT = "او می رود.\n", "او می\u200cرود.\n"


def run(*arguments, stdin=b"", **options):
    done = subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, timeout=120, **options)
    assert b"Traceback" not in done.stderr
    assert b"internal error" not in done.stderr
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()


def write(name, text=WRONG, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return path
