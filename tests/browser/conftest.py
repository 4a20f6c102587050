import pytest

from open_command import starter


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path / "home")
