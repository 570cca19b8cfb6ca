"""The run file: a line of JSON for each run, added as it ends, from which a comparison resumes.

Each line stands alone, with its version and conditions, so run files can be joined, or cut by the line.
"""

import json
import os
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, replace
from io import FileIO
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.integers import any_length
from toolkit.core.strict_json import list_of, parsed, part, record, require
from toolkit.inputs.sources import BATCH_SUFFIXES
from toolkit.jobs.compare.machine import Setup
from toolkit.jobs.compare.results import Finding, Finished, Run
from toolkit.runtime.resumable import ResumableFile

FORMAT, FORMAT_VERSION = "puzzlesat runs", 2
# What version 1 lacks. Its times also include checking models, and for an outside solver our files.
_NEW_IN_VERSION_2 = dict.fromkeys(("cpu_seconds", "peak_megabytes", "proof", "encoding_digest", "checker"))
_KNOWN_OF_A_PROOF: dict[str | None, int] = {"valid": 1, "invalid": 2}
_MISSING_SOLVER = " is not installed"
_LINE_START = json.dumps({"format": FORMAT}).encode()[:-1]
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Stored(NamedTuple):
    finished: Finished
    setup: Setup
    version: int
    checker: str | None  # what its proofs were checked by, if that was asked for


class RunFile(ResumableFile):
    def __init__(self, path: Path | None, conditions: dict[str, Any], checker: str | None) -> None:
        super().__init__(path, "comparison")
        self._conditions, self._checker = conditions, checker
        self._stored: dict[object, list[Stored]] = defaultdict(list)
        self.digests: set[str] = set()

    def __exit__(self, *failure: object) -> None:
        is_unused = self.is_new and self._file and not os.fstat(self._file.fileno()).st_size
        super().__exit__(*failure)
        if is_unused and self.path and not self.path.is_symlink():
            self.path.unlink(missing_ok=True)

    def take(self, digest: str, planned: Run) -> Stored | None:
        """This run, if it is done. Each line is given out once, as a puzzle may be in a batch twice."""
        lines = self._stored.get(_key(digest, planned), [])
        if not (fitting := [line for line in lines if self._fits(line, planned)]):
            return None
        stored = max(fitting, key=lambda line: _KNOWN_OF_A_PROOF.get(line.finished.run.proof, 0))
        lines.remove(stored)
        run, findings = stored.finished
        names = {name: getattr(planned, name) for name in ("number", "id", "puzzle", "encoding")}
        return stored._replace(finished=Finished(replace(run, **names), findings))

    def _fits(self, stored: Stored, planned: Run) -> bool:
        run = stored.finished.run
        if run.proof == "unchecked" and self._checker not in (None, stored.checker):
            return False
        # A text that was read as another puzzle is run again. A CNF has no encoding, and may be renamed.
        return run.puzzle == planned.puzzle or not run.encoding

    @any_length()
    def add(self, digest: str, finished: Finished, setup: Setup) -> None:
        line = {"format": FORMAT, "version": FORMAT_VERSION, **vars(finished.run), **self._conditions}
        line |= {"checker": self._checker, "digest": digest}
        line |= {"findings": [vars(each) for each in finished.findings], **asdict(setup)}
        self.append(json.dumps(line).encode() + b"\n")
        self.sync()

    @any_length()
    def resume(self, path: Path, file: FileIO) -> None:
        data = file.read()
        *lines, tail = re.split(rb"\r\n?|\n", data.removeprefix(_BYTE_ORDER_MARK))
        is_torn = _is_torn(tail)
        for number, line in enumerate(lines if is_torn else [*lines, tail], 1):
            if line.strip():
                self._take_in(line, f"{path}, line {number}")
        if is_torn:
            file.truncate(len(data) - len(tail))
        else:
            self.append(b"\n")

    def _take_in(self, text: bytes, place: str) -> None:
        line = parsed(text)
        if not isinstance(line, dict) or line.get("format") != FORMAT:
            raise PuzzleError(f"{place} is not a run of `compare`, so the file is left alone")
        version: Any = line.get("version")
        if version not in (1, FORMAT_VERSION):
            raise PuzzleError(f"{place} has version {brief(version)}, which this release cannot read")
        for name, value in self._conditions.items():
            if line.get(name) != value:
                raise PuzzleError(
                    f"{place} was run with {name} {brief(line.get(name))}, not {brief(value)}; "
                    "give the same, or choose another file"
                )
        line = _NEW_IN_VERSION_2 | line if version == 1 else line
        try:
            stored = list_of(line.get("findings"), dict, "findings")
            findings = tuple(record(Finding, {"is_distinct": False} | each) for each in stored)
            run, digest = record(Run, line), part(line, "digest", str)
            require((run.status == "ok") == bool(findings and run.seconds), "status")
            setup = record(Setup, line)
            require(isinstance(line.get("checker"), str | None), "checker")
        except PuzzleError as error:
            raise PuzzleError(f"{place}: {error}; remove the line to do that run again") from None
        self.digests.add(digest)
        if run.status in ("error", "unsupported") and _MISSING_SOLVER in (run.detail or ""):
            return  # that says nothing of the solver, so it is tried again
        if version == 1 and any(each.rests_on_unsat for each in findings):
            run = replace(run, proof="unchecked")
        stored_run = Stored(Finished(run, findings), setup, version, line.get("checker"))
        self._stored[_key(digest, run)].append(stored_run)


def is_run_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        start = file.read(len(_BYTE_ORDER_MARK + _LINE_START)).removeprefix(_BYTE_ORDER_MARK)
        return path.suffix.lower() in BATCH_SUFFIXES and _LINE_START.startswith(start[: len(_LINE_START)])
    return False


def _key(digest: str, run: Run) -> object:
    return digest, run.backend, run.encoding_digest or run.encoding, run.at_most_one, run.seed, run.repeat


def _is_torn(tail: bytes) -> bool:
    """Whether what follows the last line end is nothing, or a line of ours that a crash cut short."""
    start = tail.rstrip(b"\0")[: len(_LINE_START)]  # a power cut can leave zeros
    return _LINE_START.startswith(start) and parsed(tail) is None
