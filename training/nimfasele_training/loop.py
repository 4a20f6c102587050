"""The training loop that every neural system shares."""

import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele_training.job import DEVICE, Job, made_by
from nimfasele_training.onnx_weights import load_exported
from nimfasele_training.recipe import BUNDLED, System, TrainingError

SECONDS_BETWEEN_CHECKPOINTS = 240
WARM_UP, COOL_DOWN = 0.05, 0.6

Model = TypeVar("Model", bound=nn.Module)


def train(job: Job, name: str, model: nn.Module, system: System, next_loss: Callable[[], Tensor]) -> None:
    """Trains `model` and saves it as NAME.pt. A run that was interrupted carries on from its checkpoint.

    `next_loss` must draw all its randomness from torch.
    """
    started_from(job, model, system)
    first_weights = [weights.detach().clone() for weights in model.parameters()] if system.kept_share else []
    optimizer = _optimizer(model, system)
    rates = [group["lr"] for group in optimizer.param_groups]
    checkpoint = job.output(f"{name}.checkpoint")
    step, seconds = _resume(checkpoint, model, optimizer, system) if checkpoint.exists() else (0, 0.0)
    started, saved = time.process_time() - seconds, time.monotonic()
    model.train()
    with tqdm(desc=name, total=system.steps, initial=step, unit="step", mininterval=2) as bar:
        while step < system.steps:
            done = max(step / system.steps, seconds / (60 * system.minutes) if system.minutes else 0)
            if done >= 1:
                break
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / WARM_UP + 0.02, 1, (1 - done) / COOL_DOWN)
            # Seeding each step makes a resumed run the same as an unbroken one.
            torch.manual_seed(job.recipe.seed * 1_000_003 + step)
            with torch.autocast(DEVICE.type, torch.bfloat16, enabled=system.bfloat16 or DEVICE.type == "cuda"):
                loss = next_loss()
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            step, seconds = step + 1, time.process_time() - started
            bar.set_postfix(loss=f"{loss.item():.4f}", refresh=False)
            bar.update()
            if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
                _save(state | {"step": step, "seconds": seconds, "system": asdict(system)}, checkpoint)
                saved = time.monotonic()
    for weights, first in zip(model.parameters(), first_weights, strict=False):
        weights.data.lerp_(first, system.kept_share)
    model.eval()
    _save(model.state_dict(), job.output(f"{name}.pt"))
    checkpoint.unlink(missing_ok=True)
    job.record(**{name: {"steps": step, "batch": system.batch, "cpu_minutes": round(seconds / 60, 1)}})


def started_from(job: Job, model: Model, system: System) -> Model:
    """`model` with the weights that `start_from` names, if any."""
    if system.start_from == BUNDLED:
        load_exported(model, BUNDLED_MODELS / f"{job.recipe.task}.onnx")
    elif system.start_from:
        load_weights(model, job.checkpoints / system.start_from)
    return model


def was_interrupted(job: Job, name: str) -> bool:
    return job.output(f"{name}.checkpoint").exists()


def load_weights(model: nn.Module, path: Path) -> None:
    """Layers that the file lacks, such as a newly added CRF, keep their first values."""
    try:
        unknown = model.load_state_dict(torch.load(path, map_location=DEVICE), strict=False).unexpected_keys
    except FileNotFoundError as error:
        raise TrainingError(f"{path} not found; name its folder with --checkpoints") from error
    except RuntimeError as error:
        raise TrainingError(f"{path} does not fit the recipe's model: {error}") from error
    if unknown:
        raise TrainingError(f"{path} does not fit the recipe's model, which has no {unknown[0]}")


def trained(job: Job, name: str, model: Model) -> Model:
    """`model` with the weights that `train` saved under this name."""
    load_weights(model, made_by(name, job.output(f"{name}.pt")))
    return model.eval()


def megabytes(path: Path) -> float:
    return round(path.stat().st_size / 1e6, 1)


def _optimizer(model: nn.Module, system: System) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, weights in model.named_parameters():
        if weights.requires_grad:
            rate = system.encoder_learning_rate if name.startswith("encoder.") else system.learning_rate
            groups.setdefault((rate, system.weight_decay if weights.ndim > 1 else 0.0), []).append(weights)
    return torch.optim.AdamW(
        [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()],
        betas=(0.9, 0.99),
        fused=True,
    )


def _resume(path: Path, model: nn.Module, optimizer: torch.optim.Optimizer, system: System) -> tuple[int, float]:
    state = torch.load(path, map_location=DEVICE)
    if state["system"] != asdict(system):
        raise TrainingError(f"{path} was made with other settings; restore them, or delete it to start again")
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return state["step"], state["seconds"]


def _save(state: object, path: Path) -> None:
    unfinished = path.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(path)
