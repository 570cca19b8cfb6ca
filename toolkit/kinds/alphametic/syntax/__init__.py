"""The one front end of alphametics: lexer, disambiguation, layout, parser and printer. See `reader.py`."""
