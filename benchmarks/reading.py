"""How often cryptograms without a register are read with no wrong letter, by message length.

The messages are quotations from Debian's fortune files, enciphered with seeded keys, or else any
batch whose lines have `expect.text`.
"""

import random
import re
import statistics
import time
import unicodedata
from pathlib import Path
from string import ascii_uppercase

import toolkit
from toolkit.language.cache import finished
from toolkit.language.model import load_language

FORTUNES = Path("/usr/share/games/fortunes")
FILES = {
    "en": ["wisdom", "people", "literature", "work", "politics", "love", "science", "education"],
    "de": ["de/zitate"],
    "es": ["es/sabiduria.fortunes", "es/vida.fortunes", "es/filosofia.fortunes"],
}
LENGTHS = [(20, 39), (40, 59), (60, 79), (80, 119), (120, 400)]


def letters(text):
    return "".join(filter(str.isalpha, text.upper()))


def quotations(language):
    for name in FILES[language]:
        for entry in (FORTUNES / name).read_text("utf-8").split("\n%\n"):
            text = " ".join(entry.split()).replace("ß", "ss")
            text = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().upper()
            if re.fullmatch(r"[A-Z ,.;:!?'\"-]+", text):
                yield text


def enciphered(text, chance):
    return text.translate(str.maketrans(ascii_uppercase, "".join(chance.sample(ascii_uppercase, 26))))


def fortune_lines(language, per_length, seed):
    chance, texts = random.Random(seed), sorted(set(quotations(language)))
    for least, most in LENGTHS:
        fitting = [text for text in texts if least <= len(letters(text)) <= most]
        for text in chance.sample(fitting, min(per_length, len(fitting))):
            yield {"puzzle": enciphered(text, chance), "expect": {"text": text}, "language": language}


def measure(lines):
    """One row for each band of lengths."""
    marks = []
    for line in lines:
        language = line.get("language", "en")
        finished(load_language(language))  # building or loading the index is not counted
        start = time.perf_counter()
        result = toolkit.solve(line["puzzle"], kind="cryptogram", language=language)
        seconds, truth = time.perf_counter() - start, letters(line["expect"]["text"])
        read = zip(letters(result.puzzle), letters(result.solutions[0].text), truth, strict=True)
        wrong = {cipher for cipher, plain, right in read if plain != right}
        sure = result.solutions[0].assignment.keys() - result.doubtful.keys()
        marks.append((len(truth), not wrong, len(sure - wrong), len(sure), seconds))
    for least, most in [*LENGTHS, (0, 10**6)]:
        if band := [mark for mark in marks if least <= mark[0] <= most]:
            _, right, sure_and_right, sure, seconds = zip(*band, strict=True)
            yield {
                "letters": f"{least}-{most}" if least else "all",
                "no wrong letter": f"{sum(right)} of {len(band)}",
                "sure letters right": f"{sum(sure_and_right) / max(sum(sure), 1):.1%}",
                "median s": round(statistics.median(seconds), 2),
                "longest s": round(max(seconds), 2),
            }
