"""The job `explain`: find a short chain of deductions, put it into words, and confirm each step."""
