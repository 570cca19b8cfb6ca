"""Rules for a condition that is no equation, such as `ABC is a square`: its endings, trials, and lists.

Any condition can be tried, once few of its digits are open. Squares and multiples can also be listed, once
few of them are of the right size.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import gcd, isqrt
from typing import NamedTuple

from toolkit.core import integers
from toolkit.core.deduction import (
    MOST_CASES,
    Among,
    Deduction,
    Deductions,
    Differ,
    Fact,
    Holds,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    greatest,
    is_settled,
    members,
    set_of,
    settled,
)
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import (
    Call,
    Comparison,
    Condition,
    Expression,
    Numeral,
    Sum,
    Word,
    comparisons_in,
    evaluate,
    holds,
    is_fact,
    parts,
    words_of,
)
from toolkit.kinds.alphametic.rules.case_analysis import FITS, LINE, NOTHING_FITS
from toolkit.kinds.alphametic.rules.notation import Notation, Number, Values, choices, limits
from toolkit.kinds.alphametic.rules.polynomials import Side, Term, names_in
from toolkit.kinds.alphametic.rules.premises import THE_CLUE, balanced, leaves_remainder
from toolkit.kinds.alphametic.rules.trials import (
    FAILS,
    assignments,
    laid_over,
    narrowing,
    why_not_laid,
    worded,
)
from toolkit.kinds.alphametic.syntax import printer

Claim = Callable[[Values], str]

_SIGNS = {" * ": " × ", " / ": " ÷ ", " != ": " is not ", " >= ": " ≥ ", " <= ": " ≤ "}
_SMALL_PRIMES = list(integers.primes_up_to(1000))
_KNOWN_BY_HEART = 100  # whether a smaller number is a prime or a square
_FINDING = 3
_LONGEST_VALUE = 30  # digits; a longer one is not written out


class Series(NamedTuple):
    """Numbers of one sort, in order."""

    plural: str
    nth: Callable[[int], int]
    formula: Callable[[int], str]
    factor: str = ""  # what to call the number that is multiplied, if its last digit decides the last digit


SERIES = {
    "square": Series("squares", lambda n: n * n, lambda n: f"{n} × {n}", "its root"),
    "cube": Series("cubes", lambda n: n**3, lambda n: f"{n} × {n} × {n}", "its root"),
    "triangular": Series("triangular numbers", lambda n: n * (n + 1) // 2, lambda n: f"{n} × {n + 1} ÷ 2"),
}


def multiples(divisor: int, remainder: int) -> Series:
    plus = f" + {remainder}" * bool(remainder)
    plural = f"numbers that leave {remainder}" if remainder else f"multiples of {divisor}"
    return Series(
        plural,
        lambda n: n * divisor + remainder,
        lambda n: f"{n} × {divisor}{plus}",
        f"the number of {divisor}s",
    )


def _first_from(series: Series, value: int) -> int:
    """The place in the series of its first number that is at least so much."""
    low, high = 0, max(value, 0) + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if series.nth(middle) < value else (low, middle)
    return low


def written(condition: Condition, notation: Notation, known: Values) -> str:
    match condition:
        case Comparison(Call("mod", (subject, divisor)), "=", Numeral(remainder)) if remainder:
            left, right = (_spelt(printer.spelt(each), notation, known) for each in (subject, divisor))
            return f"{left} {leaves_remainder(remainder, right)}"
    return _spelt(printer.spelling_of([condition], unambiguous=False, in_words=True), notation, known)


def _spelt(spelling: printer.Spelling, notation: Notation, known: Values) -> str:
    return "".join(
        _SIGNS.get(x, x) if isinstance(x, str) else notation.written(x.places, known) for x in spelling
    )


def told(condition: Condition, notation: Notation) -> Claim:
    return lambda known: f"{THE_CLUE} {written(condition, notation, known)}."


def _differ(names: Sequence[str], notation: Notation) -> Differ:
    return Differ(tuple(name for name in names if name in notation.distinct))


class Ending(Rule):
    """A number's last digits can only be some of a few that everyone knows, or can look up."""

    def __init__(
        self,
        rule: str,
        ending: Number,
        allowed: Collection[int],
        claim: Claim,
        saying: str,
        notation: Notation,
    ) -> None:
        self.name, self._ending, self._allowed, self._notation = rule, ending, allowed, notation
        self._claim, self._saying = claim, saying
        self.names = names_in(ending) or (notation.first,)
        self.least_effort = 2 * len(ending) - 1
        self.rests_on: tuple[Fact, ...] = ()  # if nothing is put here, the saying is taken on trust

    def deduce(self, state: State) -> Deductions:
        ways = (laid_over(self._ending, value, {}, state, self._notation) for value in self._allowed)
        leaves = narrowing(names_in(self._ending) or self.names, state, [x for x in ways if x is not None])
        return {"ending": Deduction(leaves, self.least_effort, self._wording)} if leaves else {}

    def _wording(self, sheet: Worksheet) -> Wording:
        known, name = sheet.known, self.names[0]
        if len(self._ending) > 1:
            digits = self._notation.written(self._ending, known).zfill(2)
            here = f"Here they are {digits}{sheet.citing(self.names)}."
        elif name in self._ending:
            here = self._notation.bridge(name, set_of(self._allowed), sheet)
        else:
            here = ""
        return Wording(self._claim(known), [self._saying, here])

    def facts(self, state: State) -> tuple[Fact, ...]:
        side = Side([Term(1, (self._ending,))], self._notation)
        trusted = Holds(side.names, lambda values: side.total(values) in self._allowed)
        return *(self.rests_on or (trusted,)), _differ(side.names, self._notation)


