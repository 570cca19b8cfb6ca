"""Keep what is slow to build in the user's cache folder. A cache that fails only costs time."""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from platformdirs import user_cache_path

from toolkit.core.errors import PuzzleError
from toolkit.runtime.files import write_whole


def cached(name: str, build: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """The file is replaced in one step, so concurrent runs never see half of it, and zlib checks it."""
    path = user_cache_path("puzzlesat") / f"{name}.json.zlib"
    with suppress(OSError, ValueError, LookupError, TypeError, zlib.error):
        stored: dict[str, Any] = json.loads(zlib.decompress(path.read_bytes()))[name]
        return stored
    built = build()
    with suppress(OSError, PuzzleError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, zlib.compress(json.dumps({name: built}, separators=(",", ":")).encode(), 1))
    return built
