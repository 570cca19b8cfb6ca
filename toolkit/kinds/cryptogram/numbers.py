"""Ciphers in numbers: `8-26-9 25-9`, `17 18 / 8 4 5`, or one word a line.

The commonest gap between two numbers joins them into a word. Any wider or other gap parts words.
"""

import re
from collections import Counter
from collections.abc import Iterator

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.tables import INNER_LIST, counts_from
from toolkit.core.text import DASHES
from toolkit.core.wordlist import straighten
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, Ciphertext, Word

NUMBER = re.compile("([0-9]+)")
_JOINER = re.compile(r" *[-.,:;/|_·] *|[ \t]+")
_ONLY_A_MARK = re.compile(r"[ \t]*[-/|_]*[ \t]*")
_MOST_DIGITS = 3  # enough for character codes; more is a run of numbers with nothing between them


def symbol_for(digits: str) -> str:
    """`09` is `9`."""
    return digits.lstrip("0") or "0"


def without_counting_heading(text: str) -> tuple[str, list[str]]:
    """A table of words may be saved with its columns' numbers on top: `0,1,2,3`."""
    heading, *rows = text.strip("\n").split("\n")
    names = heading.split(",")
    is_table = rows and all(row.count(",") == len(names) - 1 for row in rows)
    if is_table and counts_from(names, 0) and "0" not in NUMBER.findall(" ".join(rows)):
        return "\n".join(rows), [heading]
    return text, []


def read_numbers(text: str) -> tuple[Ciphertext, tuple[str, ...]]:
    """The cipher in a text that has no letters, and a note if its words could be parted another way."""
    text = _without_brackets(re.sub(f"[{DASHES}]", "-", straighten(text))).strip()
    before, *parts = NUMBER.split(text)
    numbers, gaps, after = parts[::2], parts[1:-1:2], parts[-1]
    if long := [number for number in numbers if len(number) > _MOST_DIGITS]:
        raise PuzzleError(
            f"{brief(long[0])} is too long for one symbol; put a mark between the numbers, as in 8-26-9,"
            " or add --symbols if each digit is a symbol"
        )
    gaps = _without_padding(gaps, numbers[1:])
    counts = Counter(gap for gap in gaps if _JOINER.fullmatch(gap))
    joiner = min(counts, key=lambda gap: (-counts[gap], _width(gap)), default=" ")
    between = [*(_between(gap, joiner) for gap in gaps), _punctuation(after, joiner)]
    ciphertext = Ciphertext.of_symbols(_pieces(before, numbers, between))
    if any(_width(gap) < _width(joiner) and _between(gap, joiner) for gap in counts):
        mark = brief(joiner) if joiner.strip() else "spaces"
        return ciphertext, (f"numbers with {mark} between them are taken as one word",)
    return ciphertext, ()


def _without_brackets(text: str) -> str:
    """Nested lists, as one word a line."""
    if not re.match(r"\s*\[", text):
        return text
    rows = INNER_LIST.findall(text)
    if len(NUMBER.findall(" ".join(rows))) != len(NUMBER.findall(text)):
        raise PuzzleError("some numbers stand outside the inner lists; put each word in a list of its own")
    return "\n".join(",".join(NUMBER.findall(row)) for row in rows)


def _without_padding(gaps: list[str], numbers: list[str]) -> list[str]:
    """Where numbers are lined up in columns, a short one has a space more before it, which parts nothing."""
    padded = [
        gap.removesuffix(" ") if len(number) == 1 else gap for gap, number in zip(gaps, numbers, strict=True)
    ]
    lined_up = all(padded) and len(set(filter(_JOINER.fullmatch, padded))) < len(
        set(filter(_JOINER.fullmatch, gaps))
    )
    return padded if lined_up else gaps


def _width(gap: str) -> tuple[int, bool, bool]:
    return len(gap.expandtabs()), gap in "/|", gap.isspace()


def _between(gap: str, joiner: str) -> str:
    """What stands between two symbols in the plain text: nothing, an apostrophe, or a break."""
    mark = joiner.strip()
    if gap == joiner or (gap.isspace() and "\n" not in gap and not mark and len(gap) < len(joiner)):
        return ""
    if gap in ("'", f"{joiner}'", f"'{joiner}", f"{joiner}'{joiner}") and (mark or gap != f"{joiner}'"):
        return "'"
    if "\n" in gap:
        end, start = gap.split("\n")[0], gap.split("\n")[-1]
        if mark == end.strip() == "-":  # a word that runs on to the next line
            return ""
        return _punctuation(end, joiner).rstrip() + "\n" + _punctuation(start, joiner).lstrip()
    kept = re.sub(r"\s+", " ", _punctuation(gap, joiner).replace("/", " ").replace("|", " "))
    kept = re.sub(r" (?=[.,;:!?])", "", kept)
    return kept if " " in kept else kept + " "


def _punctuation(gap: str, joiner: str) -> str:
    """The gap, unless it holds only a mark that parts numbers or words."""
    is_joiner = joiner.strip() in (",", ";") and set(gap.strip()) == {joiner.strip()}
    return "" if is_joiner or _ONLY_A_MARK.fullmatch(gap) else gap


def _pieces(before: str, numbers: list[str], between: list[str]) -> Iterator[Word | str]:
    yield before
    for number, gap in zip(numbers, between, strict=True):
        yield (symbol_for(number),)
        yield (APOSTROPHE,) if gap == "'" else gap
