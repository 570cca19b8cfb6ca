"""What a comparison is asked to do."""

from dataclasses import dataclass, replace
from typing import Any

from toolkit.backends.registry import BACKENDS, backend_named, is_installed
from toolkit.core.checks import require_positive
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.settings import Settings
from toolkit.encodings.table import encoding_names
from toolkit.jobs.compare.records import Entrant

_WANTED = {"first": 1, "unique": 2, "all": None}
_SOLUTIONS_COMPARED = 50


@dataclass(frozen=True, kw_only=True)
class Rules:
    settings: Settings  # what all runs share, and the first seed
    backends: tuple[str, ...]
    encodings: tuple[str, ...]
    at_most_one: tuple[str, ...]
    task: str
    repeat: int
    seeds: int
    timeout: float
    memory: float

    def __post_init__(self) -> None:
        require_positive("repeat", self.repeat, whole=True)
        require_positive("seeds", self.seeds, whole=True)
        require_positive("timeout", self.timeout)
        require_positive("memory", self.memory)
        if self.task not in _WANTED:
            raise PuzzleError(f"the task is first, unique or all, not {brief(self.task)}")
        if unknown := set(self.encodings) - encoding_names():
            raise PuzzleError(f"no encoding is called {brief(min(unknown))}")
        for method in self.at_most_one:
            replace(self.settings, at_most_one=method)  # which checks it
        for name in self.backends:
            if not backend_named(name).lists and self.task != "all":
                raise PuzzleError(f"{name} only counts, so it is compared with --task all")

    def backend_names(self) -> list[str]:
        usual = (name for name, backend in BACKENDS.items() if backend.compared and is_installed(backend))
        return list(dict.fromkeys(self.backends or usual))

    def conditions(self) -> dict[str, Any]:
        """What must be the same for two runs' times to be compared."""
        return {
            "task": self.task,
            "timeout": self.timeout,
            "memory": self.memory,
            "prune": self.settings.prune,
        }

    def settings_for(self, entrant: Entrant, seed: int = 0) -> Settings:
        return replace(
            self.settings,
            **entrant._asdict(),
            seed=seed,
            timeout=self.timeout,
            wanted=_WANTED[self.task],
            listed=_SOLUTIONS_COMPARED if backend_named(entrant.backend).lists else 0,
        )
