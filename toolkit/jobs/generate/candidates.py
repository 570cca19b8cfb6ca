"""The sums worth screening. Each is a tuple of words: the addends, then the total.

A stopped search resumes by counting them, so their order is part of the format of its state.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import neg

Candidate = tuple[str, ...]


@dataclass(slots=True)
class _PartialSum:
    addends: Candidate
    letters: int  # those in use, the total's included, as bits
    least: int  # what the addends can be worth
    most: int
    offered: list[int]  # the words from `first` on may be added next
    first: int = 0
    missing: int = 0  # in a doubly true sum, how far the addends fall short as read


class _Words:
    """Each word's letters as bits, and the least and the most that it can be worth."""

    def __init__(self, words: Sequence[str], base: int, leading_zeros: bool) -> None:
        bit = {letter: 1 << at for at, letter in enumerate(sorted(set("".join(words))))}
        self.words, self.base = words, base
        self.letters = [sum(bit[letter] for letter in set(word)) for word in words]
        self.least = [0 if leading_zeros or len(word) == 1 else base ** (len(word) - 1) for word in words]
        self.most = [base ** len(word) - 1 for word in words]

    def fitting(self, partial: _PartialSum, total: int) -> list[int]:
        """The offered words that bring neither too many letters nor too much."""
        letters, least, base = self.letters, self.least, self.base
        used, room = partial.letters, self.most[total] - partial.least
        offered = partial.offered[partial.first :]
        return [x for x in offered if (used | letters[x]).bit_count() <= base and least[x] <= room]

    def longer(self, partial: _PartialSum, word: int, offered: list[int], first: int) -> _PartialSum:
        return _PartialSum(
            (*partial.addends, self.words[word]),
            partial.letters | self.letters[word],
            partial.least + self.least[word],
            partial.most + self.most[word],
            offered,
            first,
            partial.missing - word,
        )


def themed_sums(
    words: Sequence[str], most_addends: int, base: int, leading_zeros: bool
) -> Iterator[Candidate]:
    """Sets of different words that have few enough letters, and lengths that could add up to the total."""
    facts = _Words(words, base, leading_zeros)
    for total, total_word in enumerate(words):
        waiting = [_PartialSum((), facts.letters[total], 0, 0, [x for x in range(len(words)) if x != total])]
        while waiting:
            partial = waiting.pop()
            if len(partial.addends) >= 2 and partial.most >= facts.least[total]:
                yield *partial.addends, total_word
            if len(partial.addends) < most_addends:
                fitting = facts.fitting(partial, total)
                waiting += [facts.longer(partial, x, fitting, at + 1) for at, x in enumerate(fitting)][::-1]


def doubly_true_sums(
    words: Sequence[str], most_addends: int, base: int, leading_zeros: bool
) -> Iterator[Candidate]:
    """Sums that are true as read, largest addend first. `words[n]` spells n, and zero is not used."""
    facts = _Words(words, base, leading_zeros)
    for total in range(2, len(words)):
        if facts.letters[total].bit_count() > base:
            continue
        waiting = [_PartialSum((), facts.letters[total], 0, 0, list(range(total - 1, 0, -1)), missing=total)]
        while waiting:
            partial = waiting.pop()
            if not partial.missing and partial.most >= facts.least[total]:
                yield *partial.addends, words[total]
            places = most_addends - len(partial.addends)
            fitting = facts.fitting(partial, total)
            for at, x in reversed(list(enumerate(fitting))):
                if x * places >= partial.missing:
                    # The numbers are in falling order, so those that would overshoot come first.
                    first = bisect_left(fitting, x - partial.missing, at, key=neg)
                    waiting.append(facts.longer(partial, x, fitting, first))
