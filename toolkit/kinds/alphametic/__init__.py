"""Alphametics: arithmetic in which letters stand for digits."""
