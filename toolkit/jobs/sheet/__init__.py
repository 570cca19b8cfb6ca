"""The job `sheet`: a printable page of puzzles, with hints and answers."""
