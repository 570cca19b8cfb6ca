"""The one front end of alphametics: lexer, disambiguation, layout, parser and printer. See `front_end.py`."""
