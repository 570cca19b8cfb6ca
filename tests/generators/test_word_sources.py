import pytest

import toolkit
from toolkit import PuzzleError
from toolkit.cli.main import run
from toolkit.generators.sums import number_words


@pytest.mark.parametrize(
    ("language", "seventy"),
    [("English", "SEVENTY"), ("en-GB", "SEVENTY"), ("fr", "SOIXANTEDIX"), ("fr-be", "SEPTANTE")],
)
def test_a_language_by_its_name_or_code(language, seventy):
    assert number_words(70, language)[70] == seventy


@pytest.mark.parametrize("language", ["estonian", "est", "slovak", "frisian", ""])
def test_a_language_is_not_guessed_from_its_first_letters(language):
    with pytest.raises(PuzzleError, match="no number words"):
        number_words(9, language)


def test_an_entry_of_two_words_stays_one():
    (line,) = toolkit.generate_sums(["fro st", "mist", "winter"])
    assert line["puzzle"] == "FROST + MIST = WINTER"


def test_words_typed_in_place(capsys):
    assert run(["generate", "sums", "frost, mist,winter"]) == 0
    assert capsys.readouterr().out == "FROST + MIST = WINTER\n"


@pytest.mark.parametrize("name", ["dinosaurs", "cat,dog,pig.txt"])
def test_an_unknown_name_gets_the_built_in_lists(name, capsys):
    assert run(["generate", "sums", name]) == 2
    assert "planets" in capsys.readouterr().err


def test_a_grade_keeps_just_the_sums_that_explain_grades_so():
    words = "to go out send more money frost mist winter".split()
    every = [line["puzzle"] for line in toolkit.generate_sums(words, max_addends=2)]
    grades = [toolkit.explain(text).difficulty.grade for text in every]
    assert len(set(grades)) > 1
    for grade in set(grades):
        kept = [line["puzzle"] for line in toolkit.generate_sums(words, max_addends=2, grade=grade)]
        assert kept == [text for text, each in zip(every, grades, strict=True) if each == grade]
    with pytest.raises(PuzzleError, match="fiendish"):
        toolkit.generate_sums(words, grade="simple")
