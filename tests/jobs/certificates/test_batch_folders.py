import shutil

import pytest
from helpers import FROZEN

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
    assert {name.split("/")[1] for name in stored(tmp_path)} == {"line-0002", "batch.json"}


def test_a_batch_that_proves_nothing_replaces_nothing(prove, tmp_path, capsys):
    before = stored(tmp_path)
    assert prove("A + = B") == 2
    assert stored(tmp_path) == before and "still holds" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["notes.txt", "line-up.txt", "batch.json", "line-0003/notes.txt"])
def test_a_users_file_is_never_replaced(name, prove, tmp_path):
    (tmp_path / "proofs" / name).write_text("precious")
    before = stored(tmp_path)
    assert prove(SUMS[0]) == 2
    assert stored(tmp_path) == before


def verified(folder, capsys):
    capsys.readouterr()
    code = run(["verify", str(folder)])
    out, err = capsys.readouterr()
    return code, out.count("Valid:"), err


def test_verify_names_the_lines_that_have_no_certificate(prove, tmp_path, capsys):
    folder = tmp_path / "proofs"
    assert prove(SUMS[0], "", SUMS[1]) == 0
    assert verified(folder, capsys) == (0, 2, "")
    assert prove(SUMS[0], "A + = B", "", SUMS[1], "B + = A") == 2
    assert "no certificate for line 2 and line 5 of its batch" in verified(folder, capsys)[2]
    (folder / "batch.json").unlink()
    assert "no certificate for line 2 to 3, or any line after 4" in verified(folder, capsys)[2]


def test_a_certificate_beside_a_batch_hides_none_of_it(prove, tmp_path, capsys):
    folder = tmp_path / "proofs"
    shutil.copytree(folder / "line-0001", folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder / "line-0003" / "certificate.json").write_text("{}")
    assert verified(folder, capsys)[:2] == (1, 3)


def test_the_frozen_index(capsys):
    code, valid, err = verified(FROZEN / "certificate-batch-v1", capsys)
    assert (code, valid) == (0, 1) and "for line 2 of its batch" in err
