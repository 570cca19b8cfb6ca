"""The command line: arguments in, a job called, a report out."""
