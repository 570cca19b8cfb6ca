"""Find a solution that a backend gave twice, among more solutions than memory can hold.

Each solution gets a 128-bit fingerprint by Zobrist hashing: every fact, such as M=1, has a random key,
and the keys of a solution's facts are added. Equal solutions always get equal fingerprints, so no repeat
is missed. Past a fixed number, fingerprints go to a temporary file, in buckets that are checked in turn.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedRandom

from toolkit.core.answer_tables import Array, ChoiceTable, DigitTable
from toolkit.core.errors import BackendError, WrongAnswer
from toolkit.core.results import Answer, Fact

_FEW = 20_000  # these are checked in a set, sooner than NumPy could load
_MOST_IN_MEMORY = 1 << 21  # 32 MB
_BUCKET_BITS = 12
_HALF = (1 << 64) - 1
_UPPER = 128  # where a key's second half starts, so that no carry from the first reaches it
_BOTH_HALVES = _HALF << _UPPER | _HALF
_ROW_BYTES = 16


class _Keys(dict[Fact, int]):
    def __init__(self) -> None:
        self._random = random.Random(0)

    def __missing__(self, fact: Fact) -> int:
        key = self[fact] = self._random.getrandbits(_UPPER + 64) & _BOTH_HALVES
        return key


class RepeatCheck:
    """`add` solutions as they come, and `check` before saying how many there are."""

    def __init__(self, solver: str) -> None:
        self._solver = solver
        self._keys = _Keys()
        self._loose: list[int] = []
        self._arrays: list[Array] = []  # a row is the two halves of a fingerprint
        self._options: tuple[object, Array | None] = None, None  # a table's facts, and their fingerprints
        self._file: BufferedRandom | None = None
        self._bucket_starts: list[Array] = []  # in the file, in rows, for each time that it was written to

    def close(self) -> None:
        if self._file:
            self._file.close()

    def add(self, answers: Sequence[Answer]) -> None:
        if isinstance(answers, DigitTable):
            self._arrays.append(self._of_digits(answers))
        elif isinstance(answers, ChoiceTable) and (options := self._of_options(answers)) is not None:
            self._arrays.append(sum(options.take(column, axis=0) for column in answers.rows.T))
        else:
            self._loose += [self._fingerprint(answer.items()) for answer in answers]
        if len(self._loose) > _FEW:
            self._pack()
        if sum(map(len, self._arrays)) > _MOST_IN_MEMORY:
            self._spill()

    def check(self) -> None:
        """Raises `WrongAnswer` if any solution so far has come twice."""
        if self._arrays or self._file:
            self._pack()
            repeated = any(map(_has_repeat, self._parts()))
        else:
            repeated = len(set(self._loose)) < len(self._loose)
        if repeated:
            raise WrongAnswer(f"{self._solver} gave the same solution twice")

    def _fingerprint(self, facts: Iterable[Fact]) -> int:
        return sum(map(self._keys.__getitem__, facts)) & _BOTH_HALVES

    def _of_digits(self, table: DigitTable) -> Array:
        digits = range(int(table.rows.max()) + 1)
        keys = (_as_array([self._keys[name, digit] for digit in digits]) for name in table.names)
        return sum(each.take(column, axis=0) for each, column in zip(keys, table.rows.T, strict=True))

    def _of_options(self, table: ChoiceTable) -> Array | None:
        """None if options share a fact, which a sum would count twice. The last row is for no option."""
        if self._options[0] is not table.facts:
            facts = [fact for option in table.facts for fact in option]
            are_disjoint = len(set(facts)) == len(facts)
            keys = _as_array([*map(self._fingerprint, table.facts), 0]) if are_disjoint else None
            self._options = table.facts, keys
        return self._options[1] if table.rows.size else None

    def _pack(self) -> None:
        if self._loose:
            self._arrays.append(_as_array(self._loose))
            self._loose = []

    def _spill(self) -> None:
        import tempfile

        import numpy as np

        rows, self._arrays = np.concatenate(self._arrays), []
        buckets = (rows[:, 0] >> 64 - _BUCKET_BITS).astype(np.uint16)
        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115 (`close` closes it)
            start = self._file.seek(0, 2) // _ROW_BYTES
            self._file.write(rows.take(buckets.argsort(kind="stable"), axis=0).data)
            self._file.flush()
        except OSError as error:
            raise BackendError(f"cannot keep track of the solutions in a temporary file: {error}") from None
        sizes = np.bincount(buckets, minlength=1 << _BUCKET_BITS)
        self._bucket_starts.append(np.concatenate([[start], start + sizes.cumsum()]))

    def _parts(self) -> Iterator[Array]:
        """All the fingerprints, in parts that fit in memory. Equal ones are in the same part."""
        import numpy as np

        if not self._file:
            self._arrays = [np.concatenate(self._arrays)]
            yield self._arrays[0]
            return
        if self._arrays:
            self._spill()
        buckets, total = 1 << _BUCKET_BITS, int(self._bucket_starts[-1][-1])
        step = max(buckets * _MOST_IN_MEMORY // (2 * total), 1)
        for first in range(0, buckets, step):
            last = min(first + step, buckets)
            spans = [(int(starts[first]), int(starts[last])) for starts in self._bucket_starts]
            part, filled = np.empty((sum(stop - start for start, stop in spans), 2), np.uint64), 0
            for start, stop in spans:
                self._file.seek(start * _ROW_BYTES)
                self._file.readinto(part[filled : filled + stop - start].reshape(-1).data)
                filled += stop - start
            yield part


def _as_array(fingerprints: Sequence[int]) -> Array:
    import numpy as np

    return np.array([(each >> _UPPER, each & _HALF) for each in fingerprints], np.uint64)


def _has_repeat(rows: Array) -> bool:
    """Sorting the first halves alone is far quicker, and nearly always enough."""
    import numpy as np

    firsts = np.sort(rows[:, 0])
    shared = firsts[1:][firsts[1:] == firsts[:-1]]
    if not len(shared):
        return False
    alike = rows[np.isin(rows[:, 0], shared)]
    return len(np.unique(alike, axis=0)) < len(alike)
