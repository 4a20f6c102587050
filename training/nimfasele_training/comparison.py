"""Tables and a plot of every evaluated run in a folder."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nimfasele.language.encoding import GAP_NAMES
from nimfasele_training.recipe import TrainingError

Run = dict[str, Any]
UNITS = {"spacing": "Characters/s", "phrases": "Words/s"}
PLOTTED = {"spacing": "Macro-F1 on perdt-noised.tsv", "phrases": "F1 on perdt-test.tsv"}


def compare(folder: Path, plot: Path | None) -> str:
    results = (json.loads(path.read_bytes()) for path in sorted(folder.glob("*/results.json")))
    runs = sorted((run for run in results if "scores" in run), key=_headline)
    if not runs:
        raise TrainingError(f"{folder} holds no evaluated run")
    by_task = {task: own for task in UNITS if (own := [run for run in runs if run["task"] == task])}
    if plot:
        _plot(by_task, plot)
    return "\n\n".join(map(_table, by_task.values()))


def _headline(run: Run) -> float:
    return float(run["scores"]["perdt-noised"]["macro_f1"] if run["task"] == "spacing" else run["scores"]["f1"])


def _cells(run: Run) -> dict[str, str]:
    scores = run["scores"]
    if run["task"] == "spacing":
        cells = {
            name: f"**{own['macro_f1']:.1f}** ({', '.join(format(own[f'f1_{gap}'], '.1f') for gap in GAP_NAMES)})"
            for name, own in scores.items()
        }
    else:
        cells = {"F1": f"**{scores['f1']:.1f}**"}
    trained = [run[name] for name in ("teacher", "student-silver", "student", "screen") if name in run]
    return {
        "System": run["title"],
        **cells,
        "Steps": f"{sum(part['steps'] for part in trained):,}",
        "CPU minutes": f"{sum(part['cpu_minutes'] for part in trained):.1f}",
        "MB": f"{run['megabytes']:,}",
        UNITS[run["task"]]: f"{run['per_second']:,}",
    }


def _table(runs: list[Run]) -> str:
    rows = [_cells(run) for run in runs]
    lines: list[Iterable[str]] = [rows[0], ["---", *["--:"] * (len(rows[0]) - 1)], *(row.values() for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _plot(by_task: dict[str, list[Run]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.5 * len(by_task), 4.5), layout="constrained")
    for axes, (task, runs) in zip(figure.subplots(1, len(by_task), squeeze=False)[0], by_task.items(), strict=True):
        for run in reversed(runs):
            marker, size = ("*", 220) if "student" in run else ("o", 50)
            axes.scatter(run["per_second"], _headline(run), size, marker=marker, label=run["title"])
        axes.set(xscale="log", xlabel=f"{UNITS[task]} on one core", ylabel=PLOTTED[task], title=task.capitalize())
        axes.grid(alpha=0.3)
        axes.legend(loc="lower center", fontsize="small")
    figure.savefig(path, dpi=110)
