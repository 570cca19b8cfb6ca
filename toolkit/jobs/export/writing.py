"""The job `export`: write a puzzle's formula for another solver."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.backends.registry import needs_a_worker
from toolkit.core.errors import PuzzleError
from toolkit.core.settings import Settings, split_settings
from toolkit.formulas.formats.compression import packed
from toolkit.inputs.sources import Source, load
from toolkit.jobs.export.formats import Format, format_for_file, format_for_folder, format_named
from toolkit.jobs.export.heading import Written
from toolkit.jobs.export.texts import WRITERS, Task
from toolkit.runtime.files import check_not_an_input, check_writable, explained, write_whole
from toolkit.runtime.worker import call


@dataclass(frozen=True)
class Request:
    settings: Settings
    output: Path | None = None
    format: str | None = None
    uniqueness: bool = False
    part: dict[str, Any] = field(default_factory=dict)  # picks one of a puzzle's problems
    isolated: bool = False
    in_family: bool = False  # then `output` is a folder, however many problems the puzzle has


class Formulas(NamedTuple):
    kind: str
    format: Format
    written: dict[str, Written]  # by the name of the problem
    notes: tuple[str, ...]


def export(
    puzzle: str | Path,
    output: str | Path | None = None,
    *,
    format: str | None = None,
    uniqueness: bool = False,
    rotation: int | None = None,
    mirrored: bool = False,
    goal: str | None = None,
    **keywords: Any,
) -> str | None:
    """Return the formula as text, or write it to `output`, which is a folder for a whole grid.

    `format` is `dimacs`, `wcnf`, `opb`, `smt2` or `dlx`; by default the ending of `output` says which.
    Raises `TimeoutError` if time runs out.
    """
    settings, options = split_settings(keywords)
    path = None if output is None else Path(output)
    request = Request(settings, path, format, uniqueness, part_chosen(rotation, mirrored, goal))
    inputs = [each for each in (puzzle, *options.values()) if isinstance(each, Path)]
    return export_source(load(puzzle, **options), request, inputs)[0]


def part_chosen(rotation: int | None, mirrored: bool, goal: str | None) -> dict[str, Any]:
    flags = {"rotation": rotation, "mirrored": mirrored or None, "goal": goal}
    return {name: value for name, value in flags.items() if value is not None}


def export_source(source: Source, request: Request, inputs: list[Any]) -> tuple[str | None, tuple[str, ...]]:
    """The text, unless it was written to the output, and any warnings. No input is overwritten."""
    output = request.output
    check_not_an_input(output, inputs)
    _, format, written, notes = formulas_of(source, request)
    texts = {name: each.text for name, each in written.items()}
    if output is None:
        return next(iter(texts.values())), notes
    if len(texts) == 1:
        files = {output: next(iter(texts.values()))}
    else:
        with explained("make the folder", output):
            output.mkdir(exist_ok=True)
        files = {output / (name + format.ending): text for name, text in texts.items()}
    for path in files:
        check_writable(path)
        check_not_an_input(path, inputs)
    for path, text in files.items():
        write_formula(path, text, format)
    return None, notes


def write_formula(path: Path, text: str, format: Format) -> None:
    write_whole(path, packed(text.encode("ascii"), format.packing))


def formulas_of(source: Source, request: Request) -> Formulas:
    settings = request.settings
    isolated = request.isolated or needs_a_worker(settings.backend)
    return call(_formulas, source, request, seconds=settings.timeout, isolated=isolated)


def _formulas(source: Source, request: Request) -> Formulas:
    puzzle = source.read()
    problems = puzzle.picked(request.part)
    if request.in_family:
        format = format_named(request.format)
    elif len(problems) == 1:
        format = format_for_file(request.format, request.output)
        if request.output:
            check_writable(request.output)
    elif request.output:
        format = format_for_folder(request.format, request.output)
    else:
        raise PuzzleError(
            f"a {puzzle.kind} is {len(problems)} puzzles: give -o FOLDER,"
            " or pick one with --rotation, --mirrored and --goal"
        )
    write = WRITERS[format.name]
    written = {each.name: write(Task(each, request.settings, request.uniqueness)) for each in problems}
    notes = puzzle.notes + tuple(note for each in written.values() for note in each.notes)
    return Formulas(puzzle.kind, format, written, notes)
