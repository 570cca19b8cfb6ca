"""What `compare` returns. The fields are those of its JSON and CSV."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

FORMAT_VERSION = 1

Status = Literal["ok", "timeout", "memout", "error", "wrong", "unsupported"]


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


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One backend with one encoding. Times and sizes are means over the puzzles."""

    backend: str
    encoding: str | None
    rank: int | None = None  # among those that had the same puzzles
    wrong: bool
    puzzles: int
    solved: int
    par2: float
    relative: float | None = None  # PAR-2 over the best PAR-2
    spread: float | None  # of the repeats: their range over their median
    encode_seconds: float | None
    solve_seconds: float | None
    variables: float | None
    clauses: float | None
    conflicts: float | None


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

    def to_json(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()
        }
