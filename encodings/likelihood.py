"""A cryptogram with no register, as weighted MaxSAT.

`X=E` says that cipher X is plain E, and the key is one to one, but may be partial. Each cipher word
is one of its candidates, which implies its letters, or else it escapes, as a word that the
vocabulary lacks. A word's costs form a ladder: rung k holds if a candidate of the k cheapest levels
is chosen, and each rung that fails costs the step to the next level, the last one to the escape.
So the weight of a model's false soft clauses is its reading's cost, less a constant.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from toolkit.formulas.cnf import FALSE, Cnf


class Choice(NamedTuple):
    cipher_word: str
    costs: Mapping[str, int]  # of its candidates, each cheaper than the escape
    escape_cost: int


def encode(choices: Sequence[Choice], at_most_one: str | None = None) -> tuple[Cnf, dict[int, int]]:
    """The hard clauses, and the weight of each literal that should hold."""
    cnf = Cnf(at_most_one)
    pairs: dict[tuple[str, str], int] = {}
    soft: dict[int, int] = {}
    for cipher_word, costs, escape_cost in choices:
        places = [
            (cipher, cipher_word.index(cipher)) for cipher in dict.fromkeys(cipher_word) if cipher != "'"
        ]
        levels: dict[int, list[int]] = defaultdict(list)

        # A candidate implies its letters.
        for word, cost in costs.items():
            levels[cost].append(chosen := cnf.fresh())
            for cipher, at in places:
                pair = cipher, word[at]
                cnf.clauses.append((-chosen, pairs.get(pair) or pairs.setdefault(pair, cnf.fresh(pair))))

        # A rung needs the rung below it, or a candidate of its own level.
        below = FALSE
        for cost, next_cost in pairwise([*sorted(levels), escape_cost]):
            rung = cnf.fresh()
            cnf.add([-rung, below, *levels[cost]])
            cnf.add([-below, rung])
            soft[below := rung] = next_cost - cost

    # The key is one to one.
    for side in (0, 1):
        rivals = defaultdict(list)
        for pair, variable in pairs.items():
            rivals[pair[side]].append(variable)
        for group in rivals.values():
            cnf.at_most_one(group)
    return cnf, soft
