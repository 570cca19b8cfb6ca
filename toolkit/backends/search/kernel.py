"""Branch and bound for one linear equation over distinct digits, with the heaviest letter first.

This is written in the part of Python that Numba compiles, over flat lists of integers, and keeps
all its state in a `Frame` so that it can stop and go on, compiled or not.
"""

from typing import NamedTuple

Integers = list[int]
DEPTH, LETTERS, BASE = 0, 1, 2
UNLIMITED = 1 << 62  # steps


class Frame(NamedTuple):
    """Fill in the first three for each letter, then call `begin`."""

    weight: Integers
    low: Integers
    high: Integers
    letter: Integers  # which letter is decided at each depth
    divisor: Integers  # of all the weights from this depth on
    needed: Integers  # what the letters from this depth on must add up to
    least: Integers  # that the letters after this depth can add up to
    most: Integers
    tried: Integers  # how many of this depth's free digits; -1 before its bounds are known
    free: Integers  # for each depth, the unused digits in ascending order
    state: Integers  # DEPTH, which is -1 once the search is over, LETTERS and BASE


def new_frame(letters: int, base: int) -> Frame:
    return Frame(*([0] * (letters + 1) for _ in range(9)), [0] * (letters + 1) * base, [0] * 3)  # type: ignore[call-arg]


def fits_64_bits(total_weight: int, base: int) -> bool:
    return 2 * total_weight * base < 1 << 63


def begin(frame: Frame, letters: int, base: int, target: int) -> None:
    weight, low, high, letter, divisor, needed, _, _, tried, free, state = frame
    for at in range(letters):
        its_weight, its_low, its_high = weight[at], low[at], high[at]
        to = at
        while to > 0 and abs(weight[to - 1]) < abs(its_weight):
            weight[to], low[to], high[to], letter[to] = (
                weight[to - 1],
                low[to - 1],
                high[to - 1],
                letter[to - 1],
            )
            to -= 1
        weight[to], low[to], high[to], letter[to] = its_weight, its_low, its_high, at
    common = 0
    for at in range(letters - 1, -1, -1):
        other = abs(weight[at]) if common != 1 else 0
        while other:
            common, other = other, common % other
        divisor[at] = common
    for digit in range(base):
        free[digit] = digit
    needed[0], tried[0] = target, -1
    state[DEPTH], state[LETTERS], state[BASE] = 0, letters, base


def advance(frame: Frame, found: Integers, room: int, steps: int) -> int:
    """Search on until `room` solutions or `steps` steps. Each solution is a row of `found`, by letter."""
    weight, low, high, letter, divisor, needed, least, most, tried, free, state = frame
    depth, letters, base = state[DEPTH], state[LETTERS], state[BASE]
    solutions = 0
    while depth >= 0 and solutions < room and steps > 0:
        steps -= 1
        first, choices = depth * base, base - depth
        at = tried[depth]
        if at < 0:
            # The most comes of giving the heaviest gains the largest digits, and losses the smallest.
            at = lowest = highest = gains = losses = 0
            last = first + choices - 1
            for later in range(depth + 1, letters):
                each = weight[later]
                if each > 0:
                    highest += each * free[last - gains]
                    lowest += each * free[first + gains]
                    gains += 1
                else:
                    highest += each * free[first + losses]
                    lowest += each * free[last - losses]
                    losses += 1
            least[depth], most[depth] = lowest, highest
        lowest, highest, own, total = least[depth], most[depth], weight[depth], needed[depth]
        step, rest = divisor[depth + 1] if depth + 1 < letters else 0, 0
        while at < choices:
            digit = free[first + at]
            rest = total - own * digit
            if (
                lowest <= rest <= highest
                and low[depth] <= digit <= high[depth]
                and (step < 2 or rest % step == 0)
            ):
                break
            at += 1
        tried[depth] = at + 1
        if at >= choices:
            depth -= 1
        elif depth + 1 == letters:
            for level in range(letters):
                found[solutions * letters + letter[level]] = free[level * base + tried[level] - 1]
            solutions += 1
        else:
            for kept in range(choices - 1):
                free[first + base + kept] = free[first + kept + (kept >= at)]
            depth += 1
            needed[depth], tried[depth] = rest, -1
    state[DEPTH] = depth
    return solutions
