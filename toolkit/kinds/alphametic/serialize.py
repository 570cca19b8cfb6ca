"""An alphametic as strict JSON, from which it is rebuilt with no reader.

An expression is a list that starts with its tag:

    ["word", "S", "?1", 7]    ["number", 12]    ["power", base, exponent]    ["call", "mod", a, b]
    ["sum", "+-", a, b]       ["product", "*/", a, b]    ["word in base", 7, "A", 0]

A comparison is [left, relation, right]. Logic starts with its connective: ["or", a, b], ["exactly", 2, a, b].
All that is shown of a restored puzzle is written from this tree.
"""

from dataclasses import replace
from typing import Any, assert_never

from toolkit.core import limits, strict_json
from toolkit.core.errors import PuzzleError
from toolkit.kinds.alphametic.ast import (
    COUNTING,
    DEEPEST_LOGIC,
    RELATIONS,
    TALLEST,
    Call,
    Comparison,
    Condition,
    Connective,
    Expression,
    Logic,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    comparisons_in,
    is_fact,
    parts,
    past_limits,
)
from toolkit.kinds.alphametic.functions import FUNCTIONS
from toolkit.kinds.alphametic.long_arithmetic.placement import MOST_DIGITS, Misshapen, shaped_placements
from toolkit.kinds.alphametic.long_arithmetic.working import NAMES, ROOT_SIGNS, Step, Working
from toolkit.kinds.alphametic.options import LARGEST_BASE, checked_range
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.reader import require_letters, require_objective
from toolkit.kinds.alphametic.syntax import cross_grid, printer
from toolkit.kinds.alphametic.syntax.lexer import UNKNOWN, is_one_letter

# A new key is left out unless its field is set, as stored certificates lack it.
_OPTIONAL_KEYS = {"range", "cross_grid"}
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
_PART_COUNTS: dict[Connective, range] = {
    "not": range(1, 2),
    "if": range(2, 3),
    **dict.fromkeys(("and", "or"), range(2, limits.WORDS)),
    **dict.fromkeys(COUNTING, range(1, limits.WORDS)),
}
_NODES_A_LEVEL = 6  # of nesting, as the parser counts it: `or`, `and`, `not`, and a list of predicates


def store(puzzle: Alphametic) -> dict[str, Any]:
    return {
        "working": _store_working(puzzle.working) if puzzle.working else None,
        "comparisons": list(map(_stored_condition, puzzle.conditions)),
        "base": puzzle.base,
        "leading_zeros": puzzle.leading_zeros,
        "distinct": puzzle.distinct,
        "digits": None if puzzle.digits is None else list(puzzle.digits),
        "given": dict(puzzle.given),
        "goal": puzzle.goal,
        "objective": None if puzzle.objective is None else _stored(puzzle.objective),
        **({"range": list(puzzle.number_range)} if puzzle.number_range else {}),
        **({"cross_grid": True} if puzzle.is_cross_grid else {}),
    }


def _stored_condition(condition: Condition) -> list[Any]:
    if isinstance(condition, Comparison):
        return [_stored(condition.left), condition.relation, _stored(condition.right)]
    count = [condition.count] if condition.connective in COUNTING else []
    return [condition.connective, *count, *map(_stored_condition, condition.parts)]


