"""What to tell someone whose text has a token that the grammar has no place for."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from toolkit.core.text import listing
from toolkit.kinds.alphametic.functions import FACTS, FUNCTIONS
from toolkit.kinds.alphametic.syntax.context import Fault, Malformed
from toolkit.kinds.alphametic.syntax.keywords import states_something
from toolkit.kinds.alphametic.syntax.lexer import (
    COUNT,
    FUNCTION,
    GIVES_ROOT,
    IN,
    IS,
    IS_NOT,
    NEWLINE,
    NOT_IN,
    NOTHING,
    OR,
    REMARK,
    STRAY,
    THEN,
    WORD,
    Token,
    places_of,
    split_subscript,
)
from toolkit.kinds.alphametic.syntax.vocabulary import VERBS, is_term

CONGRUENCE = "write a congruence as AB % 7 = 3"
_CONDITION = "this condition cannot be read; write it as an equation, or as X is (or is not) " + listing(
    [*FACTS, "divisible by Y", "less than Y", "twice Y"], joiner="or"
)
_ROOT = "write a root with its working, or as ∛N = Q r R, and by itself"
_DECIMALS = "for decimals, multiply through by a power of the base"
_SEPARATE = "separate equations with ';'"
_ADVICE = {
    "|": "write abs(X), or X is divisible by Y",
    "[": "brackets are round, and an unknown digit is '?' or '[ ]'",
    "{": "brackets are round, and a set is written X in {2, 3, 5}",
    "≡": CONGRUENCE,
    "∛": _ROOT,
    GIVES_ROOT: _ROOT,
}
_NOT_IN_EQUATIONS = {STRAY, ",", ".", ":", "'", "]", "}", "\\", *_ADVICE}


def refuse_strays(tokens: Sequence[Token]) -> None:
    """Refuse the first token that no equation can hold."""
    has_lists = any(map(_takes_a_list, tokens))
    for at, token in enumerate(tokens):
        if token.kind == "," and has_lists and _groups_thousands(tokens, at):
            raise Fault(token, "is this one number or two? Leave out the comma, or put a space after it")
        if token.kind not in _NOT_IN_EQUATIONS or (has_lists and token.kind in (",", "{", "}")):
            continue
        if token.kind == "'" and at and tokens[at - 1].text.lower() in VERBS:  # isn't
            raise Fault(tokens[at - 1], _CONDITION)
        advice = _ADVICE.get(token.kind) or _advice(tokens[:at], token, tokens[at + 1 :])
        message = f"unexpected {token.text!r}" + (f": {advice}" if advice else "")
        raise (Fault if token.kind == "≡" else Malformed)(token, message)


def _takes_a_list(token: Token) -> bool:
    of_several = token.kind == FUNCTION and FUNCTIONS[token.text].takes_more
    return of_several or token.kind in (IS, IS_NOT, IN, NOT_IN, COUNT, OR, THEN)


def _groups_thousands(tokens: Sequence[Token], at: int) -> bool:
    """Whether the comma there is like that of `1,000`. In `{100,200}` it is not."""
    before, comma, after = tokens[at - 1] if at else NOTHING, *(*tokens[at : at + 2], NOTHING)[:2]
    is_tight = before.text.isdecimal() and before.touches(comma) and comma.touches(after)
    is_group = len(after.text) == 3 and after.text.isdecimal()
    return is_tight and is_group and (len(before.text) < 3 or after.text[0] == "0")


def _advice(earlier: Sequence[Token], token: Token, later: Sequence[Token]) -> str | None:
    before, after = earlier[-1] if earlier else NOTHING, later[0] if later else NOTHING
    leads_a_word = after.kind == WORD and token.touches(after)
    in_a_word = leads_a_word and before.kind == WORD and before.touches(token)
    in_a_number = leads_a_word and after.text.isdecimal() and (not in_a_word or before.text.isdecimal())
    sides = (takewhile(lambda x: x.kind != ";", side) for side in (reversed(earlier), later))
    parts_equations = all(any(map(states_something, side)) for side in sides)
    is_a_label = before.text.isdecimal() and (NOTHING, *earlier[-2:])[-2].kind == NEWLINE and not leads_a_word
    match token.kind:
        case "," if in_a_word and len(after.text) == 3 and (in_a_number or not parts_equations):
            return "write numbers without commas"
        case "," | "." if in_a_number and (in_a_word or token.kind == "."):
            return _DECIMALS + ", and write an unknown digit as '?'" * (token.kind == ".")
        case "." if is_a_label:
            return "leave out the lines' numbers; --lines solves each line by itself"
        case "," | "." if parts_equations and not (in_a_word and token.kind == "."):
            return _SEPARATE
        case "." if leads_a_word:
            return f"{_DECIMALS}; write an unknown digit as '?', and times as '*'"
        case ":" if before.touches(token) and not token.touches(after):
            return "leave out the title, or put it on a line of its own"
        case ":" if NEWLINE not in (before.kind, after.kind):
            return "write division as '/'"
        case _ if token.text == "&" and parts_equations:
            return _SEPARATE
        case _:
            return None


def missing_operator(words: Sequence[Token]) -> Fault:
    """For words that follow each other, and are not one word with its letters spaced."""
    if words[0].text.lower() == "mod":
        return Fault(words[0], CONGRUENCE)
    if base := next((word for word in words if word.text in ("base", "Base")), None):
        return Fault(base, "write the base in brackets at the end, as (base 8)")
    if words[0].text.lower() == "remainder":
        return Fault(words[0], "write a remainder as N ÷ D = Q r R")
    if english := [x for x in words if x.text.lower() in VERBS or (is_term(x.text) and not x.text.isupper())]:
        return Fault(english[0], _CONDITION)
    if base := next((word for word in words if not split_subscript(word.text)[0]), None):
        return Fault(base, "a subscript is a base, and must touch the end of its word")
    second = next((b for a, b in pairwise(words) if len(places_of(a.text + b.text)) > 2), words[-1])
    return Malformed(second, "an operator is missing before this word")


def unexpected(token: Token) -> Fault:
    if token.kind == REMARK:
        return Fault(token, "this remark belongs after a long working, and what is before it is none")
    if token.kind == ",":
        return Malformed(token, f"unexpected ',': {_SEPARATE}, and end a list with 'and' or 'or'")
    if token.kind == THEN:
        return Malformed(token, "this 'then' has no 'if'")
    return Malformed(token, f"unexpected {token.text!r}")
