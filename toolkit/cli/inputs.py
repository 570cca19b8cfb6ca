"""What the argument PUZZLE names: a file, standard input, or the text itself."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.inputs.batches import Entry, one_or_many, read_input
from toolkit.inputs.sources import PUZZLE_SUFFIXES, Source, load
from toolkit.runtime.files import standard_input

_FILE_SUFFIXES = (*PUZZLE_SUFFIXES, ".json", ".csv", ".cnf", ".dimacs", ".gz", ".xz", ".bz2")
_PATH_START = re.compile(r"/|(?:\.\.?|~|[A-Za-z]:)[/\\]")


def named_file(argument: str) -> Path | None:
    """The path, if the argument is one. A missing file must not be solved as if it were a puzzle."""
    path = os.path.expanduser(argument) if argument.startswith(("~/", "~\\")) else argument
    if os.path.exists(path):
        return Path(path)
    like_a_path = argument.lower().endswith(_FILE_SUFFIXES) or _PATH_START.match(argument)
    if like_a_path and "=" not in argument and "\n" not in argument:
        raise PuzzleError(f"no such file: {argument[:300]}")
    return None


def open_puzzle(argument: str, options: dict[str, Any]) -> Source | Iterator[Entry]:
    defaults = load("", **options)
    if argument == "-":
        return read_input(standard_input(), defaults)
    path = named_file(argument)
    return read_input(path, defaults) if path else one_or_many(replace(defaults, text=argument))


def one_puzzle(argument: str, options: dict[str, Any]) -> Source:
    opened = open_puzzle(argument, options)
    if isinstance(opened, Source):
        return opened
    first, *others = islice(opened, 2)
    if others:
        raise PuzzleError("this command takes one puzzle, and the batch has more")
    return first.puzzle()
