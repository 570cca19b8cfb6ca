"""Print a result, or a batch of them: as JSON, or as what its kind shows and then the verdict in words."""

import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from textwrap import fill, indent
from typing import assert_never

from toolkit.cli.exits import describe, exit_code, exit_code_of
from toolkit.cli.terminal import Meter, complain, label, paint, say, say_json, table, warn
from toolkit.core.description import Block, Description, SideBySide, Table, pairs
from toolkit.core.figures import Figure
from toolkit.core.integers import any_length
from toolkit.core.results import Result, is_unknown_digit
from toolkit.core.text import listing
from toolkit.inputs.batches import Entry
from toolkit.kinds.registry import KINDS
from toolkit.render.terminal import side_by_side

Outcomes = Generator[tuple[Entry, Result | Exception], None, None]

BATCH_STATUS = "Working through the batch"


_VERDICTS = {
    "unique": ("Unique", "green"),
    "multiple": ("Not unique", "yellow"),
    "none": ("No solution", "red"),
    "unknown": ("Undecided", "magenta"),
    "ranked": ("Best guess", "cyan"),
}
_GOALS = {"max": "largest", "min": "smallest"}
_MARGIN = "  "
_MOST_VALUES = 30
_WIDEST = 78


def report(result: Result) -> str:
    described = KINDS[result.kind].describe(result) if result.kind in KINDS else Description("")
    blocks = [paint(described.warning, "yellow", bold=True)] if described.warning else []
    blocks += answer_to_question(result)
    if described.subject:
        blocks.append(heading(result.kind, described.subject))
    if result.command:
        blocks.append(f"{paint('Read as:', bold=True)} {result.command}")
    blocks += map(drawn, described.blocks)
    if result.hint:
        blocks.append("\n".join([f"Hint: {pairs(result.hint)}", *_reasons(result)]))
    if result.clues:
        blocks.append(f"The fewest clues that leave one solution: {pairs(result.clues)}")
        if result.figure and any(map(is_unknown_digit, result.clues)):
            blocks.append(drawn(result.figure.filled({**(result.given or {}), **result.clues}, result.clues)))
    return "\n\n".join([*blocks, conclusion(result, described.verdict)])


def _reasons(result: Result) -> Iterator[str]:
    for reason, letters in groupby(result.hint_reasons or {}, (result.hint_reasons or {}).get):
        yield fill(
            f"{listing(list(letters))}: {reason}",
            _WIDEST,
            initial_indent=_MARGIN,
            subsequent_indent=2 * _MARGIN,
        )


def answer_to_question(result: Result) -> list[str]:
    if not result.question:
        return []
    if result.answer is not None:
        choice = f" It is choice ({result.choice})." if result.choice else ""
        return [f"{paint('Answer:', bold=True)} {result.question} is {result.answer}.{choice}"]
    values = listing(list(map(str, result.values or ())), _MOST_VALUES, "or")
    if not result.complete:
        return [f"{paint('No answer:', bold=True)} {result.question} is not settled."]
    why = f"{result.question} can be {values}" if values else "as it was read, the puzzle has no solution"
    return [f"{paint('No single answer:' if values else 'No answer:', bold=True)} {why}."]


def heading(kind: str, subject: str) -> str:
    hanging = subject.replace("\n", "\n" + " " * (len(kind) + 2))
    return f"{paint(kind.capitalize() + ':', bold=True)} {hanging}"


def drawn(block: Block) -> str:
    match block:
        case str():
            return block
        case Table(headings, rows):
            return table(headings, rows)
        case Figure():
            return drawn(SideBySide([block]))
        case SideBySide(figures):
            room = max(20, shutil.get_terminal_size().columns - len(_MARGIN) - 1)
            return indent("\n".join(side_by_side(figures, room, lambda x: paint(x, "yellow"))), _MARGIN)
        case _:
            assert_never(block)


