"""How well cryptograms without a register are read.

The messages are quotations from Debian's fortune files, enciphered with seeded keys, or else any
batch whose lines have `expect.text` (or `expect.key`, for a codeword). Times are of the processor,
with the indexes built.
"""

import random
import re
import statistics
import textwrap
import time
import unicodedata
from collections import Counter
from itertools import accumulate, groupby, pairwise
from math import inf
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import toolkit
from toolkit.core.progress import Deadline
from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.language_model import load_language
from toolkit.cryptanalysis.model_selection import patterned
from toolkit.cryptanalysis.passage import Passage
from toolkit.cryptanalysis.word_beam import WordSearch
from toolkit.kinds.cryptogram.keys import keyed_alphabet
from toolkit.kinds.cryptogram.options import LANGUAGE_NAMES

FORTUNES = Path("/usr/share/games/fortunes")
FILES = {
    "en": ["wisdom", "people", "literature", "work", "politics", "love", "science", "education"],
    "de": ["de/zitate"],
    "es": ["es/sabiduria.fortunes", "es/vida.fortunes", "es/filosofia.fortunes"],
}
# The weights were chosen on those English and Spanish files, so reading is measured on these.
UNSEEN = FILES | {
    "en": ["cookie", "fortunes", "miscellaneous", "medicine", "pets", "sports"],
    "es": ["es/famosos.fortunes", "es/humanos.fortunes", "es/varios.fortunes"],
}
LENGTHS = [(20, 39), (40, 59), (60, 79), (80, 119), (120, 400)]
ABOVE = [
    "",
    "DAILY CRYPTOGRAM",
    "Puzzle 14: Words of wisdom",
    "CRYPTOQUOTE\nAXYDLBAAXR\nis LONGFELLOW\nOne letter stands for another.",
    "Question 7 (200 points): decode this saying.",
    "B-3. Food for thought. (88)",
]
BELOW = ["", "Yesterday's answer: {}", "PREVIOUS SOLUTION: {}", "Solution on page 12", "By the puzzle desk"]
KEYS_FOR_A_TEXT, READINGS_KEPT = 10, 60


def letters(text):
    return "".join(filter(str.isalpha, text.upper().translate(str.maketrans("ÁÉÍÓÚÜ", "AEIOUU"))))


def quotations(language, files=FILES):
    for name in files[language]:
        for entry in (FORTUNES / name).read_text("utf-8").split("\n%\n"):
            text = " ".join(entry.split()).replace("ß", "ss")
            text = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().upper()
            if re.fullmatch(r"[A-Z ,.;:!?'\"-]+", text):
                yield text


def enciphered(text, chance):
    return text.translate(str.maketrans(ascii_uppercase, "".join(chance.sample(ascii_uppercase, 26))))


def sampled(language, per_length, chance, lengths=LENGTHS):
    texts = sorted(set(quotations(language, UNSEEN)))
    for least, most in lengths:
        fitting = [text for text in texts if least <= len(letters(text)) <= most]
        yield from chance.sample(fitting, min(per_length, len(fitting)))


def fortune_lines(language, per_length, seed):
    """As a newspaper prints them, with plain lines above and below. The language is not told."""
    chance = random.Random(seed)
    answers = list(sampled("en", 20, chance, LENGTHS[1:2]))
    for text in sampled(language, per_length, chance):
        cipher = enciphered(text, chance)
        below = chance.choice(BELOW).format(chance.choice(answers))
        lines = [chance.choice(ABOVE), *textwrap.wrap(cipher, 60), *textwrap.wrap(below, 60)]
        key = dict(zip(letters(cipher), letters(text), strict=True))
        yield {"puzzle": "\n".join(lines), "kind": "cryptogram", "expect": {"text": text, "key": key}}


