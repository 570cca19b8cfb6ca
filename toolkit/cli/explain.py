"""The command `explain`."""

import re
import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import fill, indent
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter
from toolkit.core.errors import require_positive
from toolkit.core.settings import SETTINGS, Settings
from toolkit.core.steps import GAP
from toolkit.kinds.options import OPTIONS

if TYPE_CHECKING:
    from toolkit.core.results import Result
    from toolkit.core.steps import Step

_WIDEST_TEXT = 100
_NARROWEST_TEXT = 30
_SIGN = re.compile(" [-+×=] ")
_GLUE = "\N{NO-BREAK SPACE}"
_LINES_FOR_A_STEP = 14  # a figure waits a step longer to be drawn again, for each so many lines of it


@flags.takes(*OPTIONS, *SETTINGS)
def explain(
    puzzle: flags.PuzzleText,
    options: dict[str, Any],
    settings: Settings,
    steps: Annotated[
        int | None,
        Option(metavar="N", help="Show only the first N steps, and no answer.", rich_help_panel=flags.OUTPUT),
    ] = None,
    json: flags.Json = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Solve a puzzle step by step, and grade it.

    \b
    Examples:
      puzzlesat explain "SEND + MORE = MONEY"
      puzzlesat explain "SEND + MORE = MONEY" --given M=1,O=0 --steps 1
      puzzlesat explain "TETARR / IID = IPN; - TDEI = HNRR; - HHFT = HID"
      puzzlesat explain "A679B is divisible by 72"
      puzzlesat explain message.txt
    """
    from toolkit.cli.inputs import open_puzzle
    from toolkit.cli.output import Printer
    from toolkit.inputs.batches import run_entry
    from toolkit.inputs.sources import Source
    from toolkit.jobs.explain.explain import explain_source
    from toolkit.runtime.pool import Pool
    from toolkit.runtime.worker import fork_one

    require_positive("steps", steps, whole=True)  # one error, not one for each line of a batch
    printer = Printer(json, as_text=_worked)
    job = partial(explain_source, settings=settings, steps=steps, isolated=True)
    pool = Pool(jobs, scheduler)
    fork_one()
    opened = open_puzzle(puzzle, options)
    if not isinstance(opened, Source):
        raise Exit(printer.batch(pool.run(partial(run_entry, job, entry) for entry in opened)))
    with Meter("Looking for the simplest steps"):
        result = job(opened)
    raise Exit(printer.one(result))


def _worked(result: "Result") -> str:
    from toolkit.cli.output import answer_to_question, conclusion, heading, report
    from toolkit.core.description import pairs

    if result.readable is False:
        return report(result)
    if result.steps is None:
        return conclusion(result, "time ran out before the steps were found.")
    blocks = [] if result.figure else [heading(result.kind, result.puzzle)]
    blocks += _steps_and_figures(result, result.steps)
    if result.verdict == "unique" and result.solutions and result.solutions[0].assignment:
        blocks.append(_wrapped(pairs(result.solutions[0].assignment), "  "))
    is_a_grid = result.figure and result.figure.style == "squares"
    if result.verdict == "ranked" and result.solutions and not is_a_grid:
        blocks.append(indent(result.solutions[0].text, "  "))
    parting = f"{result.reason}." if result.verdict == "multiple" and result.reason else None
    hardness = result.difficulty
    grade = f"Difficulty: {hardness.grade} (score {hardness.score}).\n" if hardness else ""
    return "\n\n".join([*blocks, *answer_to_question(result), grade + conclusion(result, parting)])


def _steps_and_figures(result: "Result", steps: Sequence["Step"]) -> Iterator[str]:
    """The steps, with the puzzle drawn again wherever more of it can be filled in."""
    from toolkit.cli.output import drawn

    figure, shown = result.figure, result.given or {}
    gap = drawn_at = 0
    if figure:
        yield (picture := drawn(figure.filled(shown)))
        gap = picture.count("\n") // _LINES_FOR_A_STEP
    for number, step in enumerate(steps, 1):
        yield "\n".join(_lines(step, str(number), ""))
        is_due = result.verdict != "none" if number == len(steps) else number - drawn_at > gap
        if figure and is_due and (news := step.known.keys() - shown.keys()):
            shown, drawn_at = step.known, number
            yield indent(drawn(figure.filled(shown, () if gap else news)), "   ")


def _lines(step: "Step", number: str, margin: str) -> Iterator[str]:
    label = f"{margin}{number}. "
    for line in step.text.split("\n"):
        yield label + line if line.startswith(GAP) else _wrapped(line, label)
        label = " " * len(label)
    for count, inner in enumerate(step.steps or (), 1):
        yield from _lines(inner, f"{number}.{count}", margin + "   ")


def _wrapped(text: str, label: str) -> str:
    """Lines break between words, and not inside a sum."""
    room = max(_NARROWEST_TEXT + len(label), min(shutil.get_terminal_size().columns - 1, _WIDEST_TEXT))
    glued = _SIGN.sub(lambda found: found[0].replace(" ", _GLUE), text)
    pieces = [piece if len(piece) < room // 2 else piece.replace(_GLUE, " ") for piece in glued.split(" ")]
    lines = fill(
        " ".join(pieces),
        room,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
        break_long_words=False,
    )
    return lines.replace(_GLUE, " ")
