"""A puzzle with all that a page shows of it, and the templates that a sheet and a playable page share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any
from unicodedata import is_normalized

from toolkit.core.figures import BLANK, DIGIT_SYMBOLS, Cell, Figure, HorizontalRule, value_text
from toolkit.core.results import Answer
from toolkit.core.steps import Difficulty, Step, parts_of

Word = list[Cell]

_AS_IN_BOOKS = {"*": "×", "x": "×", "/": "÷", "-": "−"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    statement: str
    figure: Figure
    rules: tuple[str, ...]  # where they are not the usual ones, and any question
    base: int = 10
    distinct: bool = True
    leading_zeros: bool = False
    no_self: bool = False
    given: Answer
    answer: Answer
    answer_text: str
    conclusion: str = ""  # the answer to its question, if it has one
    is_guess: bool  # the answer is only the likeliest reading
    hints: tuple[tuple[Step, ...] | str, ...] = ()  # the first steps, a few at a time, and then sentences
    steps: tuple[Step, ...] = ()
    difficulty: Difficulty | None = None
    notes: tuple[str, ...] = ()  # warnings, for whoever makes the page

    @property
    def is_cipher(self) -> bool:
        return all(isinstance(value, str) for value in self.answer.values())

    @property
    def caption(self) -> str:
        """The puzzle on one line, where that is easy to take in."""
        is_hard_to_read = self.is_cipher or has_pictures(self.figure) or {"\n", "?"} & set(self.statement)
        is_a_working = self.figure.style == "columns" and self.statement.count("=") > 1
        return "" if is_hard_to_read or is_a_working else self.statement

    @property
    def instructions(self) -> list[str]:
        """The usual rules for its kind, a sentence at a time."""
        return list(self._rules_of_a_cipher() if self.is_cipher else self._rules_of_a_sum())

    def _rules_of_a_cipher(self) -> Iterator[str]:
        symbol = "number" if all(map(str.isdecimal, self.figure.key)) else "symbol"
        yield f"Each {symbol} always stands for the same letter, and no two stand for the same one."
        if not all(is_normalized("NFD", str(letter)) for letter in self.answer.values()):
            yield "A letter with an accent is a letter of its own."

    def _rules_of_a_sum(self) -> Iterator[str]:
        figure, last = self.figure, self.base - 1
        symbol = "picture" if has_pictures(figure) else "letter"
        value = "number" if figure.in_decimal else "digit"
        if figure.key:
            differ = f", and different {symbol}s for different {value}s" * self.distinct
            yield f"Each {symbol} always stands for the same {value}{differ}."
        if len(self.answer) > len(figure.key):
            yield (
                f"A box with no {symbol} can be any {value}." if figure.key else "Fill in the missing digits."
            )
        if self.initials:
            yield "No number starts with 0."
        if 10 <= last < len(DIGIT_SYMBOLS) and not figure.in_decimal:
            yield (
                "The digit 10 is written A"
                + f", and so on up to {value_text(last)} for {last}" * (last > 10)
                + "."
            )

    @property
    def initials(self) -> list[str]:
        """The unknowns that start a number of several digits, and so are not 0."""
        rows = self.figure.cell_rows
        runs = (list(run) for row in rows for is_digit, run in groupby(row, lambda x: x.is_digit) if is_digit)
        firsts = (run[0].unknown for run in runs if len(run) > 1)
        # A row of a working may be all zeros.
        return [] if self.is_cipher or self.leading_zeros else [x for x in firsts if x and self.answer[x]]

    @property
    def counts(self) -> Counter[str | None]:
        return Counter(cell.unknown for cell in self.figure.cells())


def has_pictures(figure: Figure) -> bool:
    """Whether emoji or shapes stand for its digits."""
    return figure.style in ("columns", "lines") and any(not name[0].isalpha() for name in figure.key)


def words_of(row: tuple[Cell, ...]) -> list[Word]:
    """The runs of cells between which a row may wrap."""
    words: list[Word] = [[]]
    for cell in row:
        if cell.text.strip():
            words[-1].append(cell)
        if not cell.text.strip() or cell.text.endswith(" "):
            words.append([])
    return [word for word in words if word]


def _printed(cell: Cell, figure: Figure) -> str:
    text = cell.text.strip()
    return _AS_IN_BOOKS.get(text, text) if figure.style in ("columns", "lines") else text


def rendered(template: str, **values: Any) -> str:
    """Whatever the values hold is written as text, never as markup."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    jinja = Environment(
        loader=PackageLoader("toolkit.render", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.tests["pictorial"] = has_pictures
    jinja.tests.update(rule=lambda row: isinstance(row, HorizontalRule), blank=lambda cell: cell == BLANK)
    jinja.filters.update(words=words_of, parts=parts_of, printed=_printed)
    jinja.globals["source"] = lambda name: jinja.loader and jinja.loader.get_source(jinja, name)[0]
    return jinja.get_template(template).render(**values)