class ConditionTrial(Rule):
    """Tries each choice of a condition's open digits. A number that stands alone is worked out."""

    name = "trial"
    work = 4
    least_effort = 3

    def __init__(self, condition: Condition, claim: Claim, notation: Notation) -> None:
        self._condition, self._claim, self._notation = condition, claim, notation
        self._comparisons = list(comparisons_in([condition]))
        self._own = _names(*(side for each in self._comparisons for side in (each.left, each.right)))
        self.names, self.where = self._own or (notation.first,), written(condition, notation, {})
        self._answer: Number = ()
        self._given = self._own
        match condition:
            case Comparison(source, "=", Word(answer)) | Comparison(Word(answer), "=", source):
                self._source, self._answer, self._given = source, answer, _names(source)
        self.rests_on: tuple[Fact, ...] = (Holds(self._own, lambda x: holds(condition, x, notation.base)),)

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        choices = assignments([name for name in self._given if name not in known], state, self._notation)
        if choices is None:
            return {}
        trials = [{**known, **choice} for choice in choices]
        ways = [way for each in trials if (way := self._way(each, state)) is not None]
        if not (leaves := narrowing(self.names, state, ways)):
            return {}
        effort = sum(LINE + _effort(x, each, self._notation.base) for each in trials for x in self._sides())
        return {"trials": Deduction(leaves, effort, partial(self._wording, choices))}

    def _sides(self) -> list[Expression]:
        sides = (
            [self._source]
            if self._answer
            else [x for each in self._comparisons for x in (each.left, each.right)]
        )
        return [side for side in sides if not isinstance(side, Word | Numeral)]

    def _value(self, values: Values) -> int | None:
        try:
            value = evaluate(self._source, values, self._notation.base)
        except ArithmeticError:
            return None
        return int(value) if value.denominator == 1 and value >= 0 else None

    def _way(self, values: Values, state: State) -> Values | None:
        if not self._answer:
            return values if holds(self._condition, values, self._notation.base) else None
        value = self._value(values)
        return None if value is None else laid_over(self._answer, value, values, state, self._notation)

    def _wording(self, choices: Sequence[Values], sheet: Worksheet) -> Wording:
        known = sheet.known
        return worded(self._claim(known), choices, known, self._outcome, self._notation, sheet)

    def _outcome(self, values: Values, sheet: Worksheet) -> tuple[str, str]:
        notation = self._notation
        worked = "; ".join(dict.fromkeys(_evidence(side, values, notation) for side in self._sides()))
        own = {name: values[name] for name in self.names if name in values}
        if self._way(own, sheet.state) is not None:
            return worked, ""
        if not self._answer:
            return worked, FAILS
        value = self._value(values)
        if value is None:
            return worked, f"{notation.called(self._answer, values)} is a whole number"
        if value >= notation.base ** len(self._answer):
            return worked, "it is too big"
        return worked, why_not_laid(self._answer, value, own, notation, sheet)

    def facts(self, state: State) -> tuple[Fact, ...]:
        return *self.rests_on, _differ(self._own, self._notation)


def _names(*expressions: Expression) -> tuple[str, ...]:
    return names_in(*(word.places for word in words_of(*expressions)))


def _smallest_factor(value: int) -> int | None:
    return next((prime for prime in _SMALL_PRIMES if not value % prime and prime < value), None)


def _effort(side: Expression, values: Values, base: int) -> float:
    """Roughly, how many sums of single digits it takes to work out."""
    effort = 0.0
    for part in (each for each in parts(side) if not isinstance(each, Word | Numeral)):
        try:
            value = int(evaluate(part.arguments[0] if isinstance(part, Call) else part, values, base))
        except ArithmeticError:
            continue
        digits = min(_LONGEST_VALUE, 1 + abs(value).bit_length() * 0.3)
        if isinstance(part, Call) and part.name == "prime" and value > _KNOWN_BY_HEART:
            effort += digits * (1 + bisect_left(_SMALL_PRIMES, _smallest_factor(value) or isqrt(value)))
        else:
            effort += digits * (len(part.terms) - 1 if isinstance(part, Sum) else digits / 2)
    return effort


