"""The set-up for Emacs and Helix, in the real editors."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from waiting import eventually

pytestmark = pytest.mark.editors
ROOT = Path(__file__).parents[2]
EMACS = ROOT / ".editors/emacs-30.2/bin/emacs"
HELIX = ROOT / ".editors/helix-25.07.1/bin/hx"
TMUX = ROOT / ".editors/tmux-3.5/bin/tmux"
WRONG, RIGHT = "او به خانه می رود.\n", "او به خانه می‌رود.\n"

EMACS_SESSION = """
(require 'eglot)
(define-derived-mode yaml-mode text-mode "YAML")
(add-to-list 'auto-mode-alist '("\\\\.yaml\\\\'" . yaml-mode))
(setq eglot-sync-connect t)
(defun serve (file start)
  (find-file file)
  (unless (eglot-managed-p)
    (call-interactively start)
    (run-hooks 'post-command-hook))
  (princ (format "%s %s\\n" file (file-name-base (car (process-command (jsonrpc--process (eglot-current-server))))))))
(defun mend () (eglot-format-buffer) (save-buffer))
(serve "a.txt" #'eglot) (mend)
(serve "b.yaml" #'eglot)
(serve "c.tex" #'nimfasele) (mend)
(serve "d.tex" #'eglot)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for folder in ("CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path / folder))
    # Any server will do as the user's own.
    Path("bin").mkdir()
    for name in ("yaml-language-server", "texlab"):
        Path("bin", name).symlink_to(shutil.which("nimfasele-ls"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)


def test_emacs_keeps_its_other_servers():
    for name in ("a.txt", "b.yaml", "c.tex", "d.tex"):
        Path(name).write_text(WRONG, "utf-8")
    Path("session.el").write_text(EMACS_SESSION)
    emacs = [EMACS, "-Q", "--batch", "-l", ROOT / "editors/emacs/nimfasele.el"]
    run = subprocess.run([*emacs, "-l", "session.el"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=120)
    assert run.stdout.decode().splitlines() == [
        "a.txt nimfasele-ls",
        "b.yaml yaml-language-server",
        "c.tex nimfasele-ls",
        "d.tex texlab",
    ]
    assert Path("a.txt").read_text("utf-8") == Path("c.tex").read_text("utf-8") == RIGHT


def configure_helix():
    Path("CONFIG/helix").mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "editors/helix/languages.toml", "CONFIG/helix")


def test_helix_keeps_its_default_servers_in_front():
    def servers(language):
        health = subprocess.run([HELIX, "--health", language], capture_output=True, text=True, check=True).stdout
        return re.findall(r"^  \S+ ([\w-]+):", health, re.MULTILINE)

    defaults = {language: servers(language) for language in ("markdown", "latex")}
    configure_helix()
    for language, own in defaults.items():
        assert own
        assert [name.removesuffix("-ls") for name in servers(language)] == [*own, "nimfasele"]


def test_helix_fixes_all_from_its_menu():
    def tmux(*arguments):
        return subprocess.run([TMUX, "-u", "-S", "tmux", *arguments], capture_output=True, text=True).stdout

    def shows(text):
        return text in tmux("capture-pane", "-p")

    configure_helix()
    Path("bin/texlab").unlink()
    Path("a.tex").write_text(WRONG * 2, "utf-8")
    tmux("new-session", "-d", "-x", "120", "-y", "30", str(HELIX), "a.tex")
    try:
        eventually(lambda: shows("● 2"))
        tmux("send-keys", "Space", "a")
        eventually(lambda: shows("Fix all"))
        tmux("send-keys", "Enter")
        eventually(lambda: shows("[+]"))
        tmux("send-keys", ":write", "Enter")
        eventually(lambda: Path("a.tex").read_text("utf-8") == RIGHT * 2)
    finally:
        print(tmux("capture-pane", "-p"))
        tmux("kill-server")
