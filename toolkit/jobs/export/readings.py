"""A message with no word list as MaxSAT, and the key in a solver's answer to it."""

from dataclasses import replace
from typing import Any

from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings
from toolkit.formulas.formats.wcnf import write_wcnf
from toolkit.jobs.export.header import Header, Written, sealed

_ENCODING = "likelihood"
_UNKNOWN_LETTER = "?"


def likeliest_reading(message: Any, settings: Settings) -> Written:
    from toolkit.cryptanalysis.maxsat import weighted_formula

    if settings.encoding not in (None, _ENCODING):
        raise Unsupported(f"with no word list, the only encoding is {_ENCODING}; or add --register FILE")
    cnf, soft, message, notes = weighted_formula(message, settings.at_most_one)
    comments = Header(message, _ENCODING).comments("wcnf", cnf.facts.items(), settings.at_most_one)
    text = sealed(write_wcnf(cnf.clauses, soft, comments), "wcnf")
    return Written(text, _ENCODING, cnf.variables, len(cnf.clauses) + len(soft), notes)


def with_reading(blank: Result, message: Any, found: Answer) -> Result:
    """The key leaves out any symbol that is only in words that it does not read."""
    key = {**message.given, **found}
    one_to_one = key.keys() <= set(message.letters) and len(set(key.values())) == len(key)
    if not one_to_one or not all(str(x).isalpha() and message.allows(symbol, x) for symbol, x in key.items()):
        raise PuzzleError("the model is no key for this message: it is wrong, or for another formula")
    solution = message.show(dict.fromkeys(message.letters, _UNKNOWN_LETTER) | key)
    note = "This key goes by the frequency of words alone; `puzzlesat solve` also weighs their context."
    return replace(blank, verdict="ranked", count=1, solutions=(solution,), notes=(*blank.notes, note))
