"""Takes the README's screenshot in real VS Code. Run scripts/test-editors once first."""

import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main(theme: str = "Default Light Modern", target: Path | str = ROOT / "docs/images/vscode.png") -> None:
    sys.path.append(str(ROOT / "tests"))
    code_server = import_module("code_server")
    settings = {
        "workbench.colorTheme": theme,
        "workbench.activityBar.location": "hidden",
        "breadcrumbs.enabled": False,
        "editor.fontFamily": "Noto Sans Arabic, DejaVu Sans",
        "editor.fontSize": 20,
        "editor.lineHeight": 38,
        "editor.wordWrap": "off",
        "[markdown]": {"editor.wordWrap": "off"},
        "editor.occurrencesHighlight": "off",
        "nimfasele.showHalfSpaces": True,
    }
    with tempfile.TemporaryDirectory() as temporary:
        notes = Path(shutil.copytree(ROOT / "examples", Path(temporary, "notes")))
        with code_server.vscode(Path(temporary), notes / "sample.md", settings, size=(1000, 520)) as page:
            page.wait_for_selector(".squiggly-warning")
            code_server.run_command(page, "View: Toggle Primary Side Bar Visibility")
            code_server.run_command(page, "Go to Next Problem (Error, Warning, Info)")
            page.wait_for_selector(".marker-widget")
            page.wait_for_timeout(2000)
            page.screenshot(path=target)


if __name__ == "__main__":
    main(*sys.argv[1:])
