"""Crossword grids in the British style, and filling one so that it has every letter of the alphabet.

In a lattice, words run along every second row and column, so about half of a word's letters are crossed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from random import Random

from toolkit.generators.vocabulary import are_related, common_words
from toolkit.kinds.cryptogram.register import PatternBucket

Square = tuple[int, int]
Slot = tuple[Square, ...]  # where a word goes

_SHORTEST, _LONGEST = 3, 9
_MOST_SHORT_WORDS = 0.2  # the share that may have just three letters
_BAR = 6  # so many black squares in a line are ugly
_RAREST_FIRST = "QJXZWVKFYBGHMPDCULSNOTRIAE"
_WORDS_TRIED = 3  # in a slot, before going back
_STEPS_PER_SLOT = 5  # a fill that takes longer has made a bad start, and it is quicker to start again


def slots_in(white: set[Square], size: int) -> list[Slot]:
    rows = [[(row, column) for column in range(size)] for row in range(size)]
    lines = (*rows, *zip(*rows, strict=True))
    runs = (tuple(run) for line in lines for is_white, run in groupby(line, white.__contains__) if is_white)
    return [run for run in runs if len(run) > 1]


def lattice(size: int, chance: Random) -> list[Slot] | None:
    """A grid that looks the same upside down. None if this one turns out badly."""
    white = {(row, column) for row in range(size) for column in range(size) if not (row % 2 and column % 2)}
    slots = slots_in(white, size)
    longest = _LONGEST if size > _LONGEST + 2 else size - 2
    # A small grid keeps a few words that cross it from side to side.
    while len(long := [slot for slot in slots if len(slot) > longest]) > (4 if size <= _LONGEST else 0):
        slot = chance.choice(long)
        for row, column in chance.sample(slot, len(slot)):
            fewer = white - {(row, column), (size - 1 - row, size - 1 - column)}
            if _is_sound(shorter := slots_in(fewer, size), fewer):
                white, slots = fewer, shorter
                break
        else:
            return None
    is_good = sum(len(slot) == _SHORTEST for slot in slots) <= _MOST_SHORT_WORDS * len(slots)
    rows = ["".join("#."[(row, column) in white] for column in range(size)) for row in range(size)]
    has_a_bar = any("#" * _BAR in line for line in (*rows, *map("".join, zip(*rows, strict=True))))
    return slots if is_good and not has_a_bar and _is_connected(slots) else None


def _is_sound(slots: Sequence[Slot], white: set[Square]) -> bool:
    """Each white square is in a word. Each word is long enough, and is crossed at every second letter."""
    words_at = Counter(square for slot in slots for square in slot)
    crossings = ("".join("-+"[words_at[square] > 1] for square in slot) for slot in slots)
    return words_at.keys() == white and all(
        len(word) >= _SHORTEST and word.count("+") >= 2 and "--" not in word for word in crossings
    )


def _is_connected(slots: Sequence[Slot]) -> bool:
    reached, apart = set(slots[0]), list(slots)
    while touching := [slot for slot in apart if reached.intersection(slot)]:
        reached.update(*touching)
        apart = [slot for slot in apart if slot not in touching]
    return not apart


@cache
def _words(length: int) -> PatternBucket:
    return PatternBucket([word for word in common_words() if len(word) == length])


def filled(slots: Sequence[Slot], chance: Random) -> dict[Square, str] | None:
    """Backtracking that takes the tightest slot next, and there tries first a word with a missing letter."""
    steps = iter(range(_STEPS_PER_SLOT * len(slots)))

    def fitting(slot: Slot, letters: dict[Square, str]) -> int:
        bucket = _words(len(slot))
        words = bucket.everything
        for square, having in zip(slot, bucket.having, strict=True):
            if square in letters:
                words &= having.get(letters[square], 0)
        return words

    def choices(slot: Slot, words: int, missing: list[str]) -> Iterator[str]:
        bucket = _words(len(slot))
        with_each = (words & _containing(len(slot), letter) for letter in missing)
        for group in filter(None, (*with_each, words)):
            yield chance.choice(bucket.pick(group))
        yield from chance.choices(bucket.pick(words), k=_WORDS_TRIED) if words else ()

    def fill(empty: list[Slot], letters: dict[Square, str], used: list[str]) -> dict[Square, str] | None:
        missing = sorted(set(_RAREST_FIRST).difference(*used), key=_RAREST_FIRST.index)
        if not empty or next(steps, None) is None:
            return None if empty or missing else letters
        options = {slot: fitting(slot, letters) for slot in empty}
        slot = min(empty, key=lambda slot: options[slot].bit_count()) if used else chance.choice(empty)
        rest, tried = [each for each in empty if each != slot], set[str]()
        for word in choices(slot, options[slot], missing):
            if len(tried) == _WORDS_TRIED:
                break
            if word not in tried and not any(are_related(word, other) for other in used):
                tried.add(word)
                if done := fill(rest, letters | dict(zip(slot, word, strict=True)), [*used, word]):
                    return done
        return None

    return fill(list(slots), {}, [])


@cache
def _containing(length: int, letter: str) -> int:
    return sum(1 << at for at, word in enumerate(_words(length).words) if letter in word)
