"""Rules that tell the words of a condition from the words of the puzzle.

A keyword counts only where no puzzle word could stand: before '(', or straight after an operand.
So `PRIME + SQUARE = NUMBER` is a sum.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from toolkit.kinds.alphametic.functions import CALLED, FACTS
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import (
    ARITHMETIC_SIGNS,
    FUNCTION,
    GIVES_ROOT,
    IS,
    IS_NOT,
    NEWLINE,
    NOT,
    NOTHING,
    OPERAND_ENDS,
    RELATION_SIGNS,
    REMARK,
    WORD,
    Token,
    as_phrase,
    first_line,
    with_neighbours,
)
from toolkit.kinds.alphametic.syntax.vocabulary import NUMBER_WORDS

DIVISIBLE = "divisible by"  # the text of an `is` that takes a divisor

_FUNCTIONS = {
    **{name: name for name in CALLED},
    **{prefix + fact: fact for fact in FACTS for prefix in ("is", "is_")},
}
_KEYWORDS = {*_FUNCTIONS, "is", "not", "and", "mod", "gives"}
_PHRASE = re.compile(
    r"is (?P<denied>not )?(?:an? )?(?:perfect (?=square|cube))?"
    rf"(?:(?P<fact>{'|'.join(FACTS)})(?: number)?|divisible by|multiple of) "
)
_LONGEST_PHRASE = 6
_LONGEST_STARS = 3  # enough to tell a row of digits from a sign


def states_something(token: Token) -> bool:
    """A relation or a fact."""
    return token.kind in (*RELATION_SIGNS, IS, IS_NOT) or (token.kind == FUNCTION and token.text in FACTS)


def statements_of(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The runs of tokens up to each `;` or line end, which stays with its run."""
    run: list[Token] = []
    for token in tokens:
        run.append(token)
        if token.kind in (";", NEWLINE):
            yield run
            run = []
    if run:
        yield run


def with_keywords(tokens: Sequence[Token]) -> list[Token]:
    made: list[Token] = []
    at = 0
    while at < len(tokens):
        token, used = tokens[at], 1
        if token.kind == WORD and token.text.lower() in _KEYWORDS:
            ahead = first_line(tokens[at : at + _LONGEST_PHRASE])
            token, used = _keyword(made[-_LONGEST_STARS - 1 :], ahead)
        made.append(token)
        at += used
    return made


def _keyword(before: list[Token], ahead: list[Token]) -> tuple[Token, int]:
    """What the first token ahead stands for, and how many tokens that takes up."""
    token, second, third, fourth = (*ahead, NOTHING, NOTHING, NOTHING)[:4]
    word = token.text.lower()
    if word == "is" and second.text == "_" and token.touches(second) and second.touches(third):
        name = _FUNCTIONS.get(f"is_{third.text.lower()}")
        return (
            (Token(FUNCTION, name, token.start, third.end), 3) if name and fourth.kind == "(" else (token, 1)
        )
    previous = before[-1] if before else NOTHING
    if (previous.kind == WORD and previous.touches(token)) or (second.kind == WORD and token.touches(second)):
        return token, 1  # it is only a part of a word
    if word in _FUNCTIONS and second.kind == "(":
        return Token(FUNCTION, _FUNCTIONS[word], token.start, token.end), 1
    if word == "not" and (second.kind == "(" or (second.kind == WORD and not second.is_x)):
        return token.meaning(NOT), 1
    if word == "and" and previous.kind == ";" and second.kind == WORD and not second.is_x:
        return token.meaning(";"), 1
    if not _follows_an_operand(before, token, second):
        return token, 1
    if word == "gives" and second.text.lower() == "root":
        return Token(GIVES_ROOT, GIVES_ROOT, token.start, second.end), 2
    if word == "is" and (found := _PHRASE.match(as_phrase(ahead))):
        used = found[0].count(" ")
        kind = IS_NOT if found["denied"] else IS
        return Token(kind, found["fact"] or DIVISIBLE, token.start, ahead[used - 1].end), used
    return (token.meaning(token.others[0]) if token.others else token), 1


def _ends_an_operand(token: Token) -> bool:
    is_fact = token.kind in (IS, IS_NOT) and token.text != DIVISIBLE
    return is_fact or token.can_be(WORD) or token.kind in (*OPERAND_ENDS, REMARK)


