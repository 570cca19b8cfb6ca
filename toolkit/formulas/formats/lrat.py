"""Trim an LRAT proof to a short DRAT proof.

An LRAT step is a lemma's number, its literals, 0, the numbers of the clauses that imply it, and 0. Going
back from the empty clause, those show which lemmas it needs, and when each clause is last used. A checker
then has fewer lemmas to check, and fewer clauses to propagate for each.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from toolkit.formulas.cnf import Clause

# Deleting the formula's own clauses takes a line for each, which only a long proof repays.
_LONG_PROOF = 4000  # lemmas


def trimmed(lrat: Iterable[str], clauses: Sequence[Clause]) -> str:
    """The formula's clauses have, in order, the numbers that no lemma has, as CaDiCaL gives them out."""
    literals: dict[str, str] = {}
    reasons: dict[str, str] = {}
    needed: set[str] = set()
    for line in lrat:
        number, _, rest = line.partition(" ")
        if not rest.startswith("d"):
            lemma, _, reasons[number] = f" {rest}".partition(" 0 ")
            literals[number] = lemma[1:]
            if not lemma:
                needed.add(number)
                break
    if len(reasons) >= _LONG_PROOF:
        numbers = (number for number in map(str, count(1)) if number not in reasons)
        literals.update(zip(numbers, (" ".join(map(str, clause)) for clause in clauses), strict=False))

    def deletions(numbers: Iterable[str]) -> list[str]:
        """Of no unit, as checkers ignore that."""
        return [f"d {clause}" for number in numbers if " " in (clause := literals.get(number, ""))]

    backwards: list[str] = []
    for number, its_reasons in reversed(reasons.items()):
        if number in needed:
            last_used = sorted(set(its_reasons.split()) - needed)
            needed.update(last_used)
            if literals[number]:
                backwards += [*deletions(last_used), literals[number]]
    backwards += deletions(number for number in literals if number not in needed and number not in reasons)
    return "".join(f"{step} 0\n" for step in reversed(backwards)) + "0\n"
