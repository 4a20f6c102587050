import pytest

from lsp_client import Client


@pytest.fixture
def start():
    clients = []

    def start_client(*arguments, **options):
        clients.append(Client(*arguments, **options))
        return clients[-1]

    yield start_client
    for client in clients:
        client.stop()


@pytest.fixture(scope="session", params=["utf-8", "utf-16", "utf-32"])
def client(request):
    """A server shared among tests, in each position encoding."""
    shared = Client(request.param)
    assert shared.capabilities["positionEncoding"] == request.param
    yield shared
    shared.stop()


@pytest.fixture
def uri(request):
    return f"untitled:{request.node.name}"