def _follows_an_operand(before: list[Token], token: Token, following: Token) -> bool:
    """In `A x MOD = B` the x is a sign, but in `S I X mod 2` it is a letter. Stars are alike."""
    if not before or not _ends_an_operand(before[-1]):
        return False
    stars = list(takewhile(lambda x: x.is_star, reversed(before)))
    sign = stars[::-1] or before[-1:] * before[-1].is_x
    if not sign or len(sign) >= _LONGEST_STARS:
        return True
    left = (NOTHING, *before)[-len(sign) - 1]
    if left.kind == NEWLINE:  # it may be the sign of a row
        could_be_times = following.kind == NEWLINE
    else:
        could_be_times = _ends_an_operand(left) and not (
            left.touches(sign[0]) and not sign[-1].touches(token)
        )
    return not could_be_times or following.kind == "√" or (following.kind == WORD and not following.is_x)


def with_number_words(tokens: Sequence[Token], context: Context) -> Sequence[Token]:
    """Among capitals, a number word in small letters is a number: `TWO is divisible by seven`.

    Any other word in small letters is a word of the puzzle, and gets a note there.
    """
    if not any(token.text.lower() in NUMBER_WORDS or _is_small(token) for token in tokens):
        return tokens
    words = Counter(token.text for token in tokens if token.kind == WORD)
    capitals = sum(count for word, count in words.items() if word.isupper())
    among_capitals = capitals > sum(map(_is_small, tokens)) and not context.options.case_sensitive
    made: list[Token] = []
    for statement in statements_of(tokens):
        # `six + six = TWELVE` is a doubly true sum, and `six < 500` is about a word too.
        named = [token.text.lower() for token in statement if token.kind == WORD and token.text.isalpha()]
        is_sum = any(token.kind in ARITHMETIC_SIGNS or token.is_x for token in statement)
        is_about_words = (is_sum or len(named) == 1) and set(named) <= {*NUMBER_WORDS, "x"}
        for at, (before, token, _) in enumerate(with_neighbours(statement)):
            if made and token.start < made[-1].end:  # the rest of `twenty-one`
                continue
            is_divisor = before.kind == "%" or (before.kind in (IS, IS_NOT) and before.text == DIVISIBLE)
            stands_out = among_capitals and _is_small(token)
            if is_divisor and token.kind == WORD and token.text.lower() in NUMBER_WORDS:
                token = _divisor(statement[at : at + 3], words, capitals > 0, context)
            elif (
                stands_out
                and token.text in NUMBER_WORDS
                and not is_about_words
                and token.text.upper() not in words
            ):
                token = _number(statement[at : at + 3], context)
            elif stands_out and token.text.upper() not in words:
                context.note(f"{context.quoted(token, token)} is read as letters, like the capitals")
            made.append(token)
    return made


def _is_small(token: Token) -> bool:
    return token.kind == WORD and len(token.text) > 1 and token.text.isalpha() and token.text.islower()


def _divisor(tokens: Sequence[Token], words: Counter[str], has_capitals: bool, context: Context) -> Token:
    """A number word after `divisible by` or `mod`."""
    word = tokens[0]
    number, letters = NUMBER_WORDS[word.text.lower()], word.text.upper()
    if word.text == letters or not has_capitals or context.options.case_sensitive:
        if words[word.text] == 1:
            context.note(f"{word.text!r} is read as letters; for the number, write {number}")
        return word
    if letters in words:
        raise Fault(word, f"is this the number or the word? Write {number} or {letters}")
    return _number(tokens, context)


def _number(tokens: Sequence[Token], context: Context) -> Token:
    """The number that the tokens start with: `seven`, `twenty-one` or `twenty one`."""
    first, second, third = (*tokens, NOTHING, NOTHING)[:3]
    is_hyphen = second.kind == "-" and first.touches(second) and second.touches(third)
    last = third if is_hyphen else second
    value, units = NUMBER_WORDS[first.text.lower()], NUMBER_WORDS.get(last.text.lower(), 0)
    value, last = (value + units, last) if 20 <= value <= 90 and 0 < units < 10 else (value, first)
    context.note(f"{context.quoted(first, last)} is read as the number {value}")
    return Token(WORD, str(value), first.start, last.end)
