"""Make puzzles that have exactly one solution. Each generator is one file, which its kind lists."""
