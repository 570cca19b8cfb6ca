"""Run the benchmarks and print Markdown tables. docs/benchmarks.md gives the method.

python benchmarks/run.py                    every part, on the project's own puzzles
python benchmarks/run.py sums my.jsonl      one part, on your batches
"""

import argparse

import clauses
import conditions
import cubes
import explaining
import growth
import long_arithmetic
import overheads
import peers
import processes
import questions
import reading
import setting
import workloads

from toolkit.jobs.compare.machine import machine

# Each part takes the lines of the given batches, which may be none.
PARTS = {
    "everyday": lambda lines: processes.everyday(),
    "scale": lambda lines: processes.scale(),
    "overheads": lambda lines: overheads.measure(),
    "sums": lambda lines: peers.sums(lines or workloads.sums()),
    "equations": lambda lines: peers.equations(lines or workloads.equations()),
    "conditions": conditions.measure,
    "questions": questions.measure,
    "long": long_arithmetic.measure,
    "explaining": explaining.measure,
    "generators": lambda lines: setting.generators(),
    "screen": lambda lines: setting.screen(),
    "sheets": lambda lines: setting.sheets(),
    "covers": lambda lines: peers.covers(workloads.covers()),
    "steadiness": lambda lines: peers.steadiness(workloads.queens(12)["puzzle"]),
    "traps": lambda lines: peers.traps(workloads.traps()),
    "clauses": lambda lines: clauses.encodings(lines or workloads.equations()),
    "at-most-one": lambda lines: clauses.at_most_one(lines or workloads.equations()),
    "proofs": lambda lines: clauses.proofs(lines or workloads.equations()),
    "cubes": cubes.measure,
    "growth": lambda lines: growth.measure(),
    "registers": lambda lines: peers.registers(_messages(lines, 40), workloads.DICTIONARY.read_text()),
    "encodings": lambda lines: peers.encodings(_messages(lines, 15), workloads.DICTIONARY.read_text()),
    "reading": lambda lines: reading.measure(lines or reading.fortune_lines("en", 50, seed=2)),
    "reading-de": lambda lines: reading.measure(lines or reading.fortune_lines("de", 15, seed=2)),
    "reading-es": lambda lines: reading.measure(lines or reading.fortune_lines("es", 15, seed=2)),
    "reading-cases": lambda lines: reading.cases(lines or reading.fortune_lines("en", 5, seed=3)),
    "reading-chance": lambda lines: reading.chance_patterns(),
}


def _messages(lines, count):
    return [line["puzzle"] for line in lines] or workloads.messages(count, 60, 160)


def print_table(rows):
    for number, row in enumerate(rows):
        if not number:
            print("|", " | ".join(row), "|\n|" + " --- |" * len(row))
        print("|", " | ".join(map(str, row.values())), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("batches", nargs="*")
    arguments = parser.parse_args()
    print("{processor}, {cores} cores, {system}".format(**machine()))
    for name in [arguments.part] if arguments.part else PARTS:
        print(f"\n## {name}\n")
        print_table(PARTS[name](workloads.batch(*arguments.batches)))


if __name__ == "__main__":
    try:
        main()
    except FileNotFoundError as error:
        raise SystemExit(
            f"error: no such file: {error.filename}; docs/benchmarks.md lists what to install"
        ) from None
