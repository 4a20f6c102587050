import pytest

from command_line import WRONG, run, write

# Windows-1256 has no Persian ی.
SUBTITLE = "1\r\n00:00:01,000 --> 00:00:02,000\r\nحسن به خانه مي رود\r\n"


@pytest.mark.parametrize(
    ("codec", "mark", "options"),
    [
        ("cp1256", "", []),
        ("cp1256", "", ["--encoding", "windows-1256"]),
        ("utf-16-le", "\ufeff", []),
        ("utf-16-le", "", []),
        ("utf-16-be", "\ufeff", []),
        ("utf-16-be", "\ufeff", ["--encoding", "utf-16"]),
        ("utf-32-le", "\ufeff", []),
    ],
)
def test_the_encoding_is_kept(codec, mark, options):
    file = write("a.srt", mark + SUBTITLE, codec)
    assert run("fix", *options, file)[0] == 0
    assert file.read_bytes() == (mark + SUBTITLE.replace("مي ", "مي\u200c")).encode(codec)


@pytest.mark.parametrize("options", [[], ["--encoding", "windows-1256"], ["--encoding", "utf-8"]])
@pytest.mark.parametrize("damage", [b"\xff\n", b"\xd9", b"\0", "سلام بر شما".encode("cp1256")])
def test_damaged_utf8_is_never_rewritten_and_its_line_is_named(damage, options):
    content = f"حسن و جواد\r\n{WRONG}".encode() + damage
    file = write("a.txt", content)
    status, _, errors = run("fix", *options, file)
    assert (status, "line 3 " in errors, "1256" in errors, file.read_bytes()) == (2, True, False, content)


def test_utf8_is_not_read_in_a_one_byte_encoding():
    assert "leave out --encoding" in run("fix", "--encoding", "cp1256", write("a.txt"))[2]


def test_another_encoding_has_to_be_named():
    write("french.txt", "Le café est très bon, à côté de l'hôtel.", "cp1252")
    status, _, errors = run("check", ".")
    assert (status, "--encoding" in errors) == (2, True)
    assert run("check", "--encoding", "cp1252", ".")[0] == 0


def test_a_fix_that_the_encoding_cannot_hold_is_refused():
    file = write("a.srt", SUBTITLE, "cp1256")
    status, _, errors = run("fix", "--clean-up", file)
    assert (status, "U+06CC" in errors, file.read_bytes().decode("cp1256")) == (2, True, SUBTITLE)
