"""What stands round a question: its label, the answers to choose from, and a blank for the answer.

They are taken out in such a way that all else keeps its place.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from toolkit.core.errors import brief
from toolkit.kinds.alphametic.question import Choice

_BASES = {"octal": 8, "undecimal": 11, "duodecimal": 12, "tridecimal": 13, "hexadecimal": 16}
_OPERATION = "additions?|subtractions?|multiplications?|divisions?|equations?|(?:square|cube) roots?"
# The American Cryptogram Association's: a number, the operations, and what the key spells in which order.
_HEADING = (
    rf"(?:C-(?:Sp-)?\d{{1,3}}\. +)?(?:(?P<base>{'|'.join(_BASES)}) +)?"
    rf"(?:{_OPERATION})(?:(?:,| and) (?:{_OPERATION}))*\. +\(\w+ words?(?:, *\w-\w)?\)"
)
_NUMBER = (
    r"(?:question|problem|puzzle|exercise|example) *#?\d{1,4}\b[.:)]?|(?:question|problem|puzzle|q) *[.:]"
    r"|(?:q|no|[a-z]{1,2}-)\.? ?\d{1,4}[.:)]|\(?\d{1,4}[.)](?= +[^\W\d][^\n]* )"
)
_LABEL = re.compile(rf"\s*(?:{_HEADING}|{_NUMBER})(?=\s)", re.IGNORECASE)
# A sentence in brackets is a sentence like any other.
_ASIDE = re.compile(r"(?:(?<=[.?] )|(?<=\n))\(([A-Z][a-z]+ [^()]*?)\)(?=\s|$)")

_VALUE = r"[-−–]?\d{1,3}(?:,\d{3})+|[-−–]?\d{1,30}(?:/[1-9]\d{0,30})?"
_NONE = "none of (?:these|the above)"
_NO_NUMBER = f"{_NONE}|cannot be determined"
_CHOICE = rf"(?<!\S)\(?(?P<label>[a-h1-8])(?:\)|\.(?=\s))\s*(?P<value>{_VALUE}|{_NO_NUMBER})[.,;]?(?:\s+|$)"


class Framed(NamedTuple):
    text: str
    label: str = ""
    base: int | None = None  # if the label names one
    choices: tuple[Choice, ...] = ()

    @property
    def notes(self) -> list[str]:
        base = f", and says that the base is {self.base}" if self.base else ""
        listed = " ".join(f"({choice.label})" for choice in self.choices)
        return [
            *[f"{brief(self.label)} is taken as the puzzle's label{base}"] * bool(self.label),
            *[f"{listed} are taken as answers to choose from, and not as clues"] * bool(self.choices),
        ]


def unframed(text: str) -> Framed:
    label, base = "", None
    if found := _LABEL.match(text):
        label, base = found[0].strip(), _BASES.get((found["base"] or "").lower())
        text = re.sub(r"\S", " ", found[0]) + text[found.end() :]
    start, choices = _choices(
        text := _ASIDE.sub(lambda x: f" {x[1].removesuffix('.')}.".ljust(len(x[0])), text)
    )
    return Framed(_with_a_question_mark(text[:start], bool(choices)), label, base, choices)


def _with_a_question_mark(text: str, has_choices: bool) -> str:
    """`then A + B = ___` asks for A + B. So does `A + B =` before choices."""
    found = re.search(r"=\s*(?:[_?□]*|\.{2,}|…)\.?\s*$", text)
    if not found or text.count("□") > found[0].count("□") > 0:
        return text
    before = text[: found.start()]
    return f"{before}= ?" if has_choices or re.search(r"(?i)\bthen\b[^.?]*$", before) else text


def _choices(text: str) -> tuple[int, tuple[Choice, ...]]:
    """Two or more end the text, with labels from a or 1. In two columns, they are out of order."""
    found = list(re.finditer(_CHOICE, text, re.IGNORECASE))
    run: list[re.Match[str]] = []
    for each in reversed(found):
        if each.end() != (run[0].start() if run else len(text)):
            break
        run.insert(0, each)
    labels = "".join(sorted(each["label"].lower() for each in run))
    if len(run) < 2 or not ("abcdefgh".startswith(labels) or "12345678".startswith(labels)):
        return len(text), ()
    return run[0].start(), tuple(_choice(each["label"], each["value"].lower()) for each in run)


def _choice(label: str, value: str) -> Choice:
    if re.fullmatch(_NO_NUMBER, value):
        return Choice(label, None, is_none_of_them=value.startswith("none"))
    return Choice(label, Fraction(re.sub("[−–]", "-", value.replace(",", ""))))
