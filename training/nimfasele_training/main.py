"""The nimfasele-train command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

STAGES = (
    "prepare",
    "teacher",
    "label",
    "student",
    "screen",
    "export",
    "count",
    "judge",
    "export-judge",
    "languages",
    "evaluate",
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        import torch

        from nimfasele_training.job import Job
        from nimfasele_training.recipe import TrainingError, load_recipe
    except ModuleNotFoundError as error:
        print(
            f"nimfasele-train: {error.name} is missing; install the extra: pip install '.[training]'", file=sys.stderr
        )
        return 2
    try:
        if options.stage == "compare":
            from nimfasele_training.comparison import compare

            print(compare(options.runs, options.plot))
            return 0
        if options.threads:
            torch.set_num_threads(options.threads)
        job = Job(load_recipe(options.recipe, options.set), options.data, options.runs, options.checkpoints)
        task = import_module(f"nimfasele_training.{job.recipe.task}.stages")
        for name in STAGES if options.stage == "all" else [options.stage]:
            stage = getattr(task, name.replace("-", "_"), None)
            if not stage:
                if options.stage != "all":
                    print(f"{name}: the {job.recipe.task} task needs no such stage", file=sys.stderr)
            elif options.stage != "all" or not job.is_done(name):
                torch.manual_seed(job.recipe.seed)
                stage(job)
                job.mark_done(name, later=STAGES[STAGES.index(name) + 1 :])
        print(job.output("results.json").read_text("utf-8"), end="")
    except (TrainingError, OSError, UnicodeDecodeError) as error:
        print(f"nimfasele-train: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nimfasele-train", description="Trains and scores Nimfasele's models.")
    stages = parser.add_subparsers(dest="stage", required=True)
    for name in (*STAGES, "all", "compare"):
        purpose = {"all": "run every stage not yet done", "compare": "tabulate and plot all runs"}
        stage = stages.add_parser(name, help=purpose.get(name, f"run the {name} stage"))
        stage.add_argument("--runs", type=Path, default=Path("runs"), help="the folder for results (default: runs)")
        if name == "compare":
            stage.add_argument("--plot", type=Path, help="where to save the plot of accuracy against speed")
            continue
        stage.add_argument("recipe", help="a TOML file, or a bundled recipe such as spacing, phrases or papers/bert-b")
        stage.add_argument("--data", type=Path, required=True, help="the data folder")
        stage.add_argument("--checkpoints", type=Path, default=Path(), help="the folder for a recipe's start_from")
        stage.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="such as teacher.steps=50")
        stage.add_argument("--threads", type=int, help="processor threads (default: all)")
    return parser
