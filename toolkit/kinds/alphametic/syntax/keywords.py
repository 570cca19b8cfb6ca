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
    COUNT,
    DIVIDES,
    FUNCTION,
    GIVES_ROOT,
    IF,
    IN,
    IS,
    IS_NOT,
    NEWLINE,
    NOT,
    NOT_IN,
    NOTHING,
    OPERAND_ENDS,
    OPERAND_STARTS,
    OR,
    PROPERTY,
    RELATION_SIGNS,
    REMARK,
    THEN,
    TIMES,
    WORD,
    Token,
    as_phrase,
    first_line,
    with_neighbours,
)
from toolkit.kinds.alphametic.syntax.vocabulary import NUMBER_WORDS

# The names of the properties that are no facts. Each takes an operand.
DIVISIBLE, FACTOR, TWICE = "divisible by", "factor of", "twice"
COMPARATIVES = {"less than": "<", "more than": ">", "at most": "<=", "at least": ">=", "equal to": "="}
COMMA_AND = ", and"  # the text of a `;` that may also end a list

_FUNCTIONS = {
    **{name: name for name in CALLED},
    **{prefix + fact: fact for fact in FACTS for prefix in ("is", "is_")},
}
# Patterns match tokens as `as_phrase` writes them. Most texts need none, so they are compiled when used.
_PROPERTIES = {
    **{fact: f"(?:an? )?{fact}(?: numbers?|s)?" for fact in FACTS},
    **{fact: f"(?:an? )?(?:perfect )?{fact}(?: numbers?|s)?" for fact in ("square", "cube")},
    "palindrome": "(?:an? )?(?:palindromes?|palindromic(?: numbers?)?)",
    DIVISIBLE: "(?:an? )?(?:divisible by|multiples? of)",
    FACTOR: "(?:an? )?(?:factor|divisor)s? of",
    TWICE: "twice",
    "less than": "(?:less|smaller) than",
    "more than": "(?:more|greater|larger|bigger) than",
    **{name: name for name in ("at most", "at least", "equal to")},
}
_IS = "(?:is|are) (?:(?P<denied>not )|all |both |each |also )?(?:either )?"
_COUNT = r"(?P<connective>exactly|at least|at most) (?P<count>\w{1,9}) of (?=\( )"
_AFTER_AN_OPERAND = {"or": OR, "then": THEN, "divides": DIVIDES}
_KEYWORDS = {
    *_FUNCTIONS,
    *_AFTER_AN_OPERAND,
    *("digit", "is", "are", "not", "and", "mod", "gives", "in", "exactly", "at"),
}
_LONGEST_PHRASE = 10
_LONGEST_STARS = 3  # enough to tell a row of digits from a sign

_Found = tuple[Token, int]  # a keyword, and how many tokens it takes up


def states_something(token: Token) -> bool:
    """A relation or a fact."""
    is_verb = token.kind in (*RELATION_SIGNS, IS, IS_NOT, IN, NOT_IN, DIVIDES)
    return is_verb or (token.kind == FUNCTION and token.text in FACTS)


def is_named_fact(token: Token) -> bool:
    return token.kind == PROPERTY and token.text in FACTS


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
    at, follows_is = 0, False
    while at < len(tokens):
        token, used = tokens[at], 1
        if token.kind == WORD and (follows_is or token.text.lower() in _KEYWORDS):
            ahead = first_line(tokens[at : at + _LONGEST_PHRASE])
            found = _in_a_predicate(made[-1], ahead) if follows_is else None
            token, used = found or _keyword(made[-_LONGEST_STARS - 1 :], ahead)
        if token.is_and and made and made[-1].kind == ",":
            token = Token(";", COMMA_AND, made.pop().start, token.end)
        made.append(token)
        at += used
        ends = token.kind in (NEWLINE, *RELATION_SIGNS) or token.text == ";"
        follows_is = token.kind in (IS, IS_NOT) or (follows_is and not ends)
    return _with_ifs(made) if any(token.kind == THEN for token in made) else made


def _with_ifs(tokens: Sequence[Token]) -> list[Token]:
    """In a text with a `then`, an `if` that starts a condition is a keyword."""
    return [
        token.meaning(IF)
        if token.kind == WORD
        and token.text.lower() == "if"
        and before.kind in (NEWLINE, ";", "(", ",", OR, THEN)
        and (after.kind in (WORD, NOT, COUNT, *OPERAND_STARTS) or (after.kind == "-" and token.text != "IF"))
        else token
        for before, token, after in with_neighbours(tokens)
    ]


def _keyword(before: list[Token], ahead: list[Token]) -> _Found:
    """What the first token ahead stands for."""
    token, second, third, fourth = (*ahead, NOTHING, NOTHING, NOTHING)[:4]
    word = token.text.lower()
    if second.text == "_" and token.touches(second) and second.touches(third):
        name = _FUNCTIONS.get(f"{word}_{third.text.lower()}")
        return (
            (Token(FUNCTION, name, token.start, third.end), 3) if name and fourth.kind == "(" else (token, 1)
        )
    previous = before[-1] if before else NOTHING
    if word not in _KEYWORDS or _is_part_of_a_word(previous, token, second):
        return token, 1
    if word in _FUNCTIONS and second.kind == "(":
        return Token(FUNCTION, _FUNCTIONS[word], token.start, token.end), 1
    if word == "in" and second.kind == "{":
        return token.meaning(IN), 1
    if word == "not" and second.text.lower() == "in" and third.kind == "{":
        return Token(NOT_IN, NOT_IN, token.start, second.end), 2
    if word == "not" and (second.kind == "(" or (second.kind == WORD and not second.is_x)):
        return token.meaning(NOT), 1
    if word in ("exactly", "at"):
        return _count(ahead) or (token, 1)
    if word == "and" and previous.kind == ";" and second.kind == WORD and not second.is_x:
        return token.meaning(";"), 1
    follows_a_comma = previous.kind == "," and word in ("and", "or", "then")
    if follows_a_comma and second.kind not in (*RELATION_SIGNS, *ARITHMETIC_SIGNS, ",", ")", "}"):
        return token.meaning(_AFTER_AN_OPERAND.get(word, ";")), 1
    if not _follows_an_operand(before, token, second):
        return token, 1
    if word == "gives" and second.text.lower() == "root":
        return Token(GIVES_ROOT, GIVES_ROOT, token.start, second.end), 2
    if word in ("is", "are"):
        return _is(ahead) or (token, 1)
    if word in _AFTER_AN_OPERAND and not (previous.is_star and previous.touches(token)):
        return token.meaning(_AFTER_AN_OPERAND[word]), 1
    return (token.meaning(token.others[0]) if token.others else token), 1


