"""Rules that settle the tokens with several meanings, and then what the spaces between words mean.

Each rule takes tokens and returns tokens. It notes what it guessed, and refuses what could go either way.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from toolkit.core import limits
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.diagnostics import missing_operator
from toolkit.kinds.alphametic.syntax.keywords import statements_of, states_something
from toolkit.kinds.alphametic.syntax.lexer import (
    ARITHMETIC_SIGNS,
    COMMENT,
    LETTER,
    NEWLINE,
    NOTHING,
    OPERAND_ENDS,
    OPERAND_STARTS,
    OPERATORS,
    PROPERTY,
    QUESTION,
    RAISED,
    RELATION_SIGNS,
    REMAINDER,
    RULE,
    THEN,
    WORD,
    Token,
    Tokens,
    as_one_word,
    from_lines,
    is_letter,
    lines_of,
    with_neighbours,
)
from toolkit.kinds.alphametic.syntax.vocabulary import VERBS

FULL_STOP = "the last '.' was read as a full stop; for an unknown digit, write '_'"
QUESTION_MARK = "is this '?' a question mark or a digit? Drop it, or write '_' for a digit"
UNDERSCORES = "a line of underscores is read as a rule; for unknown digits, write '?'"
_X_IS_A_LETTER = "X is read as a letter; for times, write '*'"
_SHAPE = re.compile("[■-◿☐★☆⬛⬜⬟-⬤]")
_MOST_NOTES_ON_SPACES = 3


def _has_letters(tokens: Tokens) -> bool:
    """Other than a small x, which may be a sign."""
    words = (token.text for token in tokens if token.kind == WORD)
    return any(is_letter(each) and each != "x" for word in words for each in word)


def _has_operator(tokens: Tokens) -> bool:
    return any(token.kind in ARITHMETIC_SIGNS or token.kind == RAISED for token in tokens)


def _is_statement(line: Tokens) -> bool:
    """As against a row of a column, which may start or end with `=`."""
    inner = line[line[0].kind == "=" : len(line) - (line[-1].kind == "=")]
    return any(states_something(token) or token.kind == "(" for token in inner)


def _touching(tokens: Tokens, belongs: Callable[[Token], bool]) -> Iterator[range]:
    """The positions of each run of such tokens that has no space in it."""
    start = None
    for at, (_, token, after) in enumerate(with_neighbours(tokens)):
        if belongs(token):
            start = at if start is None else start
            if not (token.touches(after) and belongs(after)):
                yield range(start, at + 1)
                start = None


def _at(tokens: Tokens, position: int) -> Token:
    return tokens[position] if 0 <= position < len(tokens) else NOTHING


# Marks that may be unknown digits


def boxes(tokens: Tokens, context: Context) -> Tokens:
    """`□` is an unknown digit, except that among other shapes it may be one of them: `□ + □ = △`."""
    if not any(token.can_be(LETTER) for token in tokens):
        return tokens
    found = [each for each in with_neighbours(tokens) if each[1].can_be(LETTER)]
    in_words = [box for before, box, after in found if _is_sure_cell(before) or _is_sure_cell(after)]
    if not any(token.kind == WORD and not token.is_mark and _SHAPE.search(token.text) for token in tokens):
        if len(found) > 1 and not in_words:
            context.note("each □ is read as a digit of its own; if they are all the same, write a letter")
        return tokens
    if in_words:
        message = "is this □ any digit, or one of the shapes? Write any digit as '?', or the shape as ■"
        raise Fault(in_words[0], message)
    context.note("□ is read as a letter, like the other shapes; for any digit, write '?'")
    return boxes_as_letters(tokens)


def has_shapes(text: str) -> bool:
    """Other than the box."""
    return bool(_SHAPE.search(text.replace("□", "")))


def boxes_as_letters(tokens: Tokens) -> list[Token]:
    return [Token(WORD, x.text, x.start, x.end) if x.can_be(LETTER) else x for x in tokens]


def _is_sure_cell(token: Token) -> bool:
    return token.kind == WORD and not token.is_x and not token.can_be(";")


def question_marks(tokens: Tokens, context: Context) -> Tokens:
    """A `?` is an unknown digit. But if it is the only one, and ends the text, it may be a question."""
    ask = 'to ask for a value, leave that equation out and add --ask, as in --ask "A + B"'
    end = len(list(takewhile(lambda token: token.is_mark or token.kind == ".", reversed(tokens))))
    concludes = end and _at(tokens, len(tokens) - end - 1).kind == "=" and any(x.kind == THEN for x in tokens)
    if concludes and tokens[0].text in ("If", "IF"):  # a sentence, with a blank for its answer
        raise Fault(tokens[-end], f"is this blank a question or a number? For a number, write 'if'; {ask}")
    if not any(token.is_mark and token.kind == WORD for token in tokens):
        return tokens
    marks = [at for at, token in enumerate(tokens) if token.can_be(QUESTION)]
    if marks == [len(tokens) - 1] or (concludes and end == 1 and marks[-1:] == [len(tokens) - 1]):
        if _at(tokens, marks[-1] - 1).kind in RELATION_SIGNS:
            raise Fault(tokens[-1], f"is this '?' a question or a digit? For one digit, write '_'; {ask}")
        raise Fault(tokens[-1], QUESTION_MARK)
    for blank in filter(None, map(_lone_blank, statements_of(tokens))):
        if len(blank) == 1 and blank[0].can_be(QUESTION):
            context.note(f"'= ?' is read as one unknown digit; {ask}")
        else:
            context.if_none.append(f"the blank was taken as one digit for each mark; {ask}")
    return tokens


def _lone_blank(statement: Tokens) -> Tokens:
    """The marks of `A + B = ?` or `___ = A + B`, where they are a whole side and there are no others."""
    body = [token for token in statement if token.kind not in (";", NEWLINE, ".")]
    blank = [token for token in body if token.is_mark and token.kind == WORD]
    size = len(blank)
    is_first = body[:size] == blank and _at(body, size).kind == "="
    is_last = body[len(body) - size :] == blank and _at(body, len(body) - size - 1).kind == "="
    return blank if (is_first or is_last) and _has_letters(body) else ()


def hashes(tokens: Tokens, context: Context) -> Tokens:
    """`#` is an unknown digit, unless it stands apart in an equation, before words: that is a comment."""
    if not any(token.can_be(COMMENT) for token in tokens):
        return tokens
    for line in filter(_is_statement, lines_of(tokens)):
        for run in _touching(line, lambda token: token.can_be(COMMENT)):
            before, after = _at(line, run.start - 1), _at(line, run.stop)
            stands_apart = not before.touches(line[run.start]) and not line[run.stop - 1].touches(after)
            if stands_apart and after.kind == WORD and after.text[0].isalpha() and not after.is_x:
                raise Fault(line[run.start], "is this a comment or a digit? Leave it out, or write '?'")
    return tokens


def underscores(tokens: Tokens, context: Context) -> Tokens:
    """A line of underscores is a rule, unless there is another rule and other rows use them as digits."""
    if not any(map(is_underscore, tokens)):
        return tokens
    lines = lines_of(tokens)
    bare = [all(map(is_underscore, line)) for line in lines]
    others = [token for line, is_bare in zip(lines, bare, strict=True) if not is_bare for token in line]
    has_other_rule = any(token.kind == RULE for token in others)
    if has_other_rule and any(map(is_underscore, others)):
        return tokens
    doubtful = (
        has_other_rule or at in (0, len(lines) - 1) or len(line) == 1 for at, line in enumerate(lines)
    )
    if any(map(all, zip(bare, doubtful, strict=True))):
        context.note(UNDERSCORES)
    return from_lines(
        [Token(RULE, "_", line[0].start, line[-1].end)] if is_bare else line
        for line, is_bare in zip(lines, bare, strict=True)
    )


def is_underscore(token: Token) -> bool:
    return token.kind == WORD and RULE in token.others


def dots(tokens: Tokens, context: Context) -> Tokens:
    """Dots are unknown digits if one of them can be neither a decimal point nor the end of a sentence."""
    if not any(token.kind == "." for token in tokens):
        return tokens
    has_letters = _has_letters(tokens)
    for run in _touching(tokens, lambda token: token.kind == "."):
        signs = {_at(tokens, run.start - 1).kind, _at(tokens, run.stop).kind}
        if has_letters and len(run) == 3 and signs <= {"+", "*"}:
            message = "do these dots mean 'and so on', or three digits? Write out every term, or write ???"
            raise Fault(tokens[run.start], message)
    has_unknowns = has_letters or any(token.is_mark and token.kind == WORD for token in tokens)
    lines = lines_of(tokens)
    ends_a_sentence = tokens[-1].kind == "."
    if any(_has_digit_dot(x, has_unknowns and (x is lines[-1] or _is_statement(x))) for x in lines):
        context.note("'.' is read as an unknown digit where the puzzle shows '?'")
        ends_a_sentence &= _at(tokens, len(tokens) - 2).kind in (PROPERTY, ")", "}")
        tokens = [token.meaning(WORD) if token.kind == "." else token for token in tokens]
    elif ends_a_sentence and _at(tokens, len(tokens) - 2).kind == WORD:
        context.if_none.append(FULL_STOP)
    return tokens[:-1] if ends_a_sentence else tokens


def _has_digit_dot(line: Tokens, could_end: bool) -> bool:
    for run in _touching(line, lambda token: token.kind in (WORD, ".")):
        word = "".join("." if line[at].kind == "." else "w" for at in run)
        ends = could_end and _at(line, run.stop).kind not in (*OPERATORS, ")", ";")
        body = re.sub(r"(?<=w)(?:\.\.\.|\.)$", "", word) if ends else word
        if body.count(".") > 1 or (body.endswith(".") and not (ends and run.start and body == ".")):
            return True
    return False


def quotation_marks(tokens: Tokens, context: Context) -> Tokens:
    """Cryptator writes a number as `'10'`. The letter ʼ stays a letter."""
    if not any(token.kind == "'" for token in tokens):
        return tokens
    made: list[Token] = []
    for _, token, after in with_neighbours(tokens):
        made.append(token.meaning(WORD) if token.kind == "'" and token.can_be(WORD) else token)
        before, opening, number, closing = (NOTHING, NOTHING, NOTHING, *made[-4:])[-4:]
        if opening.kind == closing.kind == "'" and number.kind == WORD and number.text.isdecimal():
            is_whole = opening.touches(number) and number.touches(closing)
            in_a_word = (before.kind == WORD and before.touches(opening)) or (
                after.kind == WORD and closing.touches(after)
            )
            if is_whole and not in_a_word:
                made[-3:] = [Token(WORD, number.text, opening.start, closing.end)]
    return made


def stars_could_be_signs(tokens: Tokens) -> bool:
    """Not in `AB* - C`, although that would parse, as a product with -C."""
    for run in _touching(tokens, lambda token: token.is_star):
        before, minus, after = (_at(tokens, at) for at in (run.start - 1, run.stop, run.stop + 1))
        is_spaced = not tokens[run.stop - 1].touches(minus) and not minus.touches(after)
        if before.kind == WORD and before.touches(tokens[run.start]) and minus.kind == "-" and is_spaced:
            return False
    return True


def stars_as_signs(tokens: Tokens) -> list[Token]:
    """One star is times, and two that touch are a power."""
    made: list[Token] = []
    for token in tokens:
        if (
            token.is_star
            and made
            and made[-1].text == "*"
            and made[-1].kind == "*"
            and made[-1].touches(token)
        ):
            made[-1] = Token("^", "**", made[-1].start, token.end)
        else:
            made.append(token.meaning("*") if token.is_star else token)
    return made


def stars_as_digits(tokens: Tokens, context: Context) -> list[Token]:
    """For a text whose stars cannot all be signs: those that cannot be are unknown digits."""
    lines = lines_of(tokens)
    rows = [line for line in lines if not _is_statement(line)]
    if len(rows) > 2:
        digits = {token for row in rows for token in row if token.is_star} - _star_before_a_row(rows)
    else:
        digits = {star for statement in statements_of(tokens) for star in _digit_stars(statement)}
    if digits:
        context.note("'*' is read as an unknown digit where the puzzle shows '?'")
    return stars_as_signs([token.meaning(WORD) if token in digits else token for token in tokens])


def _star_before_a_row(rows: Sequence[Tokens]) -> set[Token]:
    """In a column with no other sign, a star that starts the second row may be times."""
    signs = (token for row in rows for token in row if not token.is_star)
    if any(x.kind in ("+", "-", "*") or x.is_small_x for x in signs) or not rows[1][0].is_star:
        return set()
    gap, *others = [after.start - before.end for before, after in pairwise(rows[1])] or [0]
    others += [0] * any(len(token.text) > 1 for token in rows[1])
    is_spaced = not all(before.touches(after) for before, after in pairwise(rows[0]))
    if gap > max(others, default=0) and (others or not is_spaced):
        return {rows[1][0]}
    raise Fault(rows[1][0], "is this '*' a digit or times? Put '+' or '×' before the row")


def _digit_stars(statement: Tokens) -> list[Token]:
    tokens = [
        token.meaning("*") if token.is_small_x and token.stands_apart(before, after) else token
        for before, token, after in with_neighbours(statement)
    ]
    digits: list[Token] = []
    between: list[Token] = []  # inside a word, unless they are signs
    for run in _touching(tokens, lambda token: token.is_star):
        stars, before, after = tokens[run.start : run.stop], _at(tokens, run.start - 1), _at(tokens, run.stop)
        touching = (before.kind == WORD and before.touches(stars[0])) + (
            after.kind == WORD and stars[-1].touches(after)
        )
        follows = before.can_be(WORD) or before.kind in OPERAND_ENDS
        leads = after.can_be(WORD) or after.kind in OPERAND_STARTS
        is_outer = not (follows and leads) and (before.is_star or after.is_star)  # in `** * * = 91`
        if touching == 2 and len(stars) < 3:
            between += stars
        elif touching or len(stars) > 2 or not (follows or leads) or is_outer:
            digits += stars
    has_letters = _has_letters(tokens)
    if has_letters and not digits:
        return []
    has_sign = any(
        token.kind in ("+", "-", "*", "/") and (not token.is_star or token.stands_apart(before, after))
        for before, token, after in with_neighbours(tokens)
    )
    if between and (has_letters or not has_sign):
        raise Fault(between[0], "is this '*' a digit or a sign? Write each unknown digit as '?'")
    return digits + between


# Words, the spaces in them, and the letter x


def whole_words(tokens: Tokens, context: Context) -> list[Token]:
    """Join the pieces of each word. Among capitals, a small x is times if there is no other operator."""
    written = "".join([token.text for token in tokens if token.kind == WORD and not token.is_small_x])
    has_small_x = any(token.is_small_x for token in tokens)
    stands_out = has_small_x and written.isupper() and not context.options.case_sensitive
    is_times = stands_out and not _has_operator(tokens)
    made: list[Token] = []
    done = 0
    for run in _touching(tokens, lambda token: token.kind == WORD and not (is_times and token.is_small_x)):
        pieces = tokens[run.start : run.stop]
        if stands_out and (inner := [piece for piece in pieces[1:-1] if piece.is_small_x]):
            raise Fault(
                inner[0], "is this x a letter or times? Write the letter as X, or the product with '*'"
            )
        if len(pieces) > 1 or pieces[0].is_mark:
            made += [*tokens[done : run.start], as_one_word(pieces)]
            done = run.stop
    return [*made, *tokens[done:]]


class _Style(NamedTuple):
    unspaced: bool  # some word is written without spaces, so single letters are likely words
    has_operator: bool
    divides: bool
    may_be_glued: bool  # one gap, in `A + B = C D + E = F`, may be where two equations meet


def spaces(tokens: Tokens, context: Context) -> list[Token]:
    """Join spaced letters into words, as in `S I X`, and read an x between operands as times."""
    gaps = sum(before.kind == after.kind == WORD for before, after in pairwise(tokens))
    made = list(tokens)
    if gaps or any(token.is_x for token in tokens):
        style = _Style(
            unspaced=any(x.kind == WORD and not _is_single(x) and not x.text.isdecimal() for x in tokens),
            has_operator=_has_operator(tokens),
            divides=any(token.kind == "/" for token in tokens),
            may_be_glued=gaps == 1 and sum(token.kind in RELATION_SIGNS for token in tokens) > 1,
        )
        notes: list[str] = []
        made = []
        for kind, group in groupby(_times_at_brackets(tokens, style), lambda token: token.kind):
            run = list(group)
            made += _spaced_run(run, style, context, notes) if kind == WORD and len(run) > 1 else run
        for note in list(dict.fromkeys(notes))[:_MOST_NOTES_ON_SPACES]:
            context.note(note)
    if (words := sum(token.kind == WORD for token in made)) > limits.WORDS:
        raise Fault(made[-1], f"the alphametic has {words:,} words; the limit is {limits.WORDS:,}")
    return made


def _is_single(token: Token) -> bool:
    return token.length == 1


def _times_at_brackets(tokens: Tokens, style: _Style) -> Iterator[Token]:
    """An x between operands that are not both words is times, as in `(A + B) x C`."""
    for before, token, after in with_neighbours(tokens):
        closes, opens = before.kind in OPERAND_ENDS, after.kind in OPERAND_STARTS
        not_a_letter = token.text.islower() or style.unspaced
        is_times = (closes and (opens or after.kind == WORD)) or (
            opens and before.kind == WORD and not_a_letter
        )
        yield token.meaning("*") if token.is_x and is_times else token


def _spaced_run(run: Tokens, style: _Style, context: Context, notes: list[str]) -> Iterator[Token]:
    """Read words that have only spaces between them."""
    if any(token.text in VERBS for token in run[1:-1:2]):
        raise missing_operator(run)
    for before, after in pairwise([-1, *_times_in(run, style), len(run)]):
        if letters := run[before + 1 : after]:
            yield _spaced_word(letters, style, context, notes) if len(letters) > 1 else letters[0]
        if after < len(run):
            yield run[after].meaning("*")


def _times_in(run: Tokens, style: _Style) -> list[int]:
    """The positions of the x's that are signs."""
    alternating = len(run) % 2 == 1 and all(token.is_x for token in run[1::2])
    if alternating and (style.unspaced or not all(map(_is_single, run))):
        return list(range(1, len(run), 2))
    inner = [at for at in range(1, len(run) - 1) if run[at].is_x]
    capitals = "".join(token.text for token in run if not token.is_x).isupper()
    gaps = [right.start - left.end for left, right in pairwise(run)]
    tightest = min(gaps)
    times = [
        at for at in inner if (run[at].text.islower() and capitals) or min(gaps[at - 1 : at + 1]) > tightest
    ]
    if inner and not times:
        has_digits = any(token.text.isdecimal() for token in run)
        if alternating or has_digits or any(run[at].text.islower() for at in inner) or not style.has_operator:
            message = "is this X a letter or times? Write the word without spaces, or the product with '*'"
            raise Fault(run[inner[0]], message)
    return times


