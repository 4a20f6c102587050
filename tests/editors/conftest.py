from contextlib import ExitStack

import pytest

from rtl_page import chromium


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("page")) as opened:
        yield opened


@pytest.fixture
def edit(browser, tmp_path):
    """Opens a text in the right-to-left editor, in plain Chromium."""
    with ExitStack() as stack:
        yield lambda text, name="a.md", **options: stack.enter_context(browser(text, tmp_path / name, **options))
