"""Nothing is lost or half-written, and a killed run's leavings are cleared."""

import os
import subprocess
import sys

import pytest
from helpers import WINDOWS, posix_only

from toolkit import PuzzleError
from toolkit.runtime import drafts
from toolkit.runtime.files import check_not_an_input, whole_folder, write_whole
from toolkit.runtime.resumable import ResumableFile


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def halted(program, folder):
    """A process that has run the program as far as `halt()`, and waits there."""
    prelude = """
import os, sys
from pathlib import Path
from toolkit.runtime import files, resumable
folder = Path(sys.argv[1])
def halt(*_):
    print(flush=True)
    input()
"""
    words = [sys.executable, "-c", prelude + program, folder]
    process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline()
    return process


def kill(process):
    process.kill()
    process.communicate()


def test_a_failed_write_keeps_the_old_contents(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "file").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(PuzzleError, match="No space"):
        write_whole(path, b"new")
    with pytest.raises(KeyboardInterrupt), whole_folder(tmp_path / "folder"):
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("file", "old")]


def test_a_later_run_clears_dead_drafts_and_spares_live_ones(tmp_path):
    folder_writer = "with files.whole_folder(folder / {!r}) as draft: (draft / 'part').touch(); halt()"
    live = halted(folder_writer.format("live"), tmp_path)
    dead = [
        halted(folder_writer.format("dead"), tmp_path),
        halted("os.fsync = halt; files.write_whole(folder / 'file', b'x')", tmp_path),
    ]
    for process in dead:
        kill(process)
    (tmp_path / ".mine.tmp").touch()
    assert len(names(tmp_path)) == 4
    write_whole(tmp_path / "later", b"")
    live.communicate(b"\n")
    assert (names(tmp_path), names(tmp_path / "live")) == ([".mine.tmp", "later", "live"], ["part"])


def test_a_folder_that_a_killed_run_had_moved_aside_is_put_back(tmp_path):
    (tmp_path / "proof").mkdir()
    (tmp_path / "proof" / "old").touch()
    program = """
move = files._move
files._move = lambda source, target: (move(source, target), halt())
with files.whole_folder(folder / "proof"): pass"""
    kill(halted(program, tmp_path))
    assert "proof" not in names(tmp_path)
    write_whole(tmp_path / "later", b"")
    assert (names(tmp_path), names(tmp_path / "proof")) == (["later", "proof"], ["old"])


def test_another_machines_draft_is_given_a_week(tmp_path, monkeypatch):
    (tmp_path / f".proof.00000000-999999999-{'a' * 12}.tmp").mkdir()
    drafts.clear_abandoned(tmp_path)
    assert len(names(tmp_path)) == 1
    monkeypatch.setattr(drafts, "_STRANGERS_SECONDS", -60)
    drafts.clear_abandoned(tmp_path)
    assert not names(tmp_path)


@pytest.mark.parametrize("link", [os.link, pytest.param(os.symlink, marks=posix_only)])
def test_an_input_is_known_under_any_name(link, tmp_path):
    (given := tmp_path / "given").write_text("A + A = B")
    (other := tmp_path / "other").write_text("A + A = B")
    link(given, tmp_path / "link")
    with given.open() as opened:
        for same in (given, str(given), opened):
            with pytest.raises(PuzzleError, match="also an input"):
                check_not_an_input(tmp_path / "link", [None, "A\0" * 999, same])
            check_not_an_input(other, [same])


def test_one_job_appends_at_a_time_and_a_kill_frees_the_file(tmp_path):
    path = tmp_path / "log"
    program = "with resumable.ResumableFile(folder / 'log', 'search') as file: file.append(b'a'); halt()"
    first = halted(program, tmp_path)
    with pytest.raises(PuzzleError, match="another search"), ResumableFile(path, "search"):
        pass
    assert path.read_bytes() == b"a"
    kill(first)
    with ResumableFile(path, "search") as file:
        file.append(b"\n")
    assert (names(tmp_path), path.read_bytes()) == (["log"], b"a\n")


@pytest.mark.skipif(not WINDOWS, reason="only Windows refuses to replace an open file")
def test_a_file_that_is_open_elsewhere_is_waited_for_and_then_named(tmp_path, monkeypatch):
    (path := tmp_path / "runs.csv").write_text("old")
    with path.open() as reader:
        with pytest.raises(PuzzleError, match="open in another program"):
            write_whole(path, b"new")
        assert (names(tmp_path), path.read_text()) == (["runs.csv"], "old")
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        write_whole(path, b"new")
    assert path.read_text() == "new"
