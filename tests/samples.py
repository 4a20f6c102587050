"""A small, valid file of each format, with its errors marked.

`·` is a space that fix-all turns into a half-space, and `¦` is one that gets only a hint. Nothing else gets a finding.
In source code fix-all changes nothing, and `·` is what a selection mends.
"""

from pathlib import Path

FOLDER = Path(__file__).parent / "engine/formats/samples"
MARKED = {file.stem: file.read_text("utf-8") for file in sorted(FOLDER.glob("*.txt"))}


def written(marked):
    return marked.replace("·", " ").replace("¦", " ")


def mended(marked):
    return written(marked.replace("·", "\u200c"))
