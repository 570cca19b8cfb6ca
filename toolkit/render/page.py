"""Puzzles as one self-contained page of HTML, ready to print."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from toolkit.core.figures import BLANK, Figure, HorizontalRule, value_text
from toolkit.core.results import Answer
from toolkit.core.steps import Difficulty, Step
from toolkit.render.layout import Fit, words_of


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    statement: str
    figure: Figure
    fit: Fit
    rules: tuple[str, ...]  # where they are not the usual ones
    given: Answer
    answer: Answer
    answer_text: str
    is_guess: bool  # the answer is only the likeliest reading
    giveaways: tuple[str, ...]  # sure letters, the commonest first: the hints where there are no steps
    steps: tuple[Step, ...] = ()
    difficulty: Difficulty | None = None

    @property
    def is_cipher(self) -> bool:
        return all(isinstance(value, str) for value in self.answer.values())

    @property
    def counts(self) -> Counter[str | None]:
        return Counter(cell.unknown for cell in self.figure.cells())


def page(title: str, exercises: Sequence[Exercise], hints: int, worked: bool) -> str:
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.tests["rule"] = lambda row: isinstance(row, HorizontalRule)
    jinja.filters.update(words=words_of, written=value_text)
    template, style = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("sheet.html", "sheet.css")
    )
    return jinja.from_string(template).render(
        title=title, exercises=exercises, hints=hints, worked=worked, style=style, BLANK=BLANK
    )
