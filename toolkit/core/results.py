"""What solving returns. The fields are those of the JSON output."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, Literal

from toolkit.core.figures import Figure

if TYPE_CHECKING:
    from toolkit.core.steps import Difficulty, Step


Verdict = Literal["unique", "multiple", "none", "unknown", "ranked"]
Goal = Literal["max", "min"]

# The value of each unknown, by name: what a backend finds and a puzzle checks.
Answer = Mapping[str, int | str]
Fact = tuple[str, int | str]  # an unknown's name, and a value for it
BatchLine = dict[str, Any]


@dataclass(frozen=True)
class Solution:
    """One solution, already checked against its puzzle."""

    text: str
    assignment: Answer | None = None
    wildcards: tuple[int, ...] | None = None
    options: tuple[int, ...] | None = None
    score: float | None = None
    numbers: Mapping[str, int] | None = None
    spelled: str | None = None

    def unknowns(self) -> Answer:
        """The letters, and each unknown digit as `?1`, `?2`, … in reading order."""
        wildcards = {f"?{place}": digit for place, digit in enumerate(self.wildcards or (), 1)}
        return {**(self.assignment or {}), **wildcards}

    def to_json(self) -> dict[str, Any]:
        # Written out flat, as a list can hold a great many of these.
        present = ((name, value) for name, value in vars(self).items() if value is not None)
        return {name: list(value) if type(value) is tuple else value for name, value in present}


@dataclass(frozen=True, kw_only=True)
class Result:
    """The verdict on a puzzle, and the solutions behind it. A field that does not apply is None.

    `figure`, `status` and `rests_on` are only for the terminal, and are not in the JSON.
    """

    kind: str
    verdict: Verdict = "unknown"
    count: int = 0
    complete: bool = False
    solutions: tuple[Solution, ...] = ()
    backend: str | None = None
    encoding: str | None = None
    seconds: float = 0.0
    stats: Mapping[str, int | float] = field(default_factory=dict)
    puzzle: str = ""
    timed_out: bool = False
    notes: tuple[str, ...] = ()
    reason: str | None = None
    goal: Goal | None = None
    value: int | None = None
    best: int | None = None
    doubtful: Mapping[str, tuple[str, ...]] | None = None
    given: Answer | None = None
    hint: Answer | None = None
    hint_reasons: Mapping[str, str] | None = None
    code: str | None = None
    mirrored: bool | None = None
    rotation: int | None = None
    rows: tuple[str, ...] | None = None
    puzzles: tuple["Result", ...] | None = None
    values: tuple[int | str, ...] | None = None
    question: str | None = None
    answer: int | str | None = None
    choice: str | None = None
    command: str | None = None
    range: tuple[int, int] | None = None
    readable: bool | None = None
    language: str | None = None
    set_aside: tuple[str, ...] | None = None
    key: Mapping[str, Any] | None = None
    clues: Answer | None = None
    steps: tuple["Step", ...] | None = None
    difficulty: "Difficulty | None" = None
    figure: Figure | None = field(default=None, repr=False, compare=False)
    status: str | None = field(default=None, repr=False, compare=False)  # one-off work, such as an index
    rests_on: str | None = field(default=None, repr=False, compare=False)  # the user's own encoding

    def changed(self, **changes: Any) -> "Result":
        """As `dataclasses.replace`, which is ten times slower with this many fields."""
        copy = object.__new__(Result)
        vars(copy).update(vars(self), **changes)
        return copy

    def without_answers(self) -> "Result":
        """For one who wants only a hint."""
        value = None if self.question else self.value
        hidden = replace(
            self, solutions=(), values=None, value=value, question=None, answer=None, choice=None
        )
        return replace(hidden, doubtful=None, key=None)  # a key's pattern would give the rest away

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        even_if_null = {"backend": True, "encoding": True, "value": self.goal, "code": self.puzzles}
        even_if_null["key"] = self.readable is not None
        even_if_null["answer"] = self.question is not None
        pairs = ((each.name, getattr(self, each.name)) for each in fields(self) if each.repr)
        return {name: _plain(value) for name, value in pairs if value is not None or even_if_null.get(name)}


def is_unknown_digit(name: str) -> bool:
    """Whether it is one of `?1`, `?2`, … A lone `?` may be a cipher's symbol."""
    return name[:1] == "?" and name[1:].isdecimal()


def verdict_for(count: int, complete: bool) -> Verdict:
    """`unique` and `none` are said only of a complete enumeration."""
    if count >= 2:
        return "multiple"
    if not complete:
        return "unknown"
    return "unique" if count else "none"


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float | None):
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return {key: _plain(each) for key, each in value.items()}
