"""The stages of a spacing recipe."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from nimfasele import Checker
from nimfasele.checks.spacing.network import chances
from nimfasele.language import encoding
from nimfasele.language.encoding import BREAK, GAP_TEXT, HIDDEN, JOINED, Encoded
from nimfasele.text.edits import apply_edits
from nimfasele_training import loop
from nimfasele_training.convolution import Screen
from nimfasele_training.job import DEVICE, Job, made_by, read_lines
from nimfasele_training.judge.stages import count as count
from nimfasele_training.judge.stages import export_judge as export_judge
from nimfasele_training.judge.stages import judge as judge
from nimfasele_training.recipe import System, TrainingError
from nimfasele_training.spacing import crf, scoring
from nimfasele_training.spacing.batches import Batches, read_streams
from nimfasele_training.spacing.languages import changed_shares
from nimfasele_training.spacing.languages import languages as languages
from nimfasele_training.spacing.prepare import prepare as prepare
from nimfasele_training.spacing.taggers import CharacterTransformer, SpacingNetwork

PAPER_FILES = ("real-errors", "perdt-noised")
# A transformer has 512 positions, for characters and gaps together.
TRANSFORMER_SPAN = 230
# The windows of text that set the int8 scales.
EXPORT_SAMPLE = 48
COST_OF_A_MISS = 4.0
# The judge seldom changes a gap that is doubted less, so the screen may miss some of those.
SURE_DOUBT = 0.1

Labeller = Callable[[Encoded], NDArray[np.intp]]


def teacher(job: Job) -> None:
    system = job.recipe.teacher
    if system and system.kind == "crf":
        crf.train_crf(job, system, Batches(read_streams(job), system))
    elif system:
        _train(job, "teacher", system, None)


def student(job: Job) -> None:
    """Distils as it goes: the teacher reads each spoiled batch, so there is nothing to label beforehand."""
    if system := job.recipe.student:
        taught_by = job.recipe.teacher
        _train(
            job, "student", system, partial(_scores, _load(job, "teacher", taught_by), taught_by) if taught_by else None
        )


def screen(job: Job) -> None:
    """Teaches the screen to pass every gap that the finished student has any doubt about."""
    if not job.recipe.student:
        return
    network, model, system = _student_and_screen(job)
    batches = Batches(read_streams(job), system)

    def next_loss() -> Tensor:
        classes, written, _, scored, _ = batches.draw()
        scored &= written != HIDDEN
        with torch.no_grad():
            trust = network(classes, written)[scored].softmax(-1).gather(1, written[scored][:, None])[:, 0]
            taps = network.early_taps(classes, written)[scored]
        doubted = (1 - trust) / SURE_DOUBT
        return nn.functional.binary_cross_entropy_with_logits(
            model(taps).float(), doubted.float().clamp(max=1), pos_weight=torch.tensor(COST_OF_A_MISS)
        )

    loop.train(job, "screen", model, system, next_loss)


def export(job: Job) -> None:
    if job.recipe.student:
        network, model, system = _student_and_screen(job)
        classes, written, *_ = Batches(read_streams(job), replace(system, batch=EXPORT_SAMPLE)).draw()
        network.export(loop.trained(job, "screen", model), classes, written, job.output("models/spacing.onnx"))


def evaluate(job: Job) -> None:
    """Scores the recipe's last network by its top class at every gap, as the paper does, and then the product."""
    recipe = job.recipe
    if recipe.teacher or recipe.student:
        label, megabytes = _labeller(job)
        answers = {name: scoring.read_answers(job.source(f"spacing/{name}.tsv")) for name in PAPER_FILES}
        started = time.process_time()
        scores = {name: scoring.score(rows, partial(_respaced, label)) for name, rows in answers.items()}
        characters = sum(len(row.source) for rows in answers.values() for row in rows)
        job.record(scores=scores, per_second=round(characters / (time.process_time() - started)), megabytes=megabytes)
    if recipe.student or recipe.judge or recipe.languages:
        checker = Checker(models=job.output("models"))
        files = job.sources("spacing/*.tsv")
        job.record(product={path.stem: _product_scores(checker, scoring.read_answers(path)) for path in files})
        for path in job.data.glob("spacing/traps.txt"):
            job.record(traps_changed=sum(checker.fix(line) != line for line in read_lines(path)))
        if recipe.languages:
            job.record(other_languages=changed_shares(job, checker))


