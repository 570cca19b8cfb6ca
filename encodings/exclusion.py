"""A cryptogram as exact cover without colours, after Timinator's Algorithm X playground.

The action `X=E` covers cipher X, a primary item, and plain E, a secondary one. Two actions exclude
each other if their cipher letters share a word and no fitting register word has them together.

The pairs alone are unsound: with the register CAR, COT, BAT they let XYZ be CAT. So each cipher word
also has a variable for each candidate, which implies that candidate's actions, and one must hold.
The actions determine those, so models are solutions one for one.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import permutations

from toolkit.core import limits
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import NamedCover, Option
from toolkit.formulas.lowering.cover_to_cnf import add_cover
from toolkit.kinds.cryptogram.ciphertext import Word, symbol_places
from toolkit.kinds.cryptogram.puzzle import Cryptogram

Action = tuple[str, str]  # a cipher letter and its plain letter
Companions = dict[tuple[Action, str], set[str]]  # beside an action, what another cipher letter could be


def encode(puzzle: Cryptogram, at_most_one: str | None = None) -> Cnf:
    choices = puzzle.choices()
    companions = _companions(puzzle, puzzle.candidate_set)
    spelling = sum(puzzle.candidate_set(word).bit_count() * len(set(word)) for word in puzzle.words)
    limits.check_clauses(spelling + sum(len(choices[other]) for _, other in companions))
    cnf = Cnf(at_most_one)
    actions = {(cipher, plain): cnf.fresh((cipher, plain)) for cipher in choices for plain in choices[cipher]}

    # Each cipher letter is covered once, and each plain letter at most once.
    options: list[Option] = [((f"c{cipher}", None), (f"p{plain}", None)) for cipher, plain in actions]
    primary = {f"c{cipher}": (1, 1) for cipher in choices}
    cover = NamedCover(primary, sorted({f"p{plain}" for _, plain in actions}), dict(enumerate(options)))
    add_cover(cnf, cover, dict(enumerate(actions.values())), {})

    # Pairs that no word has together exclude each other.
    excluded = {
        (min(-actions[action], -actions[other, plain]), max(-actions[action], -actions[other, plain]))
        for (action, other), allowed in companions.items()
        for plain in choices[other]
        if plain not in allowed
    }
    cnf.clauses += sorted(excluded)

    # Some register word spells each cipher word.
    for word in puzzle.words:
        spelt = {candidate: cnf.fresh() for candidate in puzzle.candidates(word)}
        cnf.add(spelt.values())
        places = symbol_places(word)
        for candidate, variable in spelt.items():
            cnf.clauses += [(-variable, actions[cipher, candidate[at]]) for cipher, at in places]

    cnf.stats["exclusions"] = _count_exclusions(puzzle)
    return cnf


def _companions(puzzle: Cryptogram, candidate_set: Callable[[Word], int]) -> Companions:
    companions: Companions = defaultdict(set)
    for word in puzzle.words:
        chosen = candidate_set(word)
        places = {
            cipher: {plain: live for plain, words in having.items() if (live := words & chosen)}
            for cipher, having in puzzle.register.places(word).items()
        }
        for cipher, other in permutations(places, 2):
            for plain, words in places[cipher].items():
                beside = [letter for letter, theirs in places[other].items() if words & theirs]
                companions[(cipher, plain), other].update(beside)
    return companions


def _count_exclusions(puzzle: Cryptogram) -> int:
    """The unordered pairs over the register's whole alphabet, before any clue or pruning."""
    companions = _companions(puzzle, lambda word: puzzle.register.bucket(word).everything)
    alphabet = set(puzzle.register.alphabet)
    halves = 0
    for (action, other), allowed in companions.items():
        # A pair of two listed actions is met from both of its ends.
        halves += sum(1 if ((other, plain), action[0]) in companions else 2 for plain in alphabet - allowed)
    return halves // 2


ENCODING = CnfEncoding("exclusion", encode)
