import pytest
from helpers import json_lines

from toolkit.cli.main import run


@pytest.fixture
def generate(capsys):
    """Run `generate`, and give its batch lines. `generate.said` is then what it told the user."""

    def lines(*arguments, exit_code=0):
        code = run(["generate", *map(str, arguments), "--json"])
        out, lines.said = capsys.readouterr()
        assert code == exit_code, lines.said
        return json_lines(out)

    return lines
