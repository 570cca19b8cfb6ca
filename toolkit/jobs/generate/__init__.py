"""Make puzzles that have exactly one solution."""