def _stored(expression: Expression) -> list[Any]:
    match expression:
        case Word(places, base):
            return ["word in base", base, *places] if base else ["word", *places]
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
    keys = strict_json.exactly(data, dict, "the puzzle").keys() - _OPTIONAL_KEYS
    strict_json.require(keys == _KEYS, "a part of the puzzle")
    base = strict_json.one_of(data["base"], int, range(2, LARGEST_BASE + 1), "the base")
    room = DEEPEST_LOGIC * _NODES_A_LEVEL
    conditions = [_condition(each, base, room) for each in strict_json.part(data, "comparisons", list)]
    leading_zeros = strict_json.part(data, "leading_zeros", bool)
    puzzle = Alphametic(
        working=None if data["working"] is None else _restore_working(data["working"], base, leading_zeros),
        base=base,
        leading_zeros=leading_zeros,
        distinct=strict_json.part(data, "distinct", bool),
        digits=_digits(data["digits"]),
        number_range=checked_range(strict_json.part(data, "range", list)) if "range" in data else None,
        given=strict_json.part(data, "given", dict),
    )
    if "cross_grid" in data:
        strict_json.require(cross_grid.is_cross_grid(conditions) and not puzzle.working, "the cross grid")
        grid = tuple(conditions[: cross_grid.EQUATIONS])
        puzzle = replace(
            puzzle, conditions=grid, spelling=tuple(cross_grid.spelling(grid)), is_cross_grid=True
        )
    puzzle = puzzle.with_conditions(conditions[len(puzzle.conditions) :])
    if puzzle.number_range:
        stand_alone = all(len(word.places) == 1 and not word.base for word in puzzle.words)
        strict_json.require(
            stand_alone and base == 10 and not puzzle.digits and not puzzle.working, "the range"
        )
    for each in comparisons_in(conditions):
        for side in (each.left, each.right):
            if problem := past_limits(side, max(base, puzzle.ceiling)):
                raise PuzzleError(problem)
    strict_json.require(not puzzle.digits or puzzle.digits[-1] < puzzle.ceiling, "the list of digits")
    strict_json.require(len(puzzle.words) <= limits.WORDS, "the list of comparisons")
    strict_json.require(puzzle.letters or puzzle.wildcards, "a letter to solve for")
    # A '?' is shown without its number, so two with the same number would look independent.
    unknowns = printer.unknowns_in(puzzle.words)
    strict_json.require(
        unknowns == [f"?{at}" for at in range(1, len(unknowns) + 1)], "an unknown digit's number"
    )
    for letter, digit in puzzle.given.items():
        strict_json.require(letter in puzzle.domains, "a given letter")
        strict_json.one_of(digit, int, range(puzzle.ceiling), "a given digit")
    if data["goal"] is None and data["objective"] is None:
        return puzzle
    strict_json.one_of(data["goal"], str, ("max", "min"), "the goal")
    objective = _expression(data["objective"], base, TALLEST)
    require_letters("the objective", objective, puzzle)
    require_objective("the objective", objective)
    return replace(puzzle, goal=data["goal"], objective=objective)


def _digits(data: Any) -> tuple[int, ...] | None:
    if data is None:
        return None
    digits = strict_json.list_of(data, int, "the list of digits")
    strict_json.require(
        digits and digits == sorted(set(digits) & set(range(LARGEST_BASE))), "the list of digits"
    )
    return tuple(digits)


def _condition(data: Any, base: int, room: int) -> Condition:
    head, *rest = strict_json.exactly(data, list, "a comparison") or [None]
    connective = next((name for name in _PART_COUNTS if name == head), None)
    if connective is None:
        return _comparison(data, base)
    count = rest.pop(0) if rest and connective in COUNTING else 0
    is_sound = (
        room > 0 and type(count) is int and 0 <= count < 10**9 and len(rest) in _PART_COUNTS[connective]
    )
    strict_json.require(is_sound, "a condition")
    return Logic(connective, tuple(_condition(each, base, room - 1) for each in rest), count)


def _comparison(data: Any, base: int) -> Comparison:
    strict_json.require(len(strict_json.exactly(data, list, "a comparison")) == 3, "a comparison")
    left, right = _expression(data[0], base, TALLEST), _expression(data[2], base, TALLEST)
    relation = strict_json.one_of(data[1], str, RELATIONS, "a relation")
    if facts := [part for side in (left, right) for part in parts(side) if is_fact(part)]:
        stands_alone = len(facts) == 1 and facts[0] is left
        strict_json.require(stands_alone and relation == "=" and right in (Numeral(0), Numeral(1)), "a fact")
    return Comparison(left, relation, right)