def _evidence(side: Expression, values: Values, notation: Notation) -> str:
    """A side's arithmetic, so that the reader can check it."""
    text = _spelt(printer.spelt(side), notation, values)
    try:
        value = evaluate(side, values, notation.base)
        arguments = (
            [evaluate(x, values, notation.base) for x in side.arguments] if isinstance(side, Call) else []
        )
    except ArithmeticError:
        return f"{text} has no value"
    if not isinstance(side, Call) or not (is_fact(side) or side.name == "mod"):
        is_long = max(abs(value.numerator), value.denominator) >= 10**_LONGEST_VALUE
        return f"{text} is very large" if is_long else f"{text} = {value}"
    number, subject = int(arguments[0]), _spelt(printer.spelt(side.arguments[0]), notation, values)
    lead = subject if subject.isdecimal() else f"{subject} = {number}"
    if side.name == "mod":
        return f"{lead} = {number // arguments[1]} × {arguments[1]}{f' + {value}' if value else ''}"
    lead += "" if subject.isdecimal() else ", which"
    if side.name == "prime" and not value and (factor := _smallest_factor(number)):
        return f"{lead} is {factor} × {number // factor}"
    if side.name == "prime" and value and number > _KNOWN_BY_HEART:
        return f"{lead} has no prime factor up to {isqrt(number)}"
    if side.name in SERIES and number >= 0:
        series = SERIES[side.name]
        at = _first_from(series, number)
        if value:
            return f"{lead} is {series.formula(at)}"
        return f"{lead} lies between {series.formula(at - 1)} and {series.formula(at)}"
    return (
        f"{lead} is {'not ' * (not value)}{'a ' * (side.name in ('square', 'cube', 'palindrome'))}{side.name}"
    )


class Listing(Rule):
    """Lists the numbers of a series that are of the right size, and lays each over the number."""

    name = "trial"
    work = 4
    least_effort = 4
    beats_supposing = True

    def __init__(
        self,
        number: Number,
        series: Callable[[Values], Series | None],
        also: Number,
        claim: Claim,
        notation: Notation,
    ) -> None:
        """The series may depend on the digits of another number, `also`, such as a divisor."""
        self._number, self._series, self._claim, self._notation = number, series, claim, notation
        self._side = Side([Term(1, (number,))], notation)
        self.names = names_in(number, also)
        self.rests_on: Series | None = None  # what the puzzle says, if the series is only a part of that

    def _span(self, state: State) -> tuple[int, int]:
        """In round numbers: only the first open digit keeps to what is left for it."""
        later = [name for name in self._side.names if not is_settled(state[name])][1:]
        low, high = (
            self._side.total(
                {**limits(self.names, state, up), **{x: self._notation.loosest(x, up) for x in later}}
            )
            for up in (False, True)
        )
        return low, high

    def _places(self, series: Series, state: State) -> tuple[Sequence[int], bool]:
        """Where in the series to look, and whether the number's last digit has thinned them out."""
        low, high = self._span(state)
        start, stop = _first_from(series, low), _first_from(series, high + 1)
        last = self._number[-1]
        is_known = isinstance(last, int) or is_settled(state[last])
        if not is_known or not 3 < stop - start <= 10 * MOST_CASES or not series.factor:
            return range(start, min(stop, start + MOST_CASES + 1)), False
        ending = last if isinstance(last, int) else members(state[last])[0]
        return [at for at in range(start, stop) if series.nth(at) % 10 == ending], True

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        if len(known) == len(self.names) or not (series := self._series(known)):
            return {}
        first = next((name for name in self._side.names if name not in known), self.names[0])
        tried = state[first]
        # Where the list would be too long, it stops short of the first digit's greater values.
        while len(places := self._places(series, {**state, first: tried})[0]) > MOST_CASES:
            if not (tried := tried ^ 1 << greatest(tried)):
                return {}
        laid = (laid_over(self._number, series.nth(at), known, state, self._notation) for at in places)
        ways = [way for way in laid if way is not None]
        if tried == state[first]:
            leaves = narrowing(self.names, state, ways)
        else:
            left = state[first] & ~tried | set_of(way[first] for way in ways)
            leaves = {first: left} if left != state[first] else {}
        size = len(self._number) ** 2 / 6  # of one line; finding where to start takes a division or a root
        effort = self.least_effort + _FINDING * size + len(places) * (LINE + size)
        return (
            {"list": Deduction(leaves, effort, partial(self._wording, series, {first: tried}))}
            if leaves
            else {}
        )

    def _wording(self, series: Series, tried: State, sheet: Worksheet) -> Wording:
        notation, state, part = self._notation, sheet.state, {**sheet.state, **tried}
        known, (low, high) = settled(state, self.names), self._span(part)
        places, is_thinned = self._places(series, part)
        first = [name for name in self._side.names if name not in known][:1]
        which = f"{series.plural} from {low} to {high}{sheet.citing(first)}"
        ((name, values),) = tried.items()
        said = f"For now, take it that {notation.says(name, values)}. " * (values != state[name])
        if is_thinned:
            ending = self._side.total(limits(self.names, part, False)) % 10
            roots = set_of(digit for digit in range(10) if series.nth(digit) % 10 == ending)
            which += f" that end in {ending}"
            said += f"To end in {ending}, {series.factor} must end in {choices(roots)}." if roots else ""
        claim, said = self._claim(sheet.known), said.strip()
        if not places:
            at = _first_from(series, low)
            nearest = [
                f"{series.formula(x)} = {series.nth(x)}" for x in (at - 1, at) if x >= 0 and not is_thinned
            ]
            return Wording(
                claim,
                [said, f"There are no {which}{f': the nearest are {listing(nearest)}' if nearest else ''}."],
            )
        table: Table = []
        for at in places:
            value = series.nth(at)
            fits = laid_over(self._number, value, known, state, notation) is not None
            verdict = FITS if fits else why_not_laid(self._number, value, known, notation, sheet)
            table.append((f"{series.formula(at)} = {value}", verdict))
        if len(table) == 1:
            ((only, verdict),) = table
            return Wording(
                claim,
                [said, f"Of the {which}, there is only {only}{f', but {verdict}' * (verdict != FITS)}."],
            )
        return Wording(claim, [said, f"These are all the {which}:", table], NOTHING_FITS)

    def facts(self, state: State) -> tuple[Fact, ...]:
        series = self.rests_on or self._series(settled(state, self.names))
        assert series
        return Among(self._side.polynomial, series.nth), _differ(self.names, self._notation)