def _spaced_word(letters: Tokens, style: _Style, context: Context, notes: list[str]) -> Token:
    word, inner = as_one_word(letters), letters[1:-1]
    remainders = [token for token in inner if token.can_be(REMAINDER)] if style.divides else []
    for token in remainders:
        if style.unspaced or (token.text == "r" and word.text.replace("r", "").isupper()):
            advice = "Write the word without spaces, or N / D = Q r R as an equation by itself"
            raise Fault(token, f"is this a letter or a remainder? {advice}")
    if not all(map(_is_single, letters)):
        raise missing_operator(letters)
    if any(token.is_x for token in inner):
        notes.append(_X_IS_A_LETTER)
    elif style.unspaced or style.may_be_glued or remainders:
        notes.append(f"{context.quoted(word, word)} is read as one word")
    return word


def note_x_as_only_operator(typed: Tokens, read: Tokens, context: Context) -> None:
    """`PINXPIN = NEEDLE`, or a row `XPIN`, has no operator unless its X is one."""
    if _has_operator(typed) or not any(token.kind == WORD and "X" in token.text.upper() for token in read):
        return
    for number, line in enumerate(lines_of(typed)):
        words = [token.text.upper() for token in line if token.kind == WORD]
        starts_a_row = number and line[0].kind == WORD and re.match("X.", words[0])
        if starts_a_row or (any(x.kind == "=" for x in line) and any("X" in word[1:-1] for word in words)):
            context.note(_X_IS_A_LETTER)


def without_unary_plus(tokens: Tokens) -> list[Token]:
    """A `+` that starts a statement or follows `=` changes nothing."""
    return [
        token
        for before, token, after in with_neighbours(tokens)
        if token.kind != "+" or before.kind not in (NEWLINE, ";", "=") or after.kind in (NEWLINE, ";", "+")
    ]