def conclusion(result: Result, sentence: str | None = None) -> str:
    """Any optimum or asked value, the verdict, and last the method that gave it."""
    name, colour = _VERDICTS[result.verdict]
    lines = [*_optimum(result), *_asked(result)]
    lines.append(f"{paint(name + ':', colour, bold=True)} {sentence or _verdict(result)}")
    if result.rests_on:
        lines.append(f"That holds only if the clauses of {result.rests_on} lose no solution.")
    method = [part for part in (result.backend, result.encoding) if part]
    if result.backend:
        method.append(f"{result.seconds:.2f} s")
    if method:
        lines.append(paint(f"({', '.join(method)})", dim=True))
    return "\n".join(lines)


def _optimum(result: Result) -> list[str]:
    if result.goal and result.value is not None:
        return [f"The {_GOALS[result.goal]} value is {result.value}; only solutions that reach it count."]
    if result.goal and result.best is not None:
        return [f"The best value so far is {result.best}. It is not proved to be the {_GOALS[result.goal]}."]
    return []


def _asked(result: Result) -> list[str]:
    if not result.values:
        return []
    if result.question and result.complete and (result.answer is None or len(result.values) == 1):
        return []  # the report's first line has them
    values = listing(list(map(str, result.values)), _MOST_VALUES, "or")
    if not result.complete:
        return [f"What you asked for can be {values}, and there may be other values."]
    if len(result.values) > 1:
        return [f"What you asked for can be {values}."]
    return [f"What you asked for is {values}{', in every solution' if result.count > 1 else ''}."]


def _verdict(result: Result) -> str:
    within = " in whole numbers from {} to {}".format(*result.range) if result.range else ""
    match result.verdict:
        case "unique":
            return f"there is exactly one solution{within}."
        case "none" if within:
            return "; ".join(filter(None, [f"there is none{within}", result.reason])) + "."
        case "none":
            return f"{result.reason or 'every possibility is ruled out'}."
        case "ranked":
            early = " when time ran out" if result.timed_out else ""
            return f"the likeliest reading found{early}. Only a word list can prove it the only one."
        case "multiple" if result.complete:
            return f"there are exactly {result.count:,} solutions{within}."
        case "multiple":
            advice = "Time ran out." if result.timed_out else "--count counts them, and --all lists them."
            return f"there are at least {result.count:,} solutions{within}. {advice}"
        case "unknown":
            found = (
                "there is a solution, but there may be others" if result.count else "no solution was found"
            )
            return f"{found}{within}. Time ran out." if result.timed_out else f"{found}{within}."
        case _:
            assert_never(result.verdict)


@dataclass(frozen=True)
class Printer:
    as_json: bool
    require_unique: bool = False
    as_text: Callable[[Result], str] = report

    @any_length()
    def one(self, result: Result, entry: Entry | None = None) -> int:
        for note in result.notes:
            warn(f"{entry.place}: {note}" if entry else note)
        if self.as_json:
            say_json({**_identity(entry), **result.to_json()})
        elif entry:
            name = entry.place if entry.id is None else label(entry.id)
            say(f"{paint(f'[{name}]', bold=True)}\n{self.as_text(result)}\n")
        else:
            say(self.as_text(result))
        return exit_code(result, self.require_unique)

    def batch(self, outcomes: Outcomes, meter: Meter | None = None) -> int:
        worst = 0
        meter = meter or Meter(BATCH_STATUS)
        with meter, closing(outcomes):
            for done, (entry, outcome) in enumerate(outcomes, 1):
                with meter.aside(for_errors=isinstance(outcome, Exception) or bool(outcome.notes)):
                    code = (
                        self.one(outcome, entry)
                        if isinstance(outcome, Result)
                        else self._failed(outcome, entry)
                    )
                worst = max(worst, code)
                meter.update(f"{done:,} puzzles done")
        return worst

    def _failed(self, error: Exception, entry: Entry) -> int:
        if self.as_json:
            say_json({**_identity(entry), "line": entry.line, "error": describe(error)})
        complain(f"{entry.place}: {describe(error)}")
        return exit_code_of(error)


def _identity(entry: Entry | None) -> dict[str, object]:
    return {} if entry is None or entry.id is None else {"id": entry.id}
