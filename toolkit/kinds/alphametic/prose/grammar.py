"""The fixed forms of English that are read. docs/questions.md lists them, and a test holds it to that.

Each form is compiled to a regular expression over a phrase: words in small letters, with a space after each.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from toolkit.kinds.alphametic.syntax.vocabulary import NUMBER_WORDS

# [ ] is optional, { } may repeat, and | parts choices. A name in capitals is a slot, or is defined here.
# The first choice that fits is taken, and X fits any words, so the more particular choice comes first.
GRAMMAR = """\
value      = (FIND | what are) [all] [the] possible values of X
           | FIND [the value of] [the LETTER] X | [the value of] X IS
           | (what | which) (number | digit | value) (is [represented by] X | does X STAND)
           | X = ?
missing    = FIND [the value of] the missing digit
largest    = FIND LARGEST | LARGEST IS
smallest   = FIND SMALLEST | SMALLEST IS
values     = how many [different] [possible] values (can X (take | have) | of X are (there | possible))
           | how many [different] values are possible for X
           | FIND the number of [different] possible values of X
total      = FIND the sum of [all] [the] [different | distinct] possible values (of | for) X
numbers    = how many such (numbers | integers) (are there | are possible | exist)
solutions  = how many [different] solutions (are there | are possible | exist | does (it | THIS) have)

digits     = (each | every) LETTER STANDS (a | an | one) {SORT} digit [SPAN]
           | [all] [the] [different | distinct] LETTERS STAND [all] {SORT} digits [SPAN]
           | L [each] (STANDS | STAND) [all | each | both] [a | an | one] {SORT} (digit | digits) [SPAN]
           | let L be [a | an] {SORT} (digit | digits) [SPAN]
distinct   = ([all] [the] LETTERS | L) are [all] (different | distinct)
           | no two LETTERS STAND the same digit
           | different LETTERS for different digits
usual      = digits (are | have been) [consistently] replaced (by | with) LETTERS
           | SAME (LETTER [always] STANDS | LETTERS [always] STAND) SAME (digit | digits)
nonzero    = no (number | word) (starts | begins) with [a] (zero | 0)
           | [there are] no leading (zeros | zeroes) | leading (zeros | zeroes) are not allowed
zeros      = leading (zeros | zeroes) are allowed
length     = (W is | let W be) (a | an) NUMBER
pointer    = (in | solve | consider) THIS [C] | solve [C]
condition  = C

word       = (the | a | an) (NUMBER | digit) W
digit_sum  = the sum of [all] the digits (of | in) [the NUMBER] W
joiner     = {, | ; | :} [and] [if | when | then | where | with | in fact | also | for which | question :
           | (such | so) that | (given | suppose | assume) [that]] {, | :}

FIND       = what (is | ' s | will be) | find | compute | calculate | determine | evaluate | solve for
IS         = ((is | will be) [equal to] | equals) [:]
LARGEST    = the (largest | greatest | highest | maximum) [possible] value (of | for) X
SMALLEST   = the (smallest | least | lowest | minimum) [possible] value (of | for) X
LETTER     = letter | symbol | shape | variable
LETTERS    = letters | symbols | shapes | variables
STANDS     = is | stands for | represents | denotes
STAND      = are | stand for | represent | denote
SAME       = the same | equal
SORT       = [not necessarily] (different | distinct | unique)
           | non zero | nonzero | positive | single | , | and
SPAN       = [from] N (to | through | -) N | "(" N (to | -) N ")" | (less | greater) than N
NUMBER     = [positive] [N digit] [positive] (number | integer | numeral)
THIS       = (the | this) [following] [correct] PUZZLE [problem] [shown] [below | above]
PUZZLE     = sum | addition | subtraction | multiplication | division
           | equation | puzzle | cryptarithm | alphametic
"""
_SLOTS = {
    "C": r"(?:\S+ )+?",  # conditions in the formal language, or a figure
    "X": r"(?:\S+ )+?",  # an expression
    "W": r"\S+ ",  # one word of the puzzle
    "L": r"\S+ (?:(?:, and|,|and) \S+ )*",  # a list of letters
    "N": rf"(?:[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)}) ",
}
_BRACKETS = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "{": "(?:", "}": ")*", "|": "|"}
_FORMS: dict[str, str] = dict(re.findall(r"(?m)^(\w+) += (.*(?:\n +\|.*)*)", GRAMMAR))

VOCABULARY = frozenset(re.findall(r"\b[a-z]{2,}\b", " ".join(_FORMS.values())))


class Match(NamedTuple):
    """Places count the phrase's words."""

    start: int
    stop: int
    slots: list[tuple[str, range]]

    def slot(self, name: str) -> range | None:
        return next((places for each, places in self.slots if each == name), None)


def _pattern(name: str, slots: list[str]) -> str:
    pattern = ""
    for symbol in re.findall(r'\w+|"."|\S', _FORMS[name]):
        if symbol in _SLOTS:
            slots.append(symbol)
            pattern += f"({_SLOTS[symbol]})"
        elif symbol.isupper():
            pattern += _pattern(symbol, slots)
        else:
            pattern += _BRACKETS.get(symbol) or re.escape(symbol.strip('"')) + " "
    return f"(?:{pattern})"


@cache
def _compiled(name: str) -> tuple[re.Pattern[str], list[str]]:
    slots: list[str] = []
    return re.compile(rf"(?<!\S){_pattern(name, slots)}"), slots


def _match(found: re.Match[str], names: list[str]) -> Match:
    def place(offset: int) -> int:
        return found.string.count(" ", 0, offset)

    slots = [(name, range(*map(place, found.span(at)))) for at, name in enumerate(names, 1) if found[at]]
    return Match(place(found.start()), place(found.end()), slots)


def whole(name: str, phrase: str) -> Match | None:
    pattern, slots = _compiled(name)
    return _match(found, slots) if (found := pattern.fullmatch(phrase)) else None


def at_start(name: str, phrase: str) -> Match | None:
    pattern, slots = _compiled(name)
    return _match(found, slots) if (found := pattern.match(phrase)) else None


def anywhere(name: str, phrase: str) -> Iterator[Match]:
    pattern, slots = _compiled(name)
    return (_match(found, slots) for found in pattern.finditer(phrase))
