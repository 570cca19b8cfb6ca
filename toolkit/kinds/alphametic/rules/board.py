"""An alphametic as `explain` sees it: its letters and carries, and the rules that apply to each condition."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from toolkit.core.deduction import Board, Fault, Rule, State, members, set_of
from toolkit.core.errors import Unsupported
from toolkit.core.figures import BLANK, Cell, Figure, HorizontalRule
from toolkit.kinds.alphametic.ast import Call, Comparison, Condition, Logic, Numeral, Product, Sum, Word
from toolkit.kinds.alphametic.long_arithmetic.constraints import Relation, relations_at
from toolkit.kinds.alphametic.long_arithmetic.placement import cell_facts, placements
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.rules import conditions, divisibility, long_working
from toolkit.kinds.alphametic.rules.all_different import AllDifferent
from toolkit.kinds.alphametic.rules.bounds import by_bounds
from toolkit.kinds.alphametic.rules.case_analysis import by_cases
from toolkit.kinds.alphametic.rules.casting_out_nines import CastingOutNines
from toolkit.kinds.alphametic.rules.column_pairs import column_pairs
from toolkit.kinds.alphametic.rules.last_digits import by_last_digit
from toolkit.kinds.alphametic.rules.normal_form import NoPolynomial, NormalForm, normal_forms
from toolkit.kinds.alphametic.rules.notation import Notation, Number, Values, choices, nth
from toolkit.kinds.alphametic.rules.place_values import PlaceValues, eliminations
from toolkit.kinds.alphametic.rules.polynomials import lone_number, names_in, single
from toolkit.kinds.alphametic.rules.premises import (
    FINAL_ADDITION,
    Column,
    Derived,
    LastDigits,
    OnePremise,
    Premise,
    WholeEquation,
    columns_of,
    facts_of,
    has_columns,
)
from toolkit.kinds.alphametic.rules.sizes import LeadingLetter, Size
from toolkit.kinds.alphametic.rules.trials import Trial

_LONGEST_ENDING = 5
_MOST_UNKNOWNS = 80
_MOST_CONDITIONS = 60
_MOST_DIGITS = 24
_TOO_LARGE = "this is too large to explain usefully"
_ONLY_SUMS = "in a base other than 10, explain takes only sums and differences that make one number"
_IN_A_BASE = "In base {0} a column carries 1 for each {0}, and ends in what is left."
_ADVICE = {
    "size": "Think how large or small each number can be.",
    "trial": "There are few enough cases to try them all.",
    "ending": "Think what each number can end in.",
}
_ADDING_BACK = "Each subtraction can be read upwards, as an addition."


def board_for(puzzle: Alphametic) -> Board:
    if puzzle.goal:
        raise Unsupported(
            "explain finds the solutions, not the best of them; leave out maximize and minimize"
        )
    if len(puzzle.letters) + len(puzzle.wildcards) > _MOST_UNKNOWNS:
        raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_UNKNOWNS} unknown digits")
    if puzzle.number_range or puzzle.has_subscripts:
        raise Unsupported("explain takes the digits of one base: no range, and no subscripts")
    if any(len(word.places) > _MOST_DIGITS for word in puzzle.words):
        raise Unsupported(f"{_TOO_LARGE}: it has a number of more than {_MOST_DIGITS} digits")
    if len(puzzle.conditions) > _MOST_CONDITIONS:
        raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_CONDITIONS} equations and conditions")
    return _Arithmetic(puzzle)


class _Arithmetic(Board):
    def __init__(self, puzzle: Alphametic) -> None:
        self._puzzle, self._pool = puzzle, set_of(puzzle.letter_digits)
        self.symbols = range(puzzle.base)
        self.wanted = (*puzzle.letters, *puzzle.wildcards)
        self.distinct = tuple(puzzle.letters) if puzzle.distinct else ()
        self._notation = Notation(
            puzzle.base, frozenset(self.distinct), self.wanted[0], puzzle.initials, _names_of_numbers(puzzle)
        )
        self._sums: list[list[Column]] = []
        self._linear: dict[Premise, str] = {}  # each equation that may be added to another, with its preamble
        self._multiples: list[long_working.Multiple] = []
        stated = [(each, _normal_forms(each, puzzle.base)) for each in _conjuncts(puzzle.conditions)]
        equations = sum(form.relation == "=" for _, forms in stated for form in forms)
        self._has_more = len(stated) > 1
        self._is_alone = equations == 1 and not puzzle.working
        rules: list[Rule] = [AllDifferent(self.distinct, self._pool)] if self.distinct else []
        if puzzle.working:
            rules += self._of_working(puzzle.working)
        for condition, forms in stated:
            rules += self._of_condition(condition, forms)
        pairs = (
            *long_working.row_rules(self._multiples, self._notation),
            *eliminations(self._linear),
        )
        self.rules = [*rules, *pairs]
        scopes = (
            x.premise.names if isinstance(x, Trial | OnePremise) else x.names
            for x in rules
            if x.where and not x.advanced
        )
        self.scopes = list(dict.fromkeys(scopes))
        self.start = self._start()

    def _start(self) -> State:
        puzzle = self._puzzle
        start = dict.fromkeys(puzzle.letters, self._pool) | dict.fromkeys(
            puzzle.wildcards, set_of(range(puzzle.base))
        )
        for name in self.wanted:
            if name in puzzle.initials:
                start[name] &= ~1
            if name in puzzle.given:
                start[name] &= 1 << puzzle.given[name]
        if 0 in puzzle.initials:  # a word starts with a printed 0, so no digits will do
            start[self.wanted[0]] = 0
        return start | {name: set_of(range(carry.most + 1)) for name, carry in self._notation.carries.items()}

    def _of_working(self, working: Working) -> Iterator[Rule]:
        placement = _placement(self._puzzle, working)
        cells = list(cell_facts(working, placement))
        yield from long_working.layout_rules(working, placement, cells, self._notation)
        relations = [*relations_at(working, placement)[len(cells) :], *_overall(working)]
        for relation in {each.comparison: each for each in relations}.values():
            title = _title(working, relation, bool(self._puzzle.wildcards))
            for form in _normal_forms(relation.comparison, working.base):
                preamble = _ADDING_BACK if relation.role == "difference" else ""
                yield from self._of_equation(form, title, preamble)

    def _of_condition(self, condition: Condition, forms: list[NormalForm]) -> Iterator[Rule]:
        notation = self._notation
        if not forms:
            if notation.base != 10 and any(len(word.places) > 1 for word in self._puzzle.words):
                raise Unsupported(_ONLY_SUMS)
            yield from conditions.condition_rules(condition, notation)
            yield from divisibility.divisibility_rules(condition, notation) if notation.base == 10 else ()
        for form in forms:
            preamble = _IN_A_BASE.format(notation.base) if notation.base != 10 and form.width > 1 else ""
            if form.rearranged:
                rewritten = Premise(form.left, form.relation, form.right, notation).written({})
                preamble += f" Read {conditions.written(condition, notation, {})} as {rewritten}."
            yield from self._of_equation(form, "", preamble.strip())

    def _of_equation(self, form: NormalForm, title: str, preamble: str) -> Iterator[Rule]:
        notation = self._notation
        if notation.base != 10 and not (form.is_sum or form.width == 1):
            raise Unsupported(_ONLY_SUMS)
        whole = WholeEquation(form.left, form.relation, form.right, notation, title)
        is_linear = form.relation == "=" and all(len(names) < 2 for names in whole.polynomial)
        if is_linear and whole.polynomial and notation.base == 10 and not self._puzzle.working:
            self._linear[whole] = preamble
        for rule in self._of_whole(whole, form):
            rule.preambles = (preamble,) * bool(preamble) + rule.preambles
            yield rule

    def _of_whole(self, whole: WholeEquation, form: NormalForm) -> Iterator[Rule]:
        notation = self._notation
        if form.relation == "!=":
            yield _unequal(whole)
        elif (
            form.is_sum
            and self._is_alone
            and len(form.left) > 1
            and not (form.is_of_digits and self._has_more)
        ):
            yield from self._of_columns(whole, form.width, "column")
            uses_all = len(self.distinct) == self._pool.bit_count() and set(whole.names) == set(self.distinct)
            yield PlaceValues(whole, "total", [by_bounds])
            yield CastingOutNines(whole, sum(members(self._pool)) if uses_all else None)
        elif form.is_of_digits and (form.width == 1 or not self._puzzle.working):
            yield OnePremise(whole, by_bounds, "size", 3)
            if form.relation == "=":
                yield from (
                    OnePremise(whole, by_cases, "trial", 0),
                    OnePremise(whole, by_last_digit, "ending", 1),
                )
            if notation.base == 10 and any(len(names) > 1 for names in whole.polynomial):
                yield from (Size(whole), Trial(whole, "trial"))
        else:
            yield from self._of_numbers(whole, form)

    def _of_columns(self, whole: WholeEquation, width: int, rule: str) -> Iterator[Rule]:
        places = list(columns_of(whole, width, self._is_alone))
        for place in places:
            for argument, effort in ((by_cases, 0), (by_last_digit, 1), (by_bounds, 3)):
                if argument is by_last_digit and not isinstance(place, Column):
                    yield Trial(place, rule, whole)
                    continue
                made = OnePremise(place, argument, rule, effort)
                yield made.until_known(whole) if rule == "row" and whole.notation.base == 10 else made
        self._sums.append(columns := [place for place in places if isinstance(place, Column)])
        yield from column_pairs(columns, rule)
        if any(column.carry_out for column in columns):
            yield from (long_working.CarryLimit(each, columns) for each in long_working.as_multiples(whole))

    def _of_numbers(self, whole: WholeEquation, form: NormalForm) -> Iterator[Rule]:
        if has_columns(whole):
            yield from self._of_columns(whole, form.width, "row")
        elif form.relation == "=":
            last = LastDigits(whole, 1, self._is_alone)
            for effort, argument in enumerate((by_cases, by_last_digit)):
                yield OnePremise(last, argument, "ending", effort).until_known(whole)
            for digits in range(2, min(form.width, _LONGEST_ENDING + 1)):
                yield Trial(LastDigits(whole, digits, self._is_alone), "ending", whole)
        else:
            yield from _first_digits(whole)
        if self._notation.base != 10:
            return
        yield from (Trial(whole, "trial"), Size(whole))
        if len(set(whole.left.names) & set(whole.right.names)) or len(whole.names) < sum(
            len(names_in(x)) for x in {*whole.left.numbers, *whole.right.numbers}
        ):
            yield LeadingLetter(whole)
            if not self._puzzle.working and all(len(names) < 2 for names in whole.polynomial):
                arguments = [by_bounds, by_cases, by_last_digit] if form.relation == "=" else [by_bounds]
                yield PlaceValues(whole, "place values", arguments)
        if form.relation == "=":
            multiples = list(long_working.as_multiples(whole))
            self._multiples += multiples[:1]
            yield from map(long_working.TimesOne, multiples)
            yield from divisibility.of_a_product(whole)

    def says(self, name: str, values: int, before: int = 0) -> str:
        said, carry = self._notation.says(name, values, before), self._notation.carries.get(name)
        return said + carry.of if carry else said

    def denies(self, name: str, values: int) -> str:
        return f"{self.noun(name)} is not {choices(values)}"

    def concludes(self, leaves: State, state: State, rule: Rule | None = None) -> list[str]:
        ways = (
            {rule.premise.carry_in: "in", rule.premise.carry_out: "out"}
            if isinstance(rule, OnePremise)
            else {}
        )
        return list(self._notation.concludes(leaves, state, ways))

    def noun(self, name: str) -> str:
        return self._notation.noun(name)

    def advice(self, rule: Rule) -> str:
        return _ADVICE.get(rule.name, "")

    def labelled(self, figure: Figure) -> Figure:
        """The rows of a skeleton get their numbers."""
        working = self._puzzle.working
        if not (working and self._puzzle.wildcards):
            return figure
        lines = [at for at, row in enumerate(figure.rows) if not isinstance(row, HorizontalRule)]
        rows, widest = list(figure.rows), max(len(figure.rows[at]) for at in lines)
        for number, at in enumerate(lines[2:][: len(_rows_of(working))], 1):
            cells = [cell for cell in rows[at] if isinstance(cell, Cell)]
            rows[at] = (*cells, *[BLANK] * (widest - len(cells)), Cell(f"   row {number}"))
        return replace(figure, rows=tuple(rows))

    def fault(self) -> Fault | None:
        """The first column that is wrong, for someone who adds up from the units."""
        for columns in self._sums:
            values = dict(self._puzzle.given)
            for column in columns:
                if not all(name in values for name in column.left.names):
                    break
                total = column.left.total(values)
                if column.carry_out:
                    values[column.carry_out] = total // self._puzzle.base
                below = column.below
                is_filled = all(x in values for x in column.right.names) and (
                    isinstance(below, int) or below in values
                )
                if is_filled and total != column.right.total(values):
                    return Fault(f"{column.where} fails: {column.mistake(values)}", column.names)
        return None


def _conjuncts(stated: Sequence[Condition]) -> Iterator[Condition]:
    for condition in stated:
        match condition:
            case Logic("and", parts):
                yield from _conjuncts(parts)
            case _:
                yield condition


def _normal_forms(condition: Condition, base: int) -> list[NormalForm]:
    """None, if it is not a comparison of polynomials."""
    match condition:
        case Comparison(Call("palindrome", (Word(places),)), "=", Numeral(1)) if len(places) > 1:
            pairs = zip(places[: len(places) // 2], reversed(places), strict=False)
            return [NormalForm([single(a)], "=", [single(b)], True) for a, b in pairs if a != b]
        case Comparison():
            try:
                return normal_forms(condition, base)
            except NoPolynomial:
                pass
    return []


def _unequal(whole: WholeEquation) -> Rule:
    match lone_number(whole.left.terms), whole.right.names:
        case (str(name),), ():
            allowed = [x for x in range(whole.notation.base) if x != whole.right.total({})]
            return conditions.Ending("trial", (name,), allowed, whole.claim, "", whole.notation)
    return Trial(whole, "trial")


def _first_digits(whole: WholeEquation) -> Iterator[Rule]:
    """Two numbers of one length are in the order of the first digits that differ."""
    notation, larger, smaller = whole.notation, lone_number(whole.left.terms), lone_number(whole.right.terms)
    if not (larger and smaller and len(larger) == len(smaller)):
        return
    for first, second in zip(larger, smaller, strict=True):
        if first != second:
            if isinstance(first, str) and isinstance(second, str):
                is_strict = {first, second} <= notation.distinct
                premise = Premise([single(first)], ">" if is_strict else ">=", [single(second)], notation)

                def lead(known: Values, premise: Premise = premise) -> str:
                    return f"{whole.claim(known)} They are equally long, so {premise.written(known)}."

                if "?" not in premise.written({}):
                    yield Derived(premise, by_bounds, "size", lead, facts_of(whole))
            return


def _rows_of(working: Working) -> list[Word]:
    return [row for step in working.steps for row in (step.above, step.row) if row]


def _names_of_numbers(puzzle: Alphametic) -> dict[Number, str]:
    """A working's numbers have their own names. Any others are counted in reading order."""
    named: list[tuple[Word | None, str]] = []
    if working := puzzle.working:
        words = (working.total, working.factor, working.stepped, working.remainder)
        named += zip(words, (f"the {name}" for name in (*working.names, "remainder")), strict=True)
        named += [(row, f"row {number}") for number, row in enumerate(_rows_of(working), 1)]
    match puzzle.conditions:
        case [Comparison(Sum() | Product() as left, "=", Word() as total)] if not working:
            is_added = isinstance(left, Sum) and all(sign > 0 for sign, _ in left.terms)
            named.append((total, "the total" if is_added else "the result"))
    numbers = [x for x in puzzle.spelling if isinstance(x, Word) or x.isdecimal()]
    for at, number in enumerate(numbers, 1):
        if isinstance(number, Word):
            named.append((number, f"the {nth(at)} number" if numbers[1:] else "the number"))
    return {word.places: name for word, name in reversed(named) if word and "?" in str(word.places)}


