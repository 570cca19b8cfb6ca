"""Rebuild data/dictionary/full.txt.gz from the word lists in Debian's package `scowl`."""

import gzip
import unicodedata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
TARGET = Path(__file__).resolve().parents[1] / "data" / "dictionary" / "full.txt.gz"
# SCOWL sorts words into sizes. 50 is a spelling checker's usual list, and 70 a large dictionary.
LARGEST_SIZE, LARGEST_SIZE_OF_WORDS = 50, 70


def entries():
    """In every spelling. Names and abbreviations are there too, but only the commoner ones."""
    for path in SCOWL.glob("*"):
        if int(path.suffix[1:]) <= (LARGEST_SIZE_OF_WORDS if path.stem.endswith("-words") else LARGEST_SIZE):
            yield from path.read_text("utf-8").split()


def main():
    bare = {unicodedata.normalize("NFD", entry).encode("ascii", "ignore").upper() for entry in entries()}
    words = sorted(word for word in bare if word.isalpha() and len(word) > 2)
    if not words:
        raise SystemExit(f"error: {SCOWL} has no word lists; install the package scowl")
    TARGET.write_bytes(gzip.compress(b"\n".join([*words, b""]), mtime=0))
    print(f"{TARGET} has {len(words):,} words")


if __name__ == "__main__":
    main()
