"""Sizes past which input is refused at once, before it can exhaust time or memory."""

from toolkit.core.errors import PuzzleError

MEGABYTE = 1 << 20
PUZZLE_BYTES = MEGABYTE
FILE_BYTES = 64 * MEGABYTE
WORDS = 10_000
TOKENS = 100_000
DEPTH = 100
VALUE_BITS = 4096
CLAUSES = 20_000_000


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise PuzzleError(f"{what} is larger than the limit of {limit // MEGABYTE} MB")


def check_clauses(estimate: int) -> None:
    if estimate > CLAUSES:
        raise PuzzleError(f"the formula would have about {estimate:,} clauses; the limit is 20 million")
