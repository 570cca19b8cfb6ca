"""Run an encoding that the user wrote, and take its clauses only once they are well formed.

Its `encode(view)` returns `(clauses, names)`. Our variable 1 is the constant true, so each of its variables
is one higher in the formula.
"""

import io
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from operator import index
from os.path import dirname
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from toolkit.core import limits
from toolkit.core.errors import FaultyEncoding, Unsupported, brief
from toolkit.core.own_encoding import Encode, EncodingFile, EncodingFunction, OwnEncoding
from toolkit.core.puzzle import Problem
from toolkit.core.text import listing
from toolkit.core.views import Offer, View
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import KEEP_COUNTS, Clause, Cnf
from toolkit.kinds.registry import KINDS
from toolkit.runtime.worker import call

_MODULE = "own_encoding"
_MOST_PRINTED = 2000  # characters


class ForAnotherKind(Unsupported):
    """`encode` read an attribute of another kind's view. Either it is for that kind, or this is a bug."""


def encoding_of(own: OwnEncoding) -> CnfEncoding[Any]:
    """None of the user's code runs until a puzzle is encoded."""
    return CnfEncoding(own.name, partial(_encode, own))


def require_loadable(own: OwnEncoding, seconds: float) -> None:
    """Raises FaultyEncoding if the file fails as it is loaded, or has no function."""
    try:
        call(load, own, seconds=seconds)
    except TimeoutError:
        raise TimeoutError(f"{own} took over {seconds:g} s to load") from None


def load(own: OwnEncoding) -> None:
    """This also runs its imports, so that they need not be timed."""
    with _running(own, None, io.StringIO()):
        _function(own)


def _encode(own: OwnEncoding, problem: Problem, at_most_one: str | None) -> Cnf:
    if at_most_one not in (None, KEEP_COUNTS):
        raise Unsupported(f"--at-most-one chooses our clauses, and {own} writes its own")
    offer, cnf, printed = KINDS[problem.kind].offer(problem), Cnf(), io.StringIO()
    if offer.view is None:
        cnf.add(())
        cnf.notes = (f"{own} was not run, as the puzzle plainly has no solution",)
        return cnf
    with _running(own, offer.view, printed):
        returned = _function(own)(offer.view)
        if not isinstance(returned, tuple | list) or len(returned) != 2:
            raise FaultyEncoding(f"{own} must return (clauses, names), not {brief(returned)}")
        clauses, names = returned
        # The clauses first, as a generator may make its variables as it goes.
        _add_clauses(cnf, clauses, own.name)
        _add_names(cnf, names, offer, own.name)
    cnf.author, cnf.is_parsimonious = own.name, False
    cnf.notes = _what_it_printed(own, printed)
    return cnf


def _function(own: OwnEncoding) -> Encode:
    """A file starts afresh for each puzzle, so that none depends on those before it."""
    if isinstance(own, EncodingFunction):
        return own.function
    module = sys.modules[_MODULE] = ModuleType(_MODULE)  # dataclasses look their module up
    module.__file__ = str(own.path)
    exec(compile(own.text, own.path, "exec", dont_inherit=True), vars(module))
    function: Encode | None = getattr(module, "encode", None)
    if not callable(function):
        raise FaultyEncoding(f"{own} has no function encode(puzzle)")
    return function


@contextmanager
def _running(own: OwnEncoding, view: View | None, printed: io.StringIO) -> Iterator[None]:
    """Turn the user's exception into an error that shows their own line."""
    try:
        with _as_a_script(own, printed):
            yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, FaultyEncoding):
            message = str(error)
        elif view and isinstance(error, NotImplementedError):
            why = str(error) or "it raises NotImplementedError"
            raise Unsupported(f"{own} does not take this {view.kind}: {why}") from None
        elif view and (lack := _what_it_lacks(error, view)):
            raise ForAnotherKind(f"{own} does not take this {view.kind}: {lack}") from None
        else:
            message = _described(own, error)
        # In Python, the cause gives the whole traceback.
        raise FaultyEncoding("\n".join([message, *_what_it_printed(own, printed)])) from error


@contextmanager
def _as_a_script(own: OwnEncoding, printed: io.StringIO) -> Iterator[None]:
    """A file may import its neighbours. What it prints is kept, as a worker has no terminal."""
    if isinstance(own, EncodingFunction):
        yield
        return
    path, imported = list(sys.path), set(sys.modules)
    sys.path.append(str(own.path.parent))
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            yield
    finally:
        sys.path[:] = path
        _forget_neighbours(set(sys.modules) - imported, own.path.parent)


def _forget_neighbours(new: set[str], folder: Path) -> None:
    """Another encoding may have a neighbour of the same name."""
    places = {name: getattr(sys.modules[name], "__file__", None) for name in new}
    beside = {x for x in new if places[x] in (str(folder / f"{x}.py"), str(folder / x / "__init__.py"))}
    for name in new - {_MODULE}:
        if name.partition(".")[0] in beside:
            del sys.modules[name]


