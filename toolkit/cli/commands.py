"""The commands, in the order in which the help lists them."""

from toolkit.cli import certificates, compare, explain, export, sheet, solve

COMMANDS = (
    solve.solve,
    explain.explain,
    sheet.sheet,
    certificates.prove,
    certificates.verify,
    export.export,
    export.decode,
    compare.compare,
    compare.backends,
)
