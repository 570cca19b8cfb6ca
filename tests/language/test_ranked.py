from itertools import permutations

import pytest
from helpers import EXAMPLES
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.backends.maxsat import cheapest_model
from toolkit.encodings import likelihood
from toolkit.kinds.cryptogram.register import pattern

SCRAMBLE = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
    "NOWXRCZAKQGBUDVMHYSLEJTFPInowxrczakqgbudvmhyslejtfpi",
)


def read(plain, **options):
    # A generous limit keeps a slow machine from changing the answer.
    return toolkit.solve(plain.translate(SCRAMBLE), timeout=120, **options)


@pytest.mark.parametrize(
    ("language", "plain"),
    [
        (
            "en",
            "We didn’t expect the rain to follow us\nall the way from *Trondheim "
            "to the old harbour. — The ship's cook",
        ),
        (
            "en",
            "The frumbling of the engine kept everyone on the lower deck awake until long after midnight.",
        ),
        (
            "de",
            "Wir gehen heute über die große Brücke und kaufen auf dem Markt "
            "frisches Brot für die ganze Familie.",
        ),
        (
            "fr",
            "Nous avons trouve l'entree du jardin derriere la maison, "
            "mais personne n'avait la cle pour ouvrir la porte.",
        ),
        (
            "es",
            "Mañana vamos a caminar por el parque con los niños "
            "porque hace buen tiempo y todos quieren salir de casa.",
        ),
    ],
)
def test_the_likeliest_reading_comes_first(language, plain):
    result = read(plain, language=language)
    assert (result.verdict, result.complete, result.solutions[0].text) == ("ranked", False, plain)


def test_doubt_is_marked_and_a_clue_settles_it():
    plain = "She said that the old house on the hill is near the pond and the ditch and has a bat."
    unsure = read(plain)
    assert "B" in unsure.doubtful["O"] and len(unsure.doubtful["O"]) > 1 and "R" not in unsure.doubtful
    sure = read(plain, given={"O": "b"})
    assert sure.solutions[0].text == plain and "O" not in sure.doubtful


def test_no_self_is_honoured():
    result = toolkit.solve("this is the way it was", no_self=True, limit=5, timeout=120)
    assert all(cipher != plain for s in result.solutions for cipher, plain in s.assignment.items())


def test_a_hint_spoils_nothing_else():
    key = toolkit.solve(EXAMPLES / "newspaper.txt", timeout=120).solutions[0].assignment
    result = toolkit.solve(EXAMPLES / "newspaper.txt", hint=2, timeout=120)
    assert len(result.hint) == 2 and result.hint.items() <= key.items() and "W" not in result.hint.values()
    assert not result.solutions and "doubtful" not in result.to_json()


def test_a_time_out_keeps_the_best_reading(monkeypatch):
    monkeypatch.setattr("toolkit.language.reading._DEFAULT_SECONDS", 0)
    result = toolkit.solve(EXAMPLES / "newspaper.txt")
    assert (result.verdict, result.timed_out, bool(result.solutions)) == ("ranked", True, True)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("ABC DEF", {"language": "xx"}, "no vocabulary"),
        ("ABC DEF", {"language": "../x"}, "as a code"),
        ("ABC DEF", {"backend": "z3"}, "without a register"),
        ("ABC DEF", {"encoding": "colouring"}, "--register"),
        ("ABC DEF\na=e, b=e", {}, "cannot all hold"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve(text, **options)


@given(
    st.lists(st.text("XYZ", min_size=1, max_size=3), min_size=1, max_size=4),
    st.dictionaries(st.text("ABCD", min_size=1, max_size=3), st.integers(1, 6), min_size=5),
)
def test_maxsat_finds_the_cheapest_key(words, costs):
    def cost(key):
        return sum(costs.get("".join(key.get(letter, "?") for letter in word), 7) for word in words)

    choices = [
        likelihood.Choice(word, {w: c for w, c in costs.items() if pattern(w) == pattern(word)}, 7)
        for word in words
    ]
    least = min(cost(dict(zip("XYZ", plains, strict=True))) for plains in permutations("ABCD", 3))
    assert cost(cheapest_model(*likelihood.encode(choices), "glucose42", 60)) == least
