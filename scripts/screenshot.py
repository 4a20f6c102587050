"""Takes the README's screenshot in real VS Code. Run scripts/test-editors once first."""

import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main(theme: str = "Default Light Modern", language: str = "en", target: str = "docs/images/vscode.png") -> None:
    sys.path.append(str(ROOT / "tests"))
    code_server = import_module("code_server")
    settings = {
        "workbench.colorTheme": theme,
        "workbench.activityBar.location": "hidden",
        "breadcrumbs.enabled": False,
        "nimfasele.language": language,
        "nimfasele.showHalfSpaces": True,
    }
    with tempfile.TemporaryDirectory() as temporary:
        notes = Path(shutil.copytree(ROOT / "examples", Path(temporary, "notes")))
        with code_server.vscode(Path(temporary), notes / "sample.md", settings, size=(1100, 720)) as page:
            page.wait_for_selector(".squiggly-warning")
            code_server.run_command(page, "View: Toggle Primary Side Bar Visibility")
            editor = code_server.open_right_to_left(page)
            page.mouse.move(0, 0)  # away from the button, whose tooltip covers the count
            editor.locator(".total").click()
            page.keyboard.press("F8")
            editor.locator(".actions").wait_for()
            page.wait_for_timeout(2000)
            page.screenshot(path=ROOT / target)


if __name__ == "__main__":
    main(*sys.argv[1:])
