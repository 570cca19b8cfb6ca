import pytest
from ciphers import RANDOM_KEY, TEXT, best, enciphered, needs_context, read, solved
from helpers import EXAMPLES

import toolkit
from toolkit import PuzzleError
from toolkit.cryptanalysis import language_model
from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.language_model import code_for, codes_to_try, load_language

SPANISH = "VAMOS A CAMINAR POR EL PARQUE CON LOS AMIGOS PORQUE HACE BUEN TIEMPO Y TODOS QUIEREN SALIR"
NOISE = "QJXZ VBNRT KWQPLM ZXQ HGTRDFV MNBQW PLKJHGF"


@pytest.mark.parametrize(
    ("language", "plain"),
    [
        (
            "en",
            "We didn’t expect the rain to follow us\nall the way from *Trondheim "
            "to the old harbour. — The ship's cook",
        ),
        pytest.param(
            "en",
            "The frumbling of the engine kept everyone on the lower deck awake until long after midnight.",
            marks=needs_context,  # DESK is commoner than DECK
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
    ],
)
def test_the_likeliest_reading_comes_first(language, plain):
    result = read(plain, language=language)
    assert (result.verdict, result.complete, best(result)) == ("ranked", False, plain)
    assert (result.readable, result.language, result.key) == (True, language, None)


def test_the_language_is_found_and_spanish_has_27_letters():
    key = RANDOM_KEY | {"Ñ": RANDOM_KEY["K"], "K": "Ñ"}  # so that the cipher shows no Ñ
    plain = SPANISH.replace("AMIGOS", "NIÑOS")
    result = read(plain, key)
    assert (best(result), result.language, result.readable) == (plain, "es", True)
    assert all(letter.isascii() or letter == "Ñ" for plains in result.doubtful.values() for letter in plains)


def test_rare_words_are_readable_if_the_dictionary_has_them():
    plain = "PUCKISH KLUTZ HIJACKS ZIRCON GEWGAWS, BAMBOOZLING MYOPIC SPHINX WITH FLIMSY SUBTERFUGE"
    result = read(plain, given={RANDOM_KEY[letter]: letter for letter in "UIOS"})
    assert (best(result), result.readable) == (plain, True)
    clues = {cipher: letter for letter, cipher in RANDOM_KEY.items()}
    assert read(f"{plain} {NOISE}", given=clues, language="en").readable is False


def test_a_named_language_is_the_only_one_tried():
    result = read(SPANISH[:46], language="en")
    assert (result.language, result.readable) == ("en", False)


def test_the_letters_say_which_language_to_try_first():
    assert [codes_to_try(None, letters)[0] for letters in ("AB", "AÑ", "Üß", "Ç")] == ["en", "es", "de", "fr"]
    assert [code_for(name) for name in ("Spanish", "pt-BR", "EN")] == ["es", "pt", "en"]


def test_noise_is_unreadable_and_has_no_sure_letter_and_no_rival():
    result = solved(NOISE, language="en", limit=5)
    assert (result.verdict, result.readable, len(result.solutions)) == ("ranked", False, 1)
    assert result.doubtful.keys() == result.solutions[0].assignment.keys()


def test_a_list_of_uncommon_words_is_readable():
    plain = "\n".join("ADZE AWL RASP LATHE CHISEL GOUGE MALLET VICE CLAMP AUGER PLIERS TONGS RIVET".split())
    result = read(plain, language="en")
    assert result.readable and "CHISEL" in best(result)


def test_a_short_message_has_no_sure_letter_but_its_clues():
    result = read("THE EARLY WORM", given={RANDOM_KEY["E"]: "E"})
    assert result.readable and "too short" in result.notes[-1]
    assert result.solutions[0].assignment.keys() - result.doubtful.keys() == {RANDOM_KEY["E"]}


def test_doubt_is_marked_and_a_clue_settles_it():
    plain = "She said that the old house on the hill is near the pond and the ditch and has a bat."
    unsure = read(plain, limit=50)
    assert "B" in unsure.doubtful["O"] and len(unsure.doubtful["O"]) > 1 and "R" not in unsure.doubtful
    scores = [solution.score for solution in unsure.solutions]
    assert scores == sorted(scores, reverse=True) and 1 < len(scores) < 50 and scores[0] - scores[-1] < 6.1
    sure = read(plain, given={"O": "b"})
    assert best(sure) == plain and "O" not in sure.doubtful


def test_no_self_is_honoured():
    result = solved("this is the way it was", no_self=True, limit=5, language="en")
    assert all(cipher != plain for s in result.solutions for cipher, plain in s.assignment.items())


@needs_context
def test_a_hint_spoils_nothing_else():
    key = toolkit.solve(EXAMPLES / "newspaper.txt").solutions[0].assignment
    result = toolkit.solve(EXAMPLES / "newspaper.txt", hint=2)
    assert len(result.hint) == 2 and result.hint.items() <= key.items() and "W" not in result.hint.values()
    assert not result.solutions and "doubtful" not in result.to_json()


def test_a_time_out_keeps_the_best_reading_but_is_sure_of_nothing(monkeypatch):
    monkeypatch.setattr("toolkit.cryptanalysis.solve._DEFAULT_SECONDS", 0)
    result = read(TEXT)
    assert (result.verdict, result.timed_out) == ("ranked", True)
    assert result.doubtful.keys() == result.solutions[0].assignment.keys()


def test_without_pocketsphinx_it_still_reads_and_says_so(monkeypatch):
    monkeypatch.setitem(vars(finished(load_language("en"))), "lift", None)
    for cipher in enciphered(TEXT), enciphered(TEXT).replace(" ", ""):
        result = solved(cipher)
        assert best(result) == TEXT and language_model.MISSING_NOTE in result.notes


def test_maxsat_runs_and_is_named_only_when_asked_for(monkeypatch):
    plain = "THERE IS NOTHING BETWEEN THESE THREE STREETS"
    asked = read(plain, backend="glucose4")
    assert (best(asked), asked.backend, asked.encoding) == (plain, "glucose4", "likelihood")
    calls = []
    monkeypatch.setattr("toolkit.backends.pysat.cheapest_model", lambda *arguments: calls.append(arguments))
    usual = read(plain)
    assert (best(usual), usual.backend, usual.encoding, calls) == (plain, "beam", None, [])
    out_of_time = read(plain, encoding="likelihood")
    assert (out_of_time.backend, len(calls)) == ("beam", 1) and "MaxSAT" in out_of_time.notes[-1]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("ABC DEF", {"language": "xx"}, "no vocabulary"),
        ("ABC DEF", {"language": "est"}, "no vocabulary"),
        ("ABC DEF", {"language": "estonian"}, "as a code"),
        ("ABC DEF", {"language": "../x"}, "as a code"),
        ("ABC DEF", {"backend": "z3"}, "without a register"),
        ("ABC DEF", {"encoding": "colouring"}, "--register"),
        ("ABCDEFGHIJ" * 5, {"encoding": "likelihood"}, "word breaks"),
        ("ABC DEF\na=e, b=e", {}, "cannot all hold"),
        ("-".join(map(str, range(1, 31))) + " 1-2", {"language": "en"}, "30 different symbols"),
        ("ABC DEF", {"crib": ["see"]}, "fits nowhere"),
        ("ABC DEFG", {"crib": ["cat", "coin"]}, "cannot all be"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        solved(text, **options)
