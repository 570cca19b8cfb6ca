"""An alphametic as strict JSON, from which it is rebuilt with no reader.

An expression is a list that starts with its tag:

    ["word", "S", "?1", 7]    ["number", 12]    ["power", base, exponent]    ["call", "mod", a, b]
    ["sum", "+-", a, b]       ["product", "*/", a, b]

A comparison is [left, relation, right]. All that is shown of a restored puzzle is written from this tree.
"""

from dataclasses import replace
from typing import Any, assert_never

from toolkit.core import limits, strict
from toolkit.core.errors import PuzzleError
from toolkit.core.option_values import LARGEST_BASE
from toolkit.kinds.alphametic.asking import require_letters, require_objective
from toolkit.kinds.alphametic.expression import (
    RELATIONS,
    TALLEST,
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    is_fact,
    parts,
    past_limits,
)
from toolkit.kinds.alphametic.functions import FUNCTIONS
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.syntax.printer import spelling_of
from toolkit.kinds.alphametic.words import restore_word
from toolkit.kinds.alphametic.working.canonical import restore_working, store_working

_KEYS = {
    "working",
    "comparisons",
    "base",
    "leading_zeros",
    "distinct",
    "digits",
    "given",
    "goal",
    "objective",
}


def store(puzzle: Alphametic) -> dict[str, Any]:
    return {
        "working": store_working(puzzle.working) if puzzle.working else None,
        "comparisons": [
            [_stored(each.left), each.relation, _stored(each.right)] for each in puzzle.comparisons
        ],
        "base": puzzle.base,
        "leading_zeros": puzzle.leading_zeros,
        "distinct": puzzle.distinct,
        "digits": None if puzzle.digits is None else list(puzzle.digits),
        "given": dict(puzzle.given),
        "goal": puzzle.goal,
        "objective": None if puzzle.objective is None else _stored(puzzle.objective),
    }


def _stored(expression: Expression) -> list[Any]:
    match expression:
        case Word(places):
            return ["word", *places]
        case Numeral(value):
            return ["number", value]
        case Sum(terms):
            signs = "".join("+" if sign > 0 else "-" for sign, _ in terms)
            return ["sum", signs, *[_stored(term) for _, term in terms]]
        case Product(factors):
            signs = "".join("*" if sense > 0 else "/" for sense, _ in factors)
            return ["product", signs, *[_stored(factor) for _, factor in factors]]
        case Power(base, exponent):
            return ["power", _stored(base), _stored(exponent)]
        case Call(name, arguments):
            return ["call", name, *map(_stored, arguments)]
        case _:
            assert_never(expression)


def restore(data: Any) -> Alphametic:
    strict.require(strict.exactly(data, dict, "the puzzle").keys() == _KEYS, "a part of the puzzle")
    base = strict.one_of(data["base"], int, range(2, LARGEST_BASE + 1), "the base")
    comparisons = tuple(_comparison(each, base) for each in strict.part(data, "comparisons", list))
    leading_zeros = strict.part(data, "leading_zeros", bool)
    puzzle = Alphametic(
        working=None if data["working"] is None else restore_working(data["working"], base, leading_zeros),
        comparisons=comparisons,
        spelling=tuple(spelling_of(comparisons, follows_a_working=data["working"] is not None)),
        base=base,
        leading_zeros=leading_zeros,
        distinct=strict.part(data, "distinct", bool),
        digits=_digits(data["digits"], base),
        given=strict.part(data, "given", dict),
    )
    strict.require(len(puzzle.words) <= limits.WORDS, "the list of comparisons")
    strict.require(puzzle.letters or puzzle.wildcards, "a letter to solve for")
    # A '?' is shown without its number, so two with the same number would look independent.
    unknowns = [x for word in puzzle.words for x in word.places if isinstance(x, str) and x[0] == "?"]
    strict.require(unknowns == [f"?{at}" for at in range(1, len(unknowns) + 1)], "an unknown digit's number")
    for letter, digit in puzzle.given.items():
        strict.require(letter in puzzle.letters, "a given letter")
        strict.one_of(digit, int, range(base), "a given digit")
    if data["goal"] is None and data["objective"] is None:
        return puzzle
    strict.one_of(data["goal"], str, ("max", "min"), "the goal")
    objective = _side(data["objective"], base)
    require_letters("the objective", objective, puzzle.letters)
    require_objective("the objective", objective)
    return replace(puzzle, goal=data["goal"], objective=objective)


def _digits(data: Any, base: int) -> tuple[int, ...] | None:
    if data is None:
        return None
    digits = strict.list_of(data, int, "the list of digits")
    strict.require(digits and digits == sorted(set(digits) & set(range(base))), "the list of digits")
    return tuple(digits)


def _comparison(data: Any, base: int) -> Comparison:
    strict.require(len(strict.exactly(data, list, "a comparison")) == 3, "a comparison")
    left, right = _side(data[0], base), _side(data[2], base)
    relation = strict.one_of(data[1], str, RELATIONS, "a relation")
    if facts := [part for side in (left, right) for part in parts(side) if is_fact(part)]:
        stands_alone = len(facts) == 1 and facts[0] is left
        strict.require(stands_alone and relation == "=" and right in (Numeral(0), Numeral(1)), "a fact")
    return Comparison(left, relation, right)


def _side(data: Any, base: int) -> Expression:
    side = _expression(data, base, TALLEST)
    if problem := past_limits(side, base):
        raise PuzzleError(problem)
    return side


def _expression(data: Any, base: int, room: int) -> Expression:
    strict.require(room >= 0, "an expression")

    def inner(operands: list[Any]) -> list[Expression]:
        return list(map(_expression, operands, [base] * len(operands), [room - 1] * len(operands)))

    match strict.exactly(data, list, "an expression"):
        case ["word", *places] if any(isinstance(place, str) for place in places):
            return restore_word(places, base)
        case ["number", value] if type(value) is int and value >= 0:
            return Numeral(value)
        case ["sum", "-", negated]:
            return Sum(((-1, inner([negated])[0]),))
        case ["sum", str(signs), *terms] if _are_signs(signs, "+-", terms):
            return Sum(tuple(zip([1 if sign == "+" else -1 for sign in signs], inner(terms), strict=True)))
        case ["product", str(signs), *factors] if _are_signs(signs, "*/", factors):
            return Product(
                tuple(zip([1 if sign == "*" else -1 for sign in signs], inner(factors), strict=True))
            )
        case ["power", raised, exponent]:
            return Power(*inner([raised, exponent]))
        case ["call", str(name), *rest] if name in FUNCTIONS and len(rest) == FUNCTIONS[name].arguments:
            return Call(name, tuple(inner(rest)))
    raise PuzzleError("an expression is missing or damaged")


def _are_signs(signs: str, allowed: str, operands: list[Any]) -> bool:
    return len(signs) == len(operands) > 1 and signs[0] == allowed[0] and set(signs) <= set(allowed)
