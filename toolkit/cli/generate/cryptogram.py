"""The command `generate cryptogram`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.errors import PuzzleError
from toolkit.core.settings import Settings


@flags.takes("backend", "encoding", "timeout", "seed")
def cryptogram(
    text: Annotated[str, Argument(metavar="TEXT", help="The plaintext, a file, or - for standard input.")],
    register: Annotated[Path, Option(metavar="FILE", help="The words that a solution may use.")],
    settings: Settings,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the batch line here.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Encipher a text, with just enough clues.

    \b
    Example:
      puzzlesat generate cryptogram "The cat sat on the mat." --register words.txt --seed 1
    """
    from json import dumps

    from toolkit.cli.inputs import one_puzzle
    from toolkit.jobs.generate.cryptograms import encipher
    from toolkit.runtime.files import explained, write_whole
    from toolkit.runtime.worker import call

    source = one_puzzle(text, {"kind": "cryptogram", "register": register})
    for note in source.notes:
        warn(note)
    with Meter("Choosing clues"):
        line = call(encipher, source, settings, seconds=settings.timeout)
    if output:
        data = f"{dumps(line)}\n".encode()
        with explained("write", output):
            if output.is_file() and output.read_bytes() not in (b"", data):
                raise PuzzleError(f"{output} holds something else, so it is left alone")
        write_whole(output, data)
    elif json:
        say_json(line)
    else:
        clues = ", ".join(f"{cipher}={plain}" for cipher, plain in line["given"].items())
        say(line["puzzle"] + (f"\n\nClue: {clues}" if clues else ""))
        warn("no letter stands for itself; solve it with --no-self and the same register")
