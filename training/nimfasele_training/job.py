"""One recipe at work: where its data is and where its results go."""

import bz2
import json
import lzma
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from nimfasele_training.recipe import Recipe, TrainingError

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    data: Path
    runs: Path
    checkpoints: Path = Path()

    def source(self, pattern: str) -> Path:
        """The data file that matches."""
        return self.sources(pattern)[0]

    def sources(self, pattern: str) -> list[Path]:
        if found := sorted(self.data.glob(pattern)):
            return found
        raise TrainingError(f"{self.data / pattern} not found; docs/training.md describes the data folder")

    def output(self, name: str) -> Path:
        return _with_folder(self.runs / self.recipe.name / name)

    def prepared(self, name: str) -> Path:
        """A result of `prepare`, which all recipes share."""
        return _with_folder(self.runs / "prepared" / name)

    def record(self, **facts: Any) -> None:
        """Adds to the run's results.json."""
        header = {"title": self.recipe.title, "task": self.recipe.task}
        self.output("results.json").write_text(json.dumps(self._results() | header | facts, indent=1) + "\n", "utf-8")

    def is_done(self, stage: str) -> bool:
        """Whether the stage has finished under this very recipe and data folder."""
        return bool(self._results().get("done", {}).get(stage) == self._fingerprint())

    def mark_done(self, stage: str, later: Sequence[str]) -> None:
        done = {name: mark for name, mark in self._results().get("done", {}).items() if name not in later}
        self.record(done=done | {stage: self._fingerprint()})

    def _fingerprint(self) -> int:
        return zlib.crc32(repr((self.recipe, self.data.resolve())).encode())

    def _results(self) -> dict[str, Any]:
        path = self.output("results.json")
        return json.loads(path.read_text("utf-8")) if path.exists() else {}


def made_by(stage: str, path: Path) -> Path:
    if not path.exists():
        raise TrainingError(f"{path} is missing; run the {stage} stage first")
    return path


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 file, plain or packed with xz or bzip2."""
    content = path.read_bytes()
    if path.suffix == ".xz":
        content = lzma.decompress(content)
    elif path.suffix == ".bz2":
        content = bz2.decompress(content)
    return content.decode("utf-8-sig").replace("\r\n", "\n").removesuffix("\n").split("\n")


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
