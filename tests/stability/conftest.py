import json
from pathlib import Path

import pytest

from tests.support.model import model_server

FIXTURES = Path(__file__).parents[2] / "fixtures" / "stability"


@pytest.fixture
def fixtures():
    return FIXTURES


@pytest.fixture
def example():
    return json.loads((FIXTURES / "install_and_retry.json").read_text())


@pytest.fixture
def server():
    with model_server() as server:
        yield server
