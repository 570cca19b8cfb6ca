"""A cryptogram as exact cover with colours.

Each distinct cipher word is a primary item. An option places one register word on it, colouring
each cipher letter with its plain letter and each plain letter with its cipher letter. Both colours
of a pair share the variable `X=E`. A key fixes every word, and the words fix the key, so models are
solutions one for one.
"""

from toolkit.core import limits
from toolkit.encodings.encoding import CnfEncoding, CoverEncoding
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import ExactCover, NamedCover, Option, Use
from toolkit.formulas.lowering.cover_to_cnf import add_cover
from toolkit.kinds.cryptogram.ciphertext import symbol_places
from toolkit.kinds.cryptogram.puzzle import Cryptogram


def as_cover(puzzle: Cryptogram) -> NamedCover:
    limits.check_clauses(
        sum(puzzle.candidate_set(word).bit_count() * len(set(word)) for word in puzzle.words)
    )
    colourings: dict[tuple[str, str], Option] = {}
    options: list[Option] = []
    for number, word in enumerate(puzzle.words, 1):
        places = symbol_places(word)
        placed = (f"w{number}", None)
        for candidate in puzzle.candidates(word):
            option: list[Use] = [placed]
            for cipher, at in places:
                pair = cipher, candidate[at]
                option += colourings.get(pair) or colourings.setdefault(pair, _colouring(*pair))
            options.append(tuple(option))
    primary = {f"w{number}": (1, 1) for number in range(1, len(puzzle.words) + 1)}
    secondary = sorted({item for colouring in colourings.values() for item, _ in colouring})
    return NamedCover(primary, secondary, dict(enumerate(options, 1)))


def _numbered(puzzle: Cryptogram) -> ExactCover:
    """With what choosing each option says about the key."""
    cover, choices = as_cover(puzzle), puzzle.choices()
    pairs = {_colouring(cipher, plain)[0]: (cipher, plain) for cipher in choices for plain in choices[cipher]}
    facts = [tuple(pairs[use] for use in option if use in pairs) for option in cover.options.values()]
    return cover.numbered(facts)


def _colouring(cipher: str, plain: str) -> Option:
    return (f"c{cipher}", plain), (f"p{plain}", cipher)


def encode(puzzle: Cryptogram, at_most_one: str | None = None) -> Cnf:
    cover = as_cover(puzzle)
    cnf = Cnf(at_most_one)
    colours: dict[Use, int] = {}
    for cipher, plains in puzzle.choices().items():
        for plain in plains:
            colours |= dict.fromkeys(_colouring(cipher, plain), cnf.fresh((cipher, plain)))
    add_cover(cnf, cover, {at: cnf.fresh() for at in cover.options}, colours)
    return cnf


ENCODING = CnfEncoding("colouring", encode, CoverEncoding("colouring", as_cover, _numbered), pinned_since=1)
