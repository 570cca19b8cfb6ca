"""Find the pattern in a key: a shift, or an alphabet that begins with a keyword."""
