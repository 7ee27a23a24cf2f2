import pytest
from fetch.sites import running_sites

from movetext.sites import connection


@pytest.fixture
def sites(monkeypatch):
    for name in ("LICHESS_TOKEN", "MOVETEXT_CONTACT"):
        monkeypatch.delenv(name, raising=False)
    with running_sites() as running:
        yield running


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(connection.time, "sleep", taken.append)
    return taken
