"""Model-written lists that rules read. No native editor has reviewed them."""

from pathlib import Path


def read_list(name: str) -> list[list[str]]:
    """The rows under the header."""
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]]
