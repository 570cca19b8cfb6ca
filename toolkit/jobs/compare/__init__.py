"""Run backends and encodings side by side."""
