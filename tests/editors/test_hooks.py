import re
import subprocess
from pathlib import Path

HOOKS = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()


def test_the_hooks_take_any_staged_files(tmp_path):
    def run(entry):
        return subprocess.run([*entry.split(), *files], cwd=tmp_path).returncode

    prose = {"paper.qmd": "او می رود.\n", "messages.fa.json": '{"a": "او می رود."}\n'}
    others = {"table.csv": "او می رود,تهران\n", "requirements.txt": "# او می رود.\n", "deploy": "echo می رود\n"}
    others["code.py"] = "# او می رود.\n"
    files = prose | others
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    check, fix = re.findall(r"entry: (.*)", HOOKS)

    assert "files:" not in HOOKS, "the engine's list of formats is the only one"
    assert [run(check), run(fix), run(check)] == [1, 0, 0]
    mended = {name: text.replace("می ", "می‌") for name, text in prose.items()}
    assert {name: (tmp_path / name).read_text("utf-8") for name in files} == mended | others
