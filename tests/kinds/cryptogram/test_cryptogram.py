import pytest
from helpers import EXAMPLES

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.cryptogram.clues import take_clues


def texts(message, register, **options):
    return [
        solution.text for solution in toolkit.solve(message, register=register, all=True, **options).solutions
    ]


def test_case_and_punctuation_are_kept():
    assert texts("‘Xy’zz abc-qab,’ 42!", "we'll not ano") == ["‘We’ll not-ano,’ 42!"]
    assert texts("Abcdéf", "straße") == ["Straße"]
    assert texts("Абв вба", "кот ток дом") == ["Кот ток", "Ток кот"]
    assert texts("ABCDEF", "straße") == ["STRAßE"]


def test_an_apostrophe_at_the_edge_is_a_letter_or_a_quotation_mark():
    assert texts("'XYZ'", ["'tis", "tis", "ain'", "d'oh"]) == ["'AIN'", "'TIS'"]
    assert texts("XYZ", ["'tis", "ain'"]) == []


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("Abc de.\nClue: D equals M", [("D", "M")]),
        ("Abc de.\n\nToday's Cryptoquip Clue: D = M, a=e", [("D", "M"), ("a", "e")]),
        ("Abc de.\nHints:\na=g and b=e", [("a", "g"), ("b", "e")]),
        ("Abc de. (Clue: A stands for T)", [("A", "T")]),
        ("Abc de. a=g, b=e", [("a", "g"), ("b", "e")]),
        ("Abc de.\nClue: the letter A is T. Good luck!", [("A", "T")]),
        ("Abc de.\nHint: a famous poet", []),
        ("Abc de.", []),
    ],
)
def test_clues(text, clues):
    assert take_clues(text)[:2] == ("Abc de.", clues)


def test_a_line_of_cipher_is_not_taken_for_a_clue():
    assert take_clues("A IS B").message == "A IS B"


def test_clues_and_no_self_narrow_the_solutions():
    assert texts("TO\nClue: O equals N", "in on to at") == ["IN", "ON"]
    assert texts("TO", "go to at", no_self=True) == ["AT"]
    with pytest.raises(PuzzleError, match="given twice"):
        texts("TO\nT=A", "to at", given={"T": "G"})


def test_none_names_the_word_that_nothing_fits():
    assert toolkit.solve("ABC XYYX", register="cat dog").reason == "nothing in the register fits XYYX"


def test_none_names_the_words_that_conflict():
    result = toolkit.solve(
        "ABBC CBA XYZZY",
        register="noon seen ten pen abccb",
    )
    assert result.verdict == "none"
    assert "ABBC and CBA" in result.reason and "XYZZY" not in result.reason


def test_none_names_the_word_that_stands_in_the_way():
    result = toolkit.solve("ABC CBA BAC XYYX", register="ten net abba")
    assert result.reason.endswith("can be read without BAC")


def test_the_codingame_layout():
    result = toolkit.solve(EXAMPLES / "mill.in")
    assert result.verdict == "unique"
    assert result.solutions[0].text == "Meet me behind the old mill at seven, and don't bring the lantern."
    with pytest.raises(PuzzleError, match="promises 3 words, but 2"):
        toolkit.solve("Ab cd\n3\nto\nin")


def test_a_hint_shows_only_letters_that_all_solutions_share():
    result = toolkit.solve("XYZ", register="cat cot cut", hint=3)
    assert (result.hint, result.solutions) == ({"X": "C", "Z": "T"}, ())


@pytest.mark.parametrize(
    ("key", "accepted"),
    [
        ({"X": "T", "Y": "O", "A": "I"}, True),
        ({"X": "T", "Y": "O", "A": "O"}, False),  # two letters are the same
        ({"X": "T", "Y": "O", "A": "A"}, False),  # one stands for itself
        ({"X": "G", "Y": "O", "A": "I"}, False),  # against the clue
        ({"X": "T", "Y": "E", "A": "I"}, False),  # no register word
        ({"X": "T", "Y": "O"}, False),
        ({"X": "T", "Y": "O", "A": "I", "B": "Z"}, False),
    ],
)
def test_each_rule_is_checked_by_the_puzzle_itself(key, accepted):
    puzzle = read_source(load("XY A", register="to go a i o", no_self=True, given={"X": "T"}))
    assert puzzle.accepts(key) == accepted


@pytest.mark.parametrize("backend", ["glucose42", "search"])
def test_an_option_of_the_cover_gives_each_cipher_letter_its_plain_one(backend):
    assert toolkit.solve("XY", register="to", backend=backend).solutions[0].assignment == {"X": "T", "Y": "O"}


@pytest.mark.parametrize(
    "text", ["XYZ (X=D)", "XYZ(x=d)", "XYZ [X = D]", "XYZ X=D", "XYZ, X=D", "XYZ (X->D, Y->O)", "3 1 2 3=D"]
)
def test_a_clue_after_a_short_message(text):
    (solution,) = toolkit.solve(text, register="cat cot dog").solutions
    assert "".join(solution.assignment.values()) == "DOG"


@pytest.mark.parametrize(
    "text", ["(X=D) XYZ", "XYZ (X=D) XYZ", "XYZ; X = D", "XYZ (X is D)", "XYZ (X:D)", "XYZ (where X=D)"]
)
def test_a_clue_out_of_place_is_not_deciphered(text):
    with pytest.raises(toolkit.PuzzleError, match="if this is a clue"):
        toolkit.solve(text, register="cat cot dog")
    assert toolkit.solve(text, register="cat cot dog", keep_all=True).verdict == "none"


def test_a_variation_selector_splits_no_word():
    assert toolkit.solve("XY\ufe0fZ", register="cat").verdict == "unique"


def test_the_two_turkish_is_are_not_merged_in_silence():
    assert "the register, ı and i" in toolkit.solve("XYZ", register="kır kir").notes[0]
    assert "the message, ı and i" in toolkit.solve("kıi", register="cat").notes[0]
    assert toolkit.solve("XYZ", register="KIR KİR", count=True).count == 2


def test_a_mark_between_words_starts_no_comment():
    assert len(read_source(load("XLI # GEX # MW # EX")).words) == 4
