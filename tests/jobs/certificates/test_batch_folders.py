import pytest

from toolkit.cli.main import run

SUMS = ["AB + B = BA", "A + A = BC; A = 6", "A + A = A; A > 0"]


@pytest.fixture
def prove(tmp_path):
    def prove(*puzzles):
        return run(["prove", "\n".join(puzzles), "--lines", "-o", str(tmp_path / "proofs")])

    assert prove(*SUMS) == 1
    return prove


def stored(tmp_path):
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    return {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in files}


def test_no_certificate_of_an_earlier_batch_stays(prove, tmp_path):
    assert prove("A + = B", SUMS[0]) == 2
    assert {name.split("/")[1] for name in stored(tmp_path)} == {"line-0002"}


def test_a_batch_that_proves_nothing_replaces_nothing(prove, tmp_path, capsys):
    before = stored(tmp_path)
    assert prove("A + = B") == 2
    assert stored(tmp_path) == before and "still holds" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["notes.txt", "line-up.txt", "line-0003/notes.txt"])
def test_a_users_file_is_never_replaced(name, prove, tmp_path):
    (tmp_path / "proofs" / name).write_text("precious")
    before = stored(tmp_path)
    assert prove(SUMS[0]) == 2
    assert stored(tmp_path) == before
