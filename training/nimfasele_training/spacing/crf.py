"""The character CRF of Doostmohammadi et al. (2020), which reads text with no gaps."""

import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn_crfsuite import CRF

from nimfasele.language.encoding import BREAK, DIGIT, IN_WORD, NEVER_JOINS, Encoded
from nimfasele_training.job import Job
from nimfasele_training.recipe import System
from nimfasele_training.spacing.batches import Batches

REACH = 5
MODEL_FILE = "teacher.crfsuite"


def train_crf(job: Job, system: System, batches: Batches) -> None:
    """L-BFGS reads all its data at each step, so `batch` is the size of the training set."""
    started = time.process_time()
    batch = batches.draw()
    labels = (list(map(str, row)) for row in batch.answers.argmax(-1).tolist())
    crf = CRF(c1=0.1, c2=0.1, max_iterations=system.steps, model_filename=str(job.output(MODEL_FILE)))
    crf.fit(map(_features, batch.classes.tolist()), labels)
    minutes = round((time.process_time() - started) / 60, 1)
    job.record(teacher={"steps": system.steps, "batch": system.batch, "cpu_minutes": minutes})


class CharacterCrf:
    def __init__(self, path: Path) -> None:
        self._crf = CRF(model_filename=str(path))

    def __call__(self, line: Encoded) -> NDArray[np.intp]:
        return np.array(self._crf.predict_single(_features(line.classes.tolist())), np.intp)


def _features(classes: list[int]) -> list[list[str]]:
    padded = [BREAK] * REACH + classes + [BREAK] * REACH
    rows = []
    for at, own in enumerate(classes):
        window = padded[at : at + 2 * REACH + 1]
        flags = {
            "first": window[REACH - 1] == BREAK,
            "last": window[REACH + 1] == BREAK,
            "joiner": IN_WORD[own] and not NEVER_JOINS[own],
            "digit": own == DIGIT,
        }
        rows.append([f"{place}={c}" for place, c in enumerate(window)] + [name for name in flags if flags[name]])
    return rows
