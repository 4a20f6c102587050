"""The stages that put a judge behind a spacing network."""

from dataclasses import replace
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from nimfasele.checks.spacing import syntax
from nimfasele.checks.spacing.judge import ACCEPTS, decide
from nimfasele.runtime.models import model_file
from nimfasele_training import loop
from nimfasele_training.corpus import read_corpus, read_counted
from nimfasele_training.job import DEVICE, Job, made_by
from nimfasele_training.judge.counting import Counts
from nimfasele_training.judge.labels import JUDGED_FILE, read_judged
from nimfasele_training.judge.perceptron import Perceptron
from nimfasele_training.judge.rows import SPLIT_DRAWS, WRONG_DRAWS, Rows, draws_of, joined, judged_rows, rows_of
from nimfasele_training.judge.sentences import WRITTEN_SOURCES, read_sentences, split_in_text, with_spaced_affixes
from nimfasele_training.judge.teachers import grow_trees, with_blends
from nimfasele_training.recipe import System, TrainingError
from nimfasele_training.spacing.lexicon import read_lexicon

EVIDENCE_FILE, FEATURES_FILE = "evidence.pt", "features.txt"
PERCEPTRON_TEACHERS = 2
# The engine first asks without the syntax, so the judge must also learn to do without.
SHARE_WITHOUT_SYNTAX = 0.25


def count(job: Job) -> None:
    """Writes the engine's tables, and the evidence on each judged gap from tables that lack its own source."""
    if not job.recipe.judge:
        return
    job.source(JUDGED_FILE)
    judged, sentences = read_judged(job), read_sentences(job)
    counts = Counts(job, read_counted(job), read_lexicon(job), [*judged, *sentences])
    tables = job.output("models/usage.npy")
    counts.tables(without=job.recipe.held_out_sources).save(tables)
    finder = model_file(tables.parent, "spacing.onnx")
    by_source = {
        source: judged_rows([row for row in judged if row.source == source], counts.tables([source]), finder)
        for source in tqdm(sorted({row.source for row in judged}), desc="evidence")
    }
    for source in WRITTEN_SOURCES:
        own = [row for row in sentences if row.source == source]
        spaced = list(with_spaced_affixes(own))
        draws = draws_of(own, WRONG_DRAWS, sentences) + [WRONG_DRAWS] * len(spaced)
        by_source[source], features = rows_of(own + spaced, draws, counts.tables([source]), finder)
    names = job.recipe.split_sources
    text = "\n".join(line for source in read_corpus(job) if source.name in names for line in source.lines)
    if split := list(split_in_text(sentences, text, Random(job.recipe.seed))):
        by_source["split"], _ = rows_of(split, draws_of(split, SPLIT_DRAWS, sentences), counts.tables(names), finder)
    job.output(FEATURES_FILE).write_text(features, "utf-8")
    torch.save({source: list(rows) for source, rows in by_source.items()}, job.output(EVIDENCE_FILE))


def judge(job: Job) -> None:
    """Sources that the recipe holds out are scored, so that choices can be made with no test file."""
    if not (system := job.recipe.judge):
        return
    rows = _rows(job, held_out=False)
    teaching = replace(system, **job.recipe.judge_teachers)
    perceptrons = [
        _train(replace(job, recipe=replace(job.recipe, seed=seed)), "judge-teacher", teaching, rows, rows.sets)
        for seed in range(job.recipe.seed, job.recipe.seed + PERCEPTRON_TEACHERS)
    ]
    trees, blended = grow_trees(rows, teaching.trees, job.recipe.seed), with_blends(rows)
    answers = (trees(blended) + torch.stack([_sets(each, blended) for each in perceptrons]).mean(0)) / 2
    blended.numbers[torch.rand(len(answers)) < SHARE_WITHOUT_SYNTAX, -syntax.COLUMNS :] = 0
    model = _train(job, "judge", system, rows, answers, blended)
    if job.recipe.held_out_sources:
        job.record(held_out=_scores(model, _rows(job, held_out=True)))


def export_judge(job: Job) -> None:
    if system := job.recipe.judge:
        rows = _rows(job, held_out=False)
        model, features = loop.trained(job, "judge", _build(system, rows)), job.output(FEATURES_FILE).read_text("utf-8")
        model.export(rows.categories.shape[1], features, job.output("models/judge.onnx"))


def _rows(job: Job, held_out: bool) -> Rows:
    by_source = torch.load(made_by("count", job.output(EVIDENCE_FILE)), map_location=DEVICE)
    chosen = [rows for source, rows in by_source.items() if (source in job.recipe.held_out_sources) == held_out]
    if not chosen:
        raise TrainingError(f"held_out_sources must name some, but not all, of: {', '.join(by_source)}")
    return joined(chosen)


def _build(system: System, rows: Rows) -> Perceptron:
    real = rows.where(rows.weights > 0)
    return Perceptron(system, real.numbers, real.categories).to(DEVICE)


def _train(job: Job, name: str, system: System, rows: Rows, answers: Tensor, shown: Rows | None = None) -> Perceptron:
    """`answers` are for the rows that are shown, which by default are the rows themselves."""
    model, shown = _build(system, rows), shown or rows
    bounds = shown.draws.double().cumsum(0)

    def next_loss() -> Tensor:
        drawn = torch.searchsorted(bounds, torch.rand(system.batch, device=DEVICE).double() * bounds[-1])
        return nn.functional.cross_entropy(model(shown.numbers[drawn], shown.categories[drawn]), answers[drawn])

    loop.train(job, name, model, system, next_loss)
    return model


@torch.no_grad()
def _sets(model: Perceptron, rows: Rows) -> Tensor:
    sets: Tensor = model(rows.numbers, rows.categories).softmax(-1)
    return sets


def _scores(model: Perceptron, rows: Rows) -> dict[str, int]:
    """Weighted counts of gaps."""
    columns = (_sets(model, rows), rows.written, rows.never_joins, rows.spellings, rows.sets, rows.weights)
    sets, written, never_joins, spellings, right_sets, weights = (column.cpu().numpy() for column in columns)
    decisions = decide(sets, written, never_joins, spellings)
    said = np.where(decisions.gain > 0, decisions.wanted, written)
    was_right, is_right = (ACCEPTS[right_sets, gaps] > 0 for gaps in (written, said))
    kinds = {
        "errors": ~was_right,
        "errors_left": ~is_right,
        "harmful": (said != written) & ~is_right,
        "needless": (said != written) & was_right & is_right,
    }
    return {name: round(float(weights @ kind)) for name, kind in kinds.items()}
