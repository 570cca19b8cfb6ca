"""The question that came with a puzzle, and its answer from what the solver found."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple, assert_never

from toolkit.core.results import Result

Form = Literal["value", "largest", "smallest", "count", "sum", "solutions"]

_WORDING: dict[Form, str] = {
    "value": "the value of {}",
    "largest": "the largest value of {}",
    "smallest": "the smallest value of {}",
    "count": "the number of values of {}",
    "sum": "the sum of the values of {}",
    "solutions": "the number of solutions",
}


class Choice(NamedTuple):
    label: str
    value: Fraction | None
    is_none_of_them: bool = False


class Question(NamedTuple):
    form: Form
    subject: str
    choices: Sequence[Choice] = ()

    def answered(self, result: Result) -> Result:
        """There is an answer only once nothing is left that could change it."""
        result = replace(result, question=_WORDING[self.form].format(self.subject))
        if (answer := self._answer(result)) is None:
            return result
        matching = [choice for choice in self.choices if choice.value == answer]
        matching = matching or [choice for choice in self.choices if choice.is_none_of_them]
        note = "the answer is none of the choices, so check that the puzzle was read as it was meant"
        return replace(
            result,
            answer=int(answer) if answer.denominator == 1 else str(answer),
            choice=matching[0].label if matching else None,
            notes=tuple(dict.fromkeys([*result.notes, *[note] * bool(self.choices and not matching)])),
        )

    def _answer(self, result: Result) -> Fraction | None:
        if result.value is not None:
            return Fraction(result.value)
        if not result.complete:
            return None
        values = [Fraction(value) for value in result.values or ()]
        match self.form:
            case "value":
                return values[0] if len(values) == 1 else None
            case "largest":
                return max(values, default=None)
            case "smallest":
                return min(values, default=None)
            case "count":
                return Fraction(len(values)) if values or not result.count else None
            case "sum":
                return sum(values, Fraction()) if values else None
            case "solutions":
                return Fraction(result.count)
            case _:
                assert_never(self.form)
