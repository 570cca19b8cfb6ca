"""What each fitted constant of the cipher reader is worth: the reading with it lower, and with it higher.

python benchmarks/weights.py                        every constant; it takes about two hours of processor time
python benchmarks/weights.py Words Patterns.FIRM    those of some groups in `weights.py`, or single ones
python benchmarks/weights.py --messages 200 Words   with more messages, before a value is changed

The messages are quotations from Debian's packages fortunes, fortunes-de and fortunes-es, from the files
that are set aside for fitting. A constant that changes nothing here is one that these texts do not test.
"""

import argparse
import os
import random
import tempfile
from itertools import cycle, islice
from multiprocessing import get_context
from string import ascii_uppercase

import reading

from toolkit.cryptanalysis import solve, weights
from toolkit.kinds.cryptogram.keys import FAMILIES, table

FACTORS = (2 / 3, 3 / 2)
SEED = 3
GROUPS = {name: group for name, group in vars(weights).items() if isinstance(group, type)}


def texts(count, chance, languages=("en", "en", "en", "de", "es"), least=20):
    """Quotations, each with the code of its language."""
    fitting = {
        code: sorted({x for x in reading.quotations(code) if least <= len(reading.letters(x)) <= 120})
        for code in set(languages)
    }
    return [(chance.choice(fitting[code]), code) for code in islice(cycle(languages), count)]


def line(cipher, text, language, above="", below="", **expected):
    key = dict(zip(reading.letters(cipher), reading.letters(text), strict=True))
    puzzle = "\n".join([above, cipher, below])
    return {
        "puzzle": puzzle,
        "kind": "cryptogram",
        "language": language,
        "expect": {"text": text, "key": key, **expected},
    }


def spaced(count, chance):
    return [line(reading.enciphered(text, chance), text, code) for text, code in texts(count, chance)]


def unbroken(count, chance):
    runs = [reading.letters(text) for text, _ in texts(count // 3, chance, ["en"], least=60)]
    return [line(reading.enciphered(run, chance), run, "en") for run in runs]


def mixed(count, chance):
    """With a few messages whose letters are shuffled, which no key can read."""
    nonsense = []
    for text, _ in texts(count // 10, chance, ["en"], least=40):
        shuffled = iter(chance.sample(reading.letters(text), len(reading.letters(text))))
        scrambled = "".join(next(shuffled) if each.isalpha() else each for each in text)
        nonsense.append(line(reading.enciphered(scrambled, chance), scrambled, "en", is_nonsense=True))
    return spaced(count // 2, chance) + unbroken(count // 2, chance) + nonsense


def untold(count, chance):
    """The same, with the language left to be found."""
    return [each | {"language": None} for each in mixed(count * 2 // 3, chance)]


def keyed(count, chance):
    """A third have random keys. Half of the keywords are two words, which no vocabulary has."""
    words = sorted(
        {x for text in reading.quotations("en") for x in text.split() if x.isalpha() and len(x) > 4}
    )
    lines = []
    for (text, _), family in zip(
        texts(count, chance, ["en"], least=40), cycle([*FAMILIES, None, None, None])
    ):
        if family is None:
            lines.append(line(reading.enciphered(text, chance), text, "en", family=None))
            continue
        key = table(
            family,
            ascii_uppercase,
            shift=chance.randrange(1, 26),
            multiplier=chance.choice([3, 5, 7, 11]),
            keyword="".join(chance.sample(words, chance.choice([1, 2]))),
            offset=chance.randrange(1, 26),
        )
        lines.append(line(text.translate(str.maketrans(key)), text, "en", family=family))
    return lines


def framed(count, chance):
    answers = [text for text, _ in texts(count, chance, ["en"])]
    return [
        line(
            reading.enciphered(text, chance),
            text,
            "en",
            chance.choice(reading.ABOVE),
            chance.choice(reading.BELOW).format(answer),
        )
        for (text, _), answer in zip(texts(count, chance, ["en"], least=40), answers, strict=True)
    ]


WORKLOADS = {
    "Words": spaced,
    "WordBeam": spaced,
    "Segments": unbroken,
    "LetterBeam": unbroken,
    "Confidence": untold,
    "Patterns": keyed,
    "PlainLines": framed,
    "Indexes": mixed,
}


def measured(trial):
    """In a process of its own, as it changes a constant."""
    group, name, value, count = trial
    solve._DEFAULT_SECONDS = 600  # so that a busy machine reads as well as a quiet one
    if name:
        setattr(GROUPS[group], name, value)
    with tempfile.TemporaryDirectory() as folder:
        if group == "Indexes":
            os.environ["XDG_CACHE_HOME"] = folder
        marks = reading.marked(WORKLOADS[group](count, random.Random(SEED)))
    real = [mark for mark in marks if not mark.expected.get("is_nonsense")]
    sure = [right for mark in real for right in mark.sure_letters()]
    keys = [mark for mark in marks if "family" in mark.expected]
    return [
        f"{group}.{name}" if name else f"**{group}, as it is**",
        f"{value:.4g}" if name else "",
        f"{sum(mark.exact for mark in real)} of {len(real)}",
        f"{sum(sure)}, {len(sure) - sum(sure)}",
        sum(mark.result.readable == bool(mark.expected.get("is_nonsense")) for mark in marks),
        sum((mark.result.key or {}).get("family") != mark.expected["family"] for mark in keys)
        if keys
        else "",
        f"{sum(mark.seconds for mark in marks):.1f}",
    ]


def trials(wanted, count):
    for group, holder in GROUPS.items():
        names = [x for x in vars(holder) if x.isupper() and (not wanted or {group, f"{group}.{x}"} & wanted)]
        if names:
            yield group, None, None, count
        for name in names:
            value = getattr(holder, name)
            for factor in FACTORS:
                yield group, name, round(value * factor) if isinstance(value, int) else value * factor, count


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*")
    parser.add_argument("--messages", type=int, default=45)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    for name in arguments.names:
        if not any(trials({name}, 0)):
            parser.error(f"weights.py has no {name}")
    headings = (
        "constant | value | no wrong letter | sure letters: right, wrong | misjudged as readable or not"
    )
    print(f"| {headings} | wrong or missed pattern | CPU s |\n|{' --- |' * 7}")
    with get_context("spawn").Pool(arguments.jobs, maxtasksperchild=1) as pool:
        for row in pool.imap(measured, trials(set(arguments.names), arguments.messages)):
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
