from contextlib import suppress
from pathlib import Path

import pynvim
import pytest

from nimfasele.formats import FORMATS
from waiting import eventually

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


def open_story(nvim, text=None, name="story.md"):
    if text:
        Path(name).write_text(text, "utf-8")
    nvim.command(f"edit {name}")
    eventually(lambda: nvim.exec_lua("return #vim.lsp.get_clients({ bufnr = 0 })"))


def answer_menus(nvim, *starts):
    """Each menu takes the first choice whose title starts with the next of these. Prompts are kept in g:prompts."""
    nvim.exec_lua(
        """
        local starts, prompts = ..., {}
        vim.ui.select = function(choices, options, on_choice)
          table.insert(prompts, options.prompt)
          vim.g.prompts = prompts
          on_choice(vim.iter(choices):find(function(choice)
            return starts[#prompts] and vim.startswith(options.format_item(choice), starts[#prompts])
          end))
        end
        """,
        starts,
    )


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

    nvim.exec_lua("vim.lsp.config('nimfasele', { settings = { nimfasele = { phrase_confidence = 0 } } })")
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


def test_the_server_waits_for_persian_and_says_what_is_prose(nvim):
    Path("english.md").write_text("Only English.\n")
    nvim.command("edit english.md")
    nvim.exec_lua("vim.wait(200)")
    assert nvim.exec_lua("return #vim.lsp.get_clients({ _uninitialized = true })") == 0
    nvim.input("oاو می رود.<Esc>")
    eventually(lambda: underlined(nvim) == ["می رود"])
    assert nvim.current.buffer.options["formatexpr"] == "", "gq still wraps"

    open_story(nvim, "او می رود,تهران\n", "table.csv")
    assert "Nimfasele: " in nvim.command_output("NimfaseleFixAll")
    assert (nvim.current.line, underlined(nvim)) == ("او می رود,تهران", [])
    open_story(nvim, "# او می رود.\n", "code.py")
    eventually(lambda: underlined(nvim) == ["می رود"])


def test_every_format_has_a_file_type(nvim):
    """Neovim starts no server for a buffer without one."""
    extensions = [file for known in FORMATS.values() for file in known.files if file.startswith(".")]
    has_type = "vim.cmd.edit('file' .. ...); return vim.bo.filetype ~= ''"
    assert [extension for extension in extensions if not nvim.exec_lua(has_type, extension)] == []


def test_fix_all_in_a_selection_and_clean_up(nvim):
    open_story(nvim, "او می رود و نمی بیند\nبچه ها آمدند.\nيك مرد می آید.\n")
    nvim.funcs.search("نمی")
    nvim.input("v$:NimfaseleFixAll<CR>")
    eventually(lambda: underlined(nvim)[:2] == ["می رود", "بچه ها"])
    nvim.command("2NimfaseleFixAll")
    assert nvim.current.buffer[:] == ["او می رود و نمی‌بیند", "بچه‌ها آمدند.", "يك مرد می آید."]
    nvim.command("NimfaseleCleanUp")
    assert nvim.current.buffer[:] == ["او می‌رود و نمی‌بیند", "بچه‌ها آمدند.", "یک مرد می‌آید."]


def proofread(nvim, keys):
    """Gives the lines of each card that was shown. Neovim answers nothing while it waits for a key."""
    nvim.exec_lua("""
        local open, cards = vim.lsp.util.open_floating_preview, {}
        vim.lsp.util.open_floating_preview = function(lines, ...)
          table.insert(cards, lines)
          vim.g.cards = cards
          return open(lines, ...)
        end
    """)
    nvim.input(f":NimfaseleProofread<CR>{keys}:let g:ended = 1<CR>")
    eventually(lambda: nvim.vars.get("ended"))
    del nvim.vars["ended"]
    assert len(nvim.windows) == 1
    return nvim.vars["cards"]


