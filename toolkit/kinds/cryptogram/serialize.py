"""A cryptogram as strict JSON, from which it is rebuilt with no reader.

`pieces` is the message in order: each word is a list of symbols, and what stands between words is text.
If `in_letters`, a word keeps its case and its apostrophes as printed. If not, an apostrophe is `""`.
"""

import re
from collections.abc import Collection
from itertools import groupby
from typing import Any

from toolkit.core import limits
from toolkit.core.strict_json import exactly, list_of, part, require
from toolkit.core.text import APOSTROPHES, tidy, upper
from toolkit.core.wordlist import words_in
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, Ciphertext, is_letter
from toolkit.kinds.cryptogram.keys import FAMILIES
from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message
from toolkit.kinds.cryptogram.register import Register

NUMBER_SYMBOL = re.compile("0|[1-9][0-9]{0,2}")


def store(message: Message) -> dict[str, Any]:
    return {"in_letters": not message.text.stand_ins, "pieces": _pieces(message.text), **store_rules(message)}


def restore(data: Any) -> Message:
    text = _text(part(data, "pieces", list), part(data, "in_letters", bool))
    fields = restore_rules(data, text.symbol_of.values())
    message = Cryptogram if "register" in fields else Message
    return message(statement=text.printed(), text=text, words=text.words, **fields)


def store_rules(message: Message) -> dict[str, Any]:
    """All that decides the solutions, but for the words."""
    rules: dict[str, Any] = {"given": dict(message.given), "no_self": message.no_self}
    if isinstance(message, Cryptogram):
        return rules | {"register": sorted(message.register.words)}
    return rules | {"language": message.language, "cribs": list(message.cribs), "key": message.key_family}


def restore_rules(data: Any, symbols: Collection[str]) -> dict[str, Any]:
    """The fields of a message that `store_rules` kept."""
    given = part(data, "given", dict)
    require(all(x in symbols and is_letter(y) and upper(y) == y for x, y in given.items()), "given")
    fields = {"given": given, "no_self": part(data, "no_self", bool), "keep_all": True}
    if "register" in data:
        words = list_of(data["register"], str, "register")
        limits.check_bytes(sum(map(len, words)), limits.FILE_BYTES, "the register")
        require(words and words_in(" ".join(words)) == words == sorted(set(words)), "register")
        return fields | {"register": Register(words)}
    language, family = data.get("language"), data.get("key")
    cribs = list_of(data.get("cribs"), str, "cribs")
    require(language is None or type(language) is str, "language")
    require(family is None or family in FAMILIES, "key")
    require(all(crib and crib == " ".join(words_in(crib)) for crib in cribs), "cribs")
    return fields | {"language": language, "cribs": tuple(cribs), "key_family": family}


def _pieces(text: Ciphertext) -> list[str | list[str]]:
    pieces: list[str | list[str]] = []
    for _, characters in groupby(text.lettered, lambda each: each.isalpha() or each in APOSTROPHES):
        run = "".join(characters)
        if not words_in(run):
            pieces.append(run)
        elif text.stand_ins:
            pieces.append([text.stand_ins.get(each, APOSTROPHE) for each in run])
        else:
            pieces.append(list(run))
    return pieces


def _text(pieces: list[Any], in_letters: bool) -> Ciphertext:
    gaps = "".join(piece for piece in pieces if type(piece) is str)
    words = [list_of(piece, str, "pieces") for piece in pieces if type(piece) is not str]
    symbols = {symbol for word in words for symbol in word}
    limits.check_bytes(len(gaps) + sum(map(len, words)), limits.PUZZLE_BYTES, "the puzzle")
    if in_letters:
        text = Ciphertext("".join("".join(piece) for piece in pieces), {})
    else:
        marks = symbols - {APOSTROPHE}
        in_numbers = all(map(NUMBER_SYMBOL.fullmatch, marks))
        require(in_numbers or all(len(mark) == 1 and not mark.isspace() for mark in symbols), "pieces")
        # Nothing between the words may pass for a symbol when the message is shown.
        require(not re.search("[0-9]", gaps) if in_numbers else not gaps.strip(), "pieces")
        text = Ciphertext.of_symbols(
            x if type(x) is str else tuple(exactly(x, list, "pieces")) for x in pieces
        )
    require(text.words and _pieces(text) == pieces and tidy(text.printed()) == text.printed(), "pieces")
    return text