class Mark(NamedTuple):
    line: dict
    result: toolkit.Result
    seconds: float

    @property
    def expected(self):
        return self.line["expect"]

    @property
    def exact(self):
        best = self.result.solutions[0]
        if "text" in self.expected:
            return letters(best.text) == letters(self.expected["text"])
        return self.expected["key"].items() <= best.assignment.items()

    def sure_letters(self):
        """Whether each is right."""
        key = self.expected.get("key")
        key = key or dict(zip(letters(self.line["puzzle"]), letters(self.expected["text"]), strict=False))
        read = self.result.solutions[0].assignment
        return [
            plain == key.get(cipher) for cipher, plain in read.items() if cipher not in self.result.doubtful
        ]

    def words(self):
        """Whether each has both of its breaks in the right places."""
        read = _spans(self.result.solutions[0].text)
        return [span in read for span in _spans(self.expected.get("text", ""))]

    def keyword_named(self):
        key = self.result.key or {}
        named = keyed_alphabet(key.get("keyword", ""), ascii_uppercase)
        true = keyed_alphabet(letters(self.expected["keyword"]), ascii_uppercase)
        return key.get("family") == self.expected["family"] and named == true


def _spans(text):
    lengths = [len(letters(word)) for word in re.split(r"[\s—–-]+", text) if letters(word)]
    return set(pairwise(accumulate(lengths, initial=0)))


def marked(lines):
    for code in LANGUAGE_NAMES:
        finished(load_language(code))
    marks = []
    for line in lines:
        options = {name: line[name] for name in ("kind", "language", "symbols") if name in line}
        if not marks:
            toolkit.solve(line["puzzle"], **options)  # to load the other indexes
        start = time.process_time()
        result = toolkit.solve(line["puzzle"], **options)
        marks.append(Mark(line, result, time.process_time() - start))
    return marks


def _share(truths):
    return f"{sum(truths) / len(truths):.1%} of {len(truths)}" if truths else "-"


def _row(marks):
    return {
        "no wrong letter": f"{sum(mark.exact for mark in marks)} of {len(marks)}",
        "sure letters right": _share([right for mark in marks for right in mark.sure_letters()]),
        "median s": round(statistics.median(mark.seconds for mark in marks), 2),
        "longest s": round(max(mark.seconds for mark in marks), 2),
    }


def measure(lines):
    """One row for each band of lengths."""
    marks = marked(lines)
    for least, most in [*LENGTHS, (0, inf)]:
        if band := [mark for mark in marks if least <= len(letters(mark.expected["text"])) <= most]:
            yield {"letters": f"{least}-{most}" if least else "all", **_row(band)}


def cases(lines):
    """One row for each collection: the lines whose ids are alike but for their numbers."""
    for name, collection in groupby(lines, lambda line: str(line.get("id", "")).rstrip("-0123456789")):
        marks = marked(collection)
        languages = Counter(mark.result.language for mark in marks).most_common()
        yield {
            "cases": name,
            **_row(marks),
            "words broken rightly": _share([right for mark in marks for right in mark.words()]),
            "common keywords named": _share(
                [x.keyword_named() for x in marks if x.expected.get("common_word")]
            ),
            "languages": ", ".join(f"{code} {times}" for code, times in languages),
        }


def chance_patterns(keys=1000, seed=2):
    """How often a pattern is claimed in a random key.

    The search does the same under any key, so each text is searched once, and its leading readings are
    carried over to its other keys.
    """
    chance, english = random.Random(seed), finished(load_language("en"))
    bands = [(8, 19), *LENGTHS[:-1]]
    for least, most in bands:
        tried = claimed = 0
        for text in sampled("en", keys // KEYS_FOR_A_TEXT // len(bands), chance, [(least, most)]):
            searched = WordSearch(Passage(text), english)
            for width in searched.widths[:2]:
                list(searched.run(width, Deadline()))
            readings = [list(key.values()) for _, key in searched.ranked(READINGS_KEPT)]
            for _ in range(KEYS_FOR_A_TEXT):
                reader = WordSearch(Passage(enciphered(text, chance)), english)
                for plains in readings:
                    reader.cost(dict(zip(reader.passage.letters, plains, strict=True)))
                tried += 1
                claimed += finished(patterned(reader)) is not None
        yield {"letters": f"{least}-{most}", "random keys": tried, "patterns claimed": claimed}
