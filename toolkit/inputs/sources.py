"""Where a puzzle comes from: text, a file or a stored record, with its options."""

import re
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, Any

from toolkit.core import limits, option_values
from toolkit.core.errors import BackendError, PuzzleError, Undecided, brief
from toolkit.core.options import NAMES, Options
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.text import decode, tidy, upper
from toolkit.kinds.alphametic.syntax.words import is_turkish
from toolkit.kinds.registry import kind_by_suffix, most_bytes, read_puzzle
from toolkit.runtime.files import explained

Words = str | Path | Iterable[str]


@dataclass(frozen=True)
class Source:
    """A puzzle that is not yet read. It is cheap to make and to send to a worker."""

    text: str
    options: Options
    notes: tuple[str, ...] = ()
    file: str | None = None

    def read(self) -> Puzzle:
        if self.options.lines:
            raise PuzzleError("the option lines makes a batch, and this call takes one puzzle")
        try:
            puzzle: Any = read_puzzle(self.text, self.options)
            if readings := puzzle.readings:
                solvable = (at for at, problem in enumerate(readings.problems) if _has_solution(problem))
                readings.judge(list(islice(solvable, 2)))
                puzzle = replace(puzzle, readings=None)
        except PuzzleError as error:
            raise type(error)(f"{self.file}: {error}" if self.file else str(error)) from None
        noted: Puzzle = replace(puzzle, notes=self.notes + puzzle.notes) if self.notes else puzzle
        return noted


def _has_solution(problem: Problem) -> bool:
    from toolkit.encodings.table import each_encoding
    from toolkit.jobs.planning import for_arithmetic

    formula = next(each_encoding(problem)).encode(problem)
    backend = for_arithmetic(formula, wanted=1)
    try:
        with closing(backend.open(formula)) as session, closing(session.models()) as models:
            answer = next(models, None)
    except Undecided as stop:
        raise BackendError(f"cannot tell how to read the puzzle: {stop}") from None
    if answer is not None:
        problem.require(answer, backend.name)
    return answer is not None


def from_record(record: Mapping[str, Any], defaults: Source | None = None) -> Source:
    """Read a batch line. It can name no file: its register is a list of words."""
    if not isinstance(record.get("puzzle"), str):
        raise PuzzleError('"puzzle" is missing' if "puzzle" not in record else '"puzzle" must be text')
    chosen = {name: record[name] for name in NAMES if record.get(name) is not None}
    if not isinstance(chosen.get("register", []), list):
        raise PuzzleError('"register" must be a list of words')
    if chosen.keys() & {"maximize", "minimize"}:
        chosen = {"maximize": None, "minimize": None} | chosen
    defaults = defaults or Source("", Options())
    return Source(record["puzzle"], replace(defaults.options, **chosen), defaults.notes)


def read_version_1(record: Mapping[str, Any]) -> Puzzle:
    """Version 1 of certificates and DIMACS has a puzzle as typed, and a register as its file's lines."""
    source = from_record(record)
    if source.options.register is not None:
        register = "\n".join(source.options.register)
        source = replace(source, options=replace(source.options, register=register, keep_all=True))
    options, text = source.options, tidy(source.text)
    if options.kind in ("alphametic", "grid") and not options.case_sensitive and is_turkish(text):
        # Version 1 took I for the capital of both i and ı.
        goals: dict[str, Any] = {
            name: upper(goal) for name in ("maximize", "minimize") if (goal := getattr(options, name))
        }
        options = replace(options, given={upper(x): digit for x, digit in options.given.items()}, **goals)
        source, text = replace(source, options=options), text.replace("i", "I").replace("ı", "I")
    if options.kind != "alphametic":
        return replace(source, text=text).read()
    # It knew no titles or number words, which a gap or small letters now mark. Only a small x was a sign.
    text = re.sub(r"\n\s*\n", "\n", text)
    if options.case_sensitive:
        return replace(source, text=text).read()
    text = text.replace("х", "Х")  # the Cyrillic one
    with suppress(PuzzleError):
        return replace(source, text=re.sub(r"\w\w+", _in_capitals_but_for_times, text)).read()
    return replace(source, text=upper(text)).read()  # the x of `t a x i` is refused today


def _in_capitals_but_for_times(word: re.Match[str]) -> str:
    others = word[0].replace("x", "")
    return word[0] if others == others.upper() else upper(word[0])


def load(puzzle: str | Path, **options: Any) -> Source:
    """A `str` is the puzzle or the register itself; only a `Path` is read."""
    if unknown := options.keys() - set(NAMES):
        raise PuzzleError(f"no option is called {brief(min(unknown))}")
    notes: tuple[str, ...] = ()
    chosen = {name: value for name, value in options.items() if value is not None}
    if "register" in chosen:
        chosen["register"], notes = word_list(chosen["register"])
    source = Source("", Options(**chosen), notes)
    if isinstance(puzzle, Path):
        if puzzle.suffix == ".jsonl":
            raise PuzzleError(f"{puzzle} is a batch, and this call takes one puzzle")
        with explained("read", puzzle), puzzle.open("rb") as file:
            return from_stream(file, str(puzzle), source)
    if not isinstance(puzzle, str):
        raise PuzzleError(f"a puzzle is text or a Path, not {brief(puzzle)}")
    return replace(source, text=puzzle)


def from_stream(stream: IO[bytes], name: str, defaults: Source) -> Source:
    options = defaults.options
    options = replace(options, kind=options.kind or kind_by_suffix(name))
    text, notes = read_stream(stream, name, most_bytes(options.kind))
    return Source(text, options, defaults.notes + notes, name)


def word_list(words: Words) -> tuple[str | tuple[str, ...], tuple[str, ...]]:
    """A file's text or a list's entries, and any warning from reading the file."""
    if isinstance(words, Path):
        return read_file(words, limits.FILE_BYTES)
    listed = option_values.words(words)
    size = len(listed) if isinstance(listed, str) else sum(map(len, listed))
    limits.check_bytes(size, limits.FILE_BYTES, "the word list")
    return listed, ()


def read_file(path: Path, limit: int | None = None) -> tuple[str, tuple[str, ...]]:
    with explained("read", path), path.open("rb") as file:
        return read_stream(file, str(path), limit)


def read_stream(stream: IO[bytes], name: str, limit: int | None = None) -> tuple[str, tuple[str, ...]]:
    data = stream.read(-1 if limit is None else limit + 1)
    if limit is not None:
        limits.check_bytes(len(data), limit, name)
    return decode(data, name)
