"""Keep what is slow to build in the user's cache folder. A cache that fails only costs time."""

import zlib
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from toolkit.core.errors import PuzzleError
from toolkit.runtime.files import write_whole

Index = TypeVar("Index")

# Work that says what it is about to do, step by step, and then returns its product.
# An empty step says that the building is over.
Building = Generator[str, None, Index]

_VERSION = 2  # raise it whenever what any index holds changes
_loaded: dict[str, Any] = {}


def cached(
    name: str, build: Callable[[], Building[bytes]], load: Callable[[bytes], Index]
) -> Building[Index]:
    """The named index: from memory, else from its file, else newly built. Only building has steps."""
    if name not in _loaded:
        path = user_cache_path("puzzlesat") / f"{name}-{_VERSION}-{_vocabulary_version()}.index"
        data = _stored(path)
        if data is None:
            data = yield from build()
            # The file is replaced in one step, so concurrent runs never see half of it.
            with suppress(OSError, PuzzleError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, _seal(path, data) + data)
            yield ""
        _loaded[name] = load(data)
    index: Index = _loaded[name]
    return index


def finished(building: Building[Index]) -> Index:
    """The product, for a caller that shows no progress."""
    while True:
        try:
            next(building)
        except StopIteration as stop:
            product: Index = stop.value
            return product


@cache
def _vocabulary_version() -> str:
    return version("wordfreq")


def _stored(path: Path) -> bytes | None:
    with suppress(OSError):
        seal, _, data = path.read_bytes().partition(b"\n")
        if seal + b"\n" == _seal(path, data):
            return data
    return None


def _seal(path: Path, data: bytes) -> bytes:
    """A first line that fits no file which is damaged, cut short or renamed."""
    return f"{path.name} {len(data)} {zlib.crc32(data)}\n".encode()
