import json

import pytest
from helpers import run

import toolkit
from toolkit import PuzzleError
from toolkit.generators import cryptograms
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


@pytest.mark.parametrize("style", [[], ["--key", "caesar"], ["--key", "K2"], ["--numbers"]])
def test_each_line_has_its_own_key(style, generate):
    lines = generate("cryptogram", "\n".join([TEXT] * 12), "--lines", *style)
    assert len({line["puzzle"] for line in lines}) == 12 and {x["expect"]["text"] for x in lines} == {TEXT}
    assert generate.said.count("not proved") == 1


def test_no_line_is_enciphered_as_a_rude_word(generate):
    made = generate("cryptogram", "Frk\n" * 25, "--lines", "--key", "caesar")
    assert "Sex" not in {line["puzzle"] for line in made}  # which a shift of 13 would give


def test_a_bad_line_is_named_before_anything_is_written(generate, tmp_path):
    (tmp_path / "words").write_text(WORDS)
    flags = ["--lines", "--register", tmp_path / "words", "-o", tmp_path / "set"]
    generate("cryptogram", "The fox is in.\n\n* * *\nThe owl is in.", *flags, exit_code=2)
    assert "line 4: not in the register: OWL" in generate.said and not (tmp_path / "set").exists()
    generate("cryptogram", "The fox is in.\n\n* * *\nThe box is in.", *flags)
    assert "skipped line 3" in generate.said
    assert run("solve", tmp_path / "set", "--json").stdout.count('"verdict": "unique"') == 2


def test_a_second_solver_confirms_the_clues(monkeypatch):
    monkeypatch.setattr(cryptograms, "for_one_solution", lambda *_: [])
    with pytest.raises(toolkit.BackendError, match="search says multiple"):
        toolkit.generate_cryptogram(TEXT, WORDS)


def test_clues_bring_a_cryptogram_down_to_its_grade(generate):
    text = "Bright stars guide weary sailors home across dark water during long winter nights."
    (bare,), (eased,) = generate("cryptogram", text), generate("cryptogram", text, "--grade", "easy")
    grades = [
        toolkit.explain(x["puzzle"], given=x["given"], no_self=True, keep_all=True).difficulty.grade
        for x in (bare, eased)
    ]
    assert grades[0] != grades[1] == "easy"


def test_a_cryptogram_cannot_be_made_harder(generate, tmp_path):
    (tmp_path / "words").write_text(WORDS)
    generate("cryptogram", TEXT, "--register", tmp_path / "words", "--grade", "fiendish", exit_code=1)
    assert "too easy" in generate.said
