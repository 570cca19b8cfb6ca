"""How a cipher looks: as a figure, and with its plain text under it, its key, and what is in doubt."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from textwrap import indent
from typing import Any

from toolkit.core.description import Block, Description, differences
from toolkit.core.errors import brief
from toolkit.core.figures import MOST_CELLS, Cell, Figure
from toolkit.core.results import Answer, Result, Solution
from toolkit.core.text import listing, upper, width
from toolkit.core.wordlist import straighten, words_in
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, written
from toolkit.kinds.cryptogram.options import LANGUAGE_NAMES
from toolkit.kinds.cryptogram.puzzle import Message

_MOST_CHANGES = 6
_ONE_LINE = 70
_UNREADABLE = """\
This could not be read. None of the letters in the best attempt can be trusted.
  Check for slips in copying, and that each symbol always stands for the same letter. Then try:
  --language CODE   if it is not in English, German, French or Spanish
  --given X=e       for a letter that you know"""
_MORE_FOR_A_MESSAGE = """
  --crib WORD       for a word that must be in it
  --symbols         if digits or punctuation are part of the cipher"""
_IF_SET_ASIDE = "\n  --keep-all        if a line that was set aside is part of the message"


_UNUSED = "·"
_ROOM = 68


def figure(message: Message) -> Figure | None:
    if len(message.lettered) > MOST_CELLS:
        return None

    def cell(character: str) -> Cell:
        symbol = message.symbol_of.get(upper(straighten(character)))
        return Cell(message.text.stand_ins.get(character, character), symbol)

    rows = tuple(tuple(map(cell, line)) for line in message.lettered.replace("\t", " ").split("\n"))
    return Figure(rows, "message", in_order(message.letters))


def in_order(symbols: Iterable[str]) -> tuple[str, ...]:
    """Letters by the alphabet, and numbers by size."""
    return tuple(sorted(symbols, key=lambda symbol: (len(symbol), symbol)))


def describe(result: Result) -> Description:
    blocks = set_aside(result)
    if not result.solutions:
        return framed(result, result.puzzle, blocks, _MORE_FOR_A_MESSAGE)
    if result.verdict == "multiple":
        texts = [solution.text for solution in result.solutions]
        blocks.append(indent(("\n\n" if "\n" in texts[0] else "\n").join(texts), "  "))
        blocks += differences(_cipher_words(result), list(map(words_in, texts)), result.complete)
        return Description(result.puzzle, blocks)
    best = result.solutions[0]
    if result.figure:
        blocks.append(_with_breaks_of(best, result.figure).filled(best.unknowns(), in_doubt(result)))
    # Woven into several lines of cipher, the message is hard to read through or to copy.
    if not result.figure or len(result.puzzle) > _ONE_LINE or "\n" in result.puzzle:
        blocks.append(indent(best.text, "  "))
    key = best.unknowns()
    blocks.append(_pattern_of_key(result.key) if result.key else key_rows(in_order(key), key))
    blocks += doubts(result, [words_in(solution.text) for solution in result.solutions])
    subject = f"{len(key)} different {'letters' if ''.join(key).isalpha() else 'symbols'}"
    return framed(result, subject if result.figure else result.puzzle, blocks, _MORE_FOR_A_MESSAGE)


def framed(result: Result, subject: str, blocks: Sequence[Block], more_advice: str = "") -> Description:
    """A reading that is not the language says so first, and again in its verdict."""
    if result.readable is False:
        advice = _UNREADABLE + more_advice + (_IF_SET_ASIDE if result.set_aside and more_advice else "")
        early = " before time ran out" if result.timed_out else ""
        return Description(subject, blocks, f"nothing that reads as real words was found{early}.", advice)
    if result.language and result.language != "en":
        blocks = [*blocks, f"Language: {LANGUAGE_NAMES.get(result.language, result.language)}"]
    return Description(subject, blocks)


def set_aside(result: Result) -> list[Block]:
    if not result.set_aside:
        return []
    lines = [f"  {brief(line, 76)}" for line in result.set_aside]
    return ["\n".join(["Set aside, as not part of the cipher", *lines])]


def in_doubt(result: Result) -> Mapping[str, Sequence[str]]:
    """In a failed reading every letter is, and to mark them all would say nothing."""
    return {} if result.readable is False else result.doubtful or {}


def doubts(result: Result, readings: Sequence[Sequence[str]], mark: str = " (^)") -> list[Block]:
    """The symbols in doubt, and how the rival readings, given word by word, differ from the best."""
    if result.readable is False:
        return []
    blocks: list[Block] = []
    if doubtful := result.doubtful:
        lines = [f"  {cipher} is {_choices(doubtful[cipher])}" for cipher in in_order(doubtful)]
        blocks.append("\n".join([f"In doubt{mark}, likeliest first", *lines]))
    rivals = dict.fromkeys(
        f"  {_changes(readings[0], other)}" for other in readings[1:] if other != readings[0]
    )
    if rivals:
        blocks.append("\n".join(["Less likely readings have", *rivals]))
    return blocks


def _choices(plains: Sequence[str]) -> str:
    return listing(list(plains), 10, "or") if len(plains) > 1 else f"perhaps {''.join(plains)}"


def _changes(best: Sequence[str], other: Sequence[str]) -> str:
    """Readings of a message without breaks can differ in where their words end, too."""
    changes = []
    old, new = iter(best), iter(other)
    for was, now in zip(old, new, strict=False):
        while (ahead := len(was.replace(" ", "")) - len(now.replace(" ", ""))) and (
            more := next(new if ahead > 0 else old, None)
        ):
            was, now = (was, f"{now} {more}") if ahead > 0 else (f"{was} {more}", now)
        if was != now:
            changes.append(f"{now} for {was}")
    return listing(list(dict.fromkeys(changes)), _MOST_CHANGES)


def _cipher_words(result: Result) -> list[str]:
    """Each word of the message as it is printed, or its number if the message is too long to draw."""
    plain = words_in(result.solutions[0].text)
    if not result.figure:
        return [f"word {number}" for number in range(1, len(plain) + 1)]
    symbols = [cell.unknown for cell in result.figure.cells() if cell.unknown]
    in_numbers, unread = all(map(str.isdecimal, symbols)), iter(symbols)
    words = (tuple(APOSTROPHE if each == "'" else next(unread) for each in word) for word in plain)
    return [written(word, in_numbers) for word in words]


def _with_breaks_of(solution: Solution, drawn: Figure) -> Figure:
    """The figure with its symbols grouped as the solution's words are, where those were restored."""
    lengths = [len(word.replace("'", "")) for word in words_in(solution.text)]
    rows = drawn.cell_rows
    printed = "\n".join("".join("X" if cell.unknown else cell.text for cell in row) for row in rows)
    if lengths == [len(word.replace("'", "")) for word in words_in(printed)]:
        return drawn
    symbols = (cell for cell in drawn.cells() if cell.unknown)
    row = tuple(chain.from_iterable((*islice(symbols, length), Cell(" ")) for length in lengths))
    return replace(drawn, rows=(row[:-1],))


