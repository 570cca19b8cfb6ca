"""Whether a text is arithmetic, going by what the lexer and the parser make of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from toolkit.core.errors import PuzzleError
from toolkit.kinds.alphametic.functions import FACTS
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.reader import constrain, parse_alphametic
from toolkit.kinds.alphametic.syntax import vocabulary
from toolkit.kinds.alphametic.syntax.context import Ambiguous
from toolkit.kinds.alphametic.syntax.disambiguation import is_underscore
from toolkit.kinds.alphametic.syntax.front_end import holds_a_working
from toolkit.kinds.alphametic.syntax.keywords import DIVISIBLE, with_keywords
from toolkit.kinds.alphametic.syntax.lexer import (
    COUNT,
    FUNCTION,
    IN,
    NEWLINE,
    NOT_IN,
    OPERATORS,
    OR,
    PROPERTY,
    QUESTION,
    RAISED,
    RELATION_SIGNS,
    RULE,
    STRAY,
    WORD,
    Token,
    Tokens,
    is_latex,
    lex,
    lines_of,
    with_neighbours,
)
from toolkit.kinds.alphametic.wording import (
    holds_a_cipher,
    is_english_about_digits,
    read_worded,
    refuse_a_chapter_on_digits,
)

_SURE_SIGNS = (RULE, "=", "+", "*", "/", "-", "√", "∛", "≡")
_ENDS = 20_000  # characters
_PAIRS_IN_PROSE = 2
_SHORT_TEXT = 400  # characters
_LONGEST_WORD = 15  # a longer one is more likely a cipher with no spaces
_DIGITS = 10


def _sample(text: str) -> Tokens:
    """The tokens of the text, or of its two ends if it is very long."""
    return lex(text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]}\n{text[-_ENDS:]}")


def _words(tokens: Tokens) -> list[Token]:
    """The tokens, with the pieces of each word joined again."""
    made: list[Token] = []
    for token in tokens:
        if made and token.kind == made[-1].kind == WORD and made[-1].touches(token):
            token = Token(WORD, made[-1].text + token.text, made.pop().start, token.end)
        made.append(token)
    return made


def _outline(tokens: Tokens) -> str:
    """A letter for each token: w for a word, x for an x alone, n for a line end, and a sign as itself."""
    letters = {WORD: "w", NEWLINE: "n", RULE: "r"}
    return "".join(
        "x" if x.is_x else letters.get(x.kind, x.kind if len(x.kind) == 1 else "?") for x in tokens
    )


def is_worked(text: str) -> bool:
    """Spaced digits with `#` or `.` among them could pass for the rows of a codeword."""
    for row, under in pairwise(lines_of(_sample(text))):
        has_sign = (row[0].kind in ("+", "-") or row[0].can_be("*")) and not row[0].text.isupper()
        digits = row[1:] if has_sign and len(row) > 1 and not row[0].touches(row[1]) else []
        if digits and under[0].kind == RULE and all(x.is_mark or x.text.isdecimal() for x in digits):
            return True
    return len(text) <= 2 * _ENDS and holds_a_working(text)


def has_signs_or_blanks(text: str) -> bool:
    """Whether a text of numbers has a sign, a rule, unknown digits, or the bracket of a long division."""
    tokens = _sample(text)
    for before, token, after in with_neighbours(tokens):
        is_sign = token.kind in (*OPERATORS, "√", "∛") and (token.is_star or not token.is_punctuation)
        is_stroke = token.kind == "-" or is_underscore(token)
        is_rule = is_stroke and before.text == token.text == after.text and before.touches(token)
        asks_twice = token.can_be(QUESTION) and after.can_be(QUESTION) and not _ends_a_number(before, token)
        is_blank = token.can_be(QUESTION) and token.touches(after) and after.text.isdecimal()
        is_dotted = token.kind == after.kind == "." and not token.touches(after)
        if is_sign or is_rule or asks_twice or is_blank or is_dotted:
            return True
    return any(
        len(line[0].text) > 2
        if line[0].kind == RULE
        else _outline(line[:3]) == "w)w" and len(line[2].text) > 2
        for line in lines_of(tokens)
    )


def _ends_a_number(before: Token, token: Token) -> bool:
    return before.touches(token) and before.kind == WORD


def is_readable(text: str) -> bool:
    with suppress(PuzzleError):
        return bool(parse_alphametic(text, AlphameticOptions(), may_have_title=False))
    return False


def recognise(text: str, message: str, options: AlphameticOptions) -> Alphametic | None:
    """`message` is the text without what would be a cryptogram's clues."""
    refuse_a_chapter_on_digits(text)
    is_sure = is_latex(text) or _has_sure_sign(_sample(message))
    if not is_sure and not any(token.kind in RELATION_SIGNS for token in _sample(text)):
        return None
    try:
        # A short cipher above its clues would pass for a title above equations.
        equation = parse_alphametic(text, options, may_have_title=is_sure or message.split() == text.split())
    except PuzzleError as error:
        if worded := _worded(text, options, error, is_sure):
            return worded
        pairs = _word_pairs(_sample(text))
        words = sum(token.kind == WORD and token.text.isalpha() for token in _words(_sample(message)))
        if not is_sure and words > 1 and (pairs or _has_marks_of_prose(_sample(text))):
            return None
        if isinstance(error, Ambiguous) or pairs < _PAIRS_IN_PROSE:
            raise
        first, *caret = str(error).split("\n")
        raise PuzzleError("\n".join([f"{first} (for a cryptogram, add --kind cryptogram)", *caret])) from None
    return constrain(equation, options)


