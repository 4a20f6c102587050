import time
from contextlib import suppress
from pathlib import Path

import pynvim
import pytest

pytestmark = pytest.mark.editors
ROOT = Path(__file__).parents[2]
PLUGIN = ROOT / "editors/neovim"


@pytest.fixture(params=["nvim-0.11", "nvim-0.12.2"])
def nvim(request, tmp_path, monkeypatch):
    for folder in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path / folder))
    monkeypatch.chdir(tmp_path)
    Path("init.lua").write_text(f"vim.opt.runtimepath:append('{PLUGIN}')\nvim.lsp.enable('nimfasele')\n")
    Path("story.md").write_text("😀 کتاب‌های قدیمی پدرم را به کتابخانهٔ مدرسه بردم.\n", "utf-8")
    program = ROOT / ".editors" / request.param / "bin/nvim"
    editor = pynvim.attach("child", argv=[str(program), "--embed", "--headless", "-n", "-u", "init.lua"])
    yield editor
    with suppress(EOFError):
        editor.quit()
    editor.close()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def open_story(nvim):
    nvim.command("edit story.md")
    eventually(lambda: nvim.exec_lua("return #vim.lsp.get_clients({ bufnr = 0 })"))


def underlined(nvim):
    found = nvim.exec_lua(
        "return vim.tbl_map(function(d) return { d.lnum, d.col, d.end_col } end, vim.diagnostic.get(0))"
    )
    return [nvim.current.buffer[line].encode()[start:end].decode(errors="replace") for line, start, end in found]


def test_an_error_is_shown_then_mended_and_saved(nvim):
    open_story(nvim)
    nvim.input("o😀 او می رود و بچه ها را نمی بیند.<Esc>")
    eventually(lambda: underlined(nvim) == ["می رود", "بچه ها", "نمی بیند"])

    nvim.funcs.search("رود", "b")
    nvim.exec_lua("vim.lsp.buf.code_action({ apply = true, filter = function(a) return a.isPreferred end })")
    eventually(lambda: underlined(nvim) == ["بچه ها", "نمی بیند"])

    nvim.command("NimfaseleFixAll")
    nvim.command("write")
    assert Path("story.md").read_bytes().split(b"\n")[1] == "😀 او می‌رود و بچه‌ها را نمی‌بیند.".encode()


def test_phrases_have_a_background_until_toggled(nvim):
    def backgrounds():
        """The colour that the highlights give to a character in each of the two phrases."""
        nvim.command("redraw")
        return nvim.exec_lua("""
            return vim.tbl_map(function(word)
              local colour = false
              for _, mark in ipairs(vim.inspect_pos(0, 0, vim.fn.getline(1):find(word, 1, true) - 1).semantic_tokens) do
                colour = vim.api.nvim_get_hl(0, { name = mark.opts.hl_group_link, link = false }).bg or colour
              end
              return colour
            end, { 'قدیمی', 'مدرسه' })
        """)

    open_story(nvim)
    nvim.ui_attach(80, 10)
    eventually(lambda: all(backgrounds()))
    assert len(set(backgrounds())) == 2
    nvim.command("NimfaseleTogglePhrases")
    assert backgrounds() == [False, False]


def test_half_spaces_can_be_shown(nvim):
    marks = (
        "return #vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('nimfasele.half_spaces'), 0, -1, {})"
    )
    open_story(nvim)
    assert not nvim.options["arabicshape"]
    nvim.command("NimfaseleToggleHalfSpaces")
    assert nvim.exec_lua(marks) == 1
    nvim.command("NimfaseleToggleHalfSpaces")
    assert nvim.exec_lua(marks) == 0


def test_fix_on_save(nvim):
    nvim.vars["nimfasele_fix_on_save"] = True
    open_story(nvim)
    nvim.input("ccاو می رود.<Esc>:write<CR>")
    eventually(lambda: Path("story.md").read_bytes() == "او می‌رود.\n".encode())


def test_fix_on_type_is_one_undo_step(nvim):
    nvim.exec_lua("vim.lsp.config('nimfasele', { settings = { nimfasele = { fix_on_type = true } } })")
    open_story(nvim)
    nvim.input("ccاو به خانه می رود ")
    eventually(lambda: nvim.current.line == "او به خانه می‌رود ")
    nvim.input("و<Esc>")
    eventually(lambda: nvim.current.line == "او به خانه می‌رود و")
    nvim.input("u")
    eventually(lambda: nvim.current.line == "او به خانه می رود ")


def test_saving_the_settings_applies_them(nvim):
    open_story(nvim)
    nvim.input("ccاو می رود.<Esc>")
    eventually(lambda: underlined(nvim) == ["می رود"])
    nvim.command("split nimfasele.toml")
    nvim.current.line = "rules.verb-prefix = 'off'"
    nvim.command("write | close")
    eventually(lambda: underlined(nvim) == [])


def test_health_and_help(nvim):
    open_story(nvim)
    nvim.command("checkhealth nimfasele")
    eventually(lambda: "OK the server is running" in "\n".join(nvim.current.buffer))
    assert not any("ERROR" in line or "WARNING" in line for line in nvim.current.buffer)
    nvim.command(f"helptags {PLUGIN}/doc | help NimfaseleFixAll")
    assert nvim.current.line.startswith("*:NimfaseleFixAll*")
