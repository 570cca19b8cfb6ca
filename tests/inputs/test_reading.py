"""Files as people save them, and any text at all."""

import codecs

import pytest
from helpers import EXAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.core.text import decode
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source

SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "stray spaces": lambda text: text.replace("\n", " \t\n  ").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("name", ["columns.txt", "mill.in", "rota.dlx"])
@pytest.mark.parametrize("way", SAVED)
def test_a_copy_gives_the_clean_files_result(name, way, tmp_path):
    (tmp_path / name).write_bytes(SAVED[way]((EXAMPLES / name).read_text()))
    assert (
        toolkit.solve(tmp_path / name, all=True).solutions
        == toolkit.solve(EXAMPLES / name, all=True).solutions
    )


@pytest.mark.parametrize("save", [*SAVED.values(), lambda text: text.encode("cp1252")])
def test_a_register_however_it_is_saved(save, tmp_path):
    (tmp_path / "words").write_bytes(save("café\nl’eau\ntea\n"))
    result = toolkit.solve("ABCD", register=tmp_path / "words", all=True)
    assert [solution.text for solution in result.solutions] == ["CAFÉ"]


@pytest.mark.parametrize(
    "data",
    [
        "один + один = много".encode()[:-1],
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
        b"\xff\xfeA",
        b"AB + \0CD = E",
    ],
)
def test_what_is_not_text_is_refused(data, tmp_path):
    (tmp_path / "p.txt").write_bytes(data)
    with pytest.raises(PuzzleError, match="UTF-8"):
        toolkit.solve(tmp_path / "p.txt")


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])) | st.just("cat cut cow toe wee\n"))
def test_any_utf_8_is_read_as_it_is_and_with_no_note(text):
    assert decode(text.encode(), "it") == (text, ())


@pytest.mark.parametrize("start", ["", "BM", "MZ", " " * 300_000])
@pytest.mark.parametrize("end", ["", "\x1a"])
def test_utf_8_is_read_however_it_starts_and_ends(start, end, tmp_path):
    (tmp_path / "p.txt").write_bytes(f"{start}É + É = B\n{end}".encode())
    puzzle = read_source(load(tmp_path / "p.txt"))
    assert (puzzle.statement, puzzle.notes) == (f"{start.strip()}É + É = B", ())


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Windows-1252"), ("utf-16-le", "UTF-16-LE")])
def test_a_guessed_encoding_is_named(encoding, name, tmp_path):
    (tmp_path / "p.txt").write_bytes("É + É = B".encode(encoding))
    puzzle = read_source(load(tmp_path / "p.txt"))
    assert puzzle.statement == "É + É = B" and puzzle.notes[0].endswith(f"read as {name}")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("TO BE", "cryptogram"),
        ("A + B = C", "alphametic"),
        ("A = B", "alphametic"),
        ("AB < CD", "alphametic"),
        ("Abc def - *Ghi\nx=g, a=e", "cryptogram"),
        ("ABCD\nEFGA\nHAAB\nCBEG", "grid"),
        ("ABCD\nEFGA\nHAAB\n----\nCBEG", "alphametic"),
    ],
)
def test_which_kind(text, kind):
    assert read_source(load(text)).kind == kind


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a b\na c", "line 2: 'c' is not in"),
        ("a b a\na", "line 1: the item 'a' is repeated"),
        ("a | x\na x x:1", "line 2: the item 'x' is repeated"),
        ("a | x\na:1", "primary"),
        ("a | x\na x:", "needs one colour"),
        ("3:2|a\na", "least is more"),
        ("a | x | y\na", "not an item"),
        ("| only a comment", "no line of items"),
    ],
)
def test_bad_dlx(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve(text, kind="cover")


def test_a_dropped_option_keeps_its_number():
    result = toolkit.solve("// made by hand\na | x\nx\n  | a comment\na x:long", kind="cover")
    assert result.solutions[0].options == (2,)
    assert "line 3" in result.notes[0]


PIECES = [
    *"ABXx?01 \n\n+-*/^()=<;|:'.",
    "AB",
    "---",
    "12",
    " = ",
    "\nClue: ",
    "é",
    "\u0301",
    "ß",
    "²",
    "٣",
    "×",
]


@settings(max_examples=600)
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join),
    st.sampled_from([None, None, "alphametic", "grid", "cryptogram", "cover"]),
    st.none() | st.none() | st.text(max_size=12),
)
def test_any_text_gives_a_puzzle_or_a_puzzle_error(text, kind, register):
    try:
        puzzle = read_source(load(text, kind=kind, register=register))
    except PuzzleError as error:
        assert str(error)
    else:
        assert puzzle.problems()
        if puzzle.kind != "cryptogram" or register:
            assert toolkit.solve(text, kind=kind, register=register).verdict in ("unique", "multiple", "none")