def _worded(text: str, options: AlphameticOptions, error: PuzzleError, is_sure: bool) -> Alphametic | None:
    """A cipher with a heading has sentences that cannot be read, too."""
    try:
        return read_worded(text, options, error)
    except PuzzleError:
        if not holds_a_cipher(text) if is_sure else is_english_about_digits(text):
            raise
    return None


def _has_sure_sign(tokens: Tokens) -> bool:
    signs = (token for token in tokens if token.kind in _SURE_SIGNS or "=" in token.text)
    if any(token.kind == RULE or not token.is_punctuation for token in signs):
        return True
    for before, token, after in with_neighbours(with_keywords(tokens)):
        is_spaced_star = token.is_star and token.stands_apart(before, after)
        is_fact = token.kind == PROPERTY and (
            token.text == DIVISIBLE or after.kind in (";", ".", NEWLINE, OR)
        )
        is_call = token.kind == FUNCTION and (token.touches(after) or token.text in FACTS)
        if (
            is_fact
            or is_call
            or token.kind in (IN, NOT_IN, COUNT)
            or (is_spaced_star and before.text and after.text)
        ):
            return True
    words = _words(tokens)
    calls = r"(?:w{1,2}\([^()]+\)[;,n]*)+"  # nothing but calls, perhaps misspelt
    is_column = r"[wx](?:n[-*x]|[-*x]n)[wx]n[wx]"  # with no rule
    if re.fullmatch(rf"{is_column}|w\)w\(w", _outline(words)):
        return True
    if re.fullmatch(calls, _outline(words)) and all(
        a.touches(b) for a, b in pairwise(words) if b.kind == "("
    ):
        return True
    return any(all(map(is_underscore, line)) for line in lines_of(tokens)) or _is_condition_in_english(words)


def _is_condition_in_english(tokens: Tokens) -> bool:
    """Whether its words are the English of arithmetic, with a puzzle's word here and there among them."""
    words = [token.text for token in tokens if token.kind == WORD]
    english = [word for word in words if len(word) > 1 and vocabulary.is_english(word)]
    if re.search(r" is (?:not )?(?:an? )?(?:divisible by|multiple of) ", " ".join(words).lower()):
        return True
    if not english or len(words) < 2 or tokens[-1].end > _SHORT_TEXT or max(map(len, words)) > _LONGEST_WORD:
        return False
    is_subject = words[0].isupper() and 1 < len(words[0]) <= _DIGITS
    if is_subject and words[1] in ("is", "are") and not any(token.kind == NEWLINE for token in tokens):
        return True
    others = [
        x.kind == WORD and x.text.isalpha() and len(x.text) > 1 and x.text not in english for x in tokens
    ]
    if any(
        a and b
        for a, b in pairwise(each for each, x in zip(others, tokens, strict=True) if x.kind != NEWLINE)
    ):
        return False
    telling = [word for word in english if word.lower() in vocabulary.VERBS or vocabulary.is_term(word)]
    has_subject = any(word.isupper() or word.isdecimal() for word in words if word not in telling)
    # A cipher in capitals may have IS and ARE by chance.
    has_verb = any(word.lower() in vocabulary.VERBS for word in telling)
    has_more = len(telling) > 1 and any(word.lower() not in ("is", "are") for word in telling)
    return (has_subject and not all(map(str.isupper, telling))) or (has_verb and has_more)


