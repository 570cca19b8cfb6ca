"""The first step of a job: read the puzzle, and have a solver choose where its text has several meanings."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from toolkit.core.errors import BackendError, PuzzleError
from toolkit.core.puzzle import Puzzle
from toolkit.core.settings import Settings
from toolkit.inputs.sources import Source, from_record
from toolkit.jobs.enumeration import settle
from toolkit.kinds.registry import read_puzzle


def read_source(source: Source) -> Puzzle:
    if source.options.lines:
        raise PuzzleError("the option lines makes a batch, and this call takes one puzzle")
    try:
        puzzle = _with_one_reading(read_puzzle(source.text, source.options))
    except PuzzleError as error:
        raise type(error)(f"{source.file}: {error}" if source.file else str(error)) from None
    return puzzle.changed(notes=source.notes + puzzle.notes) if source.notes else puzzle


def _with_one_reading(puzzle: Puzzle) -> Puzzle:
    try:
        return puzzle.with_one_reading(lambda problem, most: settle(problem, Settings(wanted=most, listed=0)))
    except TimeoutError as stop:
        raise BackendError(f"cannot tell how to read the puzzle: {stop}") from None


def read_version_1(record: Mapping[str, Any]) -> Puzzle:
    """A puzzle that version 1 of a certificate or of DIMACS holds as it was typed."""
    from toolkit.kinds.version_1 import respelled

    source = from_record(record)
    (*likelier, last), options = respelled(source.text, source.options)
    for text in likelier:
        with suppress(PuzzleError):
            return read_source(replace(source, text=text, options=options))
    return read_source(replace(source, text=last, options=options))
