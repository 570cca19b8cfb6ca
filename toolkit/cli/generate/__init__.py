"""The commands under `generate`."""

from typer import Typer

from toolkit.cli.flags import GroupedHelp
from toolkit.cli.generate.cryptogram import cryptogram as _cryptogram
from toolkit.cli.generate.searches import grids, sums

generate = Typer(
    help="Make puzzles that have exactly one solution.", no_args_is_help=True, rich_markup_mode=None
)
for _command in (sums, grids, _cryptogram):
    generate.command(cls=GroupedHelp)(_command)