def key_rows(symbols: Sequence[str], key: Answer) -> str:
    return _key_table(symbols, [str(key.get(symbol, _UNUSED)) for symbol in symbols])


def _key_table(symbols: Sequence[str], plains: Sequence[str]) -> str:
    """A key that is too wide for one pair of rows is cut into equal parts."""
    size = max(map(width, symbols))
    parts = -(-len(symbols) * (size + 1) // _ROOM)
    length = -(-len(symbols) // parts)

    def row(name: str, texts: Sequence[str], start: int) -> str:
        return f"  {name:8}" + " ".join(" " * (size - width(x)) + x for x in texts[start : start + length])

    starts = range(0, len(symbols), length)
    return "\n\n".join(f"{row('cipher', symbols, start)}\n{row('plain', plains, start)}" for start in starts)


def _pattern_of_key(key: Mapping[str, Any]) -> str:
    """What the pattern is, and the whole key in the order in which it can be seen."""
    return f"{pattern_in_words(key)}\n{_key_table(key['cipher'], key['plain'])}"


def pattern_in_words(key: Mapping[str, Any]) -> str:
    match key["family"]:
        case "caesar" if key["cipher"][0].isdigit():
            number = key["cipher"][key["plain"].index("A")]
            return f"The key counts through the alphabet from A={number} (a Caesar key)."
        case "caesar":
            return f"The key moves each letter {key['shift']} along the alphabet (a Caesar key)."
        case "atbash":
            return "The key is the alphabet backwards (Atbash)."
        case "affine":
            steps = f"multiplies each letter's place by {key['multiplier']} and adds {key['shift']}"
            return f"The key {steps}, counting from A=0 (an affine key)."
        case family:
            where = {"K1": "the plain row", "K2": "the cipher row", "K3": "both rows"}[family]
            unknown = " A ? is a letter that the message does not tell." if "?" in key["keyword"] else ""
            return f"The keyword is {key['keyword']}, in {where} ({family}).{unknown}"
