import pytest
from helpers import SEND

import toolkit
from toolkit import PuzzleError
from toolkit.cli.main import run
from toolkit.core.settings import SETTINGS
from toolkit.kinds.options import OPTIONS, AllOptions


@pytest.mark.parametrize(
    ("typed", "digits"),
    [
        ("1-4", (1, 2, 3, 4)),
        ("7, 2 3,5", (2, 3, 5, 7)),
        ("0, 4 – 6", (0, 4, 5, 6)),
        ("1..3", (1, 2, 3)),
        (range(2), (0, 1)),
        ([3, 1, 3], (1, 3)),
    ],
)
def test_digits(typed, digits):
    assert AllOptions(digits=typed).digits == digits


@pytest.mark.parametrize(
    "keywords",
    [
        *({"digits": bad} for bad in ("", "9-1", "1-", "a", "123456", [], [True], [-1], 7, {1: 2})),
        {"base": True},
        {"base": 65},
        {"distinct": "no"},
        {"crib": [1]},
        {"given": ["M"]},
        {"register": 7},
        {"maximize": "S", "minimize": "S"},
        {"timeout": 0},
        {"at_most_one": "fast"},
        {"seed": 1.5},
        {"wanted": 1},
        {"colour": "red"},
    ],
    ids=str,
)
def test_a_bad_value_is_refused(keywords):
    with pytest.raises(PuzzleError):
        toolkit.solve(SEND, **keywords)


def test_an_option_that_does_not_apply_is_refused_if_it_changes_the_question():
    assert "base does not apply" in toolkit.solve("a\na", kind="cover", base=8).notes[0]
    with pytest.raises(PuzzleError, match="digits does not apply"):
        toolkit.solve("a\na", kind="cover", digits="1-9")


def test_every_declaration_is_in_the_help_under_its_group(capsys):
    assert run(["solve", "--help"]) == 0
    sections = capsys.readouterr().out.split("\n\n")
    for name, declared in {**OPTIONS, **SETTINGS}.items():
        (section,) = [each for each in sections if each.startswith(f"{declared.group}:")]
        assert name.replace("_", "-") in section
