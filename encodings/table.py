"""Every encoding, by the kind of problem it takes. The first for a kind is its default."""

from collections.abc import Callable
from typing import Any, NamedTuple

from toolkit.core.errors import Unsupported
from toolkit.core.puzzle import Problem
from toolkit.encodings import bitvector, cnf, colouring, cover, exclusion
from toolkit.formulas.arithmetic import Arithmetic
from toolkit.formulas.cnf import Cnf
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.cover.puzzle import Cover
from toolkit.kinds.cryptogram.puzzle import Cryptogram


class Encoding(NamedTuple):
    name: str
    takes: type[Problem]
    makes: type
    encode: Callable[[Any], Any]


ENCODINGS = (
    Encoding("bitvector", Alphametic, Arithmetic, bitvector.encode),
    Encoding("cnf", Alphametic, Cnf, cnf.encode),
    Encoding("colouring", Cryptogram, Cnf, colouring.encode),
    Encoding("exclusion", Cryptogram, Cnf, exclusion.encode),
    Encoding("cover", Cover, Cnf, cover.encode),
)

# The problems that are exact covers before they are CNF.
AS_COVER: dict[type, Callable[[Any], Cover]] = {Cryptogram: colouring.as_cover, Cover: lambda puzzle: puzzle}


def has_exact_verdict(problem: Problem) -> bool:
    return any(isinstance(problem, encoding.takes) for encoding in ENCODINGS)


def encodings_for(problem: Problem, name: str | None = None) -> list[Encoding]:
    """The encodings that take the problem: all of them, or the one named."""
    fitting = [encoding for encoding in ENCODINGS if isinstance(problem, encoding.takes)]
    if not fitting:
        raise Unsupported("an exact verdict on a cryptogram needs a word list: add --register FILE")
    named = [encoding for encoding in fitting if name in (None, encoding.name)]
    if not named:
        choices = " or ".join(encoding.name for encoding in fitting)
        raise Unsupported(f"this {problem.kind} has no encoding {name!r}; use {choices}")
    return named


def cnf_encoding(problem: Problem, name: str | None = None) -> Encoding:
    """The named encoding if it makes CNF, else the problem's first that does."""
    return next(e for e in (*encodings_for(problem, name), *encodings_for(problem)) if e.makes is Cnf)
