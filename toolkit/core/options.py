"""The options that belong to a puzzle, as flags, batches and stored files give them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from toolkit.core.checks import require_type
from toolkit.core.errors import PuzzleError, brief


@dataclass(frozen=True, kw_only=True)
class Options:
    kind: str | None = None
    base: int = 10
    leading_zeros: bool = False
    case_sensitive: bool = False
    given: Mapping[str, int | str] = field(default_factory=dict)
    maximize: str | None = None
    minimize: str | None = None
    register: str | None = None  # the word list as text, so that it is indexed under the time limit
    no_self: bool = False
    language: str = "en"

    def __post_init__(self) -> None:
        for name in ("kind", "maximize", "minimize", "register"):
            if getattr(self, name) is not None:
                require_type(name, getattr(self, name), str)
        for name in ("leading_zeros", "case_sensitive", "no_self"):
            require_type(name, getattr(self, name), bool)
        require_type("language", self.language, str)
        require_type("base", self.base, int)
        if not 2 <= self.base <= 64:
            raise PuzzleError(f"the base must be from 2 to 64, not {brief(self.base)}")
        if self.maximize is not None and self.minimize is not None:
            raise PuzzleError("give maximize or minimize, not both")
        if not isinstance(self.given, Mapping) or not all(
            type(letter) is str and type(value) in (int, str) for letter, value in self.given.items()
        ):
            raise PuzzleError(f"given must map letters to digits or letters, not be {brief(self.given)}")

    def changed(self) -> dict[str, object]:
        """The options that differ from their defaults."""
        default = Options()
        return {name: getattr(self, name) for name in NAMES if getattr(self, name) != getattr(default, name)}


NAMES = tuple(each.name for each in fields(Options))


def add_given(given: dict[str, int | str], letter: str, value: int | str) -> None:
    if given.setdefault(letter, value) != value:
        raise PuzzleError(f"{letter} is given twice, as {given[letter]} and as {value}")