def test_stepping_fixes_skips_ignores_and_accepts(nvim):
    open_story(nvim, "😀 او می رود و نمی بیند.\nبچه ها آمدند.\nکتاب ها را می خواند.\n")
    cards = proofread(nvim, "<CR>nia1q")
    eventually(lambda: underlined(nvim) == ["نمی بیند"])
    assert nvim.current.buffer[:][::2] == ["😀 او می‌رود و نمی بیند.", "کتاب ها را می‌خواند."]
    assert [card[0].split()[0] for card in cards] == ["1/5", "1/4", "2/4", "2/3", "2/2", "No"]
    assert "nimfasele.toml" in cards[-2][-1]
    assert "<20" not in nvim.funcs.strtrans("".join(cards[0])).replace("<200c>", "")
    nvim.command("undo")
    assert nvim.current.buffer[:][::2] == ["😀 او می‌رود و نمی بیند.", "کتاب ها را می خواند."]


def test_the_keys_are_fixed_and_each_choice_can_be_taken_back(nvim):
    text = ["او آمد ، و بچه ها را دید.", "کتاب ها را برد."]
    open_story(nvim, "\n".join(text))
    cards = proofread(nvim, "3aدou<CR>uq")
    assert nvim.current.buffer[:] == text
    assert not Path("nimfasele.toml").exists()
    assert cards[-1][0] == cards[3][0] != cards[0][0], "an undo returns to its finding"
    assert all(any(line.startswith("o  Turn this rule off") for line in card) for card in cards[:4])
    proofread(nvim, "kq")
    assert nvim.current.buffer[:] == [line.replace(" ها", "\u200cها") for line in text]


def test_a_quick_fix_that_writes_the_settings_can_be_taken_back(nvim):
    open_story(nvim, "بچه ها آمدند.\n")
    eventually(lambda: underlined(nvim))
    nvim.exec_lua("vim.lsp.buf.code_action({ apply = true, filter = function(a) return a.data.does == 'accept' end })")
    eventually(lambda: "nimfasele.toml" in nvim.command_output("messages") and not underlined(nvim))
    nvim.command("NimfaseleTakeBack")
    eventually(lambda: underlined(nvim) == ["بچه ها"])


@pytest.mark.parametrize("command", ["NimfaseleFixAll", "1NimfaseleFixAll"])
def test_a_fix_that_was_undone_is_spared_by_a_save_and_made_by_hand(nvim, command):
    nvim.vars["nimfasele_fix_on_save"] = True
    open_story(nvim, "او می رود.\n")
    for step, line in ((command, "می‌رود"), ("undo", "می رود"), ("write", "می رود"), (command, "می‌رود")):
        nvim.command(step)
        assert nvim.current.line == f"او {line}.", step


def test_the_file_opens_in_a_browser(nvim, tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/address\n')
    browser.chmod(0o755)
    nvim.funcs.setenv("BROWSER", str(browser))
    open_story(nvim)
    nvim.current.line = "سلام"
    nvim.command("NimfaseleOpen")
    address = eventually(lambda: Path("address").exists() and Path("address").read_text().strip())
    assert address.startswith("http://127.0.0.1:")
    assert Path("story.md").read_text("utf-8") == "سلام\n"
    eventually(lambda: address in nvim.command_output("messages"))


def test_the_summary_fills_the_quickfix_list(nvim):
    open_story(nvim, "آن‌ها آمدند و آن‌ها رفتند.\n😀 او می رود و نمی بیند.\nآنها ماندند.\n")
    nvim.command("NimfaseleSummary")
    entries = nvim.funcs.getqflist()
    verbs = next(entry for entry in entries if entry["lnum"] == 2)
    assert (verbs["col"], verbs["text"][-3:]) == (len("😀 او ".encode()) + 1, ": 2")
    assert "آنها" in entries[-1]["text"]

    answer_menus(nvim, "")
    nvim.command(f"{entries.index(verbs) + 1} | NimfaseleFixEntry")
    assert nvim.buffers[verbs["bufnr"]][1] == "😀 او می‌رود و نمی‌بیند."
    assert len(nvim.funcs.getqflist()) == len(entries) - 1


def test_health_and_help(nvim):
    open_story(nvim)
    nvim.command("checkhealth nimfasele")
    eventually(lambda: "OK the server is running" in "\n".join(nvim.current.buffer))
    assert not any("ERROR" in line or "WARNING" in line for line in nvim.current.buffer)
    nvim.command(f"helptags {PLUGIN}/doc | help NimfaseleFixAll")
    assert nvim.current.line.startswith("*:NimfaseleFixAll*")