def _overall(working: Working) -> Iterator[Relation]:
    """The product or the division itself, which its rows only imply."""
    if working.steps and working.factor:
        product = Product(((1, working.factor), (1, working.stepped)))
        whole = Sum(((1, product), (1, working.remainder))) if working.remainder else product
        yield Relation("whole", None, Comparison(whole, "=", working.total))


def _title(working: Working, relation: Relation, is_skeleton: bool) -> str:
    """What to call one line of a working's arithmetic, if writing it out would not be enough."""
    step = relation.step or 0
    row = f"row {step + 1 if working.multiplies else 2 * step + 1}"
    if relation.role == "total" and working.multiplies:
        return FINAL_ADDITION
    if relation.role == "smaller":
        return "what is left is less than the divisor" if working.factor else "the root could not be larger"
    titles = {"multiple": row, "difference": f"taking away {row}", "whole": f"the whole {working.operation}"}
    return titles.get(relation.role, "") if is_skeleton else ""


def _placement(puzzle: Alphametic, working: Working) -> Placement:
    """Which digits have a row. Where the text leaves that open, the clues must say."""
    options = placements(working, puzzle.distinct)
    given = {place: puzzle.given.get(str(working.digit_at(place))) for place in working.places}
    allowed = [
        option
        for option in options
        if all(digit is None or (digit != 0) == (place in option) for place, digit in given.items())
    ]
    if len(allowed) > 1:
        raise Unsupported(
            f"explain needs to know which digits of the {working.names.stepped} are 0;"
            " lay the working out in columns, or name them with --given"
        )
    return (allowed or options)[0]