def _product_scores(checker: Checker, rows: list[scoring.Row]) -> dict[str, float]:
    def fix_all(lines: list[str]) -> list[str]:
        return checker.fix("\n".join(lines)).split("\n")

    sources = [row.source for row in rows]
    edits = [finding.edit for finding in checker.check("\n".join(sources))]
    return scoring.score(rows, fix_all) | {
        "false_alarms": scoring.false_alarms(rows, fix_all),
        "errors_with_no_finding": scoring.unreported(rows, fix_all(sources), edits),
    }


def _build(system: System) -> nn.Module:
    if system.kind not in ("convolution", "transformer"):
        raise TrainingError(f"a spacing system of kind {system.kind} cannot be used here")
    model = SpacingNetwork(system) if system.kind == "convolution" else CharacterTransformer(system)
    return model.to(DEVICE)


def _load(job: Job, name: str, system: System) -> nn.Module:
    return loop.trained(job, name, _build(system))


def _student_and_screen(job: Job) -> tuple[SpacingNetwork, Screen, System]:
    student = job.recipe.student
    assert student
    network = _load(job, "student", student)
    if not isinstance(network, SpacingNetwork) or len(student.dilations) < 2:
        raise TrainingError('the engine needs a student of kind "convolution" with two blocks or more')
    system = replace(student, **job.recipe.screen, start_from=None, kept_share=0)
    return network, Screen(student.width, system.hidden).to(DEVICE), system


def _scores(model: nn.Module, system: System, classes: Tensor, written: Tensor) -> Tensor:
    scores: Tensor = model(classes, torch.full_like(written, HIDDEN) if system.noise == "no-gaps" else written)
    return scores.float()


def _train(job: Job, name: str, system: System, advise: Callable[[Tensor, Tensor], Tensor] | None) -> None:
    model, batches = _build(system), Batches(read_streams(job), system)

    def next_loss() -> Tensor:
        classes, written, answers, scored, doubt = batches.draw()
        if advise:
            with torch.no_grad():
                share = (system.teacher_share * doubt).clamp(max=1)[..., None]
                answers = answers.lerp(advise(classes, written).softmax(-1), share)
        return nn.functional.cross_entropy(_scores(model, system, classes, written)[scored], answers[scored])

    loop.train(job, name, model, system, next_loss)


def _labeller(job: Job) -> tuple[Labeller, float]:
    if job.recipe.student:
        path = made_by("export", job.output("models/spacing.onnx"))
        return partial(_exported_classes, path), loop.megabytes(path)
    system = job.recipe.teacher
    assert system
    if system.kind == "crf":
        path = made_by("teacher", job.output(crf.MODEL_FILE))
        return crf.CharacterCrf(path), loop.megabytes(path)
    return partial(_top_classes, _load(job, "teacher", system), system), loop.megabytes(job.output("teacher.pt"))


def _exported_classes(path: Path, line: Encoded) -> NDArray[np.intp]:
    gaps = line.gaps.astype(np.intp)
    at, scores = chances(path, line, line.classes != BREAK)
    gaps[at] = scores.argmax(-1)
    return gaps


@torch.no_grad()
def _top_classes(model: nn.Module, system: System, line: Encoded) -> NDArray[np.intp]:
    is_transformer = system.kind == "transformer"
    edge, overlap = (1, 10) if is_transformer else (encoding.NGRAM_REACH + sum(system.dilations), 0)
    classes, written = (
        torch.tensor(np.pad(values, edge, constant_values=filler), device=DEVICE).long()[None]
        for values, filler in ((line.classes, BREAK), (line.gaps, JOINED))
    )
    span, pieces = TRANSFORMER_SPAN if is_transformer else classes.shape[1], []
    for start in range(0, classes.shape[1], span):
        first = max(0, start - overlap)
        window = slice(first, start + span + overlap)
        pieces.append(_scores(model, system, classes[:, window], written[:, window])[0, start - first :][:span])
    return torch.cat(pieces)[edge:-edge].argmax(-1).cpu().numpy()


def _respaced(label: Labeller, lines: list[str]) -> list[str]:
    mended = []
    for line in tqdm(lines, desc="scoring", mininterval=2):
        encoded = encoding.encode(line)
        ends = encoded.offsets.tolist()
        gaps = zip(ends, ends[1:], label(encoded).tolist(), strict=False)
        edits = [(a + 1, b, GAP_TEXT[gap]) for a, b, gap in gaps if not line[a + 1 : b].strip("".join(GAP_TEXT))]
        mended.append(apply_edits(line, edits))
    return mended
