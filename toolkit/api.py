"""The Python functions: all that `toolkit.__all__` promises. Each imports its job when it is called."""

import inspect
from collections.abc import Callable, Generator, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, cast, get_args

from toolkit.core.errors import BackendError as BackendError
from toolkit.core.errors import PuzzleError as PuzzleError
from toolkit.core.errors import brief
from toolkit.core.own_encoding import EncodingChoice
from toolkit.core.results import BatchLine
from toolkit.core.results import Result as Result
from toolkit.core.results import Solution as Solution
from toolkit.core.settings import (
    SETTINGS,
    SettingKeywords,
    Settings,
    SolverKeywords,
    how_many,
    split_settings,
)
from toolkit.core.views import Cipher as Cipher
from toolkit.core.views import Cover as Cover
from toolkit.core.views import PlainSum as PlainSum
from toolkit.inputs.sources import files_among, load
from toolkit.kinds.options import OPTIONS, OptionKeywords
from toolkit.runtime.files import Words

if TYPE_CHECKING:
    from toolkit.core.steps import Grade
    from toolkit.jobs.certificates.verify import Verification
    from toolkit.jobs.compare.results import Comparison
    from toolkit.jobs.list_backends import BackendInfo
else:  # importing these would slow every start, yet `typing.get_type_hints` must find their names
    Verification = Comparison = BackendInfo = Any

Function = TypeVar("Function", bound=Callable[..., Any])


class Keywords(OptionKeywords, SettingKeywords):
    pass


class CompareKeywords(OptionKeywords, SolverKeywords):
    pass


def _spelled_out(function: Function) -> Function:
    """Show `help()` and `inspect` each keyword, as a type checker sees them in `**keywords`."""
    signature = inspect.signature(function)
    *parameters, keywords = signature.parameters.values()
    (annotated,) = get_args(keywords.annotation)
    lines = [inspect.cleandoc(function.__doc__ or ""), "", "These keywords are the command's flags:"]
    for name, annotation in annotated.__annotations__.items():
        option = OPTIONS.get(name) or SETTINGS[name]
        default = option.default if isinstance(option.default, int) else None
        parameters.append(
            inspect.Parameter(name, keywords.KEYWORD_ONLY, default=default, annotation=annotation)
        )
        lines.append(f"    {name}{'=False' if default is True else ''}: {option.help}")
    function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    function.__doc__ = "\n".join(lines)
    return function


@_spelled_out
def solve(
    puzzle: str | Path,
    *,
    limit: int = 2,
    all: bool = False,
    count: bool = False,
    hint: int | None = None,
    suggest: bool = False,
    **keywords: Unpack[Keywords],
) -> Result:
    """Solve a puzzle, and say whether its solution is unique.

    A `str` is the puzzle itself; only a `Path` is read. Raises `PuzzleError` on bad input, and
    `BackendError` if a solver fails.

    >>> solve("SEND + MORE = MONEY").solutions[0].text
    '9567 + 1085 = 10652'
    """
    from toolkit.jobs.solve import solve_source

    settings, options = split_settings(keywords)
    return solve_source(load(puzzle, **options), how_many(settings, limit, all, count, hint), hint, suggest)


@_spelled_out
def explain(puzzle: str | Path, *, steps: int | None = None, **keywords: Unpack[Keywords]) -> Result:
    """Solve a puzzle the way a person would. The result has `steps` and `difficulty`.

    With `steps=N` it has only the first N, and no solution.
    Raises `PuzzleError` on bad input, and for a puzzle that cannot be explained.

    >>> explain("SEND + MORE = MONEY", steps=1).steps[0].leaves["M"]
    (1,)
    """
    from toolkit.jobs.explain.explain import explain_source

    settings, options = split_settings(keywords)
    return explain_source(load(puzzle, **options), settings, steps)


@_spelled_out
def prove(
    puzzle: str | Path, folder: str | Path, *, all: bool = False, **keywords: Unpack[Keywords]
) -> Result:
    """Write a certificate of the verdict, or with `all` of the exact count, and return the result.

    Raises `TimeoutError`, and writes nothing, if time runs out.
    """
    from toolkit.jobs.certificates.prove import prove_source

    settings, options = split_settings(keywords)
    return prove_source(load(puzzle, **options), Path(folder), settings, all)


def verify(folder: str | Path, *, checker: str | None = None, timeout: float | None = None) -> "Verification":
    """Check a certificate, and each of its proofs with the command `checker` too.

    Raises `PuzzleError` if there is no certificate, and `TimeoutError` if time runs out.
    """
    from toolkit.jobs.certificates.verify import verify_folder

    return verify_folder(Path(folder), checker, timeout)


@_spelled_out
def export(
    puzzle: str | Path,
    output: str | Path | None = None,
    *,
    format: str | None = None,
    uniqueness: bool = False,
    rotation: int | None = None,
    mirrored: bool = False,
    goal: str | None = None,
    **keywords: Unpack[Keywords],
) -> str | None:
    """Return the formula as text, or write it to `output`, which is a folder for a whole grid.

    `format` is `dimacs`, `wcnf`, `opb`, `smt2` or `dlx`; by default the ending of `output` says which.
    Raises `TimeoutError` if time runs out.
    """
    from toolkit.jobs.export.export import Request, export_source, part_chosen

    settings, options = split_settings(keywords)
    path = None if output is None else Path(output)
    request = Request(settings, path, format, uniqueness, part_chosen(rotation, mirrored, goal))
    inputs = files_among({"puzzle": puzzle, **options})
    return export_source(load(puzzle, **options), request, inputs)[0]


