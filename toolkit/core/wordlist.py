"""Word lists as people keep them: tell the words from the comments, numbers and headings, and say which."""

import re
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.tables import without_separator_note
from toolkit.core.text import APOSTROPHES, DASHES, listing, tidy, upper
from toolkit.core.wordlist_formats import (
    columns_of_table,
    has_several_columns_of_words,
    quoted_entries,
    without_heading,
)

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
