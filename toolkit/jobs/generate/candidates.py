"""The sums worth screening. Each is a tuple of words: the addends, then the total."""

import re
from collections.abc import Iterator, Sequence

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import tidy, upper

Candidate = tuple[str, ...]


class _Words:
    """Each word's letters as bits, and the least and the most that it can be worth."""

    def __init__(self, words: Sequence[str], base: int, leading_zeros: bool) -> None:
        bit = {letter: 1 << at for at, letter in enumerate(sorted(set("".join(words))))}
        self.letters = [sum(bit[letter] for letter in set(word)) for word in words]
        self.least = [0 if leading_zeros or len(word) == 1 else base ** (len(word) - 1) for word in words]
        self.most = [base ** len(word) - 1 for word in words]


def themed_sums(
    words: Sequence[str], most_addends: int, base: int, leading_zeros: bool
) -> Iterator[Candidate]:
    """Sets of different words that have few enough letters, and lengths that could add up to the total."""
    facts = _Words(words, base, leading_zeros)
    letters, least, most = facts.letters, facts.least, facts.most
    for total, total_word in enumerate(words):
        others = [at for at in range(len(words)) if at != total]
        waiting: list[tuple[Candidate, int, int, int, list[int], int]] = [
            ((), letters[total], 0, 0, others, 0)
        ]
        while waiting:
            chosen, used, low, high, offered, first = waiting.pop()
            if len(chosen) >= 2 and high >= least[total]:
                yield *chosen, total_word
            if len(chosen) < most_addends:
                room = most[total] - low
                fitting = [
                    x for x in offered[first:] if (used | letters[x]).bit_count() <= base and least[x] <= room
                ]
                waiting += [
                    ((*chosen, words[x]), used | letters[x], low + least[x], high + most[x], fitting, at)
                    for at, x in reversed(list(enumerate(fitting, 1)))
                ]


def doubly_true_sums(
    words: Sequence[str], most_addends: int, base: int, leading_zeros: bool
) -> Iterator[Candidate]:
    """Sums that are true as read, largest addend first. `words[n]` spells n, and zero is not used."""
    facts = _Words(words, base, leading_zeros)
    letters, least, most = facts.letters, facts.least, facts.most
    for total in range(2, len(words)):
        waiting: list[tuple[Candidate, int, int, int, int, list[int], int]] = []
        if letters[total].bit_count() <= base:
            waiting.append(((), total, letters[total], 0, 0, list(range(total - 1, 0, -1)), 0))
        while waiting:
            chosen, rest, used, low, high, offered, first = waiting.pop()
            if not rest and high >= least[total]:
                yield *chosen, words[total]
            room, places = most[total] - low, most_addends - len(chosen)
            fitting = [
                x
                for x in offered[first:]
                if x <= rest and (used | letters[x]).bit_count() <= base and least[x] <= room
            ]
            waiting += [
                (
                    (*chosen, words[x]),
                    rest - x,
                    used | letters[x],
                    low + least[x],
                    high + most[x],
                    fitting,
                    at,
                )
                for at, x in reversed(list(enumerate(fitting)))
                if x * places >= rest
            ]


def number_words(largest: int, language: str) -> list[str]:
    """0 to `largest`, each as one word: spaces and hyphens go, and accents stay."""
    from num2words import num2words

    try:
        spelt = [num2words(number, lang=language) for number in range(largest + 1)]
    except NotImplementedError:
        raise PuzzleError(f"num2words has no language {brief(language)}; try en, de, fr or es") from None
    words = [upper(re.sub(r"[\s,'’-]", "", tidy(text))) for text in spelt]
    if odd := [word for word in words if not word.isalpha()]:
        raise PuzzleError(f"the number word {brief(odd[0])} is not made of plain letters")
    return words