def _what_it_printed(own: OwnEncoding, printed: io.StringIO) -> tuple[str, ...]:
    text = printed.getvalue().rstrip()
    shown = text if len(text) <= _MOST_PRINTED else f"…{text[-_MOST_PRINTED:]}"
    return (f"{own} printed:\n{shown}",) if text else ()


def _what_it_lacks(error: BaseException, view: View) -> str | None:
    """If it asked for what only another kind has."""
    others = {name for other in get_args(View) for name in (*dir(other), *other.__annotations__)}
    if isinstance(error, AttributeError) and error.obj is view and error.name in others:
        line = traceback.extract_tb(error.__traceback__)[-1].lineno
        has = listing([name for name in dir(view) if not name.startswith("_")], 9)
        return f"its line {line} asks for `{error.name}`, and a {type(view).__name__} has {has}"
    return None


def _described(own: OwnEncoding, error: BaseException) -> str:
    """The last line of the user's own that was running, perhaps in a neighbour, and the exception."""
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename != __file__]
    if not frames:
        return f"{own}: {summary}"
    file = str(own.path) if isinstance(own, EncodingFile) else frames[0].filename
    beside = (each for each in reversed(frames) if dirname(each.filename) == dirname(file))
    frame = next(beside, frames[-1])
    name, line = frame.filename, frame.line
    if isinstance(own, EncodingFile) and frame.filename == file:  # which a worker may not have
        name, line = own.name, list(io.StringIO(own.text, None))[(frame.lineno or 1) - 1].strip()
    return f"{name}, line {frame.lineno}, in {frame.name}: {summary}" + (f"\n  {line}" if line else "")


def _add_clauses(cnf: Cnf, clauses: object, name: str) -> None:
    if not isinstance(clauses, Iterable) or isinstance(clauses, Mapping | str):
        raise FaultyEncoding(f"{name} must return its clauses first, as lists, not {brief(clauses)}")
    shifted = _Shifted()
    for number, clause in enumerate(clauses, 1):
        try:
            cnf.add(_literals(clause, shifted))
        except _NoLiteral as error:
            raise FaultyEncoding(f"{name}: clause {number:,} {error}") from None
        if number > limits.CLAUSES:
            raise FaultyEncoding(f"{name} makes more clauses than the limit of {limits.CLAUSES:,}")
    cnf.variables = max(map(abs, shifted.values()), default=cnf.variables)


class _NoLiteral(Exception):
    pass


class _Shifted(dict[object, int]):
    """Each literal as the formula has it. Looking one up is quicker than checking it again."""

    def __missing__(self, literal: Any) -> int:
        if not hasattr(literal, "__index__") or isinstance(literal, bool) or not literal:
            raise _NoLiteral(f"has {brief(literal)}; a literal is a whole number, and variables start at 1")
        if abs(number := index(literal)) > limits.CLAUSES:
            raise _NoLiteral(f"has variable {brief(abs(number))}; the limit is {limits.CLAUSES:,}")
        self[number] = number + (1 if number > 0 else -1)
        return self[number]


def _literals(clause: object, shifted: _Shifted) -> Clause:
    if not isinstance(clause, Iterable) or isinstance(clause, Mapping | str):
        raise _NoLiteral(f"is {brief(clause)}, and not a list of literals")
    # True and 1.0 are equal to 1, so only a plain integer may be looked up.
    return [shifted[each] if type(each) is int else shifted.__missing__(each) for each in clause]


def _add_names(cnf: Cnf, names: object, offer: Offer, name: str) -> None:
    advice = f"names is a dict from each variable to its meaning, such as {{1: {offer.example}}}"
    if not isinstance(names, Mapping):
        raise FaultyEncoding(f"{name}: {advice}, not {brief(names)}")
    variables: dict[object, int] = {}
    for key, meaning in names.items():
        if isinstance(key, bool) or not hasattr(key, "__index__") or not 0 < index(key) <= limits.CLAUSES:
            raise FaultyEncoding(f"{name}: {brief(key)} is no variable; {advice}")
        try:
            fact = offer.fact(meaning)
        except ValueError as error:
            clash = f"variable {key} is named {brief(meaning)}, but {error}"
            raise FaultyEncoding(f"{name}: {clash}; if it is a helper, name it otherwise") from None
        if fact is None:
            continue
        if variables.setdefault(fact, key) != key:
            raise FaultyEncoding(f"{name}: variables {variables[fact]} and {key} are both {brief(meaning)}")
        cnf.facts[index(key) + 1] = fact
    named = {unknown for unknown, _ in cnf.facts.values()}
    if missing := [called for unknown, called in offer.unknowns.items() if unknown not in named]:
        seen = f", but has names such as {brief(next(iter(names.values())))}" if names and not named else ""
        raise FaultyEncoding(f"{name} names no variable for {missing[0]}{seen}; {advice}")
    cnf.variables = max([cnf.variables, *cnf.facts])
