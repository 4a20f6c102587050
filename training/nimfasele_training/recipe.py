"""Recipes: the typed TOML files that say what to train and how."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

import cattrs
import cattrs.v

RECIPES = Path(__file__).parent / "recipes"
BUNDLED = "bundled"


class TrainingError(Exception):
    """A mistake that the person running the pipeline can mend."""


@dataclass(frozen=True)
class System:
    """A model and its training."""

    kind: Literal["convolution", "transformer", "crf", "word2vec", "perceptron", "linear"]
    steps: int
    batch: int
    # Training also ends after this much processor time, so that a busy machine gives the same budget.
    minutes: float | None = None
    learning_rate: float = 1e-3
    weight_decay: float = 0.0
    dropout: float = 0.0
    # Weights to continue from: "bundled" for the engine's own model, or a file in the checkpoints folder.
    start_from: str | None = None
    # The result is moved back towards those weights by this share.
    kept_share: float = 0.0
    # Three times as fast on a processor that has it, and far slower on one that has not. A GPU always uses it.
    bfloat16: bool = False

    # Convolutions and perceptrons.
    width: int = 64
    hidden: int = 96
    dilations: tuple[int, ...] = (1, 3, 8, 2)
    table_width: int = 12
    table_dropout: float = 0.1

    # Transformers. `learning_rate` is for the new layers.
    encoder: str = ""
    encoder_learning_rate: float = 2e-5

    # Spacing.
    window: int = 256
    noise: Literal["writers", "paper", "no-gaps"] = "writers"
    streams: dict[str, float] = field(default_factory=lambda: {"general": 1.0})
    teacher_share: float = 0.8

    # The judge and its teachers.
    number_dropout: float = 0.0
    trees: int = 150

    # Noun phrases.
    head: Literal["dense", "crf", "bilstm-crf"] = "crf"
    part_of_speech_weight: float = 0.0
    gold_share: float = 0.0
    favoured_share: float = 0.0
    swapped_share: float = 0.0


@dataclass(frozen=True)
class Speller:
    """What the speller learns from besides the judged words, and its trees."""

    # Files of text/ whose common words are taken to be right, and how many of them each gives.
    ordinary_sources: tuple[str, ...]
    ordinary_words: int
    # The same for files with next to no typos, whose uncommon words are taken to be right too.
    flawless_sources: tuple[str, ...]
    uncommon_words: int
    # How many slips are invented: those that make no word, those that make a word, and ه for the ezafe.
    non_words: int
    real_words: int
    hehs: int
    # Of each kind of example, where a judged word weighs 1.
    weights: dict[str, float]
    # LightGBM's settings for all three sets of trees, and the changes for each.
    trees: dict[str, Any]
    screen: dict[str, Any]
    ranker: dict[str, Any]
    judge: dict[str, Any]


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    task: Literal["spacing", "phrases", "spelling"]
    teacher: System | None = None
    student: System | None = None
    # Changes to the student's settings for a last, short run on gold phrases.
    fine_tuning: dict[str, Any] = field(default_factory=dict)
    # The same for the spacing student's screen, which lets the engine skip most gaps.
    screen: dict[str, Any] = field(default_factory=dict)
    # The other models of the spacing task. The engine uses its own for any that a recipe leaves out.
    judge: System | None = None
    languages: System | None = None
    # Changes to the judge's settings for the perceptrons that teach it.
    judge_teachers: dict[str, Any] = field(default_factory=dict)
    # Sources of the judged gaps that the judge is scored on. They are neither trained on nor counted.
    held_out_sources: tuple[str, ...] = ()
    # Careful files of text/ in which words that can also be two are split, to show the judge their errors.
    split_sources: tuple[str, ...] = ()
    treebanks: tuple[str, ...] = ()
    # The gold phrases that `evaluate` scores. Name a development file while choosing settings.
    scored_on: str = "phrases/perdt-test.tsv"
    # Ready-made silver labels, relative to the data folder, in place of a teacher's.
    silver: str | None = None
    # Files of text/ that those labels lack. The bundled network labels them, and they join the silver.
    self_labelled_sources: tuple[str, ...] = ()
    # Files of text/ whose silver sentences make up `favoured_share` of a batch.
    favoured_sources: tuple[str, ...] = ()
    speller: Speller | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.task == "spelling" and not self.speller:
            raise TrainingError("a spelling recipe needs a [speller]")
        if not (self.teacher or self.student or self.judge or self.languages or self.speller):
            raise TrainingError("a recipe needs a [teacher], a [student], a [judge] or [languages]")
        if self.task == "phrases" and not self.treebanks:
            raise TrainingError("a phrases recipe needs treebanks")
        for table in ("fine_tuning", "screen", "judge_teachers"):
            if unknown := getattr(self, table).keys() - {known.name for known in fields(System)}:
                raise TrainingError(f"unknown key {table}.{min(unknown)}")


def load_recipe(name: str, overrides: Sequence[str] = ()) -> Recipe:
    """`name` is a file or a bundled recipe; an override is a line of TOML such as `teacher.steps=100`."""
    path = _find(name, Path())
    try:
        table = {"name": path.stem} | _read(path)
        for line in overrides:
            table = _merge(table, tomllib.loads(line))
        return cattrs.Converter(forbid_extra_keys=True).structure(table, Recipe)
    except tomllib.TOMLDecodeError as error:
        raise TrainingError(f"{name}: not valid TOML (text in --set needs quotes): {error}") from error
    except cattrs.BaseValidationError as error:
        raise TrainingError(f"{name}: {'; '.join(cattrs.transform_error(error, format_exception=_explain))}") from error


def _explain(error: BaseException, expected: type | None) -> str:
    return str(error) if isinstance(error, TrainingError) else cattrs.v.format_exception(error, expected)


def _find(name: str, folder: Path) -> Path:
    for path in (folder / name, RECIPES / f"{name}.toml"):
        if path.is_file():
            return path
    known = sorted(path.relative_to(RECIPES).with_suffix("").as_posix() for path in RECIPES.rglob("*.toml"))
    raise TrainingError(f"no recipe {name}; give a file or one of: {', '.join(known)}")


def _read(path: Path) -> dict[str, Any]:
    table = tomllib.loads(path.read_text("utf-8"))
    base = table.pop("extends", None)
    return _merge(_read(_find(base, path.parent)), table) if base else table


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merge(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }
