"""Word lists as people keep them: tell the words from the comments, numbers and headings, and say which.

A list may be plain lines, JSON, a list copied from a program, or a table under a heading.
"""

import json
import re
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.tables import separator_in, text_cells, without_separator_note
from toolkit.core.text import APOSTROPHES, DASHES, listing, tidy, upper

_COMMENT = re.compile(r"^[ \t]*(?:#|//|;;).*|(?<=[ \t])(?:#|//).*|#[ \t].*", re.MULTILINE)
_TITLE = re.compile(r"^[^,;:\n]+:[ \t]*$", re.MULTILINE)
# A number with the letters that touch it, as in 2nd or 1e-05. Punctuation parts it from a word.
_PARTING = r"\s!-&(-/:-@\[-_{-~" + DASHES
_WITH_DIGIT = re.compile(rf"(?<![^{_PARTING}])[^{_PARTING}\d]*+\d[^{_PARTING}]*+")
_ONLY_A_NUMBER = re.compile(r"[\d']+[eE]?")
# A count, and then stems with the flags for their endings: cat/MS.
_HUNSPELL = re.compile(r"\s*\d+[ \t]*\n(?:.*\n){0,200}?[^\s/]+/[A-Za-z]+[ \t]*\n")
_SEPARATOR = re.compile(r"[,;\t|]")
_NOT_IN_A_PHRASE = re.compile(rf"[^\w\s'.,{DASHES}-]")
_EXAMPLES = 3


_WORD_COLUMNS = {"word", "words", "lemma", "term", "token", "entry"}
_COUNT_COLUMN = re.compile(r"count|freq|rank|occurrences|score|zipf")
_OTHER_COLUMNS = {"pos", "part of speech", "definition", "meaning", "clue", "category", "length", "id", ""}
_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*(?:[eE][-+]?\d+)?%?")
_SEPARATORS = "\t;|,"  # a comma is last, as an entry may have one
_LINES_OF_TITLE, _ROWS_EXAMINED = 6, 20

_LIST_OPENING = re.compile(r"\s*(?:[\w \[\]:<>]{1,60}= *)?(?=[\[({]\s*(?:(?:#|//).*+\s*+)*+['\"])")
_LIST_TOKEN = re.compile(r"""(['"])((?:\\.|(?!\1)[^\\\n])*+)\1|((?:#|//).*)|[\s,;:\[\](){}\d.]+|(.)""")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")


class WordList(NamedTuple):
    words: list[str]  # in upper case, with straight apostrophes
    notes: tuple[str, ...]  # at most one line, on all that was not taken as it stood


class _Entries(NamedTuple):
    phrases: list[str]  # each has a word or more, with spaces between
    skipped: list[str]
    spaces_separate: bool  # whether the list is `cat dog owl`, in which a space is as good as a comma
    columns: int = 0  # of words, where the list seems to be a table with no heading


def straighten(text: str) -> str:
    for apostrophe in APOSTROPHES[1:]:
        text = text.replace(apostrophe, "'")
    return text


def words_in(text: str) -> list[str]:
    """The runs of letters with their apostrophes, in upper case."""
    return [word for word in _letters_only(text).split() if word.strip("'")]


def running_words(listed: str | tuple[str, ...], name: str) -> WordList:
    """The words as a message has them: `well-known` is two. A `str` is a file's text."""
    entries = _entries(listed, name)
    several = [] if entries.spaces_separate else [phrase for phrase in entries.phrases if " " in phrase]
    return WordList(
        " ".join(entries.phrases).split(), _note(name, entries, "took as separate words", several)
    )


def single_words(listed: str | tuple[str, ...], name: str) -> WordList:
    """Each entry once, as one run of letters: `star fruit` is STARFRUIT. A `str` is a file's text."""
    entries = _entries(listed, name)
    phrases = " ".join(entries.phrases).split() if entries.spaces_separate else entries.phrases
    words = dict.fromkeys(phrase.replace(" ", "").replace("'", "") for phrase in phrases)
    several = [phrase for phrase in phrases if " " in phrase]
    return WordList(list(words), _note(name, entries, "took as one word", several))


def _entries(listed: str | tuple[str, ...], name: str) -> _Entries:
    if isinstance(listed, tuple):
        return _literal_entries([entry.replace("\n", " ") for entry in listed], name)
    text = without_separator_note(tidy(listed, name))
    if _HUNSPELL.match(text):
        raise PuzzleError(
            f"{name} is a Hunspell dictionary, which lacks word endings; expand it with unmunch"
        )
    if (quoted := quoted_entries(text, name)) is not None:
        entries = _literal_entries(quoted.entries, name)
        return entries._replace(skipped=quoted.skipped + entries.skipped)
    skipped: list[str] = []
    if any(mark in text for mark in ("#", "//", ";;")):
        text = _without(_COMMENT, text, "comment", skipped)
    if ":" in text:
        text = _without(_TITLE, text, "heading", skipped)
    text, heading = without_heading(text)
    skipped += heading
    between_entries = "-" if has_several_columns_of_words(text) else "\n"  # so that such rows are named
    text = _without_digits(straighten(text), skipped)
    columns = columns_of_table(text) if between_entries == "\n" else 0
    text = _SEPARATOR.sub(between_entries, text)
    phrases = _phrases(text)
    if "'" in text:
        phrases = _unquoted(phrases)
    return _Entries(phrases, skipped, _spaces_separate(text, phrases), columns)


def _literal_entries(entries: list[str], name: str) -> _Entries:
    """Nothing here is a heading, a comment or a quotation mark. What cannot be words is named."""
    text = straighten(tidy("\n".join(entries), name))
    skipped: list[str] = []
    if _NOT_IN_A_PHRASE.search(text):
        lines = text.split("\n")
        skipped.append(_examples([line for line in lines if _NOT_IN_A_PHRASE.search(line)]))
        text = "\n".join(line for line in lines if not _NOT_IN_A_PHRASE.search(line))
    return _Entries(_phrases(_without_digits(text, skipped)), skipped, spaces_separate=False)


def _without(pattern: re.Pattern[str], text: str, what: str, skipped: list[str]) -> str:
    if found := pattern.findall(text):
        count = f"the {what}" if len(found) == 1 else f"{len(found):,} {what}s, from"
        skipped.append(f"{count} {brief(found[0].strip())}")
    return pattern.sub("", text)


def _without_digits(text: str, skipped: list[str]) -> str:
    if not re.search(r"\d", text):
        return text
    found = _WITH_DIGIT.findall(text)
    words = [each for each in found if not _ONLY_A_NUMBER.fullmatch(each)]
    if len(words) < len(found):
        skipped.append("the numbers")
    if words:
        skipped.append(_examples(words))
    return _WITH_DIGIT.sub("", text)


def _letters_only(text: str) -> str:
    text = upper(straighten(text))
    return text.translate({ord(each): " " for each in set(text) if not each.isalpha() and each not in "'\n"})


def _phrases(text: str) -> list[str]:
    text = _letters_only(text)
    lines = text.split("\n")
    if " " in text:
        lines = [" ".join([word for word in line.split() if word.strip("'")]) for line in lines]
    return [line for line in lines if line.strip("'")]


def _unquoted(phrases: list[str]) -> list[str]:
    """An apostrophe at each end is a quotation mark, except in the one word `'n'`."""
    text = "\n".join(phrases)
    if all(word[0] == word[-1] == "'" for word in text.split()):
        return [" ".join(word.strip("'") for word in phrase.split()) for phrase in phrases]
    if "''" in text:
        text = re.sub(r"(?<!\S)''+|''+(?!\S)", "'", text)
    return re.sub(r"(?<!\S)'(?!N')(\S+)'(?!\S)", r"\1", text).split("\n")


def _spaces_separate(text: str, phrases: list[str]) -> bool:
    """So they do where there is nothing but words and spaces, and most lines have several."""
    several = sum(" " in phrase for phrase in phrases)
    return 2 * several > len(phrases) and not re.search(r"[^\w\s']", re.sub(r"[.)](?!\w)", "", text))


def _examples(entries: list[str]) -> str:
    distinct = list(dict.fromkeys(entries))
    shown = [brief(entry.strip(), 24) for entry in distinct[:_EXAMPLES]]
    return listing([*shown, f"{len(distinct) - _EXAMPLES:,} more"] if len(distinct) > _EXAMPLES else shown)


def _note(name: str, entries: _Entries, treatment: str, several: list[str]) -> tuple[str, ...]:
    parts = [f"skipped {', and '.join(entries.skipped)}"] if entries.skipped else []
    if entries.columns > 1:
        parts.append(f"its {entries.columns} columns were all taken as words")
    if several:
        parts.append(f"{treatment} {_examples(several)}")
    return (f"{name}: {'; '.join(parts)}",) if parts else ()


class Quoted(NamedTuple):
    entries: list[str]
    skipped: list[str]


def quoted_entries(text: str, name: str) -> Quoted | None:
    """The entries of JSON, or of a list as Python or JavaScript writes it. None for any other text."""
    if text.lstrip()[:1] in ("[", "{"):
        try:
            return _json_entries(json.loads(text), name)
        except (json.JSONDecodeError, RecursionError):
            pass
    if not (opening := _LIST_OPENING.match(text)):
        return None
    entries, comments = [], 0
    for token in _LIST_TOKEN.finditer(text, opening.end()):
        if token[4]:
            return None
        if token[1]:
            entries.append(_ESCAPE.sub(_unescaped, token[2]))
        elif token[3]:
            comments += 1
    return Quoted(entries, ["the comments"] if comments else [])


def _unescaped(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return chr(int(code, 16))
    return " " if escape[3] in "nrt" else escape[3]


def _json_entries(data: Any, name: str) -> Quoted:
    skipped = []
    if isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list)]
        if all(isinstance(value, int | float | None) for value in data.values()):
            return Quoted(list(data), ["the numbers"])
        if len(lists) != 1 and not (lists := [key for key in lists if key.lower() in _WORD_COLUMNS]):
            raise PuzzleError(f"{name} is JSON, but which of its texts are the words? Give one list of them")
        skipped.append(f"all but the list {brief(lists[0])}")
        data = data[lists[0]]
    if not all(isinstance(each, str) for each in data):
        skipped.append("all but the word in each entry")
    return Quoted([word for each in data for word in _json_words(each, name)], skipped)


def _json_words(entry: Any, name: str) -> list[str]:
    if isinstance(entry, dict):
        named = [value for key, value in entry.items() if key.lower() in _WORD_COLUMNS]
        values = named or list(entry.values())
    else:
        values = entry if isinstance(entry, list) else [entry]
    words = [value.replace("\n", " ") for value in values if isinstance(value, str)]
    if any(isinstance(value, list | dict) for value in values) or (
        isinstance(entry, dict) and len(words) > 1
    ):
        raise PuzzleError(
            f"{name} is JSON, but which text in {brief(entry)} is the word? Give a list of words"
        )
    return words


def without_heading(text: str) -> tuple[str, list[str]]:
    """The text under a table's heading, and what that leaves out.

    A first line is a heading only if it has the usual names of columns, or stands over two numbers or more.
    """
    head = text[:4000].split("\n")
    lines = [(at, line) for at, line in enumerate(head) if re.search(r"\w", line)]
    for place, (at, line) in enumerate(lines[: _LINES_OF_TITLE + 1]):
        separator = separator_in(line, _SEPARATORS)
        names = [cell.lower().strip("'") for cell in text_cells(line, separator)]
        if len(names) < 2:
            continue
        rows = [text_cells(row, separator) for _, row in lines[place + 1 :][:_ROWS_EXAMINED]]
        column = _word_column(names, rows, is_first=place == 0)
        if column is None and not (place == 0 and _stands_over_numbers(names, rows)):
            continue
        skipped = [f"the heading {brief(line.strip())}" + (" with what is above it" if place else "")]
        body = text.split("\n", at + 1)[-1]
        # Where only spaces part the columns, a count is known by its digits, and an entry may be a phrase.
        if column is None or (separator is None and sum(map(_is_count, names)) == len(names) - 1):
            return body, skipped
        table = [row for row in (text_cells(row, separator) for row in body.split("\n")) if any(row[column:])]
        skipped.append("the other columns")
        if _ends_in_a_total(table, column):
            skipped.append(f"the row {brief(table.pop()[column])}")
        return "\n".join(row[column] for row in table), skipped
    return text, []


def has_several_columns_of_words(text: str) -> bool:
    """As in `cat,noun,120`: with no heading, nothing tells which column is meant."""
    lines = [line for line in text[:4000].split("\n") if line.strip()][:3]
    rows = [
        text_cells(line, separator_in(line, _SEPARATORS)) for line in lines if separator_in(line, _SEPARATORS)
    ]
    numbers = {tuple(bool(_NUMBER.fullmatch(cell)) for cell in row if cell) for row in rows}
    return len(rows) == len(lines) > 1 and len(numbers) == 1 and 0 < sum(row := numbers.pop()) < len(row) - 1


def columns_of_table(text: str) -> int:
    """How many columns have words, if the rows are equally long and a column repeats a word. Or else 0."""
    first = text.lstrip().partition("\n")[0]
    separator = separator_in(first, _SEPARATORS)
    if len(text_cells(first, separator)) < 2:
        return 0
    rows = [text_cells(line, separator) for line in text.lower().split("\n") if re.search(r"\w", line)]
    if len(set(map(len, rows))) != 1:
        return 0
    columns = [[x for x in column if re.search(r"[^\W\d_]", x)] for column in zip(*rows, strict=True)]
    repeats = any(len(set(column)) < len(column) for column in columns)
    return sum(map(bool, columns)) if repeats else 0


def _ends_in_a_total(table: list[list[str]], column: int) -> bool:
    if not table or table[-1][column].lower() not in ("total", "sum"):
        return False
    columns = (
        cells for cells in zip(*table, strict=False) if all(x.isdecimal() and len(x) < 20 for x in cells)
    )
    return len(table) > 2 and any(sum(map(int, cells[:-1])) == int(cells[-1]) for cells in columns)


def _is_count(name: str) -> bool:
    return bool(_COUNT_COLUMN.match(name))


def _is_column_name(name: str) -> bool:
    return name in {*_WORD_COLUMNS, *_OTHER_COLUMNS, "name", "n", "number"} or _is_count(name)


def _word_column(names: list[str], rows: list[list[str]], is_first: bool) -> int | None:
    """The place of the column `word`, if these are the names of columns and not just more words."""
    column = next((at for at, name in enumerate(names) if name in _WORD_COLUMNS), None)
    if column is None or not rows:
        return None
    counted = any(
        _is_count(name) and any(_NUMBER.fullmatch(cell) for row in rows[:3] for cell in row[at:])
        for at, name in enumerate(names)
    )
    usual = all(name in _OTHER_COLUMNS for name in names[:column] + names[column + 1 :]) and any(
        names[:column] + names[column + 1 :]
    )
    regular = all(len(row) == len(names) for row in rows)
    numbers = is_first and _stands_over_numbers(names, rows)
    return column if counted or numbers or (is_first and usual and regular) else None


def _stands_over_numbers(names: list[str], rows: list[list[str]]) -> bool:
    if not rows or re.search(r"\d", "".join(names)) or any(len(row) != len(names) for row in rows[:2]):
        return False
    if len(rows) == 1 and not all(map(_is_column_name, names)):
        return False
    return any(name and all(_NUMBER.fullmatch(row[at]) for row in rows[:2]) for at, name in enumerate(names))
