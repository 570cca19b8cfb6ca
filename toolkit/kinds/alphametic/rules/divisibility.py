"""The school tests of divisibility. A divisor is split into coprime factors, and each has its own test.

A679B is divisible by 72, and so by 8 and by 9: 79B is a multiple of 8, and A + 6 + 7 + 9 + B of 9.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from toolkit.core.deduction import (
    MOST_CASES,
    Compares,
    Deduction,
    Deductions,
    Differ,
    Fact,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    members,
    settled,
)
from toolkit.kinds.alphametic.ast import Call, Comparison, Condition, Expression, Numeral, Sum, Word
from toolkit.kinds.alphametic.rules.case_analysis import FITS, LINE, NOTHING_FITS, by_cases
from toolkit.kinds.alphametic.rules.conditions import (
    Claim,
    ConditionTrial,
    Ending,
    Listing,
    Series,
    multiples,
    written,
)
from toolkit.kinds.alphametic.rules.notation import Notation, Number, Values, choices
from toolkit.kinds.alphametic.rules.polynomials import Side, Term, combined, names_in, single
from toolkit.kinds.alphametic.rules.premises import THE_CLUE, Congruence, Derived, Premise, leaves_remainder
from toolkit.kinds.alphametic.rules.trials import narrowing

_DIGIT_WORDS = ("", "digit", "two digits", "three digits", "four digits")
_LARGEST_TESTED = {2: 16, 3: 9, 5: 125, 11: 11}  # the powers of each prime that have a test


class Test(NamedTuple):
    method: str
    premise: Congruence


def divisibility_rules(condition: Condition, notation: Notation) -> Iterator[Rule]:
    """None, unless the condition is about a remainder."""

    def known_that(known: Values) -> str:
        return f"{THE_CLUE} {written(condition, notation, known)}"

    def told(known: Values) -> str:
        return f"{known_that(known)}."

    match condition:
        case Comparison(Call("even" | "odd" as name, (subject,)), "=", Numeral(truth)):
            divisor, remainder = 2, int((name == "odd") == bool(truth))
        case Comparison(Call("mod", (subject, Numeral(2))), "!=", Numeral(0 | 1 as other)):
            divisor, remainder = 2, 1 - other
        case Comparison(Call("mod", (subject, Numeral(divisor))), "=", Numeral(remainder)) if (
            remainder < divisor
        ):
            pass
        case Comparison(Call("mod", (Word(number), Word(by))), "=", Numeral(0)) if names_in(number):
            yield Listing(
                number, partial(_multiples_of, Side([Term(1, (by,))], notation)), by, told, notation
            )
            return
        case _:
            return
    if isinstance(subject, Word) and names_in(subject.places):
        if divisor > 2:
            yield Listing(subject.places, lambda _: multiples(divisor, remainder), (), told, notation)
        side = Side([Term(1, (subject.places,))], notation)
        fact = Compares(combined((1, side.polynomial), (-remainder, {(): 1})), "==", divisor)
        yield from _tests(subject.places, divisor, remainder, known_that, fact, notation)
    elif digits := _digits_added(subject):
        premise = Congruence(map(single, digits), [Term(remainder)], divisor, notation)
        yield Derived(premise, by_cases, "trial", told, (premise.fact(),))


def _multiples_of(divisor: Side, known: Values) -> Series | None:
    is_known = all(name in known for name in divisor.names)
    return multiples(divisor.total(known), 0) if is_known and divisor.total(known) else None


def _digits_added(subject: Expression) -> Number:
    """Nothing, unless it is a sum of single digits."""
    match subject:
        case Call("digit_sum", (Word(places),)):
            return places
        case Sum(terms):
            digits = [
                x.places[0] for sign, x in terms if sign > 0 and isinstance(x, Word) and len(x.places) == 1
            ]
            return tuple(digits) if len(digits) == len(terms) else ()
    return ()


def of_a_product(whole: Premise) -> Iterator[Rule]:
    """If ABCD × 9 = DCBA, then DCBA is divisible by 9. Last digits have rules of their own."""
    notation, number = whole.notation, whole.answer or ()
    for divisor in (9, 3, 11):
        if len(number) > 1 and all(k % divisor == 0 for k in whole.left.polynomial.values()):
            if divisor == 3 and all(k % 9 == 0 for k in whole.left.polynomial.values()):
                continue
            if not all(
                Side([term], notation).total(dict.fromkeys(whole.names, 1)) % divisor == 0
                for term in whole.left.terms
            ):
                continue

            def known_that(known: Values, divisor: int = divisor) -> str:
                return (
                    f"As {whole.written(known)}, {notation.called(number, known)} is divisible by {divisor}"
                )

            fact = Compares(whole.polynomial, "==", divisor)
            yield _digit_sum_test(number, divisor, 0, known_that, fact, notation).until_known(whole)


def _tests(
    number: Number, divisor: int, remainder: int, known_that: Claim, fact: Fact, notation: Notation
) -> Iterator[Rule]:
    tests = []
    for prime, largest in _LARGEST_TESTED.items():
        factor, power = 1, 0
        while factor < largest and divisor % (factor * prime) == 0:
            factor, power = factor * prime, power + 1
        if not power:
            continue
        left = remainder % factor
        also = f", and so {'it ' + leaves_remainder(left, factor) if remainder else f'by {factor}'}"

        def claim(known: Values, also: str = also * (factor != divisor)) -> str:
            return f"{known_that(known)}{also}"

        if prime in (2, 5):
            yield from _by_last_digits(number, prime, power, left, claim, fact, notation)
            ending = Congruence([Term(1, (number[-power:],))], [Term(left)], factor, notation)
            tests += [Test(f"look at its last {_DIGIT_WORDS[power]}", ending)] * (power > 1)
        elif len(number) > 1:
            yield _digit_sum_test(number, factor, left, claim, fact, notation)
            tests.append(_digit_sum(number, factor, left, notation))
    for first, second in permutations(tests, 2):
        if len(first.premise.left.terms) > 1:  # the pairs that make a total are easy to list
            yield BothTests(first, second, known_that, fact)


def _by_last_digits(
    number: Number, prime: int, power: int, remainder: int, known_that: Claim, fact: Fact, notation: Notation
) -> Iterator[Rule]:
    def lead(known: Values) -> str:
        return f"{known_that(known)}."

    lasts = [digit for digit in range(10) if digit % prime == remainder % prime]
    saying = f"Then it ends in {choices(sum(1 << digit for digit in lasts))}."
    rule = Ending("divisibility", number[-1:], lasts, lead, saying, notation)
    rule.rests_on = (fact,)
    yield rule
    if power > 1 and names_in(ending := number[-power:]):
        factor = prime**power

        def claim(known: Values) -> str:
            if ending == number:
                return lead(known)
            test = f"{notation.written(ending, known)} {leaves_remainder(remainder, factor)}"
            return f"{lead(known)} The test is on its last {_DIGIT_WORDS[power]}: {test}."

        condition = Comparison(Call("mod", (Word(ending), Numeral(factor))), "=", Numeral(remainder))
        trial = ConditionTrial(condition, claim, notation)
        trial.rests_on = (fact,)
        for each in (trial, Listing(ending, lambda _: multiples(factor, remainder), (), claim, notation)):
            each.name = "divisibility"
            yield each


def _digit_sum(number: Number, factor: int, remainder: int, notation: Notation) -> Test:
    over = [Term(remainder)] * bool(remainder)
    if factor != 11:
        return Test("add up its digits", Congruence(map(single, number), over, factor, notation))
    odd, even = (list(map(single, number[::-1][start::2][::-1])) for start in (0, 1))
    # A letter that is in both totals makes no difference.
    shared = [x for x in (Counter(odd) & Counter(even)).elements() if names_in(*x.factors)]
    for term in shared:
        if len(odd) > 1 < len(even):
            odd.remove(term)
            even.remove(term)
    method = "add up every other digit"
    if len(odd) + len(even) < len(number):
        method += ", leaving out any letter that would be in both totals"
    return Test(method, Congruence(odd, even + over, factor, notation))


def _digit_sum_test(
    number: Number, factor: int, remainder: int, known_that: Claim, fact: Fact, notation: Notation
) -> Derived:
    method, premise = _digit_sum(number, factor, remainder, notation)

    def lead(known: Values) -> str:
        return f"{known_that(known)}. The test is to {method}: {premise.written(known)}."

    return Derived(premise, by_cases, "divisibility", lead, (fact,))


class BothTests(Rule):
    """Lists the pairs of digits that pass one test, and puts each to another."""

    name = "divisibility"
    work = 6
    least_effort = 6
    beats_supposing = True

    def __init__(self, first: Test, second: Test, known_that: Claim, fact: Fact) -> None:
        self._tests, self._known_that, self._fact = (first, second), known_that, fact
        self._notation = first.premise.notation
        self.names = tuple(dict.fromkeys((*first.premise.names, *second.premise.names)))

    def deduce(self, state: State) -> Deductions:
        (_, first), (_, second) = self._tests
        known = settled(state, self.names)
        if len(unknown := [name for name in self.names if name not in known]) != 2:
            return {}
        pairs = product(*(members(state[name]) for name in unknown))
        may_be_equal = not self._notation.distinct.issuperset(unknown)
        tried = ({**known, unknown[0]: a, unknown[1]: b} for a, b in pairs if a != b or may_be_equal)
        passed = [each for each in tried if _passes(first, each)]
        ways = [each for each in passed if _passes(second, each)]
        if len(ways) == len(passed) or len(passed) > MOST_CASES:
            return {}
        leaves = narrowing(self.names, state, ways)
        effort = self.least_effort + first.size + len(passed) * (LINE + 1 + second.reduced(state).size)
        return {"both": Deduction(leaves, effort, partial(self._wording, unknown, passed))} if leaves else {}

    def _wording(self, unknown: list[str], passed: list[dict[str, int]], sheet: Worksheet) -> Wording:
        (_, first), (_, second) = self._tests
        tests = [f"\nFor {x.modulus}, {method}: {x.written(sheet.known)}.\n" for method, x in self._tests]
        table: Table = [
            (*map(self._notation.label, unknown), f"for {first.modulus}", f"for {second.modulus}")
        ]
        for each in passed:
            verdict = FITS if _passes(second, each) else second.refuted(each)
            table.append((*(str(each[x]) for x in unknown), first.total(each), second.total(each), verdict))
        said = f"Try each pair{sheet.citing(unknown)} that passes the test for {first.modulus}:"
        return Wording(f"{self._known_that(sheet.known)}.", [*tests, said, table], NOTHING_FITS)

    def facts(self, state: State) -> tuple[Fact, ...]:
        return self._fact, Differ(tuple(x for x in self.names if x in self._notation.distinct))


def _passes(test: Premise, values: Values) -> bool:
    return not (test.left.total(values) - test.right.total(values)) % (test.modulus or 1)
