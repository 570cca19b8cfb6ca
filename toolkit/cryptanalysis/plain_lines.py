"""Tell the plain lines round a pasted puzzle, such as its title, from the lines of its cipher.

It is a likelihood-ratio test. A line's evidence is the logarithm of how much likelier its words are as
plain text than as random letters.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf, log

from toolkit.core.text import DASHES
from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building, finished
from toolkit.cryptanalysis.language_model import Language, codes_to_try, load_language
from toolkit.cryptanalysis.passage import Key, tokens_of
from toolkit.kinds.cryptogram.ciphertext import GROUP_LENGTH
from toolkit.kinds.cryptogram.puzzle import Message

_CIPHER_LETTER = log(26)  # the cost of a random letter
_WORDS_WEIGHED = 40  # of a line
_SHORTEST_RUN = 20  # characters in capitals; fewer, among plain words, may be initials or an abbreviation

# Words in capitals, with any punctuation and numbers between them.
_CAPITAL_WORD = r"(?<!\S)(?=[^\s\w]{0,9}[A-ZÑ])[^\sa-zß-ÿ\d]++(?!\S)"
_CAPITALS = re.compile(rf"{_CAPITAL_WORD}(?:[\W\d]{{0,20}}\s{_CAPITAL_WORD})*+")

# Printed with puzzles, though no vocabulary has them. They are matched without their spaces.
_STOCK_PHRASE = re.compile(
    r"AXYDLBAAXR|LONGFELLOW$|CRYPTO(?:QUOTE|QUIP|GRAM|LIST)|ARISTOCRAT|PATRISTOCRAT|XENOCRYPT|^[APX]-\d+\.$"
)


def parted(message: Message) -> Building[Message]:
    """With a line of their own for plain words that share one with a cipher in capitals."""
    if message.keep_all or message.text.stand_ins or not any(map(_CAPITALS.search, message.lines)):
        return message
    languages = yield from _frame_languages(message)
    lines = tuple(part for line in message.lines for part in _parts(line, languages))
    return replace(message, pasted=replace(message.pasted, lines=lines))


def _parts(line: str, languages: Sequence[Language]) -> list[str]:
    run = max(_CAPITALS.finditer(line), key=lambda found: len(found[0]), default=None)
    if run is None or _STOCK_PHRASE.search(run[0]) or _evidence(_words(run[0]), languages) >= 0:
        return [line]
    before, after = line[: run.start()], line[run.end() :]
    is_signed = not before.strip() and after.lstrip().startswith((*DASHES, "-"))
    if len(run[0]) < _SHORTEST_RUN and not is_signed:
        return [line]
    start, end = 0, len(line)
    if _evidence(_words(before), languages) >= weights.PlainLines.ENOUGH:
        start = run.start()
    if _evidence(_words(after), languages) >= weights.PlainLines.ENOUGH:
        end = run.end()
    return [part for part in (line[:start], line[start:end], line[end:]) if part.strip()]


def _frame_languages(message: Message) -> Building[list[Language]]:
    languages = []
    for code in dict.fromkeys([codes_to_try(message.language, message.letters)[0], "en"]):
        languages.append((yield from load_language(code)))
    return languages


def find_plain_lines(message: Message) -> Building[set[int]]:
    """The numbers of the lines that read as they stand. Something is always left to decipher."""
    if not _may_have_a_frame(message):
        return set()
    languages = yield from _frame_languages(message)
    lines = message.lines
    evidence = _evidence_by_line(lines, languages)
    plain = {
        at
        for at, each in evidence.items()
        if each >= weights.PlainLines.ENOUGH and not _ends_groups(lines, at, evidence)
    }
    return _with_margins(message, plain) if _leaves_a_cipher(message, plain) else set()


def reviewed(message: Message, plain: set[int], language: Language, key: Key) -> set[int]:
    """The plain lines, now that each can be compared with its decipherment."""
    if not _may_have_a_frame(message) or message.text.stand_ins:
        return plain
    languages, now = [language, finished(load_language("en"))], set()
    evidence = _evidence_by_line(message.lines, languages)
    for at in evidence:
        words = [word for word in _words(message.lines[at]) if all(x in key for x in word if x.isalpha())]
        deciphered = _evidence([word.translate(str.maketrans(dict(key))) for word in words], languages)
        if evidence[at] > max(deciphered, 0) + weights.PlainLines.CLEARLY_BETTER and not _ends_groups(
            message.lines, at, evidence
        ):
            now.add(at)
    return _with_margins(message, now) if _leaves_a_cipher(message, now) else plain


def _may_have_a_frame(message: Message) -> bool:
    return message.is_prose and not message.keep_all and len(message.lines) > 1


def _leaves_a_cipher(message: Message, plain: set[int]) -> bool:
    rest = "".join(line for at, line in enumerate(message.lines) if at not in plain)
    return bool(rest.strip()) if message.text.stand_ins else any(map(str.isalpha, rest))


def _with_margins(message: Message, plain: set[int]) -> set[int]:
    """With the lines that have no letters, such as a date or a rule, above and below the cipher."""
    if message.text.stand_ins:
        return plain
    lines = message.lines
    cipher = [at for at, line in enumerate(lines) if at not in plain and any(map(str.isalpha, line))]
    return plain | {at for at, line in enumerate(lines) if line.strip() and not cipher[0] <= at <= cipher[-1]}


def _evidence_by_line(lines: Sequence[str], languages: Sequence[Language]) -> dict[int, float]:
    evidence = {at: _evidence(words, languages) for at, line in enumerate(lines) if (words := _words(line))}
    cipher_is_capitals = bool(evidence) and lines[min(evidence, key=evidence.__getitem__)].isupper()
    for at in evidence:
        if _STOCK_PHRASE.search("".join(lines[at].upper().split())):
            evidence[at] = inf
        elif cipher_is_capitals and not lines[at].replace("ß", "").isupper():
            evidence[at] += weights.PlainLines.SMALL_LETTERS
    return evidence


def _words(line: str) -> list[str]:
    return [token.word for token in tokens_of(line, elides=False)[:_WORDS_WEIGHED]]


def _evidence(words: Sequence[str], languages: Sequence[Language]) -> float:
    return max(sum(_word_evidence(word, language) for word in words) for language in languages)


def _word_evidence(word: str, language: Language) -> float:
    as_plain = min(
        language.listed_cost(word) or inf, weights.PlainLines.UNKNOWN_WORD + language.spelling_cost(word)
    )
    return max(
        weights.PlainLines.CIPHER_WORD + _CIPHER_LETTER * len(word) - as_plain, weights.PlainLines.ODD_WORD
    )


def _ends_groups(lines: Sequence[str], at: int, evidence: dict[int, float]) -> bool:
    """Whether the line is the last group of a cipher in fives, which may spell a word by chance."""
    words = _words(lines[at])
    if (
        len(words) > 1
        or len(words[0]) > GROUP_LENGTH
        or evidence.get(at - 1, inf) >= weights.PlainLines.ENOUGH
    ):
        return False
    in_fives = {len(word) for word in _words(lines[at - 1])} == {GROUP_LENGTH}
    return in_fives and lines[at].isupper() == lines[at - 1].isupper()
