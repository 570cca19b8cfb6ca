import pytest


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """So that a slow machine does not change a reading."""
    monkeypatch.setattr("toolkit.language.reading._DEFAULT_SECONDS", 600)
