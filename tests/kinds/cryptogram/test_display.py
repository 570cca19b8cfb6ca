from dataclasses import replace

import toolkit
from toolkit.cli.output import report
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import figure_of


def ranked(text, *readings, **fields):
    """A result with these readings, as the search would report them."""
    message = read_source(load(text, kind="cryptogram"))
    cipher = [cell.unknown for cell in figure_of(message).cells() if cell.unknown]
    solutions = tuple(
        message.show(dict(zip(cipher, plain.replace(" ", ""), strict=True)), list(map(len, plain.split())))
        for plain in readings
    )
    fields = {"readable": True, "figure": figure_of(message), "solutions": solutions} | fields
    return report(replace(message.blank_result(), verdict="ranked", **fields))


def test_the_plain_text_stands_under_its_cipher_with_doubts_marked():
    text = ranked("XYZ WY", "CAT MA", "CAT PA", doubtful={"W": ("M", "P")})
    assert "  XYZ WY\n  CAT MA\n      ^\n" in text
    assert "W is M or P" in text and "PA for MA" in text


def test_restored_breaks_regroup_the_cipher_and_rivals_may_break_elsewhere():
    text = ranked("ABCDEFG", "NO WHERE", "NOW HERE")
    assert "  AB CDEFG\n  NO WHERE\n" in text and "NOW HERE for NO WHERE" in text


def test_a_failed_reading_says_so_first_and_offers_no_rivals():
    doubtful = {"X": ("Q",), "Y": ("Z",)}
    text = ranked("XY", "QZ", "QJ", readable=False, doubtful=doubtful, set_aside=("Daily quiz",))
    assert text.startswith("This could not be read.")
    assert all(advice in text for advice in ("--language", "--crib", "--keep-all", "'Daily quiz'"))
    assert "likeliest" not in text and "QJ" not in text


def test_a_keyed_alphabet_is_shown_in_its_own_order():
    key = {"family": "K2", "keyword": "Z?B?", "offset": 0, "cipher": list("Z?B?A"), "plain": list("ABCDE")}
    text = ranked("ZB", "AC", key=key)
    assert "The keyword is Z?B?, in the cipher row (K2)." in text
    assert "cipher  Z ? B ? A\n  plain   A B C D E" in text


def test_the_words_in_which_solutions_differ_are_named_in_numbers():
    result = toolkit.solve("10-2 3-10'4", register="to it's at's", all=True)
    assert "3-10'4: AT'S or IT'S" in report(result)
