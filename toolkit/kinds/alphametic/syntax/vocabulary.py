"""The English of arithmetic. The reader takes little of it, but must know it when it sees it."""

from toolkit.kinds.alphametic.functions import FACTS

_UP_TO_NINETEEN = """zero one two three four five six seven eight nine
    ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VERBS = "is are isn aren equals divides exceeds makes gives must mod plus minus times"
_BASE_NAMES = "base binary ternary octal duodecimal hex hexadecimal"
_TERMS = """twice thrice double triple half third quarter more less greater smaller larger bigger fewer equal
    sum product difference quotient remainder divided multiplied added subtracted squared cubed root
    divisible multiple factor divisor power perfect composite palindrome palindromic reverse reversed
    largest smallest greatest least maximum minimum between positive negative nonzero consecutive
    distinct different digit number letter value leading zero add subtract multiply divide ends"""
_SMALL_WORDS = """a an the of by to in at most from than as and or not no both all only also exactly be get
    if then find what when"""

NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_UP_TO_NINETEEN.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    **{"hundred": 100, "thousand": 1000},
}
VERBS = frozenset(_VERBS.split())
BASE_NAMES = frozenset(_BASE_NAMES.split())
TERMS = frozenset([*_TERMS.split(), *FACTS, *BASE_NAMES])
SMALL_WORDS = frozenset(_SMALL_WORDS.split())


def is_term(word: str) -> bool:
    word = word.lower()
    return word in TERMS or word.removesuffix("s") in TERMS


def is_english(word: str) -> bool:
    return is_term(word) or any(word.lower() in each for each in (VERBS, SMALL_WORDS, NUMBER_WORDS))


def sets_a_condition(word: str) -> bool:
    """Whether a line with this word in it may say something about the solution."""
    return is_term(word) or word.lower() in VERBS or word.lower() in ("no", "not", "only", "use")
