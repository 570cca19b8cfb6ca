"""Text as people save and type it: encodings, invisible characters, case, and pointing at a place."""

import re
import unicodedata

from toolkit.core.errors import PuzzleError

DASHES = "‐‑‒–—―−"
APOSTROPHES = "'’‘ʼ´`"

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252"
_UNANNOUNCED = ("windows-1252", "-le", "-be")  # no byte-order mark confirms these
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x1a]"
    # A joiner stays between two pictures, of which it makes one emoji.
    "|\u200d(?:(?<![\u2600-\u27bf\ufe0f\U0001f300-\U0001faff].)|(?![\u2600-\u2bff\U0001f300-\U0001faff]))"
)
_LINE_END = re.compile("\r\r?\n?|[\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_EXCERPT_REACH = 36
_MOST_ACCENTS = 30  # the limit of Unicode's stream-safe text


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split())
    return (found["encoding"] or "utf-8").lower()


def decode(data: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    """A file's text, and a warning if its encoding is a guess."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PuzzleError(f"{name}, line {line}: not valid {encoding.upper()}; save it as UTF-8") from None
    if not encoding.endswith(_UNANNOUNCED):
        return text, ()
    guess = encoding.upper().replace("WINDOWS", "Windows")
    return text, (f"{name} is not UTF-8, so its letters may be misread; it was read as {guess}",)


def tidy(text: str, name: str = "the puzzle") -> str:
    """Composed letters, one kind of line end and of space, and nothing invisible."""
    text = _ODD_SPACE.sub(" ", _LINE_END.sub("\n", _INVISIBLE.sub("", text)))
    if found := _NOT_TEXT.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise PuzzleError(
            f"{name}, line {line}: U+{ord(found[0]):04X} is not text; save it as plain text in UTF-8"
        )
    if text.isascii():
        return text
    _refuse_piled_accents(text, name)
    return unicodedata.normalize("NFC", text)


def _refuse_piled_accents(text: str, name: str) -> None:
    """Composing sorts each run of accents, in a time that grows with the square of its length."""
    accents = "".join(each for each in set(text) if unicodedata.category(each)[0] == "M")
    if accents and (found := re.search(f"[{accents}]{{{_MOST_ACCENTS + 1}}}", text)):
        line = text.count("\n", 0, found.start()) + 1
        raise PuzzleError(f"{name}, line {line}: more than {_MOST_ACCENTS} accents stand on one letter")


def upper(text: str) -> str:
    """Upper case, letter for letter: one that would grow longer, such as ß, stays as it is."""
    if text.isascii():
        return text.upper()
    table = {ord(each): capital for each in set(text) if len(capital := each.upper()) == 1}
    return text.translate(table | {ord("ẞ"): "ß"})


def note_on_merged_letters(text: str, name: str) -> tuple[str, ...]:
    """Turkish has two letters, ı and i, that `upper` makes one."""
    advice = "to keep them apart, write it in capitals, with I and İ"
    return (f"in {name}, ı and i are both read as I; {advice}",) if "ı" in text and "i" in text else ()


def width(text: str) -> int:
    """How many terminal cells the text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def error_at(text: str, offset: int, message: str) -> PuzzleError:
    """An error with the offending line under it, and a caret under the place."""
    start = text.rfind("\n", 0, offset) + 1
    line, column = text[start:].partition("\n")[0].replace("\t", " "), offset - start
    before, after = line[:column], line[column:]
    if len(before) > _EXCERPT_REACH:
        before = "…" + before[-_EXCERPT_REACH:]
    if len(after) > _EXCERPT_REACH:
        after = after[:_EXCERPT_REACH] + "…"
    place = f"column {column + 1}"
    if "\n" in text.strip():
        number = text.count("\n", 0, offset) + 1
        place = f"line {number}, {place}"
    return PuzzleError(f"{place}: {message}\n  {before}{after}\n  {' ' * width(before)}^")


def listing(items: list[str], most: int = 12, joiner: str = "and") -> str:
    """Items for a message: `A, B and C`, cut short if there are many."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f" {joiner} ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
