"""What each puzzle is: how to read it, check an answer and show it. Knows no solver."""
