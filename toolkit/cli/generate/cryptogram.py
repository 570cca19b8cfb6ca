"""The command `generate cryptogram`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.errors import PuzzleError
from toolkit.core.settings import Settings


@flags.takes("backend", "encoding", "timeout", "seed")
def cryptogram(
    text: Annotated[str, Argument(metavar="TEXT", help="The plaintext, a file, or - for standard input.")],
    settings: Settings,
    register: Annotated[
        Path | None, Option(metavar="FILE", help="A word list: add clues until only one reading fits it.")
    ] = None,
    key: Annotated[
        str | None,
        Option(metavar="FAMILY", help="A key with a pattern: caesar, atbash, affine, K1, K2 or K3."),
    ] = None,
    keyword: Annotated[str | None, Option(metavar="WORD", help="The keyword of a K1, K2 or K3 key.")] = None,
    no_spaces: Annotated[bool, Option("--no-spaces", help="Hide the word breaks: groups of five.")] = False,
    numbers: Annotated[bool, Option("--numbers", help="Write numbers in place of cipher letters.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the batch line here.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Encipher a text; with a word list, add just enough clues.

    \b
    Examples:
      puzzlesat generate cryptogram "The cat sat on the mat." --register words.txt --seed 1
      puzzlesat generate cryptogram quote.txt --key K2 --keyword harbour --no-spaces
    """
    from json import dumps

    from toolkit.cli.inputs import one_puzzle
    from toolkit.jobs.generate.cryptograms import Style, set_cryptogram
    from toolkit.runtime.files import explained, write_whole
    from toolkit.runtime.worker import call

    style = Style(key, keyword, no_spaces, numbers)
    source = one_puzzle(text, {"kind": "cryptogram", "register": register})
    with Meter("Choosing clues"):
        line = call(set_cryptogram, source, style, settings, seconds=settings.timeout)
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
        for remark in _for_the_setter(line):
            warn(remark)
    for note in line["expect"].get("notes", ()):
        warn(note)


def _for_the_setter(line: dict[str, Any]) -> list[str]:
    """What the batch line holds, and the printed puzzle does not."""
    remarks = []
    if pattern := line["expect"].get("key"):
        remarks.append("the key: " + ", ".join(f"{name} {value}" for name, value in pattern.items()))
    if "register" in line and line["no_self"]:
        remarks.append("no letter stands for itself; solve it with --no-self and the same register")
    return remarks
