import json

import pytest
from helpers import run

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import from_record
from toolkit.jobs.reading import read_source
from toolkit.kinds.cryptogram.keys import FAMILIES, table

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TEXT = "The fox isn't in my well-hidden den, is he?"
WORDS = "the she fox box isn't in on my by well hidden den men is as he"


def letters(text):
    return [each for each in text.upper() if each.isalpha()]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_key_has_the_pattern_that_the_line_names(family):
    line = toolkit.generate_cryptogram(TEXT, key=family, seed=3)
    pattern = dict(line["expect"]["key"])
    key = table(pattern.pop("family"), ALPHABET, **pattern)
    assert line["expect"]["key"]["family"] == family
    assert letters(line["puzzle"]) == [key[letter] for letter in letters(TEXT)]
    assert line["no_self"] and all(key[letter] != letter for letter in letters(TEXT))


@pytest.mark.parametrize(
    "style", [{"numbers": True}, {"keyword": "Old barn"}, {"key": "caesar", "numbers": True}]
)
def test_with_a_register_every_style_is_unique(style):
    line = toolkit.generate_cryptogram(TEXT, WORDS, **style)
    options = {name: line[name] for name in ("register", "given", "no_self")}
    result = toolkit.solve(line["puzzle"], **options)
    assert (result.verdict, result.solutions[0].text) == ("unique", line["expect"]["text"])
    assert letters(line["expect"]["text"]) == letters(TEXT) and line["given"]


@pytest.mark.parametrize(("register", "no_spaces"), [(None, False), (None, True), (WORDS, True)])
def test_uniqueness_is_not_claimed_without_proof(register, no_spaces):
    line = toolkit.generate_cryptogram(TEXT, register, no_spaces=no_spaces)
    assert "count" not in line["expect"] and "not proved" in line["expect"]["notes"][0]
    assert read_source(from_record(line)).has_breaks != no_spaces


def test_a_pattern_drops_accents_but_keeps_the_spanish_letter():
    line = toolkit.generate_cryptogram("Mañana será", key="atbash")
    assert (line["puzzle"], line["no_self"]) == ("Ñzmznz hviz", False)
    assert "accents" in line["expect"]["notes"][0]


@pytest.mark.parametrize(
    ("text", "style", "fault"),
    [
        (TEXT, {"key": "caesar", "keyword": "barn"}, "has no keyword"),
        (TEXT, {"key": "vigenere"}, "no key family"),
        (TEXT, {"keyword": "abc"}, "leaves the alphabet"),
        (TEXT, {"keyword": "r2d2"}, "must be a word"),
        ("Кот и пёс", {"key": "K1"}, "letters A to Z"),
        ("Room 101", {"numbers": True}, "write it in words"),
        ("A cat.\nClue: x=e", {}, "reads as a clue"),
        ("1 2 3", {}, "no letters"),
        ("I a I a in", {"numbers": True}, "reads as something else"),
    ],
)
def test_what_cannot_be_made_is_refused(text, style, fault):
    with pytest.raises(PuzzleError, match=fault):
        toolkit.generate_cryptogram(text, **style)


def test_the_command_takes_the_same_options():
    flags = ["--key", "k2", "--keyword", "barn", "--no-spaces", "--numbers", "--json"]
    done = run("generate", "cryptogram", TEXT, *flags)
    wanted = toolkit.generate_cryptogram(TEXT, key="K2", keyword="barn", no_spaces=True, numbers=True)
    assert json.loads(done.stdout) == wanted and "not proved" in done.stderr
