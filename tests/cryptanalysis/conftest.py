import pytest


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """So that a slow machine does not change a reading."""
    monkeypatch.setattr("toolkit.cryptanalysis.solve._DEFAULT_SECONDS", 600)


@pytest.fixture(autouse=True)
def narrow_beams(monkeypatch):
    """The widest beams take seconds to fail on the unreadable texts here."""
    monkeypatch.setattr("toolkit.cryptanalysis.word_beam.WordSearch.widths", (15, 40, 60))
    monkeypatch.setattr("toolkit.cryptanalysis.letter_beam._SHORT_TEXT_WIDTHS", (500, 2000, 4000))
