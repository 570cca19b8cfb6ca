"""The commands, in the order in which the help lists them."""

from toolkit.cli import certificates, compare, explain, export, solve

COMMANDS = (
    solve.solve,
    explain.explain,
    certificates.prove,
    certificates.verify,
    export.export,
    export.decode,
    compare.compare,
    compare.backends,
)
