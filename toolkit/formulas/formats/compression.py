"""Formulas are large and repetitive, so they are often kept compressed."""

import io
import zlib
from pathlib import Path

from toolkit.core import limits
from toolkit.core.errors import PuzzleError

PACKINGS = {".gz": b"\x1f\x8b", ".xz": b"\xfd7zXZ\0", ".bz2": b"BZh"}  # with the bytes that each starts with
_MOST_BYTES = 1024 * limits.MEGABYTE  # room for a formula at the limit on clauses
_GZIP_LEVEL = 6  # 9 takes ten times as long on clauses, and saves little


def packing_of(path: Path) -> str | None:
    return path.suffix.lower() if path.suffix.lower() in PACKINGS else None


def without_packing(path: Path) -> Path:
    return path.with_suffix("") if packing_of(path) else path


def packed(data: bytes, packing: str | None) -> bytes:
    """With no time, name or system in the header, so that the same data gives the same bytes."""
    if packing is None:
        return data
    buffer = io.BytesIO()
    with _opened(packing, buffer, "wb") as file:
        file.write(data)
    return buffer.getvalue()


def unpacked(data: bytes) -> bytes:
    """Data that is not compressed passes through, whatever its file is called."""
    packing = next((packing for packing, start in PACKINGS.items() if data.startswith(start)), None)
    if packing is None:
        return data
    import lzma

    try:
        with _opened(packing, io.BytesIO(data), "rb") as file:
            plain = file.read(_MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise PuzzleError(f"it is a damaged or unfinished {packing} file") from None
    limits.check_bytes(len(plain), _MOST_BYTES, "its content")
    return plain


def _opened(packing: str, stream: io.BytesIO, mode: str) -> io.BufferedIOBase:
    import bz2
    import gzip
    import lzma

    if packing == ".gz":
        return gzip.GzipFile("", mode, _GZIP_LEVEL, stream, mtime=0)
    if packing == ".xz":
        return lzma.LZMAFile(stream, mode)
    return bz2.BZ2File(stream, "rb") if mode == "rb" else bz2.BZ2File(stream, "wb")
