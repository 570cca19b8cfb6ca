"""Read a codeword's grid as people type or save it, with its starters, comments and title."""

from collections import Counter
from itertools import dropwhile

from toolkit.core.errors import PuzzleError, brief
from toolkit.kinds.codeword.puzzle import Codeword, ExactCodeword, Squares, grid_fields
from toolkit.kinds.codeword.rows import BLACK, NUMBER, Rows, lines_of, may_have_labels, without_labels
from toolkit.kinds.cryptogram.clues import take_number_clues
from toolkit.kinds.cryptogram.numbers import symbol_for
from toolkit.kinds.cryptogram.options import WordOptions
from toolkit.kinds.cryptogram.reader import read_given, with_register


def read_codeword(text: str, options: WordOptions) -> Codeword:
    message, starters, unread, comments = take_number_clues(text)
    lines = lines_of(message)
    places = [place for place, line in enumerate(lines) if line.is_row()]
    if not places:
        raise PuzzleError("a codeword is rows of numbers, with a mark such as # for each black square")
    rows, on_labels = without_labels([line.fields for line in lines[places[0] : places[-1] + 1]])
    if options.kind is None and may_have_labels(rows):
        raise PuzzleError(
            "if the first row only numbers the columns, leave it out; if not, add --kind codeword"
        )
    squares, notes = _squares(rows)
    notes += [on_labels] if on_labels else []
    if options.kind is None and _could_be_padded_words(rows):
        notes.append("the rows' ends are taken as black; if each row is just a word, add --kind cryptogram")
    aside = [line.text.strip() for line in lines[: places[0]] + lines[places[-1] + 1 :]]
    if stray := [line for line in aside if not any(map(str.isalpha, line))]:
        raise PuzzleError(f"{brief(stray[0])} is neither a row nor a starter such as 5=F")
    fields = grid_fields(squares)
    given, unused = read_given(fields["text"], options.given, starters)
    notes += [f"this starter names no letter, and is not used: {brief(line, 80)}" for line in unread]
    codeword = Codeword(
        **fields,
        given=given,
        language=options.language,
        keep_all=True,
        set_aside=(*aside, *comments),
        notes=(*notes, *unused),
    )
    return (
        codeword if options.register is None else ExactCodeword(**with_register(codeword, options.register))
    )


def _could_be_padded_words(rows: Rows) -> bool:
    padding = ("", "0", "00")
    words = (dropwhile(padding.__contains__, reversed(row)) for row in rows)
    return all(NUMBER.fullmatch(field) and field not in padding for word in words for field in word)


def _squares(rows: Rows) -> tuple[Squares, list[str]]:
    for number, row in enumerate(rows, 1):
        for place, field in enumerate(row, 1):
            if field not in BLACK and not NUMBER.fullmatch(field):
                raise PuzzleError(
                    f"row {number}, square {place}: {brief(field)} is neither a number nor a black square;"
                    " write a starter on a line of its own, as 5=F"
                )
    marks = {field for row in rows for field in row if field and field in BLACK}
    if marks:
        rows = [_without_trailing_blanks(row) for row in rows if any(row)]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if marks and "" in row:
            square = f"row {number}, square {row.index('') + 1}"
            raise PuzzleError(f"{square} is empty; give its number, or mark it black with {min(marks)}")
        if len(row) != width:
            raise PuzzleError(f"row {number} has {len(row)} squares, and the other rows have {width}")
    squares = tuple(tuple(None if field in BLACK else symbol_for(field) for field in row) for row in rows)
    numbers = {square for row in squares for square in row}
    if "0" in numbers and marks and "26" not in numbers:
        return squares, [f"0 is taken as a number, because {min(marks)} marks the black squares"]
    return tuple(tuple(None if square == "0" else square for square in row) for row in squares), []


def _without_trailing_blanks(row: list[str]) -> list[str]:
    """Where black squares have a mark, a blank at the end is only a comma too many."""
    return row[: max(place for place, field in enumerate(row) if field) + 1]