def condition_rules(condition: Condition, notation: Notation) -> Iterator[Rule]:
    claim = told(condition, notation)
    trial = ConditionTrial(condition, claim, notation)
    sides = [side for each in comparisons_in([condition]) for side in (each.left, each.right)]
    plain = [x.arguments[0] if isinstance(x, Call) and is_fact(x) else x for x in sides]
    if len(names := _names(*sides)) == 1 and all(x == Word(names) or isinstance(x, Numeral) for x in plain):
        allowed = [x for x in range(notation.base) if holds(condition, {names[0]: x}, notation.base)]
        yield Ending("trial", names, allowed, claim, "", notation)
        return
    yield trial
    match condition:
        case Comparison(Call(name, (Word(number),)), "=", Numeral(1)) if notation.base == 10 and names:
            if name in SERIES:
                yield Listing(number, lambda _: SERIES[name], (), claim, notation)
            if name == "square":
                yield from _square_of_a_multiple(number, claim, notation)
            yield from _endings(name, number, claim, notation)


def _square_of_a_multiple(number: Number, claim: Claim, notation: Notation) -> Iterator[Rule]:
    """AABB is 11 × A0B. A prime that divides a square divides its root."""
    polynomial = Side([Term(1, (number,))], notation).polynomial
    common = gcd(*polynomial.values())
    if prime := max((each for each in _SMALL_PRIMES if not common % each), default=0):
        parts = Side(balanced(polynomial, notation)[0], notation).written({})
        because = f"It is {parts}, a multiple of the prime {prime}. Its square root must be one too."
        series = Series(
            f"squares of multiples of {prime}",
            lambda n: (n * prime) ** 2,
            lambda n: f"{n * prime} × {n * prime}",
        )
        rule = Listing(number, lambda _: series, (), lambda known: f"{claim({})} {because}", notation)
        rule.rests_on = SERIES["square"]
        yield rule


def _endings(name: str, number: Number, claim: Claim, notation: Notation) -> Iterator[Rule]:
    if name == "prime" and len(number) > 1 and number[0] in notation.initials:
        yield Ending(
            "ending", number[-1:], (1, 3, 7, 9), claim, "A prime above 10 ends in 1, 3, 7 or 9.", notation
        )
    if name in ("square", "triangular"):
        lasts = {SERIES[name].nth(at) % 10 for at in range(20)}
        saying = f"{SERIES[name].plural.capitalize()} end in {choices(set_of(lasts))}."
        yield Ending("ending", number[-1:], lasts, claim, saying, notation)
    if name == "square" and len(number) > 1:
        saying = (
            "The last two digits of a square are 00, 25, an odd digit and then 6,"
            " or an even digit and then 1, 4 or 9."
        )
        yield Ending("ending", number[-2:], {at * at % 100 for at in range(50)}, claim, saying, notation)
