"""The machine and the versions that runs are timed on."""

import os
import platform
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from toolkit.backends.registry import BACKENDS, backend_named
from toolkit.jobs.list_backends import backend_infos

_ACCELERATORS = ("numpy", "numba")


@dataclass(frozen=True)
class Setup:
    machine: dict[str, Any]
    versions: dict[str, str | None]

    def differs_from(self, other: "Setup") -> bool:
        shared = self.versions.keys() & other.versions.keys()
        return self.machine != other.machine or any(self.versions[x] != other.versions[x] for x in shared)


def machine() -> dict[str, Any]:
    import psutil

    processor = platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
        processor = next(line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "host": platform.node(),
        "system": platform.platform(),
        "processor": processor,
        "cores": os.cpu_count(),
        "memory_mb": psutil.virtual_memory().total >> 20,
    }


def versions(backends: Iterable[str]) -> dict[str, str | None]:
    found: dict[str, str | None] = {"python": platform.python_version()}
    for name in dict.fromkeys((*(backend.distribution for backend in BACKENDS.values()), *_ACCELERATORS)):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    if programs := sorted(name for name in backends if backend_named(name).is_program):
        known = {info.name: info.version for info in backend_infos()}
        found |= {name: known.get(name.partition(" ")[0]) for name in programs}
    return found
