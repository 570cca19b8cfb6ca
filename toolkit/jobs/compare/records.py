"""What `compare` returns. The fields are those of its JSON and CSV."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

FORMAT_VERSION = 1
FIGURES = ("encode_seconds", "solve_seconds", "variables", "clauses", "conflicts")

Status = Literal["ok", "timeout", "memout", "error", "wrong", "unsupported"]


class Entrant(NamedTuple):
    backend: str
    encoding: str | None
    at_most_one: str | None = None


@dataclass(frozen=True, kw_only=True)
class Run:
    number: int  # of the puzzle, from 1
    puzzle: str
    id: Any
    backend: str
    encoding: str | None
    repeat: int
    host: str | None = None
    status: Status = "ok"
    verdict: str | None = None
    count: int | None = None
    seconds: float | None = None
    encode_seconds: float | None = None
    solve_seconds: float | None = None
    variables: int | None = None
    clauses: int | None = None
    conflicts: int | None = None
    detail: str | None = None
    at_most_one: str | None = None
    seed: int = 0

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.backend, self.encoding, self.at_most_one)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What a run says of one problem: enough to check it against the others."""

    count: int
    complete: bool
    goal: str | None = None
    value: int | None = None
    solutions: tuple[str, ...] = ()  # a fingerprint of each of the first few, all of them checked
    is_distinct: bool = False  # whether all were checked to differ; a run file may not say

    @property
    def checked(self) -> int:
        """How many solutions it is known to have found, all different."""
        return self.count if self.is_distinct else len(set(self.solutions))

    @property
    def has_repeats(self) -> bool:
        return len(set(self.solutions)) < len(self.solutions)


class Finished(NamedTuple):
    run: Run
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One entrant. Times and sizes are means over the puzzles."""

    backend: str
    encoding: str | None
    rank: int | None = None  # among those that had the same puzzles
    wrong: bool
    puzzles: int
    solved: int
    par2: float
    relative: float | None = None  # PAR-2 over the best PAR-2
    spread: float | None  # of a puzzle's seeds and repeats: their range over their median
    encode_seconds: float | None
    solve_seconds: float | None
    variables: float | None
    clauses: float | None
    conflicts: float | None
    at_most_one: str | None = None

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.backend, self.encoding, self.at_most_one)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    version: int = FORMAT_VERSION
    agree: bool
    task: str
    timeout: float
    memory: float
    seed: int
    prune: bool
    machine: dict[str, Any]
    versions: dict[str, str | None]
    summary: tuple[Standing, ...]
    runs: tuple[Run, ...]
    errors: tuple[str, ...]  # puzzles that could not be read
    seeds: int = 1
    virtual_best: tuple[Standing, ...] = ()  # one for each group that is ranked together

    def to_json(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()
        }
