"""How to solve, as opposed to what."""

from dataclasses import dataclass, replace

from toolkit.core.checks import require_positive, require_type

_SOLUTIONS_BEHIND_A_HINT = 2000


@dataclass(frozen=True, kw_only=True)
class Settings:
    backend: str | None = None
    encoding: str | None = None
    seed: int = 0
    prune: bool = True
    timeout: float | None = None
    wanted: int | None = 2  # how many solutions to look for; None for all
    listed: int | None = 2  # how many of those to keep

    def __post_init__(self) -> None:
        require_positive("timeout", self.timeout)
        require_type("seed", self.seed, int)
        for name in ("backend", "encoding"):
            require_type(name, getattr(self, name) or "", str)

    @property
    def runs_a_program(self) -> bool:
        """Then even a call with no time limit needs a worker, which clears up after the program."""
        return ":" in (self.backend or "")


def how_many(settings: Settings, limit: int, all: bool, count: bool, hint: int | None) -> Settings:
    require_positive("limit", limit, whole=True)
    require_positive("hint", hint, whole=True)
    if hint:
        return replace(settings, wanted=_SOLUTIONS_BEHIND_A_HINT, listed=None)
    if all or count:
        return replace(settings, wanted=None, listed=0 if count else None)
    return replace(settings, wanted=max(2, min(limit, 1 << 62)), listed=limit)
