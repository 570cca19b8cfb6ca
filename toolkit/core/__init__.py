"""What everything shares: errors, limits, results, options, and what a puzzle is."""