def _expression(data: Any, base: int, room: int) -> Expression:
    strict_json.require(room >= 0, "an expression")

    def inner(operands: list[Any]) -> list[Expression]:
        return list(map(_expression, operands, [base] * len(operands), [room - 1] * len(operands)))

    match strict_json.exactly(data, list, "an expression"):
        case ["word", *places] if any(isinstance(place, str) for place in places):
            return _restore_word(places, base)
        case ["word in base", own, *places]:
            own = strict_json.one_of(own, int, range(2, LARGEST_BASE + 1), "a word's base")
            return replace(_restore_word(places, own), base=own)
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
        case ["call", str(name), *rest] if name in FUNCTIONS and FUNCTIONS[name].takes(len(rest)):
            return Call(name, tuple(inner(rest)))
    raise PuzzleError("an expression is missing or damaged")


def _are_signs(signs: str, allowed: str, operands: list[Any]) -> bool:
    return len(signs) == len(operands) > 1 and signs[0] == allowed[0] and set(signs) <= set(allowed)


def _restore_word(data: Any, base: int) -> Word:
    """A word from the list of its places. The caller checks how its unknown digits are numbered."""
    places = strict_json.exactly(data, list, "a word")
    strict_json.require(0 < len(places) <= limits.VALUE_BITS, "a word")
    strict_json.require(all(_is_place(place, base) for place in places), "a word")
    return Word(tuple(places))


def _is_place(place: Any, base: int) -> bool:
    if type(place) is int:
        return 0 <= place < min(base, 10)
    return type(place) is str and (place[1:].isdecimal() if place[:1] == UNKNOWN else is_one_letter(place))


def _store_working(working: Working) -> dict[str, Any]:
    def stored(word: Word | None) -> list[Any] | None:
        return list(word.places) if word else None

    return {
        "operation": working.operation,
        "total": stored(working.total),
        "factor": stored(working.factor),
        "stepped": stored(working.stepped),
        "steps": [{"above": stored(s.above), "row": stored(s.row), "edge": s.edge} for s in working.steps],
        "remainder": stored(working.remainder),
        "padded": working.padded,
        **({"zero_steps": True} if working.zero_steps else {}),
    }


def _restore_working(data: Any, base: int, leading_zeros: bool) -> Working:
    def word(holder: dict[str, Any], name: str) -> Word:
        strict_json.require(len(strict_json.part(holder, name, list)) <= MOST_DIGITS, name)
        return _restore_word(holder[name], base)

    def optional(holder: dict[str, Any], name: str) -> Word | None:
        return None if holder.get(name) is None else word(holder, name)

    def step(holder: dict[str, Any]) -> Step:
        edge = (
            None
            if holder.get("edge") is None
            else strict_json.one_of(holder["edge"], int, range(MOST_DIGITS), "edge")
        )
        return Step(word(holder, "row"), optional(holder, "above"), edge)

    strict_json.exactly(data, dict, "working")
    operation = next((name for name in NAMES if name == data.get("operation")), None)
    strict_json.require(operation, "operation")
    assert operation
    working = Working(
        operation=operation,
        total=word(data, "total"),
        factor=optional(data, "factor"),
        stepped=word(data, "stepped"),
        steps=tuple(map(step, strict_json.list_of(data.get("steps"), dict, "steps"))),
        remainder=optional(data, "remainder"),
        padded=strict_json.part(data, "padded", bool),
        zero_steps="zero_steps" in data,
        base=base,
        leading_zeros=leading_zeros,
    ).with_rows_of_zeros()
    _require_fitting_parts(working)
    try:
        shaped_placements(working)
    except Misshapen as error:
        raise PuzzleError(f"the working is damaged: {error}") from None
    return working


def _require_fitting_parts(working: Working) -> None:
    steps = working.steps
    strict_json.require((working.factor is None) == (working.operation in ROOT_SIGNS), "factor")
    strict_json.require(len({step.edge is None for step in steps}) <= 1, "edge")
    strict_json.require(
        not working.padded or (working.multiplies and steps and steps[0].edge is not None), "padded"
    )
    strict_json.require(not working.multiplies or (steps and not working.remainder), "steps")
    for at, step in enumerate(steps):
        strict_json.require((step.above is None) == (working.multiplies or at == 0), "above")
