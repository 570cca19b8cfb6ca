"""Caesar, Atbash and affine keys. There are so few that each can be tried."""

from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest
from math import gcd, log

from toolkit.language.patterns.layout import Layout, Pattern, Patterned
from toolkit.language.reader import Reader

FAMILIES = ("caesar", "atbash", "affine")
# Letter frequencies pick out the right key in a long message. A short one is cheap to try with many.
_FEWEST_TRIED, _LETTERS_TRIED = 3, 1500


def shifted_keys(reader: Reader, layout: Layout, family: str) -> list[Patterned]:
    patterns = list(_patterns(family, layout.alphabet))
    times = Counter(layout.letter[x] for x in reader.passage.run if x in layout.letter)
    letter_cost = {letter: reader.language.letter_cost(letter) for letter in layout.alphabet}

    def oddness(pattern: Pattern) -> float:
        return sum(times[x] * letter_cost[y] for x, y in zip(pattern.cipher, pattern.plain, strict=True))

    tried = nsmallest(max(_FEWEST_TRIED, _LETTERS_TRIED // reader.length), patterns, key=oddness)
    return [Patterned(log(len(patterns)), layout.key(pattern), pattern) for pattern in tried]


def _patterns(family: str, alphabet: str) -> Iterator[Pattern]:
    size = len(alphabet)
    if family == "atbash":
        yield Pattern(family, {}, alphabet, alphabet[::-1])
        return
    multipliers = [1] if family == "caesar" else [x for x in range(1, size) if gcd(x, size) == 1]
    for multiplier in multipliers:
        for shift in range(size):
            details = {"shift": shift} if family == "caesar" else {"multiplier": multiplier, "shift": shift}
            cipher = "".join([alphabet[(multiplier * at + shift) % size] for at in range(size)])
            yield Pattern(family, details, alphabet, cipher)
