"""An encoding that the user wrote, as a flag or an argument names it. `encodings/own.py` runs it.

It holds the code itself, so a worker on another machine runs just what was read here. Nothing that is
stored can make one: a batch has no settings, and other formats keep only an encoding's name.
"""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from toolkit.core import limits
from toolkit.core.errors import PuzzleError, brief, require_type
from toolkit.core.text import decode

Encode = Callable[[Any], Any]
EncodingChoice = str | Path | Encode  # as Python's callers name an encoding

_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t](.*)", re.MULTILINE)


@dataclass(frozen=True)
class EncodingFile:
    name: str
    path: Path
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def digest(self) -> str:
        """Of its text, and of the files beside it that it may import, directly or not."""
        texts, seen = [self.text.encode()], {self.path}
        for text in texts:
            for name in re.findall(rb"\w+", b" ".join(_IMPORT.findall(text))):
                if (neighbour := self.path.with_name(f"{name.decode()}.py")) not in seen:
                    seen.add(neighbour)
                    with suppress(OSError):
                        texts.append(neighbour.read_bytes())
        return _sha256(b"".join(texts))


@dataclass(frozen=True)
class EncodingFunction:
    name: str
    function: Encode

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, self._pickled)

    @cached_property
    def _pickled(self) -> bytes:
        """Plain pickle cannot send a function from a notebook or a script to a worker."""
        import cloudpickle

        try:
            return bytes(cloudpickle.dumps(self.function))
        except Exception as error:
            raise PuzzleError(f"{self.name} cannot be sent to a worker process: {error}") from None

    @cached_property
    def digest(self) -> str:
        """A function that can be imported is pickled as just its name, so its module's bytes count too."""
        module, source = sys.modules.get(getattr(self.function, "__module__", "")), b""
        if module and module.__name__ != "__main__":
            with suppress(OSError):
                source = Path(getattr(module, "__file__", None) or "").read_bytes()
        return _sha256(self._pickled + source)


OwnEncoding = EncodingFile | EncodingFunction


def checked_encoding(given: object) -> str | OwnEncoding:
    """A built-in encoding's name as it is, or else the user's own, read and checked for its syntax."""
    if isinstance(given, OwnEncoding):
        return given
    if isinstance(given, Path) or (isinstance(given, str) and _names_a_file(given)):
        return read_encoding(Path(given))
    if callable(given):
        return EncodingFunction(f"{getattr(given, '__name__', type(given).__name__)}()", given)
    require_type("encoding", given, str)
    return str(given)


def _names_a_file(name: str) -> bool:
    return name.lower().endswith(".py") or "/" in name or "\\" in name


def read_encoding(given: Path) -> EncodingFile:
    path = Path(os.path.abspath(os.path.expanduser(given)))
    try:
        with path.open("rb") as file:
            data = file.read(limits.PUZZLE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot read the encoding {given}: {cause}") from None
    limits.check_bytes(len(data), limits.PUZZLE_BYTES, str(given))
    text, _ = decode(data, str(given))
    try:
        compile(text, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f", line {error.lineno}" if error.lineno else ""
        raise PuzzleError(f"{given}{place}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise PuzzleError(f"{given} is not Python: {brief(str(error), 80)}") from None
    return EncodingFile(str(given), path, text)


def files_of(*encodings: object) -> list[Path]:
    """No output may replace these."""
    return [each.path for each in encodings if isinstance(each, EncodingFile)]


def _unpickled(name: str, data: bytes) -> EncodingFunction:
    import pickle

    return EncodingFunction(name, pickle.loads(data))


def _sha256(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()
