import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from command_line import RIGHT, WRONG, run, write


def test_fix_keeps_the_mark_line_ends_permissions_and_links():
    real = write("real.txt", "\ufeffاو می رود\r\nاو می رود\rپایان")
    real.chmod(0o640)
    Path("link.txt").symlink_to(real)
    clean = write("clean.txt", RIGHT)
    before = clean.stat()
    assert run("fix", "link.txt", "clean.txt")[0] == 0
    assert real.read_bytes().decode() == "\ufeffاو می\u200cرود\r\nاو می\u200cرود\rپایان"
    assert real.stat().st_mode & 0o777 == 0o640
    assert Path("link.txt").is_symlink()
    assert (clean.stat().st_ino, clean.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_file_with_other_hard_links_is_refused():
    file, other = write("a.txt"), Path("b.txt")
    other.hardlink_to(file)
    status, _, errors = run("fix", file)
    assert (status, "hard links" in errors, file.read_text("utf-8"), other.samefile(file)) == (2, True, WRONG, True)


def test_a_write_that_fails_leaves_the_file_whole():
    file = write("a.txt", WRONG * 100)
    status, _, errors = run("fix", "a.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (status, "File too large" in errors) == (2, True)
    assert file.read_text("utf-8") == WRONG * 100
    assert list(Path().iterdir()) == [file]


def test_a_file_that_changes_during_the_fix_keeps_the_change():
    file = write("a.txt")
    saving_meanwhile = """
import os, sys
from nimfasele.cli.main import main
os.fsync = lambda _: os.system("echo typed >> a.txt")
sys.exit(main(["fix", "a.txt"]))
"""
    done = subprocess.run([sys.executable, "-c", saving_meanwhile], capture_output=True)
    assert (done.returncode, b"changed while" in done.stderr) == (2, True)
    assert file.read_text("utf-8") == WRONG + "typed\n"
    assert list(Path().iterdir()) == [file]


@pytest.mark.skipif(not shutil.which("setfacl"), reason="needs setfacl, from the acl package")
def test_fix_keeps_access_lists_and_extended_attributes():
    shared, private = write("shared.txt"), write("private.txt")
    if subprocess.run("setfacl -m u:1234:rw shared.txt && setfacl -dm u:4321:r .", shell=True).returncode:
        pytest.skip("this file system has no access lists")
    os.setxattr(shared, "user.origin", b"mail")
    os.utime(shared, (1, 1))
    before = subprocess.check_output(["getfacl", shared, private])
    assert run("fix", ".")[0] == 0
    assert subprocess.check_output(["getfacl", shared, private]) == before
    assert (shared.read_text("utf-8"), os.getxattr(shared, "user.origin")) == (RIGHT, b"mail")
    assert shared.stat().st_mtime > 1


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_a_member_of_the_files_group_keeps_the_group():
    as_a_member = """
import os, pathlib, shutil, sys, tempfile
from nimfasele.files.storage import write_atomically
os.setgroups([3000]); os.setgid(2001); os.setuid(2001)
write_atomically(pathlib.Path(sys.argv[1]), b"new")
"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        file = write(f"{folder}/a.txt")
        os.chown(file, 2000, 3000)
        file.chmod(0o660)
        subprocess.run([sys.executable, "-c", as_a_member, file], check=True)
        assert (file.read_bytes(), file.stat().st_gid, file.stat().st_mode & 0o777) == (b"new", 3000, 0o660)
