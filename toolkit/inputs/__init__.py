"""Where puzzles come from: text, files and batches."""
