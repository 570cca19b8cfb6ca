"""What a text may have meant instead. These are said if it is refused, or if it has no solution."""

import re
from collections.abc import Iterator, Sequence

from toolkit.core.errors import PuzzleError
from toolkit.core.text import listing
from toolkit.kinds.alphametic.expression import Call, Comparison, Expression, Numeral, Product, Sum, Word
from toolkit.kinds.alphametic.functions import FACTS
from toolkit.kinds.alphametic.misreadings import length_of
from toolkit.kinds.alphametic.tokens import ambiguous_at

_FACTS = "|".join(FACTS)
_PROPERTY = rf"(?:{_FACTS}|composite|palindrom\w+|divisible|multiple|factor|divisor|power|perfect)s?\b"
_READ = f"X is (or is not) {listing([*FACTS, 'divisible by Y'], joiner='or')}"
# Small words beside capitals tell a condition from a sentence.
_UNREAD = (
    (r"≡|\(mod \w+\)", "write a congruence as AB % 7 = 3"),
    (
        rf"(?<=[A-Z0-9)] )(?:(?:is|are)(?:n['’]t| not)? (?:both |all |an? )?{_PROPERTY}|divides\b)"
        rf"|(?:^|(?<=; ))(?:{_FACTS})(?= [A-Z0-9]+ *(?:;|$))",
        f"this condition cannot be read; write one at a time, as an equation or as {_READ}",
    ),
    (r"\A\s*+\w++ ?\) ?\w++ ?\( ?\w++\s*\Z", "this division has no working under it; write N ÷ D = Q r R"),
)


def unread_form(text: str) -> PuzzleError | None:
    """For a text that does not parse: an error that says what to write, if its intent is plain."""
    for pattern, message in _UNREAD:
        for found in re.finditer(pattern, text, re.MULTILINE):
            if not re.fullmatch(rf"is (?:not )?(?:an? )?(?:{_FACTS}|divisible|multiple|perfect)", found[0]):
                return ambiguous_at(text, found.start(), message)
    return None


def if_no_solution(comparisons: Sequence[Comparison], words: Sequence[Word], plain: str) -> Iterator[str]:
    """`words` includes those of a working, and `plain` is the text as it was typed."""
    if re.search(r"\w\.\s*\Z", plain) and plain.count(".") == 1:
        yield "the last '.' was taken as a full stop; for an unknown digit, write '_'"
    letters = [x for word in words for x in word.places if isinstance(x, str)]
    if len(letters) > 2 and set(letters) in ({"X"}, {"x"}):
        yield "every x was taken as the same digit; for unknown digits, write '?'"
    match comparisons:
        case [
            Comparison(Product(((1, _), (-1, _))), "=", _),
            Comparison(Word(), "=", Word() | Numeral()),
            *_,
        ]:
            yield "it looks like a long division without its minus signs; write N / D = Q; - P = W; …"
        case [Comparison(Sum(rows), "=", total), *_] if "+" not in plain and _could_multiply(rows, total):
            yield "the rows were added up; for a long multiplication, put x before the second"
    if "mod" in plain.lower() and any(
        isinstance(each.right, Call) and each.right.name == "mod" for each in comparisons
    ):
        yield "A = B mod C was taken as A = B % C; for a congruence, write A % C = B % C"


def _could_multiply(rows: Sequence[tuple[int, Expression]], total: Expression) -> bool:
    lengths = [length_of(row) for _, row in rows]
    if len(lengths) < 3 or any(sign < 0 for sign, _ in rows):
        return False
    return len(lengths) - 2 <= lengths[1] and lengths[0] + lengths[1] - length_of(total) in (0, 1)
