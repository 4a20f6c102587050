"""Runs the bundled networks."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from numpy.typing import NDArray

from nimfasele.errors import InputError

BUNDLED_MODELS = Path(__file__).parents[1] / "models"

Result = TypeVar("Result")


def model_file(models: Path, name: str) -> Path:
    """A folder of one's own models need hold only the files that differ from the bundled ones."""
    if not models.is_dir():
        raise InputError(f"{models} is not a folder of models", f"{models} پوشهٔ مدل‌ها نیست")
    return models / name if (models / name).exists() else BUNDLED_MODELS / name


def expect_features(path: Path, recorded: str | None, expected: str) -> None:
    """Refuses a model that was made for other inputs than the engine gives, since its answers would be noise."""
    if recorded != expected:
        raise InputError(
            f"{path} was made for another release of Nimfasele; make it again with nimfasele-train",
            f"{path} برای نسخهٔ دیگری از نیم‌فاصله ساخته شده است؛ آن را با nimfasele-train دوباره بسازید",
        )


def loaded_once(load: Callable[[Path], Result]) -> Callable[[Path], Result]:
    """Unlike a bare cache, this does not let threads that start together each load the file."""
    cached, lock = cache(load), Lock()

    def get(path: Path) -> Result:
        with lock:
            return cached(path)

    return get


@loaded_once
def load_session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, so the import must come after it
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Threads inside a run spin while idle and gain little. Large texts run several batches at once instead.
    options.intra_op_num_threads = 1
    # Its own pool of memory would keep tens of megabytes that a server has no more use for.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Network:
    """An exported convolution network. It reads `reach` positions beyond each end of those that it scores."""

    def __init__(self, path: Path) -> None:
        self._session = load_session(path)
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self.reach = int(self.metadata["reach"])

    def run(self, width: int, **inputs: NDArray[Any]) -> Iterator[tuple[int, list[NDArray[Any]]]]:
        """Runs `width` positions at a time. Yields the input position that each starts to score at, and its outputs."""
        length = len(next(iter(inputs.values())))
        for first in range(self.reach, length - self.reach, width):
            window = slice(first - self.reach, first + width + self.reach)
            yield first, self._session.run(None, {name: rows[window] for name, rows in inputs.items()})


load_network = loaded_once(Network)
