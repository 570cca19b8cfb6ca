"""The machine and the versions that runs are timed on."""

import os
import platform
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from toolkit.backends.registry import BACKENDS, backend_named
from toolkit.jobs.listing import list_backends

_ACCELERATORS = ("numpy", "numba")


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
        known = {info.name: info.version for info in list_backends()}
        found |= {name: known.get(name) for name in programs}
    return found
