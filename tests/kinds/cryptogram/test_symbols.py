"""Ciphers in numbers, in any symbols, or with their letters spaced out."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.cryptogram.keys import table
from toolkit.kinds.cryptogram.reader import without


def read(text, **options):
    return read_source(load(text, **options))


def words(text, **options):
    message = read(text, **options)
    return " ".join(map(message.written, message.words))


@pytest.mark.parametrize(
    "text",
    [
        "8-26-9 4 25-9-11",
        "08.26.09 04 25.09.11",
        "8,26,9-4-25,9,11",
        "8, 26, 9 / 4 / 25, 9, 11.",
        "8 26 9 / 4 / 25 9 11",
        "8 26 9 - 4 - 25 9 11",
        "8 26 9   4   25 9 11",
        "8 – 26 – 9     4     25 – 9 – 11",
        "8 26 9|4|25 9 11",
        "8 26 9\n4\n25 9 11\n",
        " 8 26  9\n 4\n25  9 11\n",
        "8,26,9,,\n4,,,,\n25,9,11,,\n",
        "8\t26\t9\n4\n25\t9\t11",
        "8-26-\n9 4 25-9-11!",
        "[[8, 26, 9],\n [4], [25, 9, 11],]",
        "1. 8-26-9\n2. 4 25-9-11",
        "# from the back page\n8-26-9 4, 25-9-11?",
    ],
)
def test_numbers_as_people_join_them(text):
    assert words(text) == "8-26-9 4 25-9-11"


def test_a_narrow_mark_between_words_is_a_guess_that_is_said():
    message = read("8 26 9-4 25 9")
    assert message.words == (("8", "26", "9"), ("4", "25", "9"))
    assert "taken as one word" in message.notes[0]


def test_numbers_keep_their_punctuation():
    result = toolkit.solve("4-15-14'20 7-15, 20-15-13!", register="don't go tom")
    assert (result.verdict, result.solutions[0].text) == ("unique", "DON'T GO, TOM!")


@pytest.mark.parametrize("clue", ["9=e", "09 = E", "9 e", "E = 9", "Clue: 9 is E", "(9=E)", "9=E # sure"])
def test_clues_for_numbers(clue):
    assert read(f"8-26-9 25-9-11\n{clue}").given == {"9": "E"}


def test_a_whole_word_can_be_given():
    assert read("QKX MTVVZX", given={"mtvvzx": "puzzle"}).given == dict(zip("MTVZX", "PUZLE", strict=True))
    assert read("8-26-9 25-9", given={"08-26-9": "the"}).given == {"8": "T", "26": "H", "9": "E"}
    with pytest.raises(PuzzleError, match="V is given twice"):
        read("QKX MTVVZX", given={"MTVVZX": "BRIDGE"})
    with pytest.raises(PuzzleError, match="one letter for each symbol"):
        read("QKX MTVVZX", given={"MTV": "PUZZLE"})


def test_a_title_over_numbers_is_set_aside_unless_the_verdict_is_exact():
    text = "Spy school, lesson 2\n8-26-9 25-9-11-8 8-10-4-9"
    assert read(text).set_aside == ("Spy school, lesson 2",)
    with pytest.raises(PuzzleError, match="has letters"):
        read(text, register="the best time")
    with pytest.raises(PuzzleError, match="has letters"):
        read("8-26-9 25-9-11-8 8-10-4-9\n8-26-9 25-9-ll-8")


def test_digits_run_together_are_refused():
    with pytest.raises(PuzzleError, match="too long for one symbol"):
        read("0826 2509 1108 0810", kind="cryptogram")


def test_with_symbols_every_character_is_one():
    result = toolkit.solve("'=+ :a'=A\nClue: + is E", symbols=True, register="the tho maths")
    assert result.solutions[0].text == "THE MATHS"
    assert (result.verdict, list(result.solutions[0].assignment)) == ("unique", list("'=+:aA"))


def test_symbols_that_dlx_reserves_are_exported(tmp_path):
    path = tmp_path / "marks.dlx"
    path.write_text(toolkit.export(":|", symbols=True, register="to of", format="dlx"), encoding="utf-8")
    assert toolkit.solve(path, count=True).count == 2


@pytest.mark.parametrize("text", ["X Y Z   A B ,   C ' D", "X Y Z / A B / C ' D", "X Y Z\tA B\nC ' D  x=e"])
def test_spaced_letters_are_closed_up(text):
    assert words(text) == "XYZ AB C'D"
    assert words(text, register="a") == "XYZ AB C'D"


def test_evenly_spaced_letters_are_words_only_with_a_register():
    assert words("X Y Z A B") == "XYZAB"
    assert words("X Y Z A B", register="a") == "X Y Z A B"


def test_word_breaks_are_unknown_in_groups_of_five_and_in_one_run():
    assert not read("ABCDE FGHIJ KLMNO PQRST UVW").has_breaks
    assert not read("ABCDEFGHIJKLMNOPQRSTUVW").has_breaks
    assert read("ABCDE FGHIJ KLM").has_breaks


def test_lines_can_be_set_aside():
    message = without(read("Quiz\n1. X Y   Z W\nQ=e, X=t"), [0])
    assert (message.statement, message.set_aside, message.given) == ("XY ZW", ("Quiz",), {"X": "T"})
    assert len(message.notes) == 2 and "numbering" in message.notes[0] and "Q=e is not" in message.notes[1]


@pytest.mark.parametrize("option", [{"crib": ["cat"]}, {"key": "caesar"}])
def test_what_a_register_would_ignore_is_refused(option):
    with pytest.raises(PuzzleError, match="does not go with a register"):
        read("XYZ", register="cat", **option)


def test_pruning_sees_that_three_symbols_cannot_share_two_letters():
    puzzle = read("A B C DE", register="a b wx yz").pruned()
    assert not any(map(puzzle.candidate_set, puzzle.words))


@pytest.mark.parametrize(
    ("family", "pattern", "cipher"),
    [
        ("caesar", {"shift": 2}, "CDEAB"),
        ("atbash", {}, "EDCBA"),
        ("affine", {"multiplier": 2, "shift": 1}, "BDACE"),
        ("K1", {"keyword": "deed", "offset": 1}, "DEABC"),
        ("K2", {"keyword": "dad", "offset": 1}, "EDABC"),
        ("K3", {"keyword": "dad", "offset": 1}, "BCEAD"),
    ],
)
def test_key_families(family, pattern, cipher):
    assert "".join(map(table(family, "ABCDE", **pattern).get, "ABCDE")) == cipher


@settings(max_examples=40)
@given(
    st.lists(
        st.lists(st.sampled_from(["1", "2", "12", "21"]), min_size=2, max_size=3), min_size=1, max_size=3
    ),
    st.sets(st.text("ABCD", min_size=2, max_size=3), min_size=4, max_size=40),
    st.sampled_from(["colouring", "exclusion"]),
    st.booleans(),
)
def test_numbers_against_brute_force(cipher, register, encoding, prune):
    symbols = list(dict.fromkeys(number for word in cipher for number in word))
    keys = [dict(zip(symbols, plain, strict=True)) for plain in permutations("ABCD", len(symbols))]
    wanted = [key for key in keys if all("".join(map(key.get, word)) in register for word in cipher)]
    text = " ".join(map("-".join, cipher))
    result = toolkit.solve(text, register=sorted(register), all=True, encoding=encoding, prune=prune)
    assert [solution.assignment for solution in result.solutions] == wanted
