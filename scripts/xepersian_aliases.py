"""Writes engine/nimfasele/formats/markup/xepersian.json: the Persian names that XePersian gives to LaTeX's own."""

import argparse
import json
import re
from pathlib import Path

TARGET = Path(__file__).parents[1] / "engine/nimfasele/formats/markup/xepersian.json"
# The package defines this one by hand.
VERBATIM = {"همانطورکه‌هست": "verbatim"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="the folder that holds xepersian.sty")
    package = parser.parse_args().package
    definitions = "".join(file.read_text("utf-8") for file in sorted(package.glob("*localise*.def")))
    date = re.findall(r"\\def\\xepersiandate\{(.*?)\}", (package / "xepersian.sty").read_text("utf-8"))[0]
    commands, environments = (
        dict(re.findall(rf"(?im)^\\eq{kind}\{{(.+?)\}}\{{(.+?)\}}", definitions)) for kind in ("command", "environment")
    )
    aliases = {
        "source": {"package": "XePersian", "author": "Vafa Khalighi", "date": date, "licence": "LPPL-1.3c"},
        "commands": commands,
        "environments": environments | VERBATIM,
    }
    TARGET.write_text(json.dumps(aliases, ensure_ascii=False, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