def decode(formula: str | Path, answer: str | Path | Iterable[int]) -> Result:
    """Read a solver's answer to an exported formula. Each is text, or a `Path` to read.

    The answer may also be the model itself, as a list of literals such as PySAT's `get_model()` gives.
    """
    from toolkit.jobs.export.decode import decode_answer

    return decode_answer(formula, answer)


@_spelled_out
def compare(
    puzzles: str | Path | Iterable[str | Path],
    *,
    backends: Sequence[str] = (),
    encodings: Sequence[EncodingChoice] = (),
    at_most_one: Sequence[str] = (),
    task: str | None = None,
    repeat: int = 1,
    seeds: int = 1,
    timeout: float = 60,
    memory: float = 4096,
    output: str | Path | None = None,
    plot: str | Path | None = None,
    scatter: str | Path | None = None,
    csv: str | Path | None = None,
    table: str | Path | None = None,
    check_proofs: bool = False,
    checker: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **keywords: Unpack[CompareKeywords],
) -> "Comparison":
    """Time each backend on each puzzle. A `Path` is a puzzle, a batch, a CNF or a folder; `memory` is in MB.

    Each run is added to `output` as it ends, and the same call resumes from there.
    """
    from toolkit.jobs.compare.compare import open_experiment
    from toolkit.jobs.compare.reports import Destinations
    from toolkit.runtime.pool import Pool

    settings, options = split_settings(keywords)
    paths = (output, plot, scatter, csv, table)
    files = Destinations(*(None if path is None else Path(path) for path in paths))
    pool = Pool(jobs, scheduler)
    with open_experiment(
        [puzzles] if isinstance(puzzles, str | Path) else puzzles,
        options,
        settings,
        files,
        task,
        encodings=_one_or_more(encodings or settings.encoding),
        check_proofs=check_proofs,
        checker=checker,
        backends=_one_or_more(backends or settings.backend),
        at_most_one=_one_or_more(at_most_one),
        repeat=repeat,
        seeds=seeds,
        timeout=timeout,
        memory=memory,
    ) as experiment:
        experiment.run(pool)
    comparison = experiment.outcome()
    files.write(comparison)
    return comparison


def _one_or_more(given: object) -> tuple[Any, ...]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(given)
    return (given,) if given else ()


def list_backends() -> "list[BackendInfo]":
    """Every built-in backend and the well-known outside solvers, installed or not."""
    from toolkit.jobs.list_backends import backend_infos

    return backend_infos()


@_spelled_out
def generate_sums(
    words: Words | None = None,
    *,
    max_addends: int | None = None,
    doubly_true: bool = False,
    language: str = "en",
    largest: int = 100,
    base: int = 10,
    leading_zeros: bool = False,
    grade: str | None = None,
    reveal: bool = False,
    repeats: bool = False,
    output: str | Path | None = None,
    limit: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **keywords: Unpack[SettingKeywords],
) -> Generator[BatchLine, None, None]:
    """Yield a batch line for each sum of the words, or of number words, that has exactly one solution.

    With `output`, the lines also go to that file, and a search that was stopped resumes.
    """
    from toolkit.generators.sums import SumSearch
    from toolkit.jobs.generate import SearchRun
    from toolkit.kinds.alphametic.options import DigitOptions
    from toolkit.runtime.pool import Pool

    settings, others = split_settings(keywords)
    if others:
        raise PuzzleError(f"no option is called {brief(min(others))}")
    search = SumSearch(
        options=DigitOptions(kind="alphametic", base=base, leading_zeros=leading_zeros),
        settings=settings,
        wordlist=words,
        max_addends=max_addends,
        doubly_true=doubly_true,
        language=language,
        largest=largest,
        grade=cast("Grade | None", grade),
        reveal=reveal,
        repeats=repeats,
    )
    return SearchRun(search, output, limit, Pool(jobs, scheduler)).lines()


def generate_grids(
    length: int,
    *,
    seed: int = 0,
    output: str | Path | None = None,
    limit: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[BatchLine, None, None]:
    """Yield a batch line for each qualifying grid that has a code of `length` characters.

    With `output`, the lines also go to that file, and a search that was stopped resumes.
    """
    from toolkit.generators.grids import GridSearch
    from toolkit.jobs.generate import SearchRun
    from toolkit.kinds.alphametic.options import DigitOptions
    from toolkit.runtime.pool import Pool

    search = GridSearch(options=DigitOptions(), settings=Settings(seed=seed), length=length)
    return SearchRun(search, output, limit, Pool(jobs, scheduler)).lines()


def generate_cryptogram(
    text: str | Path,
    register: Words | None = None,
    *,
    key: str | None = None,
    keyword: str | None = None,
    no_spaces: bool = False,
    numbers: bool = False,
    seed: int = 0,
    backend: str | None = None,
    encoding: EncodingChoice | None = None,
    timeout: float | None = None,
) -> BatchLine:
    """A batch line that stands alone: its register is the words that fit the message's patterns.

    With no register, or with `no_spaces`, uniqueness is not proved, and `expect` has a note that says so.
    """
    from toolkit.generators.cryptograms import Encipherer
    from toolkit.jobs.generate import one_off

    source = load(text, kind="cryptogram", register=register)
    settings, _ = split_settings({"backend": backend, "encoding": encoding, "seed": seed, "timeout": timeout})
    encipherer = Encipherer(
        text=source.text,
        options=source.options,
        settings=settings,
        notes=source.notes,
        key=key,
        keyword=keyword,
        no_spaces=no_spaces,
        numbers=numbers,
    )
    return one_off(encipherer)