def _word_pairs(tokens: Tokens) -> int:
    """How often a word comes straight after another, where neither belongs to a condition."""
    words = [token for token in _words(tokens) if token.kind not in (",", ".")]
    is_prose = [
        x.kind == WORD and len(x.text) > 1 and x.text.isalpha() and not _is_keyword(x.text.lower())
        for x in words
    ]
    return sum(a and b for a, b in pairwise(is_prose))


def _is_keyword(word: str) -> bool:
    return (
        word in ("mod", "and", "not", "an", "by", "of")
        or word in vocabulary.VERBS
        or vocabulary.is_term(word)
    )


def _has_marks_of_prose(tokens: Tokens) -> bool:
    if any(token.kind in (STRAY, ",", ":", "'", "[", "]", "{", "}", "|", "\\", RAISED) for token in tokens):
        return True
    spaced = "".join(
        "w" if x.kind == WORD and len(x.text) == 1 else _outline([x]).upper() for x in _words(tokens)
    )
    return "<>" in [token.text for token in tokens] or bool(re.search("[<>]{2}|[wWX]N?wN?wN?[wWX]", spaced))


def resembled_arithmetic(text: str) -> str | None:
    """For a text that was not recognised: what arithmetic it looks like, and how to write that."""
    tokens = _words(_sample(text))
    if len(text) < _SHORT_TEXT:
        for name, opening, word in with_neighbours(tokens):
            is_call = opening.kind == "(" and name.touches(opening) and opening.touches(word)
            if is_call and len(name.text) > 2 and name.text.islower() and word.text.isupper():
                return f"conditions on numbers, but '{name.text}(…)' is not in a form that is read"
    lines = lines_of(tokens)
    if len(lines) < 3:
        return None
    rows = [
        re.fullmatch(r"(?P<sign>[-/x](?=.))?[wx*.]+(?P<bracket>[)|][wx*.]+)?", _outline(x)) for x in lines
    ]
    signs = [
        bool(row and row["sign"]) or (line[0].is_star and len(line) > 1)
        for row, line in zip(rows, lines, strict=True)
    ]
    is_spaced = any(
        a.can_be(WORD) and b.can_be(WORD) and not a.touches(b)
        for line, has_sign in zip(lines, signs, strict=True)
        for a, b in pairwise(line[has_sign:])
    )
    if is_spaced or not all(rows):
        return None
    if sum(bool(row and row["bracket"]) for row in rows) == 1:
        return "a long division; put a rule (-----) under each number that is subtracted"
    if 0 < sum(signs) < len(lines) - 1 or _is_set_to_the_right(text) or _could_add_up(text.split()):
        return "a sum in columns; put its sign before a row, and a rule (-----) above the answer"
    return None


def _is_set_to_the_right(text: str) -> bool:
    """The first line may have lost its indentation on the way here."""
    lines = [line.rstrip().expandtabs() for line in text.split("\n") if line.strip()]
    is_ragged = len({len(line.strip()) for line in lines}) > 1
    is_indented = len({len(line) - len(line.lstrip()) for line in lines}) > 1
    return len(set(map(len, lines[1:]))) == 1 and is_ragged and is_indented


def _could_add_up(words: Sequence[str]) -> bool:
    """None is longer than the last, and there are no more letters than digits."""
    letters = "".join(words).lower()
    return letters.isalpha() and len(set(letters)) <= _DIGITS and len(words[-1]) == max(map(len, words))
