"""Broken streams and early interrupts never pass for a verdict, and users' text stays text."""

import os
import shlex
import subprocess
import sys

import pytest
from helpers import COMMAND, SEND, posix_only

import toolkit
from toolkit.cli import terminal
from toolkit.cli.main import run
from toolkit.runtime.escaping import as_csv


def shell(line, folder):
    line = line.replace("puzzlesat", shlex.join(COMMAND))
    # Under `ulimit -f`, Python would store its bytecode cut short.
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run(["sh", "-c", line], capture_output=True, text=True, cwd=folder, env=variables)


@posix_only
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"ulimit -f 4; PYTHONUNBUFFERED=1 puzzlesat export '{SEND}' > cut.cnf", "File too large"),
        ("puzzlesat solve A+A=B -b search >&-", "it is closed"),
        ("puzzlesat --help <&- >&-", "it is closed"),
    ],
)
def test_lost_output_is_an_error(line, cause, tmp_path):
    done = shell(line, tmp_path)
    assert (done.returncode, done.stderr) == (2, f"error: cannot write to standard output: {cause}\n")


@posix_only
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_lost_note_changes_neither_the_output_nor_the_exit_code(redirection, tmp_path):
    (tmp_path / "old.txt").write_bytes("É+É=B".encode("cp1252"))  # reading it gives a note
    done = shell(f"puzzlesat solve old.txt -b search --json {redirection}", tmp_path)
    assert (done.returncode, done.stdout[0], done.stdout.count("\n")) == (0, "{", 1)
    assert shell(f"puzzlesat nonsense {redirection}", tmp_path).returncode == 2


def test_a_reader_that_leaves_is_not_the_verdict_none():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("module", "mishap", "code", "said"),
    [
        ("typer", "signal.raise_signal(signal.SIGINT)", 130, ""),
        ("toolkit.jobs.solve", "signal.raise_signal(signal.SIGINT)", 130, ""),
        ("toolkit.jobs.solve", "try: signal.raise_signal(signal.SIGINT)\n        finally: 1 / 0", 130, ""),
        ("toolkit.jobs.solve", "1 / 0", 4, "error: unexpected failure at <string>:6: ZeroDivisionError"),
    ],
)
def test_a_mishap_during_an_import_is_no_traceback(module, mishap, code, said):
    program = f"""
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name != {module!r}: return
        {mishap}
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from toolkit.__main__ import main
main()"""
    done = subprocess.run([sys.executable, "-c", program, "solve", SEND], capture_output=True, text=True)
    assert (done.returncode, done.stderr.partition(": division")[0]) == (code, said)


def test_redirected_output_has_the_same_bytes_everywhere():
    puzzle = "Ω + Ω = Ж"
    exported = subprocess.run([*COMMAND, "export", puzzle], capture_output=True).stdout
    assert exported == toolkit.export(puzzle).encode() and b"\r" not in exported
    assert puzzle.encode() in subprocess.run([*COMMAND, "solve", puzzle], capture_output=True).stdout


def test_only_our_own_colours_reach_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    terminal.say(terminal.paint("{a}\x1b[8m", "red") + "\x1b[31m\r\x9b\u202e\n\té")
    assert capsys.readouterr().out == "\x1b[31m{a}\\x1b[8m\x1b[0m\\x1b[31m\\r\\x9b\\u202e\n\té\n"


def test_an_escape_in_a_file_name_is_shown(capsys):
    assert run(["solve", "./\x1b]0;title\x07.txt"]) == 2
    assert "\\x1b]0;title\\x07.txt" in capsys.readouterr().err


def test_csv_cells_are_neither_obeyed_nor_run():
    row = ["\x1b[2J", " =1+1", "\t@x", "\udcff", -1, {"a": "\x1b"}]
    assert as_csv([row]) == b'\\x1b[2J,\' =1+1,\'\t@x,\\udcff,-1,"{""a"": ""\\u001b""}"\r\n'
