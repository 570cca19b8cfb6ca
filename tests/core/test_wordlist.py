import pytest

import toolkit
from toolkit import PuzzleError
from toolkit.core.wordlist import running_words, single_words


def read(listed):
    words, notes = running_words(listed, "the list")
    return " ".join(words), "".join(notes).removeprefix("the list: ")


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\n",
        "\ufeffCat\r\n\r\nDOG\r\n",
        "cat, dog",
        "cat dog",
        "- cat\n- dog",
        "['cat', 'dog']",
        "[cat, dog]",
        '["cat", "d\\u006fg"]',
        "const words = [\n  'cat',\n  \"dog\",\n];",
        '"cat";"dog"',
        "'cat', dog",
        "‘cat’, ‘dog’",
    ],
)
def test_a_plain_list_needs_no_note(text):
    assert read(text) == ("CAT DOG", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("cat 120\ndog 1.5e-05", "skipped the numbers"),
        ("1. cat\n2. dog", "numbers"),
        ("1.cat\n2)dog", "numbers"),
        ("cat(120)\ndog (7)", "numbers"),
        ("cat-120\ndog/7", "numbers"),
        ("2\ncat\ndog\n2nd\n1990’s\n", "'2nd' and \"1990's\""),
        ("word,count\ncat,120\ndog,7\n", "the heading 'word,count'"),
        ("word,count\ncat,\ndog,7\n", "heading"),
        ("word,count\ncat,n/a\ndog,7\n", "the other columns"),
        ("word,count\ncat,3\ndog,7\nTotal,10", "the row 'Total'"),
        ("sep=;\nWort;Anzahl\ncat;120\ndog;7", "the heading 'Wort;Anzahl'"),
        ("Pets in 2020\n\nWord,Frequency\ncat,120\ndog,7\n", "with what is above it"),
        ("rank\tword\tpos\n1\tcat\tnoun\n2\tdog\tverb\n", "the other columns"),
        ('word,definition\ncat,"small, and furry"\ndog,loud\n', "the other columns"),
        ("# my list of words\ncat\tdog", "the comment '# my list of words'"),
        ("cat  # the one\ndog // the other", "2 comments"),
        ("Pets:\ncat\ndog", "the heading 'Pets:'"),
        ("[\n  'cat',  # the one\n  'dog',\n]", "comments"),
        ('{"cat": 1, "dog": 1}', "numbers"),
        ('{"about": "pets", "words": ["cat", "dog"]}', "all but the list 'words'"),
        ('[{"word": "cat", "pos": "noun"}, ["dog", 7]]', "all but the word"),
    ],
)
def test_what_is_skipped_is_said(text, said):
    words, note = read(text)
    assert words == "CAT DOG"
    assert said in note and "\n" not in note


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("car, cot, bat\ndog, 2nd, noon\n", "CAR COT BAT DOG NOON"),
        ("the cat\n1st dog\n", "THE CAT DOG"),
        ("car cot\nbat 12", "CAR COT BAT"),
        ("word,cot\nbat,12", "WORD COT BAT"),
        ("name,count\nbat,12", "BAT"),
        ("cat, dog\nword, count\nowl, hen\n", "CAT DOG WORD COUNT OWL HEN"),
        ("word,count\ncat,3\ndog,7\ntotal,9", "CAT DOG TOTAL"),
        ("word, count\nowl, hen\n", "WORD COUNT OWL HEN"),
        ("['car', 'cot', \"don't\", '\\'tis']", "CAR COT DON'T 'TIS"),
        ("'tis\nain'\n'n'", "'TIS AIN' 'N'"),
        ('["car", "caf\\u00e9"]', "CAR CAFÉ"),
        ("['caf\\xe9']", "CAFÉ"),
    ],
)
def test_no_word_is_lost_or_gained(text, words):
    assert read(text)[0] == words


@pytest.mark.parametrize(
    "text",
    ["cat\ndog\nice cream", "cat, ice-cream", "cat\nice (cream)\n", "ice: cream", "ice,cream,1\nice,cream,2"],
)
def test_an_entry_of_several_words_is_named(text):
    assert read(text)[1].endswith("took as separate words 'ICE CREAM'")


def test_a_list_of_entries_has_no_heading_and_no_quotation_marks():
    assert read(("word count", "cat 5", "dog 7"))[0] == "WORD COUNT CAT DOG"
    assert read(("'cat'", "dog\n")) == ("'CAT' DOG", "")
    assert read(("cat", "#tag", "2nd")) == ("CAT", "skipped '#tag', and '2nd'")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\nand\ncat/MS\ndog/S\n", "Hunspell"),
        ('{"cat": "a pet", "dog": "another"}', "which of its texts"),
        ('[{"en": "cat", "de": "Katze"}]', "which text"),
    ],
)
def test_what_cannot_be_told_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text)


@pytest.mark.parametrize("listed", [("star fruit", "fig"), "star fruit\nfig\n", "Star-fruit, fig, FIG"])
def test_for_sums_an_entry_is_one_word(listed):
    assert single_words(listed, "it") == (["STARFRUIT", "FIG"], ("it: took as one word 'STAR FRUIT'",))


def test_for_sums_spaces_separate_where_nothing_else_does():
    assert single_words("fig lime\nplum pear o'clock", "it") == (
        ["FIG", "LIME", "PLUM", "PEAR", "OCLOCK"],
        (),
    )


def test_the_note_reaches_the_result():
    assert toolkit.solve("XYZ", register="car\n2nd").notes == ("the register: skipped '2nd'",)


@pytest.mark.parametrize("separator", [",", "\t", "; ", " "])
def test_a_table_with_no_heading_is_pointed_out(separator):
    text = "car,noun\ncot,Noun\n\nbat,the\n".replace(",", separator)
    assert read(text) == ("CAR NOUN COT NOUN BAT THE", "its 2 columns were all taken as words")
    assert "2 columns" in single_words(text, "it").notes[0]


@pytest.mark.parametrize("text", ["car,cot\nbat,the", "car,the\nbat,the,cot", "car,\ncar,", "car 1\ncar 1"])
def test_rows_of_words_are_no_table(text):
    assert "columns" not in read(text)[1]
