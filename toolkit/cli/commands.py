"""The commands, in the order in which the help lists them."""

from toolkit.cli import certificates, compare, export, solve

COMMANDS = (
    solve.solve,
    certificates.prove,
    certificates.verify,
    export.export,
    export.decode,
    compare.compare,
    compare.backends,
)
