"""The school tests of divisibility. A divisor is split into coprime factors, and each has its own test.

A679B is divisible by 72, and so by 8 and by 9: 79B is a multiple of 8, and A + 6 + 7 + 9 + B of 9.
"""

from collections.abc import Iterator
from functools import partial

from toolkit.core.deduction import Compares, Fact, Rule
from toolkit.kinds.alphametic.ast import Call, Comparison, Condition, Expression, Numeral, Sum, Word
from toolkit.kinds.alphametic.rules.case_analysis import by_cases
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

_DIGIT_WORDS = ("", "digit", "two digits", "three digits", "four digits")
_LARGEST_TESTED = {2: 16, 3: 9, 5: 125, 11: 11}  # the powers of each prime that have a test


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
            yield from _tests(number, divisor, 0, known_that, fact, notation)


def _tests(
    number: Number, divisor: int, remainder: int, known_that: Claim, fact: Fact, notation: Notation
) -> Iterator[Rule]:
    for prime, largest in _LARGEST_TESTED.items():
        factor, power = 1, 0
        while factor < largest and divisor % (factor * prime) == 0:
            factor, power = factor * prime, power + 1
        if not power:
            continue
        left = remainder % factor
        also = (
            ""
            if factor == divisor
            else f", and so {'it ' + leaves_remainder(left, factor) if remainder else f'by {factor}'}"
        )

        def lead(known: Values, also: str = also) -> str:
            return f"{known_that(known)}{also}."

        if prime in (2, 5):
            yield from _by_last_digits(number, prime, power, left, lead, fact, notation)
        elif len(number) > 1:
            yield _by_digit_sum(number, factor, left, lead, fact, notation)


def _by_last_digits(
    number: Number, prime: int, power: int, remainder: int, lead: Claim, fact: Fact, notation: Notation
) -> Iterator[Rule]:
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


def _by_digit_sum(
    number: Number, factor: int, remainder: int, lead: Claim, fact: Fact, notation: Notation
) -> Rule:
    over = [Term(remainder)] * bool(remainder)
    if factor == 11:
        odd, even = (list(map(single, number[::-1][start::2][::-1])) for start in (0, 1))
        premise, test = (
            Congruence(odd, even + over, factor, notation),
            "The test is to add up every other digit",
        )
    else:
        premise, test = (
            Congruence(map(single, number), over, factor, notation),
            "The test is to add up its digits",
        )
    return Derived(
        premise,
        by_cases,
        "divisibility",
        lambda known: f"{lead(known)} {test}: {premise.written(known)}.",
        (fact,),
    )
