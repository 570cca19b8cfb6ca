"""Find the encodings that a problem's kind names.

An encoding is a file here with a function `encode`, whose return type says what formula it makes.
One that makes CNF also takes `at_most_one`. One that goes through an exact cover has `as_cover`, and
`facts_of` to say what each option means. `suits_a_proof` says which problems a certificate should use it for,
and `as_first_pinned` gives the larger clauses of early certificates, where `encode` has since changed.
"""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, get_type_hints

from toolkit.core.errors import Unsupported
from toolkit.core.puzzle import Problem
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import ExactCover
from toolkit.kinds.registry import KINDS, has_exact_verdict

if TYPE_CHECKING:
    from toolkit.kinds.cover.puzzle import Cover


class Encoding(NamedTuple):
    name: str
    makes: type
    encode: Callable[..., Any]
    as_cover: Callable[[Any], "Cover"] | None
    suits_a_proof: Callable[[Any], bool] | None
    as_first_pinned: Callable[[Any], Cnf]

    def formula(self, problem: Problem, settings: Settings) -> Any:
        return self.encode(problem, settings.at_most_one) if self.makes is Cnf else self.encode(problem)


@cache
def encoding_named(name: str) -> Encoding:
    module = import_module(f"toolkit.encodings.{name}")
    makes = get_type_hints(module.encode)["return"]
    as_cover, suits_a_proof = (getattr(module, each, None) for each in ("as_cover", "suits_a_proof"))
    pinned = getattr(module, "as_first_pinned", module.encode)
    return Encoding(name, makes, module.encode, as_cover, suits_a_proof, pinned)


def as_exact_cover(encoding: Encoding) -> Encoding | None:
    """The same encoding, stopping short of CNF."""
    module = import_module(f"toolkit.encodings.{encoding.name}")
    if not hasattr(module, "facts_of"):
        return None
    from toolkit.encodings.cover import numbered

    def encode(problem: Problem) -> ExactCover:
        cover = module.as_cover(problem)
        return numbered(cover, module.facts_of(problem, cover))

    return encoding._replace(makes=ExactCover, encode=encode)


def encoding_names() -> set[str]:
    return {name for kind in KINDS.values() for name in kind.encodings}


def encodings_for(problem: Problem, name: str | None = None) -> list[Encoding]:
    """The encodings that take the problem, its default first: all of them, or the one named."""
    return list(each_encoding(problem, name))


def each_encoding(problem: Problem, name: str | None = None) -> Iterator[Encoding]:
    """`encodings_for`, importing each only when it is reached."""
    if not has_exact_verdict(problem):
        raise Unsupported(f"an exact verdict on a {problem.kind} needs a word list: add --register FILE")
    names = KINDS[problem.kind].encodings
    if name is not None and name not in names:
        choices = listing(list(names), joiner="or")
        raise Unsupported(f"this {problem.kind} has no encoding {name!r}; use {choices}")
    return (encoding_named(each) for each in names if name in (None, each))


def cnf_encoding(problem: Problem, name: str | None = None) -> Encoding:
    """The named encoding if it makes CNF, else the problem's first that does."""
    return next(e for e in (*encodings_for(problem, name), *encodings_for(problem)) if e.makes is Cnf)