def _is_part_of_a_word(before: Token, token: Token, after: Token) -> bool:
    return (before.kind == WORD and before.touches(token)) or (after.kind == WORD and token.touches(after))


def _count(ahead: list[Token]) -> _Found | None:
    found = re.match(_COUNT, as_phrase(ahead))
    if not found or not (found["count"].isdecimal() or found["count"] in NUMBER_WORDS):
        return None
    count, used = int(NUMBER_WORDS.get(found["count"], found["count"])), found[0].count(" ")
    return Token(COUNT, f"{found['connective']} {count}", ahead[0].start, ahead[used - 1].end), used


def _is(ahead: list[Token]) -> _Found | None:
    """`is` counts only before what can be read. Or `ONE is composite` would equate two words."""
    found = re.match(_IS, as_phrase(ahead))
    assert found
    used = found[0].count(" ")
    first, *later = ahead[used:] or [NOTHING]
    is_number = first.text.isdecimal() or first.text.lower() in NUMBER_WORDS
    is_quantity = is_number or re.match("times |(?:more|less|greater) than ", as_phrase(later))
    if not (is_quantity or _property(ahead[used:]) or as_phrase(ahead[used:]).startswith("in { ")):
        return None
    return Token(IS_NOT if found["denied"] else IS, ahead[0].text, ahead[0].start, ahead[used - 1].end), used


def _property(ahead: list[Token]) -> _Found | None:
    phrase = as_phrase(ahead)
    for name, pattern in _PROPERTIES.items():
        if found := re.match(f"{pattern} ", phrase):
            used = found[0].count(" ")
            return Token(PROPERTY, name, ahead[0].start, ahead[used - 1].end), used
    return None


def _in_a_predicate(previous: Token, ahead: list[Token]) -> _Found | None:
    """After `is`. In `A is odd and PRIME < 9`, what follows PRIME shows that it is a word."""
    if previous.kind in (WORD, ")") and not previous.touches(ahead[0]) and ahead[0].text.lower() == "times":
        return ahead[0].meaning(TIMES), 1
    if not (found := _property(ahead)) or previous.kind in (IS, IS_NOT):
        return found
    name, rest = found[0].text, ahead[found[1] :]
    following = rest[0] if rest else NOTHING
    if name in FACTS:
        ends = following.kind in (NEWLINE, ";", ",", ".", ")") or following.text.lower() in (
            "and",
            "or",
            "then",
        )
        is_listed = previous.kind in (";", ",", OR, NOT) or is_named_fact(previous)
        return found if is_listed and (ends or _property(rest)) else None
    if name == TWICE:
        is_operand = following.kind == WORD and not following.is_x and following.text.lower() not in _KEYWORDS
        is_bracketed = any(token.kind == "(" for token in rest[: 1 + (following.text in _FUNCTIONS)])
        return found if is_bracketed or (is_operand and not ahead[0].touches(following)) else None
    return None if _count(ahead) else found


def _ends_an_operand(token: Token) -> bool:
    return is_named_fact(token) or token.can_be(WORD) or token.kind in (*OPERAND_ENDS, "}", REMARK)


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
        for at, (before, token, after) in enumerate(with_neighbours(statement)):
            if made and token.start < made[-1].end:  # the rest of `twenty-one`
                continue
            is_listed = before.kind == "," and not token.text.isupper()
            is_operand = before.kind in ("%", PROPERTY, TIMES, "{") or is_listed or after.kind == DIVIDES
            is_number_word = token.kind == WORD and token.text.lower() in NUMBER_WORDS
            stands_out = among_capitals and _is_small(token)
            if is_number_word and (before.kind in (IS, IS_NOT) or after.kind in (TIMES, PROPERTY)):
                token = _quantity(statement[at : at + 3], before, capitals > 0, context)
            elif is_number_word and is_operand:
                token = _operand(statement[at : at + 3], words, capitals > 0, context)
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


def _quantity(tokens: Sequence[Token], before: Token, has_capitals: bool, context: Context) -> Token:
    """A number word straight after `is`, or before `times` or `more than`."""
    word = tokens[0]
    if word.text.islower() and has_capitals:
        return _number(tokens, context)
    if word.text.isupper() and before.text.islower():
        return word
    advice = f"Write {NUMBER_WORDS[word.text.lower()]}, or only the puzzle's words in capitals"
    raise Fault(word, f"is this the number or the word? {advice}")


def _operand(tokens: Sequence[Token], words: Counter[str], has_capitals: bool, context: Context) -> Token:
    """A number word where a number is usual, as after `divisible by` or `mod`."""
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
