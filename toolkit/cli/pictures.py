"""How each kind of puzzle looks with its solutions, and what differs between them."""

import re
import shutil
from collections.abc import Iterable, Sequence
from textwrap import indent, wrap

from toolkit.cli.terminal import paint, table
from toolkit.core.results import Answer, Result
from toolkit.core.text import listing, upper, width
from toolkit.kinds.cryptogram.register import words_in

_PLAIN_SUM = re.compile(r"[^\s()]+(?: \+ [^\s()]+)+")
_MOST_SIDE_BY_SIDE = 3
_MOST_ROWS = 45


def pairs(assignment: Answer) -> str:
    return "  ".join(f"{letter}={value}" for letter, value in assignment.items())


def _heading(result: Result, text: str) -> str:
    return f"{paint(result.kind.capitalize() + ':', bold=True)} {text}"


def _keys(result: Result) -> list[Answer]:
    return [solution.assignment or {} for solution in result.solutions]


def _differences(result: Result, names: Iterable[str], rows: Sequence[Iterable[object]]) -> list[str]:
    """For each name, the values it takes, where the listed solutions do not agree."""
    if len(rows) < 2:
        return []
    columns = {name: dict.fromkeys(values) for name, *values in zip(names, *rows, strict=True)}
    lines = [
        f"  {name}: {listing(list(map(str, values)), 10, 'or')}"
        for name, values in columns.items()
        if len(values) > 1
    ]
    return ["\n".join([f"{'The' if result.complete else 'These'} solutions differ in", *lines])]


def alphametic(result: Result) -> list[str]:
    texts = [solution.text for solution in result.solutions]
    blocks = [_heading(result, result.puzzle)]
    sums = [_in_columns(text) for text in (result.puzzle, *texts[:_MOST_SIDE_BY_SIDE])]
    if 0 < len(texts) <= _MOST_SIDE_BY_SIDE and all(sums):
        blocks.append("\n".join("  " + "      ".join(row) for row in zip(*sums, strict=True)))
    elif texts:
        blocks.append(indent("\n".join(texts), "  "))
    if len(texts) <= _MOST_SIDE_BY_SIDE and any(_keys(result)):
        blocks.append(indent("\n".join(map(pairs, _keys(result))), "  "))
    if texts:
        first = result.solutions[0]
        names = [*(first.assignment or ()), *(f"? number {n + 1}" for n in range(len(first.wildcards or ())))]
        rows = [[*(s.assignment or {}).values(), *(s.wildcards or ())] for s in result.solutions]
        blocks += _differences(result, names, rows)
    return blocks


def _in_columns(equation: str) -> list[str]:
    """A plain sum as on paper, or nothing for any other equation."""
    sides = sorted(equation.split(" = "), key=lambda side: " " not in side)
    if (
        len(sides) != 2
        or not _PLAIN_SUM.fullmatch(sides[0])
        or " " in sides[1]
        or equation.count("+") > _MOST_ROWS
    ):
        return []
    words = [*sides[0].split(" + "), sides[1]]
    widest = max(map(width, words))
    *addends, last, total = [" " * (widest - width(word)) + word for word in words]
    return [*(f"  {word}" for word in addends), f"+ {last}", "-" * (widest + 2), f"  {total}"]


def grid(result: Result) -> list[str]:
    rows = []
    for part in result.puzzles or ():
        view = f"{'mirrored, ' if part.mirrored else ''}{part.rotation}°"
        texts = [solution.text for solution in part.solutions] or [f"sum {part.value}" if part.value else ""]
        count = f"{part.count}{'' if part.complete else '+'}"
        verdict = f"multiple ({count})" if part.verdict == "multiple" else part.verdict
        rows.append([view, part.puzzle, part.goal or "", texts[0], verdict])
        rows += [["", "", "", text, ""] for text in texts[1:]]
    return [
        _heading(result, result.code or "it has no code"),
        "\n".join("  " + " ".join(row) for row in result.rows or ()),
        table(["turned", "puzzle", "goal", "solution", "verdict"], rows),
    ]


def cryptogram(result: Result) -> list[str]:
    blocks = [_heading(result, result.puzzle.replace("\n", "\n" + " " * 12))]
    if not result.solutions:
        return blocks
    best, doubtful = result.solutions[0], result.doubtful or {}
    if result.verdict == "multiple":
        texts = [solution.text for solution in result.solutions]
        spacing = "\n\n" if "\n" in result.puzzle else "\n"
        differences = _differences(result, words_in(result.puzzle), list(map(words_in, texts)))
        return [*blocks, indent(spacing.join(texts), "  "), *differences]
    key = dict(sorted(_keys(result)[0].items()))
    blocks.append(_marked(best.text, result.puzzle, doubtful))
    blocks.append(f"  cipher  {' '.join(key)}\n  plain   {' '.join(map(str, key.values()))}")
    if doubtful:
        lines = [f"  {cipher} is {listing(list(plains), 10, 'or')}" for cipher, plains in doubtful.items()]
        blocks.append("\n".join(["In doubt (^), likeliest first", *lines]))
    if others := result.solutions[1:]:
        lines = []
        for other in others:
            changed = {new: old for old, new in zip(words_in(best.text), words_in(other.text), strict=True)}
            lines.append(
                "  " + listing([f"{new} for {old}" for new, old in changed.items() if new != old], 6)
            )
        blocks.append("\n".join(["Less likely readings have", *lines]))
    return blocks


def _marked(plaintext: str, message: str, doubtful: Iterable[str]) -> str:
    """The plaintext, with a caret under each letter in doubt."""
    if not doubtful:
        return indent(plaintext, "  ")
    lines, at = [], 0
    marks = ["^" if letter in doubtful else " " for letter in upper(message)]
    for paragraph in plaintext.replace("\t", " ").split("\n"):
        for line in wrap(paragraph, shutil.get_terminal_size().columns - 3, drop_whitespace=False) or [""]:
            under = "".join(marks[at : at + len(line)]).rstrip()
            lines += [line.rstrip(), paint(under, "yellow")] if under else [line.rstrip()]
            at += len(line)
        at += 1
    return indent("\n".join(lines), "  ")


def cover(result: Result) -> list[str]:
    blocks = [_heading(result, result.puzzle)]
    chosen = [solution.options or () for solution in result.solutions]
    for solution, positions in zip(result.solutions, chosen, strict=True):
        lines = [f"  {at:>6}  {text}" for at, text in zip(positions, solution.text.split("\n"), strict=False)]
        blocks.append("\n".join(["  option  items", *lines]))
    if len(chosen) > 1:
        varying = set().union(*chosen) - set(chosen[0]).intersection(*chosen)
        blocks.append(f"These solutions differ in the options {listing(list(map(str, sorted(varying))), 30)}")
    return blocks
