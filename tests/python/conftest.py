"""These tests run against the installed wheel, in real Chromium. `make test-python` builds and installs it."""

import sys
import threading
from http.server import ThreadingHTTPServer

import pytest
from support import EXAMPLES, browsers

sys.path.insert(0, str(EXAMPLES))
import scripted_model


@pytest.fixture(autouse=True)
def alone(tmp_path, monkeypatch):
    """Each test has a working folder of its own, and must leave no browser behind."""
    monkeypatch.chdir(tmp_path)
    yield
    assert browsers() == []


@pytest.fixture
def model(monkeypatch):
    """Serves the examples' scripted model as OpenAI."""
    with ThreadingHTTPServer(("127.0.0.1", 0), scripted_model.Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        yield
        server.shutdown()
