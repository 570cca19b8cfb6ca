"""Which format is wanted, from `--format` and from the ending of the file."""

from pathlib import Path
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import listing
from toolkit.formulas.formats.compression import packing_of, without_packing

SUFFIXES = {"dimacs": ".cnf", "wcnf": ".wcnf", "opb": ".opb", "smt2": ".smt2", "dlx": ".dlx"}
_DEFAULT = "dimacs"
_BY_SUFFIX = {suffix: name for name, suffix in SUFFIXES.items()} | {".dimacs": "dimacs", ".smt": "smt2"}
# A file that ends so would be taken for a format that is not written here.
_OTHER_FORMATS = (
    *(".mzn", ".fzn", ".dzn", ".lp", ".mps", ".asp", ".xcsp", ".xcsp3", ".xml", ".eprime", ".essence"),
    *(".wbo", ".pb", ".pbo", ".qdimacs", ".qcnf", ".gcnf", ".icnf", ".xcnf", ".knf", ".aig", ".aag", ".btor"),
    *(".btor2", ".cvc", ".ys", ".tptp", ".drat", ".lrat", ".json", ".jsonl", ".csv", ".html", ".pdf", ".png"),
)
_OTHER_PACKINGS = (".zip", ".zst", ".7z", ".lzma", ".lz4", ".tar", ".tgz", ".rar", ".z")


class Format(NamedTuple):
    name: str
    packing: str | None = None

    @property
    def ending(self) -> str:
        return SUFFIXES[self.name] + (self.packing or "")


def names_a_file(path: Path) -> bool:
    return packing_of(path) is not None or path.suffix.lower() in _BY_SUFFIX


def format_named(flag: str | None) -> Format:
    """`wcnf`, or `wcnf.xz` to compress it."""
    if flag is None:
        return Format(_DEFAULT)
    name, dot, packing = flag.lower().partition(".")
    name = _BY_SUFFIX.get(f".{name}", "")
    if not name or (dot and packing_of(Path(flag)) != dot + packing):
        raise PuzzleError(f"no format is called {brief(flag)}; use {listing(list(SUFFIXES), joiner='or')}")
    return Format(name, dot + packing or None)


def format_for_folder(flag: str | None, folder: Path) -> Format:
    return format_for_file(flag, folder) if names_a_file(folder) else format_named(flag)


def format_for_file(flag: str | None, path: Path | None) -> Format:
    asked = format_named(flag)
    packing = None if path is None else packing_of(path)
    if asked.packing not in (None, packing):
        raise PuzzleError(
            f"--format {flag} compresses, so it needs -o with a file that ends in {asked.packing}"
        )
    if path is None:
        return asked
    suffix = without_packing(path).suffix.lower()
    if flag is None and suffix in _BY_SUFFIX:
        return Format(_BY_SUFFIX[suffix], packing)
    if suffix in _OTHER_PACKINGS:
        raise PuzzleError(f"cannot write {path}: puzzlesat compresses as .gz, .xz or .bz2, not as {suffix}")
    if flag is None and suffix in _OTHER_FORMATS:
        endings = listing(list(SUFFIXES.values()), joiner="or")
        raise PuzzleError(f"puzzlesat writes no {suffix} files; end the name in {endings}, or give --format")
    return Format(asked.name, packing)
