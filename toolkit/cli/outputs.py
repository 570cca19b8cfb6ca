"""Print results, alone or as the lines of a batch, and work out the exit code."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

from toolkit.cli.exits import describe, exit_code, exit_code_of
from toolkit.cli.reports import report
from toolkit.cli.terminal import Meter, complain, label, paint, say, say_json, warn
from toolkit.core.integers import any_length
from toolkit.core.results import Result
from toolkit.inputs.batches import Entry

Outcomes = Generator[tuple[Entry, Result | Exception], None, None]

BATCH_STATUS = "Working through the batch"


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
            heading = entry.place if entry.id is None else label(entry.id)
            say(f"{paint(f'[{heading}]', bold=True)}\n{self.as_text(result)}\n")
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
